package search

import "math/bits"

// wideSpread is a flood of a wide grid, between two sides.
type wideSpread struct {
	owned [2]set // by side: the heads at first
	free  set
	opens [horizon + 1]set // by step, the cells that tails leave

	// above and below are the rows next to each row. Past a wall, that is the last one, which is empty.
	above, below [wideStride]uint32
	// across is the shift that takes a cell over a wrapped edge. With walls it shifts everything out.
	across uint32
}

func (s *wideSpread) fit(g *grid) {
	s.free, s.across = set{}, wideStride
	for y := range uint32(wideStride) {
		s.above[y], s.below[y] = min(y-1, maxSide), min(y+1, maxSide)
	}
	if last := uint32(g.height - 1); g.wrapY {
		s.above[0], s.below[last] = last, 0
	}
	if g.wrapX {
		s.across = uint32(g.width - 1)
	}
}

// floodWide gives the same claims as floodNarrow, on any grid.
func (w *world) floodWide(st *state, me int) {
	s, c := &w.wide, &w.spread.claims
	s.owned = [2]set{}
	for i := range w.words {
		s.free[i&15] = w.passable[i&15] &^ st.blocked[i&15]
	}
	for left := st.alive; left != 0; left = left.rest() {
		head := st.snakes[left.first()].head
		s.free.remove(head)
		s.owned[min(left.first()^me, 1)].add(head)
	}
	w.markTails(st, true)
	w.runWide(&st.food)
	w.markTails(st, false)

	for side := range s.owned {
		slack := maxSlack
		for step := slackStep; step <= min(max(int(w.spread.lengths[side]), slackStep), horizon); step++ {
			slack = min(slack, int(c.counts[step][side])-1-step)
		}
		c.slack[side] = uint64(max(slack+maxSlack, 0))
	}
	for i, among := range [tallies]*set{&st.blocked, &w.dark, &w.walls, &st.food, &w.safe, &w.core} {
		c.tallies[i][0], c.tallies[i][1] = s.tally(among, w.words)
	}
	for side := range s.owned {
		c.tallies[tallyOpen][side] = c.counts[horizon][side] - c.tallies[tallyOpen][side]
	}
}

// markTails schedules the tails, or takes them out again, which costs less than clearing every step.
func (w *world) markTails(st *state, mark bool) {
	for left := st.alive; left != 0 && !w.constrictor; left = left.rest() {
		b := &st.snakes[left.first()]
		step := uint(b.rear - b.front + b.length)
		for _, part := range w.trails[left.first()][min(b.rear, b.front):b.front] {
			if step > horizon {
				break
			}
			if mark {
				w.wide.opens[step].add(part)
			} else {
				w.wide.opens[step][part>>6&15] = 0
			}
			step++
		}
	}
}

func (s *wideSpread) tallyPortably(among *set, words int) (mine, theirs uint64) {
	for i, cells := range among[:words] {
		mine += uint64(bits.OnesCount64(s.owned[0][i] & cells))
		theirs += uint64(bits.OnesCount64(s.owned[1][i] & cells))
	}
	return mine, theirs
}

// runWidePortably fills in what is owned, the counts and the steps to food.
func (w *world) runWidePortably(food *set) {
	s, c, lengths := &w.wide, &w.spread.claims, &w.spread.lengths
	yields := [2]uint64{-uint64(oneIf(lengths[0] <= lengths[1])), -uint64(oneIf(lengths[0] >= lengths[1]))}
	from := [2][2]set{s.owned} // by the step's parity, and side
	var count, meals [2]uint64
	count[0], count[1] = s.tallyPortably(&w.all, w.words)
	meals[0], meals[1] = s.tallyPortably(food, w.words)
	c.foodAt = vector{uint64(oneIf(meals[0] == 0)), uint64(oneIf(meals[1] == 0))}

	var reached [2]set
	for step := 1; step <= horizon; step++ {
		before, after := &from[step&1^1], &from[step&1]
		w.spreadWide(&reached[0], &before[0])
		w.spreadWide(&reached[1], &before[1])
		for i := range s.free[:w.words] {
			free := s.free[i] | s.opens[step][i]
			m, t := reached[0][i]&free, reached[1][i]&free
			if s.free[i] = free &^ (m | t); m|t == 0 {
				continue
			}
			m, t = m&^(t&yields[0]), t&^(m&yields[1])
			after[0][i], after[1][i] = after[0][i]|m, after[1][i]|t
			count[0], count[1] = count[0]+uint64(bits.OnesCount64(m)), count[1]+uint64(bits.OnesCount64(t))
			meals[0], meals[1] = meals[0]|m&food[i], meals[1]|t&food[i]
		}
		c.counts[step][0], c.counts[step][1] = count[0], count[1]
		c.foodAt[0] += uint64(oneIf(meals[0] == 0))
		c.foodAt[1] += uint64(oneIf(meals[1] == 0))
	}
	for i := range s.free[:w.words] {
		s.owned[0][i], s.owned[1][i] = from[0][0][i]|from[1][0][i], from[0][1][i]|from[1][1][i]
	}
}

// spreadWide sets to the neighbours of from, and perhaps some bits that are no cells.
func (g *grid) spreadWide(to, from *set) {
	last := (g.words - 1) & 15
	above, here := uint64(0), from[0]
	for i := range last {
		below := from[(i+1)&15]
		to[i] = here<<1 | here>>1 | bits.RotateLeft64(here, wideStride) | above>>wideStride | below<<wideStride
		above, here = here, below
	}
	to[last] = here<<1 | here>>1 | bits.RotateLeft64(here, wideStride) | above>>wideStride

	if g.wrapX {
		const firstColumn = 1<<wideStride | 1
		across := (g.width - 1) & 31
		for i, here := range from[:last+1] {
			to[i] |= here&firstColumn<<across | here>>across&firstColumn
		}
	}
	if g.wrapY {
		lastRow := (g.height - 1) & 1 * wideStride
		to[0] |= uint64(uint32(from[last] >> lastRow))
		to[last] |= uint64(uint32(from[0])) << lastRow
	}
}
