// Package server puts Coil's routes and pages together behind the guard. It knows nothing of
// how a game is played.
package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"time"

	"github.com/coil-arena/coil/internal/league"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/live/arena"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/server/api"
	"github.com/coil-arena/coil/internal/server/api/connectapi"
	"github.com/coil-arena/coil/internal/server/api/gameapi"
	"github.com/coil-arena/coil/internal/server/api/hostapi"
	"github.com/coil-arena/coil/internal/server/api/leagueapi"
	"github.com/coil-arena/coil/internal/server/api/liveapi"
	"github.com/coil-arena/coil/internal/server/api/playerapi"
	"github.com/coil-arena/coil/internal/server/api/tictactoeapi"
	"github.com/coil-arena/coil/internal/server/api/workshopapi"
	"github.com/coil-arena/coil/internal/server/cluster"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/identity"
	"github.com/coil-arena/coil/internal/server/moderation"
	"github.com/coil-arena/coil/internal/server/monitor"
	"github.com/coil-arena/coil/internal/server/pages"
	"github.com/coil-arena/coil/internal/server/visitor"
	"github.com/coil-arena/coil/internal/store"
)

// Config is what a Server cannot find out for itself.
type Config struct {
	// Store is the caller's to close, after the server.
	Store *store.Store
	Keep  store.Keep
	// League is the caller's to close too. If it is nil, the league's routes and pages are left out.
	League *league.League
	// Log is silent if nil.
	Log *slog.Logger
	// LANOrigin, such as "http://192.168.1.20:8080", is where other devices reach
	// the server. Invitations made on the server's own machine point there.
	LANOrigin string
	// HostToken is the secret by which the host is known. If empty, it is that of the other servers, or is made up.
	HostToken string
	// MaxPlayers is how many people may be connected at once. It is [UsualMaxPlayers] if 0.
	MaxPlayers int
	// Arena is [arena.UsualTerms] if zero.
	Arena arena.Terms
	// Proxies are believed about their clients' addresses.
	Proxies visitor.Proxies
	// Origins are the public URLs that it answers to. The first takes LANOrigin's place.
	Origins visitor.Origins
	// PeoplePerAddress is [guard.UsualPeople] if 0.
	PeoplePerAddress int
	// NoChat keeps chat off, whatever the host chooses.
	NoChat bool
	// PeerAddr is where other servers on the same Postgres reach this one; see [cluster.Config].
	PeerAddr string
	// Name, unless empty, is given to clients, so that a proxy can send their sockets straight here.
	Name string
	// Gauge, if not nil, is told how late ticks are, so that the caller's work can give way too.
	Gauge *overload.Gauge

	// A Viewer has a game that is not stored, and takes whoever is at its computer for the host.
	unstored *gameapi.ShownGame
	// Tests keep bots off the network.
	gate players.Gate
}

// Server is an http.Handler. Close it to end its rooms and sockets.
type Server struct {
	*guard.Guard
	config    Config
	cluster   *cluster.Cluster // nil on SQLite
	saver     *store.Saver
	gate      players.Gate
	moderator *moderation.Moderator
	monitor   *monitor.Monitor
	live      *liveapi.API
	games     *gameapi.API
	connected *connectapi.API
	pages     *pages.Pages
}

// New returns a server with no rooms.
func New(config Config) (_ *Server, err error) {
	config.Log, config.Gauge = cmp.Or(config.Log, slog.New(slog.DiscardHandler)), cmp.Or(config.Gauge, new(overload.Gauge))
	mux := http.NewServeMux()
	s := &Server{config: config, gate: cmp.Or(config.gate, players.NewGate(config.Gauge)), monitor: monitor.New(mux, config.Log, config.Gauge)}
	ctx, cancel := context.WithTimeout(context.Background(), startTimeout)
	defer cancel()
	if config.Store.Shared() {
		// Servers that started together would each make up a host's token.
		done, err := config.Store.AwaitTurnToStart(ctx)
		if err != nil {
			return nil, fmt.Errorf("%v: %w", config.Store, err)
		}
		defer done()
		if err := s.openCluster(ctx); err != nil {
			return nil, err
		}
	}
	s.config.HostToken = cmp.Or(s.config.HostToken, rand.Text())
	if s.moderator, err = moderation.Open(config.Store, s.cluster, config.NoChat, config.Log); err != nil {
		s.cluster.Close()
		return nil, fmt.Errorf("reading the bans: %w", err)
	}
	s.saver = store.NewSaver(config.Store, config.Keep, config.Log)
	s.routeAPI(mux)
	s.pages = &pages.Pages{HasLeague: config.League != nil, HostToken: s.hostSecret(), RoomExists: s.live.RoomExists, FindGame: s.games.Find, Origin: api.OriginOf}
	if err := errors.Join(s.pages.Route(mux), gameapi.RouteBots(mux, config.Gauge)); err != nil {
		s.Close()
		return nil, err
	}
	s.Guard = guard.New(guard.Config{Site: newFront(s, mux), Proxies: config.Proxies, Origins: config.Origins, People: config.PeoplePerAddress})
	if s.cluster != nil {
		if err := s.startCluster(ctx); err != nil {
			s.Close()
			return nil, err
		}
	}
	return s, nil
}

const startTimeout = 30 * time.Second

func (s *Server) hostSecret() identity.HostSecret {
	return identity.HostSecret{Token: s.config.HostToken, Elsewhere: s.cluster.KnowsHost}
}

func (s *Server) routeAPI(mux *http.ServeMux) {
	c := s.config
	routes := api.NewRouter(mux, c.Log, c.Origins, c.LANOrigin)
	tictactoeapi.Describe(routes.OpenAPI())
	s.live = &liveapi.API{
		Router: routes, Store: c.Store, Saver: s.saver, Moderator: s.moderator, Monitor: s.monitor, Gate: s.gate, Gauge: c.Gauge,
		Arena: cmp.Or(c.Arena, arena.UsualTerms), MaxPlayers: cmp.Or(c.MaxPlayers, liveapi.UsualMaxPlayers()), Cluster: s.cluster, Name: c.Name,
	}
	s.live.Route(mux)
	s.games = &gameapi.API{
		Router: routes, Store: c.Store, Keep: c.Keep, Saver: s.saver, League: c.League, Live: s.live, Gate: s.gate, Gauge: c.Gauge,
		Panicked: s.monitor.Panicked, Unstored: c.unstored,
	}
	s.games.Route(mux)
	s.connected = &connectapi.API{Router: routes, Live: s.live, League: c.League, Moderator: s.moderator, Panicked: s.monitor.Panicked}
	s.connected.Route(mux)
	(&playerapi.API{Router: routes, Store: c.Store, Live: s.live, Moderator: s.moderator, League: c.League}).Route()
	(&hostapi.API{Router: routes, Store: c.Store, Saver: s.saver, League: c.League, Moderator: s.moderator, Stopping: s.live.Stopping, PeerWarnings: s.peerWarnings}).Route(mux)

	s.monitor.QueueDepth("saves", func() (int, error) { return s.saver.Waiting(), nil })
	s.monitor.QueueDepth("reviews", func() (int, error) { return s.games.ReviewsWaiting(), nil })
	if c.League != nil {
		leagueapi.Route(routes, c.League, s.moderator)
		(&workshopapi.API{Router: routes, Workshop: c.League.Workshop, Live: s.live, Moderator: s.moderator}).Route()
		s.monitor.QueueDepth("league", s.queuedGames)
	}
}

// Players returns how many people are connected to rooms and arenas.
func (s *Server) Players() int { return s.live.Players() }

// Crowded is for [overload.Gauge.WatchProcessors].
func (s *Server) Crowded() bool { return s.live.Crowded() }

// Drain lets no round begin, and waits for those that are running: at most for the given time, or
// until ctx ends. Keep serving meanwhile, so that their players can reconnect.
func (s *Server) Drain(ctx context.Context, atMost time.Duration) { s.live.Drain(ctx, atMost) }

// Close says goodbye to every player, saves their games, and waits for their sockets to close.
// After [Server.Drain] it keeps their rooms too, for the next start. Stop the http.Server first.
func (s *Server) Close() {
	s.connected.Close()
	s.live.Close()
	s.cluster.Close()
	s.games.Close()
	s.saver.Close()
	s.gate.Close()
	s.moderator.Close()
}

func (s *Server) queuedGames() (int, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	overview, err := s.config.League.Bots.Overview(ctx, model.Caller{})
	return overview.Queued, err
}

// HostPath returns the path that makes a browser the host's.
func (s *Server) HostPath() string { return "/host?token=" + url.QueryEscape(s.config.HostToken) }
