// Package bot is the interface of a computer player, and the built-in ones.
//
// A bot sees one position and answers with one move. It does not know whether
// it plays in a room, a match or a test.
package bot

import (
	"context"
	"math/rand/v2"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// Bot chooses moves. One Bot may be asked about many positions at once.
type Bot interface {
	// Move should return promptly once ctx is done.
	Move(ctx context.Context, p Position) snake.Move
}

// Func is a function that serves as a Bot.
type Func func(ctx context.Context, p Position) snake.Move

// Move calls f.
func (f Func) Move(ctx context.Context, p Position) snake.Move { return f(ctx, p) }

// Position is what a bot is shown.
type Position struct {
	Board   rules.Board
	Ruleset rules.Ruleset
	Turn    int
	// Map is the map's name, and ShrinkEveryNTurns the pace of a royale border.
	Map               string
	ShrinkEveryNTurns int
	// Seat is the index of the bot's own snake in Board.Snakes.
	Seat int
	// Seed is the game's seed. The built-in bots draw their chance from it, so
	// unless one thinks by the clock, the same position always gets the same move.
	Seed uint64
}

// View returns a game as one seat sees it.
func View(g game.Game, seat int) Position {
	return Position{
		Board: g.Board(), Ruleset: g.Ruleset(), Turn: g.Turn(), Seat: seat, Seed: g.Seed(),
		Map: g.Map().Name(), ShrinkEveryNTurns: g.MapSettings().ShrinkEveryNTurns,
	}
}

// playable reports whether the bot has a snake to move.
func (p *Position) playable() bool {
	return 0 <= p.Seat && p.Seat < len(p.Board.Snakes) && onBoard(&p.Board, &p.Board.Snakes[p.Seat])
}

// onBoard reads the fields itself, because the methods of Snake and Board copy the whole value.
func onBoard(b *rules.Board, s *snake.Snake) bool {
	return s.State.Cause == "" && len(s.Body) > 0 && uint(s.Body[0].X) < uint(b.Width) && uint(s.Body[0].Y) < uint(b.Height)
}

// shuffledDirections is an order of preference that differs by seed, turn and seat.
func (p *Position) shuffledDirections() [4]snake.Move {
	var pcg rand.PCG
	pcg.Seed(p.Seed, uint64(p.Turn)<<16^uint64(p.Seat))
	directions := snake.Directions()
	for i := range directions {
		j := pcg.Uint64() % uint64(i+1)
		directions[i], directions[j] = directions[j], directions[i]
	}
	return directions
}
