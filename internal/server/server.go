// Package server is Coil's HTTP and WebSocket routes. It carries messages between
// browsers and rooms, and knows nothing of how a game is played.
package server

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"sync"

	"github.com/coil-arena/coil/internal/room"
)

// Config is what a Server cannot find out for itself.
type Config struct {
	// LANOrigin, such as "http://192.168.1.20:8080", is where other devices reach
	// the server. Invitations made on the server's own machine point there.
	LANOrigin string
	// HostToken is the secret by which the host is known. If empty, one is made up.
	HostToken string
}

// Server is an http.Handler. Close it to end its rooms and sockets.
type Server struct {
	http.Handler
	config  Config
	hub     *room.Hub
	sockets sync.WaitGroup
}

// New returns a server with no rooms.
func New(config Config) (*Server, error) {
	site, err := loadSite()
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	if err := routeBots(mux); err != nil {
		return nil, err
	}
	config.HostToken = cmp.Or(config.HostToken, rand.Text())
	s := &Server{config: config, hub: room.NewHub()}
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { writeText(w, "ok\n") })
	mux.HandleFunc("GET "+roomsPath+"/{code}/socket", s.serveSocket)
	mux.HandleFunc("GET /r/{code}/qr.png", s.serveInviteQR)
	s.routeAPI(mux)
	s.routePages(mux, site)
	s.Handler = withSafeHeaders(withTicTacToe(http.NewCrossOriginProtection().Handler(mux)))
	return s, nil
}

// Close says goodbye to every player, and waits for their sockets to close.
// Stop the http.Server first.
func (s *Server) Close() {
	s.hub.Close()
	s.sockets.Wait()
}

func withSafeHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// A second guard, behind the client's own, against running users' text.
		w.Header().Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	})
}
