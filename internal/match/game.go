package match

import (
	"context"
	"sync"
	"time"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/record"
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
}

// Play runs the game, and calls watch with each frame after the first. It returns
// the last frame, with an error if ctx or watch ended the game early. No bot can.
func (m *Game) Play(ctx context.Context, watch func(record.Frame) error) (record.Frame, error) {
	g, frame := m.Start, record.First(m.Start)
	m.eachSeat(func(seat int) { m.Bots[seat].Start(ctx, &m.Header, frame, seat) })
	defer m.eachSeat(func(seat int) { m.Bots[seat].End(ctx, &m.Header, frame, seat) })

	// A fault leaves a seat's move as it was on the turn before.
	moves := make([]snake.Move, len(m.Bots))
	for !g.Over() {
		began := time.Now()
		answers := make([]record.Seat, len(m.Bots))
		m.eachSeat(func(seat int) {
			if frame.Board.Snakes[seat].Eliminated() {
				return
			}
			move, answer := m.Bots[seat].Ask(ctx, &m.Header, frame, seat)
			if answers[seat] = answer; answer.Fault == nil {
				moves[seat] = move
			}
		})
		if err := pause(ctx, m.Duration-time.Since(began)); err != nil {
			return frame, err
		}
		g = g.Update(moves...)
		frame = frame.Next(g.Board(), answers)
		if err := watch(frame); err != nil {
			return frame, err
		}
		if !g.Over() {
			_ = pause(ctx, m.Delay) // the next turn notices
		}
	}
	return frame, nil
}

// eachSeat gives only bots behind a URL a goroutine: a built-in one answers in less
// time than it takes to start one.
func (m *Game) eachSeat(do func(seat int)) {
	var waiting sync.WaitGroup
	for seat, b := range m.Bots {
		if b.remote != nil && !m.Sequential {
			waiting.Go(func() { do(seat) })
		} else {
			do(seat)
		}
	}
	waiting.Wait()
}
