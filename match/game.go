package match

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/panics"
	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// Game is one game between players. Make it with [Setup.NewGame].
type Game struct {
	Header  record.Header
	Start   game.Game // already started
	Players []Player  // by seat

	// Sequential asks one player after another, and not all at once.
	Sequential bool
	// MaxTurns, unless it is 0, is the turn on which the game stops undecided.
	MaxTurns int
}

// Record plays the game, and returns its record. After an error, that has no result.
func (g *Game) Record(ctx context.Context) (*record.Record, error) {
	r := record.New(g.Header, record.First(g.Start))
	last, err := g.Play(ctx, func(f record.Frame) error { r.Add(f); return nil })
	if err == nil {
		result, _ := Judge(g.Header.Ruleset, last, SurvivorsDraw)
		r.Result = &result
	}
	return r, err
}

// Play runs the game, and calls watch, unless that is nil, with each frame after the first. It
// returns the last frame, with an error if ctx, watch or a shortage on this computer ended the game
// early. No player can.
func (g *Game) Play(ctx context.Context, watch func(record.Frame) error) (record.Frame, error) {
	state, frame, seats := g.Start, record.First(g.Start), g.seats()
	turn := func(seat int) Turn { return Turn{&g.Header, frame, seat} }
	seats.each(func(seat int) { g.Players[seat].Start(ctx, turn(seat)) })
	defer seats.each(func(seat int) { g.Players[seat].End(ctx, turn(seat)) })

	// A fault leaves a seat's move as it was on the turn before.
	moves := make([]snake.Move, len(g.Players))
	var answers []record.Seat
	ask := func(seat int) {
		if frame.Board.Snakes[seat].Eliminated() {
			return
		}
		move, answer := g.Players[seat].Move(ctx, turn(seat))
		if answers[seat] = answer; answer.Fault == nil {
			moves[seat] = move
		}
	}
	for !state.Over() && (g.MaxTurns == 0 || state.Turn() < g.MaxTurns) {
		answers = make([]record.Seat, len(g.Players))
		if seats.each(ask); ctx.Err() != nil {
			return frame, ctx.Err()
		}
		for seat, answer := range answers {
			if answer.Fault != nil && outbound.IsShortage(answer.Fault) {
				return frame, fmt.Errorf("%s %w", g.Header.Players[seat].Name, answer.Fault)
			}
		}
		state = state.Update(moves...)
		frame = frame.Next(state.Board(), answers)
		if watch == nil {
			continue
		}
		if err := watch(frame); err != nil {
			return frame, err
		}
	}
	return frame, nil
}

// seats calls on a game's players with as few goroutines as it can: an instant player answers in
// less time than one takes to start, and the last seat can be waited for by the caller.
type seats struct {
	apart    []bool // whether a seat gets a goroutine
	waiting  sync.WaitGroup
	panicked atomic.Value // an error
}

func (g *Game) seats() *seats {
	s := &seats{apart: make([]bool, len(g.Players))}
	for seat, p := range g.Players {
		s.apart[seat] = p.Profile().Pace != Instant && !g.Sequential && seat < len(g.Players)-1
	}
	return s
}

// each passes a panic on to the caller's goroutine, where it can be recovered from.
func (s *seats) each(do func(seat int)) {
	for seat, apart := range s.apart {
		if !apart {
			do(seat)
			continue
		}
		s.waiting.Go(func() {
			if err := panics.Run(func() { do(seat) }); err != nil {
				s.panicked.Store(err)
			}
		})
	}
	s.waiting.Wait()
	if err := s.panicked.Load(); err != nil {
		panic(err)
	}
}
