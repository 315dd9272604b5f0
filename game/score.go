package game

import (
	"slices"

	"github.com/coil-arena/coil/snake"
)

// tally is one seat's history. It holds turn numbers and not flags, so a turn
// in which nothing happens has nothing to clear and nothing to copy.
type tally struct {
	score         int
	ateOn, diedOn int

	// In a party.
	points int
	left   bool
	// With poison.
	numbUntil int
	// In an arena.
	safeUntil, boosts int
	bounty, owed      int // parts
}

// Event is what happened to one snake in a turn. A snake can eat and go out in
// the same turn.
type Event struct {
	Seat int // its index in Board().Snakes
	ID   string
	At   snake.Point // its head
	Ate  bool
	// State says how it went out and whom it hit. It is zero if the snake lives.
	State snake.State
}

// Events returns what happened in the last turn, in seat order. Snakes that only
// moved have no event.
func (g Game) Events() []Event {
	var events []Event
	for seat, t := range g.tallies {
		if g.turn == 0 || t.ateOn != g.turn && t.diedOn != g.turn {
			continue
		}
		s := g.board.Snakes[seat]
		event := Event{Seat: seat, ID: s.ID, At: s.Body[0], Ate: t.ateOn == g.turn}
		if t.diedOn == g.turn {
			event.State = s.State
		}
		events = append(events, event)
	}
	return events
}

// Score returns how much food a player has eaten.
func (g Game) Score(id string) int {
	if seat := g.seat(id); seat >= 0 {
		return g.tallies[seat].score
	}
	return 0
}

// keepScore notes who ate and who went out since the snakes and food before. It copies the
// tallies first, unless they have been.
func (g *Game) keepScore(before []snake.Snake, food []snake.Point, copied bool) {
	for seat := range before {
		was, now := &before[seat], &g.board.Snakes[seat]
		ate, died := len(now.Body) > len(was.Body), now.State.Cause != "" && was.State.Cause == ""
		// A constrictor grows whether or not it eats.
		if g.config.ruleset.Constrictor && was.State.Cause == "" {
			ate = slices.Contains(food, now.Body[0])
		}
		if !ate && !died {
			continue
		}
		if !copied {
			g.tallies, copied = slices.Clone(g.tallies), true
		}
		if ate {
			g.tallies[seat].score++
			g.tallies[seat].ateOn = g.turn
		}
		if died {
			g.tallies[seat].diedOn = g.turn
		}
	}
}
