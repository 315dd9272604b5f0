package jsongame

import (
	"fmt"

	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// assumeRules chooses the ruleset of a file that names none, and words that as a note.
func (r *reader) assumeRules() (name, note string) {
	const unnamed = "the file names no ruleset, so %s was assumed"
	switch turn, fitting := r.betterFit(rules.Standard()); {
	case turn == 0:
		return "standard", fmt.Sprintf(unnamed+otherRules, "standard")
	case fitting != "":
		return fitting, fmt.Sprintf(unnamed+": its frames fit that, and contradict standard on turn %d"+otherRules, fitting, turn)
	default:
		return "standard", fmt.Sprintf(unnamed+", but its frames contradict that on turn %d"+otherRules, "standard", turn)
	}
}

const otherRules = "; on the command line, --gametype chooses another"

// noteWrongRules is for rules that were named. A map may move snakes too, so it speaks only if others fit.
func (r *reader) noteWrongRules() {
	if turn, fitting := r.betterFit(r.Ruleset); fitting != "" {
		r.Note("the game is read as %s, but its frames contradict that on turn %d, and fit %s"+otherRules, r.Ruleset.Name, turn, fitting)
	}
}

// betterFit returns the turn on which the frames contradict a ruleset, or 0, and then one that they fit, if any.
func (r *reader) betterFit(ruleset rules.Ruleset) (turn int, fitting string) {
	turn, contradicted := r.contradicts(ruleset)
	if !contradicted {
		return 0, ""
	}
	for _, other := range rules.All() {
		if _, contradicted := r.contradicts(other); !contradicted {
			return turn, other.Name
		}
	}
	return turn, ""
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
