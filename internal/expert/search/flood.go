package search

// A flood shares the board out between one snake and its rivals: a cell goes to the
// side that can be on it first. Bodies give way as their tails move on, and a side
// may wait for that anywhere in what it has already.
const (
	horizon = 24 // steps

	nearStep, midStep = 4, 10
	// Slack is counted from slackStep, and no further from zero than maxSlack.
	slackStep, maxSlack = 3, 10
	noFood              = horizon + 4
)

// claim is one side's share.
type claim struct {
	cells set
	// near and mid count its cells, head included, after nearStep and midStep.
	near, mid int
	// slack is the fewest cells that it had to spare at any step up to lastStep, by when
	// its own body has gone. Below zero, it runs out of room before a way opens.
	slack, lastStep int
	foodAt          int // the step on which it first has food
}

// flood takes every rival to be as long as the one named. A cell that both sides reach at
// once goes to the longer, or to neither.
func (w *world) flood(st *state, me, rival int, claims *[2]claim) {
	mine, theirs := int(st.snakes[me&15].length), int(st.snakes[rival&15].length)
	claims[0].lastStep, claims[1].lastStep = min(max(mine, slackStep), horizon), min(max(theirs, slackStep), horizon)
	var yields [2]uint64
	if mine <= theirs {
		yields[0] = ^uint64(0)
	}
	if mine >= theirs {
		yields[1] = ^uint64(0)
	}
	if w.narrow {
		w.floodNarrow(st, me, yields, claims)
	} else {
		w.floodWide(st, me, yields, claims)
	}
}
