// Package record is the account of a game: who played, and what happened on each turn.
//
// It holds outcomes and applies no rule, so a game reads the same after a rule has
// been corrected. It does not know who made the moves. Package
// [github.com/coil-arena/coil/record/gamefile] reads and writes its files.
package record

import (
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
)

// Header is what stays the same throughout a game.
type Header struct {
	ID       string
	Source   string
	Ruleset  rules.Ruleset
	Map      string
	Settings maps.Settings
	Seed     uint64
	Timeout  time.Duration
	Players  []Player // by seat
	// Party is set for a [game.Party], whose snakes come back and earn points.
	Party bool
	// Twists are those of [game.WithTwists].
	Twists []game.Twist
}

// Player is who is behind a snake. All of it is users' text.
type Player struct {
	Name, Author string
	Look         battlesnake.Customizations
	// Skin is a room's colour, counted from 1, or 0 outside a room.
	Skin   int
	Person bool
	// Team is counted from 1, or is 0 in a game with none.
	Team int
}

// Describe returns the header of a game that Coil runs.
func Describe(id string, g game.Game, timeout time.Duration, players []Player) Header {
	return Header{
		ID: id, Source: "custom", Ruleset: g.Ruleset(), Map: g.Map().Name(), Settings: g.MapSettings(),
		Seed: g.Seed(), Timeout: timeout, Players: players, Twists: g.Twists(),
	}
}

// Frame is a game at one turn. Frames share their slices, so treat those as read-only.
type Frame struct {
	Turn  int
	Board rules.Board
	Seats []Seat
	// Props is nil in a game with no twist.
	Props *game.Props
}

// Seat is what is known of a snake beyond the board.
type Seat struct {
	// These are of the answer that led to this turn.
	Latency time.Duration
	Shout   string
	Printed string // by a bot that Coil runs
	Fault   *battlesnake.Fault

	// OutOn is the turn on which it went out, if it has.
	OutOn int
	// Guessed is set when its last move was not recorded, and another would give another cause.
	Guessed bool
	// Points are what it has earned so far in a party.
	Points int
}

// First returns the frame of a game that nobody has moved in yet.
func First(g game.Game) Frame {
	return Frame{Turn: g.Turn(), Board: g.Board(), Seats: make([]Seat, len(g.Board().Snakes)), Props: g.Props()}
}

// Next returns the frame after f. It keeps answers, which has one Seat for each snake, or is nil.
func (f Frame) Next(b rules.Board, answers []Seat) Frame {
	if answers == nil {
		answers = make([]Seat, len(b.Snakes))
	}
	for seat := range b.Snakes {
		switch {
		case f.Board.Snakes[seat].Eliminated() && b.Snakes[seat].Eliminated():
			answers[seat] = Seat{Latency: f.Seats[seat].Latency, OutOn: f.Seats[seat].OutOn, Guessed: f.Seats[seat].Guessed, Points: f.Seats[seat].Points}
		case b.Snakes[seat].Eliminated():
			answers[seat].OutOn = f.Turn + 1
		}
	}
	return Frame{Turn: f.Turn + 1, Board: b, Seats: answers}
}

// Living returns the seats of the snakes that are not out.
func (f Frame) Living() []int {
	var seats []int
	for seat := range f.Board.Snakes {
		if f.Board.Snakes[seat].Alive() {
			seats = append(seats, seat)
		}
	}
	return seats
}

// Nobody is the seat of no snake.
const Nobody = -1

// Result is how a game ended. A snake that played alone has neither won nor drawn.
type Result struct {
	Winner int // a seat, or Nobody
	Draw   bool
}
