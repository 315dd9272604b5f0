package server

import (
	"net/http"
	"strconv"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/live/arena"
	"github.com/coil-arena/coil/internal/store"
)

// arenaTable names the arena's high scores. It is stored with them, so it must never change.
const arenaTable = "arena"

func (s *Server) serveArenaSocket(w http.ResponseWriter, r *http.Request) {
	wish, _ := strconv.Atoi(r.URL.Query().Get("arena"))
	open := s.door.open() || s.door.shut.Load() // its people stay to the end, and are told why it came
	s.serveSocket(w, r, "arena", open, func(guest live.Guest, socket live.Socket) live.Presence {
		return s.arenas.Join(guest, wish, socket)
	})
}

func (s *Server) keepArenaScore(score arena.Score) {
	s.clerk.SaveScore(store.Score{Settings: arenaTable, Guest: score.Token, Name: score.Name, Points: score.Length})
}
