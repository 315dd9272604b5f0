package humanlike

import (
	"context"
	"sync"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// Seated returns a player for one game at a time, whose ticks last as long as its timeout.
func Seated(name string, skill Skill) match.Player {
	return &seated{Player: match.Local(name, bot.Simple{}), skill: skill}
}

type seated struct {
	match.Player // for its profile
	skill        Skill

	mu     sync.Mutex // a move of the last game may still be under way
	player *Player
}

func (s *seated) Start(_ context.Context, t match.Turn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.player = New(s.skill, t.Header.Seed+uint64(t.Seat))
}

func (s *seated) Move(_ context.Context, t match.Turn) (snake.Move, record.Seat) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.player.Move(t.Position(), t.Header.Timeout), record.Seat{}
}
