package playerapi

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"rsc.io/qr"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/players/sandbox"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/profile"
	"github.com/coil-arena/coil/internal/store"
)

const (
	shownBests = 100
	// An export has up to so many bests, times and games.
	exported = 10_000
)

type profileView struct {
	store.Look
	Stars         map[string][3]bool `json:"stars" doc:"By stage"`
	Streak        int                `json:"streak"`
	LongestStreak int                `json:"longestStreak"`
	PuzzleRating  int                `json:"puzzleRating,omitempty"`
	PuzzlesSolved int                `json:"puzzlesSolved"`
	Bests         []store.Best       `json:"bests"`
	Times         []store.Best       `json:"times"`
	Wardrobe      []profile.Item     `json:"wardrobe"`
	Bots          []store.ProfileBot `json:"bots"`
}

func viewOf(p *store.Profile) profileView {
	v := profileView{
		Look: p.Look, Stars: map[string][3]bool{}, PuzzleRating: p.PuzzleRating, PuzzlesSolved: profile.Solved(p),
		Bests: p.Bests, Times: p.Times, Wardrobe: profile.Wardrobe(p), Bots: p.Bots,
	}
	for stage, stars := range profile.Stars(p) {
		v.Stars[strconv.Itoa(stage)] = stars
	}
	v.Streak, v.LongestStreak = profile.Streaks(p.Days, time.Now())
	return v
}

type lookChange struct {
	Name  *string `json:"name,omitempty" maxLength:"200" example:"Fern"`
	Color *int    `json:"color,omitempty" minimum:"0" maximum:"15"`
	Wear  *string `json:"wear,omitempty" maxLength:"20" doc:"The ID of something that has been earned, or empty"`
}

type profileLink struct {
	Link string `json:"link" doc:"Whoever opens it has the profile"`
}

type adoption struct {
	Secret string `json:"secret" minLength:"16" maxLength:"64" pattern:"^[!#-+\\--:<-\\[\\]-~]*$" doc:"What follows the # of a profile's link"`
}

var errNoCookie = model.Refuse(model.Invalid, "a profile is known by a cookie; allow cookies, and load the page again")

// asGuest refuses a caller with no cookie.
func asGuest[I interface{ Guest() string }, O any](handle func(context.Context, I) (O, error)) func(context.Context, I) (O, error) {
	return func(ctx context.Context, in I) (none O, _ error) {
		if in.Guest() == "" {
			return none, errNoCookie
		}
		return handle(ctx, in)
	}
}

func changing(id, pattern, summary string, errors ...int) huma.Operation {
	return api.Costing(guard.ProfileChanges, operation(id, pattern, summary, errors...))
}

func (s *API) routeProfile() {
	api.Respond(s.Router, operation("getProfileOfGuest", "GET /profile", "Describe the guest whose cookie is sent"),
		func(ctx context.Context, in *api.Request) (profileView, error) {
			p, err := s.Store.Profile(ctx, in.Guest(), shownBests)
			if err == nil && p.Retired() { // this device was shut out, and must not share a new profile with the others that were
				in.SetGuest(rand.Text())
				p = store.Profile{}
			}
			return viewOf(&p), err
		})
	api.Respond(s.Router, changing("changeProfile", "PATCH /profile", "Change your name or look"), asGuest(s.changeLook))
	api.Obey(s.Router, changing("deleteProfile", "DELETE /profile", "Delete your profile, results, code and own games"),
		func(ctx context.Context, in *api.Request) error {
			if in.Guest() == "" {
				return errNoCookie
			}
			if err := s.Store.DeleteGuest(ctx, in.Guest()); err != nil {
				return err
			}
			return s.Store.Retire(ctx, in.Guest())
		})
	api.Respond(s.Router, changing("showProfileLink", "POST /profile/link", "Show the secret link that brings your profile to another device"),
		asGuest(func(ctx context.Context, in *api.Request) (profileLink, error) { return s.linkTo(ctx, in, in.Guest()) }))
	api.Respond(s.Router, changing("replaceProfileLink", "PUT /profile/link", "Replace the link, which signs every other device out"),
		asGuest(func(ctx context.Context, in *api.Request) (profileLink, error) {
			old, fresh := in.Guest(), rand.Text()
			if err := s.Store.MergeGuests(ctx, old, fresh); err != nil {
				return profileLink{}, err
			}
			in.SetGuest(fresh)
			link, err := s.linkTo(ctx, in, fresh)
			return link, cmp.Or(err, s.Store.Retire(ctx, old))
		}))
	api.Obey(s.Router, api.Guessing(changing("adoptProfile", "PUT /profile", "Take a profile by its secret, and add this guest's results to it", http.StatusForbidden)), s.adopt)
	huma.Register(s.Router, api.Answering(operation("getProfileQR", "GET /profile/qr.png", "Draw the secret link as a QR code"), "image/png"),
		func(ctx context.Context, in *api.Request) (*huma.StreamResponse, error) {
			code, err := qr.Encode(s.link(in, in.Guest()), qr.L)
			if err != nil {
				return nil, s.Router.Problem(ctx, "", model.AsInvalid(err))
			}
			return api.DownloadBytes("coil-profile.png", "image/png", code.PNG()), nil
		})
	huma.Register(s.Router, api.Answering(operation("exportProfile", "GET /profile/export", "Download all that is stored of you"), "application/json"), s.export)
}

func (s *API) changeLook(ctx context.Context, in *api.WithBody[lookChange]) (profileView, error) {
	p, err := s.Store.Profile(ctx, in.Guest(), shownBests)
	if err != nil {
		return profileView{}, err
	}
	model.Assign(&p.Color, in.Body.Color)
	model.Assign(&p.Wear, in.Body.Wear)
	if in.Body.Name != nil {
		p.Name, err = live.CleanName(*in.Body.Name)
	}
	if p.Wear != "" && !slices.ContainsFunc(profile.Wardrobe(&p), func(item profile.Item) bool { return item.ID == p.Wear && item.Earned }) {
		err = fmt.Errorf("%q is nothing that you have earned", p.Wear)
	}
	if err != nil {
		return profileView{}, model.AsInvalid(err)
	}
	return viewOf(&p), s.Store.SaveLook(ctx, in.Guest(), p.Look)
}

// link has the secret in its fragment, which a browser sends to no server or proxy.
func (s *API) link(in *api.Request, secret string) string {
	return s.Router.OriginForOthers(in.HTTP()) + "/you#" + url.QueryEscape(secret)
}

func (s *API) linkTo(ctx context.Context, in *api.Request, secret string) (profileLink, error) {
	_, known, err := s.Store.HasProfile(ctx, secret)
	if err == nil && !known {
		err = s.Store.SaveLook(ctx, secret, store.Look{})
	}
	return profileLink{s.link(in, secret)}, err
}

func (s *API) adopt(ctx context.Context, in *api.WithBody[adoption]) error {
	switch _, known, err := s.Store.HasProfile(ctx, in.Body.Secret); {
	case err != nil:
		return err
	case !known:
		return model.Refuse(model.Forbidden, "that link is wrong, or has been replaced")
	case s.Moderator.Bans(in.Body.Secret, guard.CallerOf(ctx).IP):
		return model.Refuse(model.Forbidden, "the host has banned that profile")
	}
	if err := s.Store.MergeGuests(ctx, in.Guest(), in.Body.Secret); err != nil {
		return err
	}
	in.SetGuest(in.Body.Secret)
	return nil
}

type export struct {
	profileView
	Daily    []store.DailyResult     `json:"daily"`
	Puzzles  map[string]bool         `json:"puzzles"`
	Games    []store.Summary         `json:"games"`
	Workshop map[int]sandbox.Program `json:"workshop,omitempty"` // by version, with the draft as 0
}

func (s *API) export(ctx context.Context, in *api.Request) (*huma.StreamResponse, error) {
	var text []byte
	err := guard.CallerOf(ctx).Chore(ctx, func(ctx context.Context) error {
		p, err := s.Store.Profile(ctx, in.Guest(), exported)
		games, unread := s.Store.GamesOf(ctx, in.Guest(), 0, exported)
		all := export{profileView: viewOf(&p), Daily: p.Days, Puzzles: p.Puzzles, Games: games.Games}
		if err = cmp.Or(err, unread); err == nil && s.League != nil {
			all.Workshop, err = s.League.Workshop.Export(ctx, in.Guest())
		}
		if err == nil {
			text, err = json.MarshalIndent(all, "", "  ")
		}
		return err
	})
	if err != nil {
		return nil, s.Router.Problem(ctx, "", err)
	}
	return api.DownloadBytes("coil-profile.json", "application/json", text), nil
}
