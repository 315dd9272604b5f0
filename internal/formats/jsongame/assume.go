package jsongame

import (
	"fmt"

	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// assumeRules chooses the ruleset of a file that names none, and words that as a note.
func (r *reader) assumeRules() (name, note string) {
	const unnamed, remedy = "the file names no ruleset, so %s was assumed", "; --gametype chooses another"
	turn, contradicted := r.contradicts(rules.Standard())
	if !contradicted {
		return "standard", fmt.Sprintf(unnamed+remedy, "standard")
	}
	for _, other := range rules.All() {
		if _, contradicted := r.contradicts(other); !contradicted {
			return other.Name, fmt.Sprintf(unnamed+": its frames fit that, and contradict standard on turn %d"+remedy, other.Name, turn)
		}
	}
	return "standard", fmt.Sprintf(unnamed+", but its frames contradict that on turn %d"+remedy, "standard", turn)
}

// contradicts finds the first turn on which a snake moves or grows as a ruleset would not let it.
// Health is no guide, as it depends on settings too.
func (r *reader) contradicts(ruleset rules.Ruleset) (turn int, found bool) {
	before := r.First()
	for after := range r.From(before.Turn + 1) {
		if r.stopped() != nil || r.missing > 0 {
			break
		}
		moves := record.MovesBetween(ruleset, before.Board, after.Board)
		expected := ruleset.Turn(before.Board, moves)
		for _, seat := range after.Living() {
			if moves[seat] == snake.Forward || len(expected.Snakes[seat].Body) != len(after.Board.Snakes[seat].Body) {
				return after.Turn, true
			}
		}
		before = after
	}
	return 0, false
}
