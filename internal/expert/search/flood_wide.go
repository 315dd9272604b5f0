package search

import "math/bits"

// floodWide gives the same claims as floodNarrow, on any grid.
func (w *world) floodWide(st *state, me int, yields [2]uint64, claims *[2]claim) {
	mine, theirs := &claims[0], &claims[1]
	mine.slack, mine.foodAt, theirs.slack, theirs.foodAt = maxSlack, noFood, maxSlack, noFood
	var free set
	for i := range w.words {
		free[i] = w.passable[i] &^ st.blocked[i]
	}
	// A side spreads from what it had on every second step, as a head changes colour on each.
	var from [2][2]set // by the step's parity, and side
	var counts [2]int
	for left := st.alive; left != 0; left = left.rest() {
		i := left.first()
		head, side := st.snakes[i].head, min(i^me, 1)
		free.remove(head)
		from[0][side].add(head)
		counts[side]++
		if st.food.has(head) {
			claims[side].foodAt = 0
		}
	}

	var reached [2]set
	for step := 1; step <= horizon; step++ {
		w.openTails(st, &free, int32(step))
		before, after := &from[step&1^1], &from[step&1]
		w.spreadWide(&reached[0], &before[0])
		w.spreadWide(&reached[1], &before[1])
		var food [2]uint64
		for i := range w.words & 31 {
			m, t := reached[0][i&15]&free[i&15], reached[1][i&15]&free[i&15]
			if m|t == 0 {
				continue
			}
			free[i] &^= m | t
			m, t = m&^(t&yields[0]), t&^(m&yields[1])
			after[0][i], after[1][i] = after[0][i]|m, after[1][i]|t
			counts[0], counts[1] = counts[0]+bits.OnesCount64(m), counts[1]+bits.OnesCount64(t)
			food[0], food[1] = food[0]|m&st.food[i], food[1]|t&st.food[i]
		}
		mine.noteStep(step, counts[0], food[0] != 0)
		theirs.noteStep(step, counts[1], food[1] != 0)
	}
	for i := range w.words {
		mine.cells[i], theirs.cells[i] = from[0][0][i]|from[1][0][i], from[0][1][i]|from[1][1][i]
	}
}

func (c *claim) noteStep(step, count int, food bool) {
	if step <= nearStep {
		c.near = count
	}
	if step <= midStep {
		c.mid = count
	}
	if slackStep <= step && step <= c.lastStep {
		c.slack = max(min(c.slack, count-1-step), -maxSlack)
	}
	if food {
		c.foodAt = min(c.foodAt, step)
	}
}

func (w *world) openTails(st *state, free *set, step int32) {
	for left := st.alive; left != 0 && !w.constrictor; left = left.rest() {
		i := left.first()
		s := &st.snakes[i]
		if part := s.front - s.length + step; s.rear <= part && part < s.front {
			free.add(w.trails[i][part])
		}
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
