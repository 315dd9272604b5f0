// Package server is Coil's HTTP and WebSocket routes. It carries messages between
// browsers, rooms, arenas, the league and the store, and knows nothing of how a game is played.
package server

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"log/slog"
	"net/http"
	"sync"

	"github.com/coil-arena/coil/internal/league"
	"github.com/coil-arena/coil/internal/live/arena"
	"github.com/coil-arena/coil/internal/live/room"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/server/guard"
	"github.com/coil-arena/coil/internal/server/moderation"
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
	// HostToken is the secret by which the host is known. If empty, one is made up.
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
	// Gauge, if not nil, is told how late ticks are, so that the caller's work can give way too.
	Gauge *overload.Gauge

	// A Viewer has a game that is not stored, and takes whoever is at its computer for the host.
	unstored *shownGame
	personal bool
}

// Server is an http.Handler. Close it to end its rooms and sockets.
type Server struct {
	*guard.Guard
	config  Config
	store   *store.Store
	league  *league.League
	clerk   *store.Clerk
	gate    players.Gate
	hub     *room.Hub
	arenas  *arena.Hub
	door    *door
	reviews *reviewQueue
	house   *moderation.House
	monitor *monitor
	sockets sync.WaitGroup
	// unparking is held while a room moves from the store to the hub, and is in neither.
	unparking sync.Mutex
	health    health
}

// New returns a server with no rooms.
func New(config Config) (*Server, error) {
	site, err := sites[config.League != nil]()
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	if err := routeBots(mux, config.Gauge); err != nil {
		return nil, err
	}
	config.HostToken, config.Log = cmp.Or(config.HostToken, rand.Text()), cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	config.Gauge = cmp.Or(config.Gauge, new(overload.Gauge))
	rules, err := moderation.Open(config.Store, config.NoChat, config.Log)
	if err != nil {
		return nil, fmt.Errorf("reading the bans: %w", err)
	}
	s := &Server{
		config: config, house: rules, store: config.Store, league: config.League, clerk: store.NewClerk(config.Store, config.Keep, config.Log),
		gate: players.NewGate(config.Gauge),
		door: newDoor(cmp.Or(config.MaxPlayers, UsualMaxPlayers()), config.Gauge),
	}
	s.monitor = newMonitor(s, mux)
	s.hub, s.reviews = room.NewHub(s.gate, s.keepRound, config.Gauge, s.monitor.Panicked), newReviewQueue(s.makeReview)
	s.arenas = arena.NewHub(cmp.Or(config.Arena, arena.UsualTerms), s.keepArenaScore, config.Gauge, s.monitor.Panicked)
	mux.HandleFunc(healthRoute, s.serveHealth)
	mux.HandleFunc(readyRoute, s.serveReady)
	mux.HandleFunc("GET /metrics", s.monitor.serveMetrics)
	mux.HandleFunc(roomSocketRoute, s.serveRoomSocket)
	mux.HandleFunc(arenaSocketRoute, s.serveArenaSocket)
	mux.HandleFunc("GET /r/{code}/qr.png", s.serveInviteQR)
	s.routeAPI(mux)
	s.routeEngine(mux)
	s.routePages(mux, site)
	s.Guard = guard.New(guard.Config{Site: newFront(s, site, mux), Proxies: config.Proxies, Origins: config.Origins, People: config.PeoplePerAddress})
	return s, nil
}
