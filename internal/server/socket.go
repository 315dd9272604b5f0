package server

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/socket"
)

func (s *Server) serveRoomSocket(w http.ResponseWriter, r *http.Request) {
	if rm, ok := s.hub.Find(r.PathValue("code")); ok {
		s.serveSocket(w, r, rm.Join)
	} else {
		http.Error(w, noSuchRoom(r.PathValue("code")), http.StatusNotFound)
	}
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request, join func(live.Guest, live.Socket) live.Session) {
	s.sockets.Add(1)
	defer s.sockets.Done()

	// Copies, so that a player does not keep the whole request alive.
	guest := live.Guest{Token: strings.Clone(guestToken(w, r)), Name: strings.Clone(r.FormValue("name")), Host: s.isHost(r)}
	guest.Color, _ = strconv.Atoi(r.FormValue("color")) // only a wish
	conn, err := socket.Accept(w, r)
	if err != nil {
		return
	}
	guest.ReturnOnly = !s.door.enter()
	s.sockets.Add(1)
	conn.Serve(join(guest, conn), func() {
		s.door.leave()
		s.sockets.Done()
	})
}
