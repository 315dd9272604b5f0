package review

import "github.com/coil-arena/coil/record"

const (
	// glanceNodes is the length of the search that every snake gets on every turn.
	glanceNodes = 3000
	// A longer game, or one with more snakes, gets shorter glances and then fewer.
	fullGlances = 1200
	leastNodes  = 200
	mostGlances = fullGlances * glanceNodes / leastNodes
	// A short game counts for this many glances, up to so many times its own.
	leastShareSize, mostPadding = 300, 5

	// Each round searches growth times as long as the one before, in fewer places.
	rounds = 5
	growth = 4
	// One step back can take many searches, so long ones stop when this many shares are spent.
	mostShares = 7
)

// plan shares a review's work out.
type plan struct {
	glance int // nodes
	stride int // turns between glances
	share  int // the nodes that each half of a round may start to spend
}

func planFor(game *record.Record, effort int) plan {
	first, last := game.First(), game.Last()
	glances := 1
	for seat, s := range last.Board.Snakes {
		if s.Alive() {
			glances += last.Turn - first.Turn
		} else {
			glances += max(last.Seats[seat].OutOn-first.Turn, 0)
		}
	}
	p := plan{glance: min(max(fullGlances*glanceNodes/glances, leastNodes), glanceNodes), stride: 1 + glances/mostGlances}
	if b := first.Board; b.Width*b.Height > 11*11 || game.Ruleset.Wrap {
		p.glance /= 3 // a node takes that much longer off the search's narrow path
	}
	p.glance *= effort
	p.share = p.glance * max(glances/p.stride, min(leastShareSize, mostPadding*glances))
	return p
}

// nodesIn returns the length of a round's searches.
func (p plan) nodesIn(round int) int {
	nodes := p.glance * growth
	for range round {
		nodes *= growth
	}
	return nodes
}

// careful is the length of the searches that a moment's words and lines come from.
func (p plan) careful() int { return p.nodesIn(1) }
