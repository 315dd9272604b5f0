package search

import "math/bits"

func (w *world) floodNarrow(st *state, me int, yields [2]uint64, claims *[2]claim) {
	s := &w.spread
	start := 2 + int(st.snakes[me&15].head>>6&1)
	s.owned[2], s.owned[3], s.opens = [2]uint64{}, [2]uint64{}, [narrowSteps]uint64{}
	for left := st.alive; left != 0; left = left.rest() {
		i := left.first()
		b := &st.snakes[i]
		s.owned[start][min(i^me, 1)&1] |= 1 << (b.head & 63)
		if !w.constrictor {
			s.scheduleTail(start, b, w.trails[i])
		}
	}
	// A snake of one part blocks nothing, so the heads are taken out too.
	s.free[0] = w.passable[0] &^ (st.blocked[0] | s.owned[2][0] | s.owned[2][1])
	s.free[1] = w.passable[1] &^ (st.blocked[1] | s.owned[3][0] | s.owned[3][1])
	s.hasEast[0], s.hasEast[1], s.hasWest[0], s.hasWest[1] = ^w.lastColumn[0], ^w.lastColumn[1], ^w.firstColumn[0], ^w.firstColumn[1]
	s.yields[0], s.yields[1], s.halfRow = yields[0], yields[1], uint64(w.narrowStride()>>1)

	runSpread(s)
	claims[0].read(s, 0, start, &st.food)
	claims[1].read(s, 1, start, &st.food)
}

// scheduleTail notes when each part can first be entered. If it leaves while heads are
// on the other colour, that is one step later.
func (s *spread) scheduleTail(start int, b *body, trail []cell) {
	first := start + int(b.rear-b.front+(b.length+1)&^1)
	if first >= narrowSteps || b.rear >= b.front {
		return
	}
	parts, opens := trail[b.rear:b.front], s.opens[first:]
	for i := range min(len(parts), len(opens)) {
		opens[i] |= 1 << (parts[i] & 63)
	}
}

func (c *claim) read(s *spread, side, start int, food *set) {
	side, start = side&1, start&1+2
	count := func(step int) int {
		return bits.OnesCount64(s.owned[start+step][side]) + bits.OnesCount64(s.owned[start+step-1][side])
	}
	c.cells[start&1], c.cells[start&1^1] = s.owned[start+horizon][side], s.owned[start+horizon-1][side]
	c.near, c.mid = count(nearStep), count(midStep)

	// Counts never fall, so spare cells now are steps that need no look.
	slack := maxSlack
	for step := slackStep; step <= c.lastStep; {
		spare := count(step) - 1 - step
		slack = min(slack, spare)
		step += 1 + spare - slack
	}
	c.slack = max(slack, -maxSlack)

	c.foodAt = noFood
	if c.cells[0]&food[0]|c.cells[1]&food[1] != 0 {
		at := start
		for s.owned[at][side]&food[at&1] == 0 {
			at++
		}
		c.foodAt = at - start
	}
}
