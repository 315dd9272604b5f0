package liveapi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"rsc.io/qr"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/live/room"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/guard"
)

// RoomsPath is where rooms are opened.
const RoomsPath = api.SnakePath + "/rooms"

func (s *API) routeRooms(routes *api.Router) {
	open := api.Operation("openRoom", "POST /rooms", "Open a room", http.StatusBadRequest, http.StatusServiceUnavailable)
	open.DefaultStatus, open.MaxBodyBytes = http.StatusCreated, live.MaxMessageBytes
	huma.Register(routes, api.Costing(guard.Rooms, open), s.openRoom)
	// Without an example, Postman makes up settings that are out of range.
	routes.OpenAPI().Paths[RoomsPath].Post.RequestBody.Content["application/json"].Example = newRoom{
		Mode:     room.Bots,
		Settings: room.SettingsChange{Wrap: new(true)},
	}
	huma.Register(routes, api.Operation("getRoom", "GET /rooms/{code}", "Look a room up by its code", http.StatusNotFound, http.StatusTooManyRequests), s.getRoom)
	reopen := api.Operation("reopenRoom", "PUT /rooms/{code}", "Open a room under the code of one that was lost, unless somebody has", http.StatusBadRequest, http.StatusServiceUnavailable)
	reopen.MaxBodyBytes = live.MaxMessageBytes
	huma.Register(routes, api.Costing(guard.Rooms, reopen), s.reopenRoom)
	routes.OpenAPI().Paths[RoomsPath+"/{code}"].Put.RequestBody.Content["application/json"].Example = newRoom{Mode: room.Friends}
}

type newRoom struct {
	Mode     room.Mode           `json:"mode,omitempty" enum:"friends,bots,solo,stage,party,daily" default:"friends"`
	Settings room.SettingsChange `json:"settings,omitzero"`
}

// RoomInfo is how a room is reached.
type RoomInfo struct {
	Code   string    `json:"code"`
	Mode   room.Mode `json:"mode" enum:"friends,bots,solo,stage,party,daily"`
	Link   string    `json:"link" doc:"The page to send to other players"`
	Server string    `json:"server,omitempty" doc:"The name of the server that has the room, if it has one. Add it to the socket's query"`
}

type openRoomInput struct {
	api.Request
	Body *newRoom
}

func (s *API) openRoom(ctx context.Context, in *openRoomInput) (*api.Output[RoomInfo], error) {
	body := cmp.Or(in.Body, &newRoom{Mode: room.Friends})
	_, info, err := s.Open(ctx, in.Request, body.Mode, body.Settings)
	return &api.Output[RoomInfo]{Body: info}, err
}

func (s *API) checkAdmission(ctx context.Context) error {
	if s.admission.open() {
		return nil
	}
	if s.admission.closed.Load() {
		return huma.Error503ServiceUnavailable(live.Shutdown.Message)
	}
	guard.CallerOf(ctx).NoteFull("players")
	return huma.Error503ServiceUnavailable(live.Busy.Message)
}

func (s *API) describeOpened(r api.Request, rm *room.Room, err error) (*api.Output[RoomInfo], error) {
	switch {
	case errors.Is(err, room.ErrNoSpace):
		guard.CallerOf(r.HTTP().Context()).NoteFull("open rooms")
		return nil, huma.Error503ServiceUnavailable(err.Error())
	case err != nil:
		return nil, huma.Error400BadRequest(err.Error())
	}
	s.awaitWrites(r.HTTP().Context())
	return s.describeRoom(r, rm), nil
}

// RoomInput names a room. It is exported for Huma's reflection.
type RoomInput struct {
	api.Request
	Code string `path:"code" example:"K7MQ4DXW3B"`
}

func (s *API) getRoom(ctx context.Context, in *RoomInput) (*api.Output[RoomInfo], error) {
	rm, problem := s.FindRoom(ctx, in.Code)
	if problem != nil {
		return nil, problem
	}
	return s.describeRoom(in.Request, rm), nil
}

type reopenRoomInput struct {
	RoomInput
	Body *newRoom
}

func (s *API) reopenRoom(ctx context.Context, in *reopenRoomInput) (*api.Output[RoomInfo], error) {
	switch rm, problem := s.FindRoom(ctx, in.Code); {
	case problem == nil:
		return s.describeRoom(in.Request, rm), nil
	case problem.Status != http.StatusNotFound:
		return nil, problem
	}
	if err := s.checkAdmission(ctx); err != nil {
		return nil, err
	}
	body := cmp.Or(in.Body, &newRoom{Mode: room.Friends})
	rm, err := s.hub.Reopen(in.Code, body.Mode, body.Settings)
	return s.describeOpened(in.Request, rm, err)
}

// FindRoom is the only way from a code to a room, so that every wrong code is counted.
func (s *API) FindRoom(ctx context.Context, code string) (rm *room.Room, problem *huma.ErrorModel) {
	err := guard.CallerOf(ctx).Guess(func() (found bool) {
		if rm, found = ctx.Value(locatedKey{}).(*room.Room); found {
			return true
		}
		if rm, found = s.hub.Find(code); !found {
			rm, problem = s.unpark(ctx, code)
		}
		return problem == nil || problem.Status != http.StatusNotFound
	})
	if err != nil {
		return nil, api.LimitProblem(err)
	}
	return rm, problem
}

// unpark opens a room that was kept when the server last stopped.
func (s *API) unpark(ctx context.Context, typed string) (*room.Room, *huma.ErrorModel) {
	missing := api.NewProblem(http.StatusNotFound, fmt.Sprintf("there is no room %.20q; check the code, or open a new room", typed))
	code, ok := room.ParseCode(typed)
	if !ok || s.Cluster != nil { // there the request was dispatched, which opens any that is parked
		return nil, missing
	}
	if s.admission.closed.Load() {
		return nil, api.NewProblem(http.StatusServiceUnavailable, live.Shutdown.Message)
	}
	s.unparking.Lock()
	defer s.unparking.Unlock()
	if rm, found := s.hub.Find(code); found {
		return rm, nil
	}
	// A browser that gives up must not lose the room on its way out of the store.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), parkTimeout)
	defer cancel()
	state, err := s.Store.TakeRoom(ctx, code, time.Now())
	switch {
	case err != nil:
		return nil, s.Router.Problem(ctx, "", err)
	case state == nil:
		return nil, missing
	}
	rm, err := s.hub.Restore(code, state)
	if err != nil {
		s.Router.Log.Error("a room from before the restart could not be opened", "error", err)
		return nil, missing
	}
	return rm, nil
}

func (s *API) describeRoom(r api.Request, rm *room.Room) *api.Output[RoomInfo] {
	return &api.Output[RoomInfo]{Body: RoomInfo{Code: rm.Code(), Mode: rm.Mode(), Link: s.inviteLink(r.HTTP(), rm), Server: s.Name}}
}

func (s *API) inviteLink(r *http.Request, rm *room.Room) string {
	return s.Router.OriginForOthers(r) + "/r/" + rm.Code()
}

func (s *API) serveInviteQR(w http.ResponseWriter, r *http.Request) {
	rm, problem := s.FindRoom(r.Context(), r.PathValue("code"))
	if problem != nil {
		api.WriteProblem(w, problem)
		return
	}
	code, err := qr.Encode(s.inviteLink(r, rm), qr.L)
	if err != nil {
		http.Error(w, "the link is too long for a QR code", http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "image/png")
	_, _ = w.Write(code.PNG())
}

// Open opens a room for a caller.
func (s *API) Open(ctx context.Context, r api.Request, mode room.Mode, change room.SettingsChange) (*room.Room, RoomInfo, error) {
	if err := s.checkAdmission(ctx); err != nil {
		return nil, RoomInfo{}, err
	}
	rm, err := s.hub.Open(mode, change)
	opened, err := s.describeOpened(r, rm, err)
	if err != nil {
		return nil, RoomInfo{}, err
	}
	return rm, opened.Body, nil
}

// OpenAt opens a room that plays on from a position.
func (s *API) OpenAt(ctx context.Context, r api.Request, p room.Position, change room.SettingsChange) (*api.Output[RoomInfo], error) {
	if err := s.checkAdmission(ctx); err != nil {
		return nil, err
	}
	rm, err := s.hub.OpenAt(p, change)
	return s.describeOpened(r, rm, err)
}

// RoomExists is true if the room cannot be looked for too, as its page then says why itself.
func (s *API) RoomExists(ctx context.Context, code string) bool {
	_, problem := s.FindRoom(ctx, code)
	return problem == nil || problem.Status != http.StatusNotFound
}
