package search

// A flood shares the board out: a cell goes to the side that can be on it first. A cell that
// two reach at once goes to the longer, or to neither. Bodies give way as their tails move on,
// and a side may wait for that anywhere in what it has already.
const (
	horizon = 24 // steps

	nearStep, midStep = 4, 10
	// Slack is counted from slackStep, and no further from zero than maxSlack.
	slackStep, maxSlack = 3, 10
	noFood              = horizon + 4
)

// lanes is the most sides that a flood has.
const lanes = 4

// vector has a number for each side.
type vector [lanes]uint64

// A side's cells are counted among each of these.
const (
	tallyOpen = iota // free already
	tallyDark
	tallyWalls
	tallyFood
	tallySafe
	tallyCore
	tallies
)

// claims are the sides' shares.
type claims struct {
	// counts are the cells, head included, after each step but step 0.
	counts  [horizon + 1]vector
	tallies [tallies]vector
	// slack is maxSlack more than the fewest cells that a side had to spare at any step until
	// its own body has gone. With none to spare, it runs out of room before a way opens.
	slack vector
	// foodAt is the step on which a side first has food, or the one past the horizon.
	foodAt vector
}

func (c *claims) area(side int) int { return int(c.counts[horizon][side&3]) }

func (c *claims) stepsToFood(side int) int {
	if at := c.foodAt[side&3]; at <= horizon {
		return int(at)
	}
	return noFood
}

// flood has two sides: one snake, and all its rivals, each as long as the one named.
func (w *world) flood(st *state, me, rival int) *claims {
	s := &w.spread
	s.sides, s.lengths = 2, vector{uint64(st.snakes[me&15].length), uint64(st.snakes[rival&15].length)}
	if !w.narrow {
		w.floodWide(st, me)
		return &s.claims
	}
	s.planes[0].heads, s.planes[1].heads = vector{}, vector{}
	for left := st.alive; left != 0; left = left.rest() {
		head := st.snakes[left.first()].head
		s.planes[head>>6&1].heads[min(left.first()^me, 1)&1] |= 1 << (head & 63)
	}
	return w.floodNarrow(st)
}

// floodEach has a side for each of the first four snakes. It needs a narrow grid.
func (w *world) floodEach(st *state) *claims {
	s := &w.spread
	s.sides, s.lengths, s.planes[0].heads, s.planes[1].heads = lanes, vector{}, vector{}, vector{}
	for left := st.alive; left != 0; left = left.rest() {
		i := left.first() & 3
		b := &st.snakes[i]
		s.lengths[i], s.planes[b.head>>6&1].heads[i] = uint64(b.length), 1<<(b.head&63)
	}
	return w.floodNarrow(st)
}
