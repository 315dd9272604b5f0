package search

// prepareSpread notes what stays the same in every flood of a grid.
func (w *world) prepareSpread() {
	if !w.narrow {
		w.wide.fit(&w.grid)
		return
	}
	w.spread.fit(&w.grid)
	for colour := range w.spread.planes {
		p := &w.spread.planes[colour]
		p.tallied = [tallies]uint64{tallyDark: w.dark[colour], tallyWalls: w.walls[colour], tallySafe: w.safe[colour], tallyCore: w.core[colour]}
		clear(p.opens[:])
	}
}

// floodNarrow needs the spread's heads and lengths.
func (w *world) floodNarrow(st *state) *claims {
	s := &w.spread
	for colour := range s.planes {
		p := &s.planes[colour]
		// A snake of one part blocks nothing, so the heads are taken out too.
		p.free = w.passable[colour] &^ (st.blocked[colour] | p.heads[0] | p.heads[1] | p.heads[2] | p.heads[3])
		p.tallied[tallyOpen], p.tallied[tallyFood] = ^st.blocked[colour], st.food[colour]
	}
	if s.first = bothColours; w.oneColour {
		s.first = int(st.snakes[st.alive.first()].head >> 6 & 1)
	}
	if !w.constrictor {
		s.planes[0].opens, s.planes[1].opens = [horizon + 1]uint64{}, [horizon + 1]uint64{}
		for left := st.alive; left != 0; left = left.rest() {
			s.scheduleTail(&st.snakes[left.first()], w.trails[left.first()])
		}
	}
	s.run()
	return &s.claims
}

// scheduleTail notes the step on which each part can first be entered.
func (s *spread) scheduleTail(b *body, trail []cell) {
	step := uint(b.rear - b.front + b.length)
	for _, part := range trail[min(b.rear, b.front):b.front] {
		if step > horizon {
			return
		}
		s.planes[part>>6&1].opens[step] |= 1 << (part & 63)
		step++
	}
}
