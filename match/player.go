// Package match plays a timed game between players: bots in this program, or behind URLs.
//
// A [Setup] says what kind of game it is, a [Player] answers its moves, and [Judge] says who won.
// It knows no rule, and prints nothing. Package [github.com/coil-arena/coil/match/series] plays many.
package match

import (
	"context"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// Player is whatever answers a snake's moves. It may sit in many games at once.
type Player interface {
	// Profile returns what is known of it without asking.
	Profile() Profile
	// Greet asks it how it looks, and so whether it is there.
	Greet(ctx context.Context) (battlesnake.Info, error)
	// Start tells it that a game begins.
	Start(ctx context.Context, t Turn)
	// Move returns its move and how that was answered. With a fault, the move does not count.
	// It returns at once when ctx is cancelled.
	Move(ctx context.Context, t Turn) (snake.Move, record.Seat)
	// End tells it that a game is over, even if ctx has ended.
	End(ctx context.Context, t Turn)
}

// Profile describes a player.
type Profile struct {
	record.Player
	// Address says where it is reached, for its owner's eyes. It is empty for one in this program.
	Address string
	Pace    Pace
}

// Pace says what a player's moves cost, so that games can be scheduled.
type Pace int

// The paces.
const (
	Waiting  Pace = iota // it is elsewhere, and is waited for
	Thinking             // it keeps one of this program's processors busy, by a clock
	Instant              // it does a small, fixed amount of work
)

// Turn is a game as one seat is asked about it.
type Turn struct {
	Header *record.Header
	Frame  record.Frame
	Seat   int
}

// Position returns the turn as a [bot.Bot] sees it.
func (t Turn) Position() bot.Position {
	return bot.Position{
		Board: t.Frame.Board, Ruleset: t.Header.Ruleset, Turn: t.Frame.Turn, Seat: t.Seat, Seed: t.Header.Seed,
		Map: t.Header.Map, ShrinkEveryNTurns: t.Header.Settings.ShrinkEveryNTurns,
	}
}
