package match

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/panics"
	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// Game is one game between bots.
type Game struct {
	Header record.Header
	Start  game.Game // already started
	Bots   []*Bot    // by seat

	// Sequential asks one bot after another, and not all at once.
	Sequential bool
	// Delay is a pause after each turn, and Duration the least that a turn takes.
	Delay, Duration time.Duration
	// MaxTurns, unless it is 0, is the turn on which the game stops undecided.
	MaxTurns int
	// Deadline, unless it is zero, stops the game likewise.
	Deadline time.Time
	// Processors, if not nil, has a place for each built-in bot that may think at once, in all games that share it.
	Processors chan struct{}

	waiting  sync.WaitGroup
	panicked atomic.Value // an error
}

// Play runs the game, and calls watch with each frame after the first. It returns
// the last frame, with an error if ctx, watch or a shortage on this computer ended the game early. No bot can.
func (m *Game) Play(ctx context.Context, watch func(record.Frame) error) (record.Frame, error) {
	g, frame := m.Start, record.First(m.Start)
	m.eachSeat(func(seat int) { m.Bots[seat].Start(ctx, &m.Header, frame, seat) })
	defer m.eachSeat(func(seat int) { m.Bots[seat].End(ctx, &m.Header, frame, seat) })

	// A fault leaves a seat's move as it was on the turn before.
	moves := make([]snake.Move, len(m.Bots))
	var answers []record.Seat
	ask := func(seat int) {
		if frame.Board.Snakes[seat].Eliminated() {
			return
		}
		if m.Processors != nil && m.Bots[seat].Thinks() {
			select {
			case m.Processors <- struct{}{}:
				defer func() { <-m.Processors }()
			case <-ctx.Done():
				return
			}
		}
		move, answer := m.Bots[seat].Ask(ctx, &m.Header, frame, seat)
		if answers[seat] = answer; answer.Fault == nil {
			moves[seat] = move
		}
	}
	for !g.Over() && (m.MaxTurns == 0 || g.Turn() < m.MaxTurns) && (m.Deadline.IsZero() || time.Now().Before(m.Deadline)) {
		var due time.Time
		if m.Duration > 0 {
			due = time.Now().Add(m.Duration)
		}
		answers = make([]record.Seat, len(m.Bots))
		m.eachSeat(ask)
		if m.Duration > 0 {
			_ = pause(ctx, time.Until(due)) // checked just below
		}
		if err := ctx.Err(); err != nil {
			return frame, err
		}
		for seat, answer := range answers {
			if answer.Fault != nil && outbound.IsShortage(answer.Fault) {
				return frame, fmt.Errorf("%s %w", m.Bots[seat].Name, answer.Fault)
			}
		}
		g = g.Update(moves...)
		frame = frame.Next(g.Board(), answers)
		if err := watch(frame); err != nil {
			return frame, err
		}
		if m.Delay > 0 && !g.Over() {
			_ = pause(ctx, m.Delay) // the next turn notices
		}
	}
	return frame, nil
}

// eachSeat starts as few goroutines as it can: a bot that takes no time answers in less
// than that takes, and the last seat can be waited for here. A panic is passed on to this
// goroutine, where the caller can contain it.
func (m *Game) eachSeat(do func(seat int)) {
	for seat, b := range m.Bots {
		if b.TakesTime() && !m.Sequential && seat < len(m.Bots)-1 {
			m.waiting.Go(func() {
				if err := panics.Run(func() { do(seat) }); err != nil {
					m.panicked.Store(err)
				}
			})
		} else {
			do(seat)
		}
	}
	m.waiting.Wait()
	if err := m.panicked.Load(); err != nil {
		panic(err)
	}
}
