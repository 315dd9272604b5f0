// Package workshopapi has the workshop's routes. An author is known by a guest's cookie.
package workshopapi

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/coil-arena/coil/internal/lab/lessons"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/league/workshop"
	"github.com/coil-arena/coil/internal/players/sandbox"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/api/leagueapi"
	"github.com/coil-arena/coil/internal/server/api/liveapi"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/moderation"
)

// API is filled in by its caller, and then routed.
type API struct {
	Router    *api.Router
	Workshop  *workshop.Service
	Live      *liveapi.API
	Moderator *moderation.Moderator

	rooms rooms
}

// maxBodyBytes is a program with most of its characters escaped.
const maxBodyBytes = 4 * sandbox.MaxSourceBytes

func operation(id, pattern, summary string) huma.Operation {
	op := api.Operation(id, pattern, summary, http.StatusBadRequest, http.StatusForbidden, http.StatusNotFound, http.StatusTooManyRequests, http.StatusServiceUnavailable)
	op.Tags, op.MaxBodyBytes = []string{"Workshop"}, maxBodyBytes
	return op
}

func callerOf(r *api.Request) model.Caller { return leagueapi.CallerOf(r.HTTP()) }

type course struct {
	Starters map[sandbox.Language]string `json:"starters"`
	Lessons  []lessons.Lesson            `json:"lessons"`
}

type newAuthor struct {
	Name       string           `json:"name" maxLength:"200" example:"Fern"`
	Language   sandbox.Language `json:"language" enum:"python,javascript" doc:"That of the starter, for one who is new"`
	InviteCode string           `json:"inviteCode,omitempty" maxLength:"100"`
}

type versionInput struct {
	api.Request
	Number int `path:"number" minimum:"0" example:"0" doc:"0 for the draft"`
}

type draftInput struct {
	api.Request
	After string `query:"after" maxLength:"16" doc:"The tag of the draft that the editor last saw"`
	Body  sandbox.Program
}

type checkInput struct {
	api.Request
	Lesson string `path:"lesson" example:"walls"`
	Body   sandbox.Program
}

type keptVersion struct {
	Number int `json:"number"`
}

type newEntry struct {
	sandbox.Program
	Name string `json:"name,omitempty" maxLength:"200" doc:"For a first entry. Default: the author's"`
}

type entry struct {
	model.Badge
	Token string `json:"token,omitempty" doc:"The owner's secret, after a first entry"`
}

// Route adds the routes.
func (s *API) Route() {
	s.routeAuthors()
	s.routeRuns()
	s.routeClass()
}

func (s *API) routeAuthors() {
	state := func(ctx context.Context, in *api.Request) (workshop.State, error) {
		return s.Workshop.State(ctx, callerOf(in))
	}
	api.Respond(s.Router, operation("getWorkshop", "GET /workshop", "Describe the workshop, and the caller's work in it"), state)
	api.Respond(s.Router, operation("getCourse", "GET /workshop/lessons", "List the starters and the lessons"),
		func(context.Context, *struct{}) (course, error) {
			return course{lessons.Starters(), lessons.All()}, nil
		})
	api.Respond(s.Router, api.Guessing(api.Costing(guard.BotCalls, operation("joinWorkshop", "PUT /workshop/author", "Join the workshop, or change your name"))),
		func(ctx context.Context, in *api.WithBody[newAuthor]) (workshop.State, error) {
			caller := callerOf(&in.Request)
			if err := s.Workshop.Join(ctx, caller, in.Body.Name, in.Body.InviteCode, in.Body.Language); err != nil {
				return workshop.State{}, err
			}
			joined, err := state(ctx, &in.Request)
			if joined.Author != nil && !caller.Host {
				s.Moderator.Note(moderation.Arrival{Token: caller.Guest, IP: guard.CallerOf(ctx).IP, Place: "workshop"}, joined.Author.Name)
			}
			return joined, err
		})
	api.Respond(s.Router, api.Costing(guard.Drafts, operation("saveDraft", "PUT /workshop/draft", "Save what is in the editor")),
		func(ctx context.Context, in *draftInput) (workshop.Saved, error) {
			return s.Workshop.SaveDraft(ctx, callerOf(&in.Request), in.Body, in.After)
		})
	api.Respond(s.Router, api.Costing(guard.BotCalls, operation("keepVersion", "POST /workshop/versions", "Keep a version")),
		func(ctx context.Context, in *api.WithBody[sandbox.Program]) (kept keptVersion, err error) {
			kept.Number, err = s.Workshop.Keep(ctx, callerOf(&in.Request), in.Body)
			return kept, err
		})
	api.Respond(s.Router, operation("getVersion", "GET /workshop/versions/{number}", "Read a version"),
		func(ctx context.Context, in *versionInput) (sandbox.Program, error) {
			return s.Workshop.Version(ctx, callerOf(&in.Request), in.Number)
		})
	huma.Register(s.Router, api.Answering(operation("downloadVersion", "GET /workshop/versions/{number}/file", "Download a version"), "text/plain"),
		func(ctx context.Context, in *versionInput) (*huma.StreamResponse, error) {
			p, err := s.Workshop.Version(ctx, callerOf(&in.Request), in.Number)
			if err != nil {
				return nil, s.Router.Problem(ctx, "", err)
			}
			name, content := workshop.AsFile(p)
			return api.DownloadBytes(name, "text/plain; charset=utf-8", content), nil
		})
}

// running counts a request against its address for as long as it waits or runs.
func running[I, O any](handle func(context.Context, *I) (O, error)) func(context.Context, *I) (O, error) {
	return func(ctx context.Context, in *I) (none O, _ error) {
		release, err := guard.CallerOf(ctx).Hold(guard.Runs, 1)
		if err != nil {
			return none, err
		}
		defer release()
		return handle(ctx, in)
	}
}

func (s *API) routeRuns() {
	api.Respond(s.Router, operation("runProgram", "POST /workshop/runs", "Play one game"),
		running(func(ctx context.Context, in *api.WithBody[model.NewRun]) (model.Run, error) {
			return s.Workshop.Run(ctx, callerOf(&in.Request), in.Body)
		}))
	api.Respond(s.Router, operation("checkLesson", "POST /workshop/lessons/{lesson}/check", "Check a lesson"),
		running(func(ctx context.Context, in *checkInput) (model.Check, error) {
			return s.Workshop.Check(ctx, callerOf(&in.Request), in.Lesson, in.Body)
		}))
	api.Respond(s.Router, api.Costing(guard.BotCalls, operation("enterProgram", "PUT /workshop/entry", "Enter a program in the league, in the place of your last")),
		running(func(ctx context.Context, in *api.WithBody[newEntry]) (entry, error) {
			bot, token, err := s.Workshop.Enter(ctx, callerOf(&in.Request), in.Body.Name, in.Body.Program)
			return entry{bot.Badge, token}, err
		}))
	api.Respond(s.Router, api.Creating(api.Costing(guard.Rooms, operation("playProgram", "POST /workshop/rooms", "Open a room in which to play against a program"))), s.openRoom)
}

func (s *API) routeClass() {
	api.Respond(s.Router, api.HostOperation("listAuthors", "GET /workshop/authors", "List the class"),
		func(ctx context.Context, _ *struct{}) ([]model.Author, error) { return s.Workshop.Class(ctx) })
	api.Respond(s.Router, api.HostOperation("getAuthor", "GET /workshop/authors/{id}", "Describe an author, with their code", http.StatusNotFound),
		func(ctx context.Context, in *api.Numbered) (model.Author, error) {
			return s.Workshop.Author(ctx, in.ID)
		})
	api.Obey(s.Router, api.HostOperation("removeAuthor", "DELETE /workshop/authors/{id}", "Delete an author's code and progress", http.StatusNotFound),
		func(ctx context.Context, in *api.Numbered) error {
			return s.Workshop.Remove(ctx, callerOf(&in.Request), in.ID)
		})
	huma.Register(s.Router, api.Answering(api.HostOperation("exportClass", "GET /workshop/class.csv", "Download the class's progress"), "text/csv"),
		func(ctx context.Context, _ *struct{}) (*huma.StreamResponse, error) {
			class, err := s.Workshop.Class(ctx)
			if err != nil {
				return nil, s.Router.Problem(ctx, "", err)
			}
			var ids []string
			for _, l := range lessons.All() {
				ids = append(ids, l.ID)
			}
			return api.DownloadBytes("class.csv", "text/csv; charset=utf-8", model.ClassCSV(class, ids)), nil
		})
}
