// Package connectapi has the sockets that bots open, to enter the league or to sit in a room.
package connectapi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/coil-arena/coil/internal/league"
	"github.com/coil-arena/coil/internal/league/bots"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/panics"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/players/tunnel"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/api/leagueapi"
	"github.com/coil-arena/coil/internal/server/api/liveapi"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/identity"
	"github.com/coil-arena/coil/internal/server/moderation"
)

// The routes of the sockets.
const (
	LeagueRoute = "GET " + api.SnakePath + "/connect"
	RoomRoute   = "GET " + liveapi.RoomsPath + "/{code}/connect"
)

const (
	maxConnected = 2000
	// joinLimit is for a bot's greeting and trial, and for the database.
	joinLimit = 30 * time.Second
)

// API is filled in by its caller, and then routed.
type API struct {
	Router    *api.Router
	Live      *liveapi.API
	League    *league.League // may be nil
	Moderator *moderation.Moderator
	Panicked  func(error)

	ctx       context.Context
	stop      context.CancelFunc
	running   sync.WaitGroup
	connected atomic.Int32
}

// Route adds the routes.
func (s *API) Route(mux *http.ServeMux) {
	s.ctx, s.stop = context.WithCancel(context.Background())
	mux.HandleFunc(RoomRoute, s.serveRoom)
	if s.League != nil {
		mux.HandleFunc(LeagueRoute, s.serveLeague)
	}
}

// Close says goodbye to every bot, and waits for their sockets to close.
func (s *API) Close() {
	s.stop()
	s.running.Wait()
}

// place is where a bot has been let in.
type place struct {
	welcome map[string]any
	// kept, unless nil, reports whether it still has the place.
	kept  func(context.Context) bool
	leave func(context.Context)
}

// serve takes the socket, and returns. join may ask the bot, and its error is the bot's goodbye.
func (s *API) serve(w http.ResponseWriter, r *http.Request, where string, join func(context.Context, *tunnel.Conn) (place, error)) {
	caller, guest := guard.CallerOf(r.Context()), strings.Clone(identity.KnownGuest(r))
	release, err := s.admit(caller)
	if err != nil {
		api.WriteProblem(w, api.LimitProblem(err))
		return
	}
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		release()
		return
	}
	conn, ctx := tunnel.New(socket), context.WithoutCancel(r.Context())
	var joined atomic.Pointer[place]
	s.running.Go(func() {
		defer release()
		defer context.AfterFunc(s.ctx, func() { conn.Close(tunnel.Bye{Code: live.Shutdown.Code, Message: live.Shutdown.Message}) })()
		conn.Run(func() {
			if p := joined.Load(); !caller.Host && s.Moderator.Bans(guest, caller.IP) {
				conn.Close(tunnel.Bye{Code: moderation.Banned.Code, Message: moderation.Banned.Message})
			} else if p != nil && p.kept != nil && !p.kept(s.ctx) {
				conn.Close(tunnel.Bye{Code: "removed", Message: "The bot has been removed, or given another address."})
			}
		})
	})
	s.running.Go(func() {
		bug := panics.Run(func() {
			joining, cancel := context.WithTimeout(ctx, joinLimit)
			defer cancel()
			p, err := join(joining, conn)
			if err != nil {
				conn.Close(s.byeFor(ctx, err))
				return
			}
			if joined.Store(&p); !caller.Host {
				s.Moderator.Note(moderation.Arrival{Token: guest, IP: caller.IP, Place: where}, fmt.Sprint(p.welcome["name"]))
			}
			conn.Send(live.Encode("welcome", p.welcome))
			<-conn.Done()
			leaving, cancel := context.WithTimeout(ctx, joinLimit)
			defer cancel()
			p.leave(leaving)
		})
		if bug != nil {
			s.Panicked(bug)
			conn.Close(tunnel.Bye{Code: live.Crashed.Code, Message: live.Crashed.Message})
		}
	})
}

func (s *API) admit(caller *guard.Caller) (release func(), err error) {
	if err := caller.Take(guard.BotCalls, 1); err != nil {
		return nil, err
	}
	socket, err := caller.Hold(guard.Sockets, 1)
	if err != nil {
		return nil, err
	}
	s.connected.Add(1)
	return func() { socket(); s.connected.Add(-1) }, nil
}

// byeFor says "busy" for whatever may pass by itself.
func (s *API) byeFor(ctx context.Context, err error) tunnel.Bye {
	problem := s.Router.Problem(ctx, "", err)
	code := "refused"
	switch {
	case problem.Status == http.StatusNotFound:
		code = "unknown"
	case !model.IsRefusal(err) || problem.Status == http.StatusServiceUnavailable:
		code = "busy"
	}
	return tunnel.Bye{Code: code, Message: problem.Detail}
}

func (s *API) full(w http.ResponseWriter, r *http.Request) bool {
	full := s.connected.Load() >= maxConnected
	if full {
		guard.CallerOf(r.Context()).NoteFull("connected bots")
		api.WriteProblem(w, api.NewProblem(http.StatusServiceUnavailable, "the server has all the connected bots that it takes"))
	}
	return full
}

func (s *API) serveLeague(w http.ResponseWriter, r *http.Request) {
	query, from, caller := r.URL.Query(), guard.CallerOf(r.Context()), leagueapi.CallerOf(r)
	id, err := strconv.ParseInt(cmp.Or(query.Get("bot"), "0"), 10, 64)
	if err != nil || len(query.Get("name")) > 200 || len(query.Get("code")) > 100 {
		api.WriteProblem(w, api.NewProblem(http.StatusBadRequest, "bot must be a number, name at most 200 bytes and code at most 100"))
		return
	}
	if s.full(w, r) {
		return
	}
	entry, origin := model.NewBot{Name: query.Get("name"), InviteCode: query.Get("code")}, s.Router.OriginForOthers(r)
	s.serve(w, r, "league", func(ctx context.Context, conn *tunnel.Conn) (place, error) {
		var c bots.Connection
		var failed error
		err := from.Guess(func() (right bool) {
			failed = from.Question(ctx, func() (err error) {
				c, err = s.League.Bots.Connect(ctx, caller, id, entry, conn)
				return err
			})
			refusal, refused := errors.AsType[*model.Refusal](failed)
			return !refused || refusal.Kind != model.Forbidden
		})
		welcome := map[string]any{"bot": c.ID, "name": c.Name, "link": fmt.Sprintf("%s/league/bots/%d", origin, c.ID)}
		if c.Token != "" {
			welcome["token"] = c.Token
		}
		return place{
			welcome: welcome,
			kept:    func(ctx context.Context) bool { return s.League.Bots.Uses(ctx, c) },
			// If this fails, the bot's next game finds it away.
			leave: func(ctx context.Context) { _ = s.League.Bots.Disconnect(ctx, c) },
		}, cmp.Or(err, failed)
	})
}

func (s *API) serveRoom(w http.ResponseWriter, r *http.Request) {
	rm, problem := s.Live.FindRoom(r.Context(), r.PathValue("code"))
	if problem != nil {
		api.WriteProblem(w, problem)
		return
	}
	if s.full(w, r) {
		return
	}
	name, link := fmt.Sprintf("%.200s", r.URL.Query().Get("name")), s.Router.OriginForOthers(r)+"/r/"+rm.Code()
	s.serve(w, r, string(rm.Mode()), func(ctx context.Context, conn *tunnel.Conn) (place, error) {
		b, err := players.Parse("http://connected", players.Options{Transport: conn})
		if err == nil {
			err = b.Greet(ctx, 0)
		}
		var leave func()
		if err == nil {
			leave, err = rm.SeatBot(name, b.Seated(), func() {
				bye := tunnel.Bye{Code: "removed", Message: "The bot was removed from the room, or the room has closed."}
				if rm.Moved() {
					bye = tunnel.Bye{Code: live.Moved.Code, Message: live.Moved.Message}
				}
				conn.Close(bye)
			})
		}
		if err != nil {
			return place{}, model.AsInvalid(err)
		}
		return place{welcome: map[string]any{"name": name, "link": link}, leave: func(context.Context) { leave() }}, nil
	})
}
