// Package liveapi has the routes and sockets of rooms and arenas, and admits players to them.
package liveapi

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coil-arena/coil/internal/live/arena"
	"github.com/coil-arena/coil/internal/live/room"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/cluster"
	"github.com/coil-arena/coil/internal/server/moderation"
	"github.com/coil-arena/coil/internal/server/monitor"
	"github.com/coil-arena/coil/internal/store"
)

// API is filled in by its caller, and then routed. Close it before the saver.
type API struct {
	Router     *api.Router
	Store      *store.Store
	Saver      *store.Saver
	Moderator  *moderation.Moderator
	Monitor    *monitor.Monitor
	Gate       players.Gate
	Gauge      *overload.Gauge
	Arena      arena.Terms
	MaxPlayers int
	// Cluster is nil for a server on its own. Name, unless empty, is how a proxy knows this one.
	Cluster *cluster.Cluster
	Name    string

	hub         *room.Hub
	arenas      *arena.Hub
	admission   *admission
	sockets     sync.WaitGroup
	handingOver atomic.Bool
	// unparking is held while a room moves from the store to the hub, and is in neither.
	unparking sync.Mutex
}

// Route adds the routes.
func (s *API) Route(mux *http.ServeMux) {
	s.admission = newAdmission(s.MaxPlayers, s.Gauge)
	s.hub = room.NewHub(s.Gate, s.keepRound, s.Gauge, s.Monitor.Panicked)
	s.arenas = arena.NewHub(s.Arena, s.keepArenaScore, s.Gauge, s.Monitor.Panicked)
	if s.Cluster != nil {
		s.share()
	}
	s.routeRooms(s.Router)
	s.routeArena()
	mux.HandleFunc(RoomSocketRoute, s.serveRoomSocket)
	mux.HandleFunc(ArenaSocketRoute, s.serveArenaSocket)
	mux.HandleFunc("GET /r/{code}/qr.png", s.serveInviteQR)
	s.Monitor.Gauge("coil_players", "People who are connected to a room or an arena.", s.Players)
	s.Monitor.Gauge("coil_rooms", "Open rooms.", func() int { open, _ := s.hub.Count(); return open })
	s.Monitor.Gauge("coil_rounds", "Rooms in which a round is running.", func() int { _, running := s.hub.Count(); return running })
}

// Stopping reports whether Drain has been called.
func (s *API) Stopping() bool { return s.admission.closed.Load() }

// Close says goodbye to every player, hands their games over, and waits for their sockets to close.
// After Drain it keeps their rooms too, for the next start.
func (s *API) Close() {
	parked := s.hub.Close()
	if s.handingOver.Load() {
		s.arenas.Abandon()
	}
	s.arenas.Close(s.Stopping())
	if len(parked) > 0 {
		ctx, cancel := context.WithTimeout(context.Background(), parkTimeout)
		defer cancel()
		if err := s.Store.ParkRooms(ctx, parked, time.Now()); err != nil {
			s.Router.Log.Error("open rooms could not be kept; their players can reopen them", "rooms", len(parked), "error", err)
		}
	}
	s.sockets.Wait()
}

func (s *API) keepRound(round room.Finished, done func(error)) error {
	return s.Saver.Save(GameOf(round), func(err error) {
		if err != nil || s.Cluster == nil {
			done(err)
		} else { // a round that is shown as saved counts in its match, whatever happens to this server
			s.Cluster.AfterWrites(func() { done(nil) })
		}
	})
}

// GameOf returns a round as it is stored.
func GameOf(round room.Finished) *store.Game {
	game := &store.Game{Lines: round.Lines, Guests: round.Guests, Seats: round.Seats}
	game.Summary = store.Summarize(round.Header.ID, store.Round, round.Header, round.FirstTurn, round.Last, round.Result)
	game.Feats = round.Feats
	run := round.Run
	if run == nil {
		return game
	}
	game.Kind, game.Points = store.Solo, run.Points
	guest, name := round.Guests[0], round.Header.Players[0].Name
	switch ranked := run.Unranked == ""; {
	case run.Day != "":
		if game.Try = (&store.Try{Day: run.Day, Guest: guest, Name: name}); ranked {
			game.Try.Points, game.Try.Ticks, game.Try.Medal = run.Points, run.Ticks, run.Medal
		}
	case run.Table != "" && run.Points > 0 && ranked:
		game.Score = &store.Score{Settings: run.Table, Guest: guest, Name: name, Points: run.Points, Ticks: run.Ticks, Times: run.Times}
	}
	return game
}

// arenaTable names the arena's high scores. It is stored with them, so it must never change.
const arenaTable = "arena"

func (s *API) keepArenaScore(score arena.Score) {
	s.Saver.SaveScore(store.Score{Settings: arenaTable, Guest: score.Token, Name: score.Name, Points: score.Length})
}

const (
	drainPoll = 50 * time.Millisecond
	// LastLook lets the players of the last round see how it ended.
	LastLook    = room.LastLook
	parkTimeout = 10 * time.Second
)

// Drain lets no round begin, and waits for those that are running: at most for the given time, or
// until ctx ends. Keep serving meanwhile, so that their players can reconnect. If there are other
// servers, each room goes to one of them after its round.
func (s *API) Drain(ctx context.Context, atMost time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, atMost)
	defer cancel()
	s.admission.closed.Store(true)
	if s.hub.Drain(); s.Cluster != nil {
		s.Cluster.Announce(context.WithoutCancel(ctx))
	}
	if s.handingOver.Store(s.Cluster.HasSuccessor()); s.handingOver.Load() {
		s.hub.HandOver()
	}
	_, running := s.hub.Count()
	s.Router.Log.Info("stopping; a second signal cuts the wait short", "rounds", running, "players", s.Players(), "at_most", atMost.String())
	if running == 0 {
		return
	}
	if !s.handingOver.Load() {
		s.Moderator.AnnounceStop(time.Now().Add(atMost))
	}
	for ; running > 0 && ctx.Err() == nil; _, running = s.hub.Count() {
		overload.Sleep(ctx, drainPoll)
	}
	if overload.Sleep(ctx, LastLook); running > 0 {
		s.Router.Log.Warn("rounds did not finish in time, and are saved as far as they got", "rounds", running)
	}
}

// Online returns how many people are connected to any server, how many of them are in an arena, and a few of those.
func (s *API) Online() (players, inArena int, names []string) {
	names, inArena = s.Moderator.InPlace("arena", namesShown)
	players = s.Players()
	for _, p := range s.Cluster.Peers() {
		status := p.Status()
		players, inArena, names = players+status.Players, inArena+status.InArena, append(names, status.Names...)
	}
	return players, inArena, names[:min(len(names), namesShown)]
}

// namesShown is how many [API.Online] returns.
const namesShown = 3
