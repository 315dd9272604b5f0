package search

import "math/bits"

// spread is a flood of a narrow grid, with a lane for each side.
type spread struct {
	planes [2]plane // light and dark
	// A wrapped edge joins cells of one colour, which are so many bits apart. With walls it
	// is 64, which shifts everything out.
	across, down vector
	lengths      vector
	sides        int
	// first is the colour of the heads, if all stay on the same one. A step then works on one
	// plane, and not on both.
	first int
	claims
}

// plane is the cells of one colour.
type plane struct {
	heads, owned vector
	// A step goes to the other colour by these masks and shifts.
	hasEast, hasWest         vector
	east, west, south, north vector

	free    uint64
	tallied [tallies]uint64
	opens   [horizon + 1]uint64 // by step, the cells that tails leave
}

// bothColours is a spread's first colour if there is no such one.
const bothColours = 2

func everyLane(word uint64) vector { return vector{word, word, word, word} }

func (s *spread) fit(g *grid) {
	half := uint64(g.narrowStride() / 2)
	for colour := range uint64(2) {
		p := &s.planes[colour]
		p.hasEast, p.hasWest = everyLane(^g.lastColumn[colour]), everyLane(^g.firstColumn[colour])
		p.east, p.west, p.south, p.north = everyLane(colour), everyLane(1-colour), everyLane(half+colour), everyLane(half+1-colour)
	}
	s.across, s.down = everyLane(64), everyLane(64)
	if g.wrapX {
		s.across, s.down = everyLane(half), everyLane(uint64(g.height/2*g.width))
	}
}

// beside returns the cells of the other colour that are next to some of this one.
func (p *plane) beside(cells uint64) uint64 {
	return cells&p.hasEast[0]<<(p.east[0]&63) | cells&p.hasWest[0]>>(p.west[0]&63) | cells<<(p.south[0]&63) | cells>>p.north[0]
}

// around returns the cells that lie over a wrapped edge from some of a plane.
func (s *spread) around(p *plane, cells uint64) uint64 {
	return cells&^p.hasEast[0]>>s.across[0] | cells&^p.hasWest[0]<<s.across[0] | cells<<s.down[0] | cells>>s.down[0]
}

// neighbours returns the cells that are next to some others.
func (s *spread) neighbours(cells pair) pair {
	light, dark := &s.planes[0], &s.planes[1]
	return pair{dark.beside(cells[1]) | s.around(light, cells[0]), light.beside(cells[0]) | s.around(dark, cells[1])}
}

// runPortably fills in the claims. A side spreads from what it had on every second step, so
// it cannot wait an odd number of steps for a tail.
func (s *spread) runPortably() {
	var from [2][2]vector // by the step's parity, and colour
	var count vector
	free := [2]uint64{s.planes[0].free, s.planes[1].free}
	s.slack, s.foodAt = everyLane(2*maxSlack), everyLane(horizon+1)
	for colour := range s.planes {
		from[0][colour] = s.planes[colour].heads
		s.gain(&count, &from[0][colour], colour, 0)
	}
	for step := 1; step <= horizon; step++ {
		before, after := &from[step&1^1], &from[step&1]
		for colour := range s.planes {
			to := &s.planes[colour]
			if free[colour] |= to.opens[step]; s.first == (step+colour+1)&1 {
				continue
			}
			var reached vector
			var once, twice uint64
			for side := range reached[:s.sides] {
				cells := s.planes[colour^1].beside(before[colour^1][side])
				if s.first == bothColours {
					cells |= s.around(to, before[colour][side])
				}
				cells &= free[colour]
				reached[side], once, twice = cells, once|cells, twice|once&cells
			}
			if once == 0 {
				continue
			}
			if free[colour] &^= once; twice != 0 {
				reached = s.contest(&reached)
			}
			for side, cells := range reached[:s.sides] {
				after[colour][side] |= cells
			}
			s.gain(&count, &reached, colour, step)
		}
		s.counts[step] = count
	}
	for side := range s.sides {
		for step := slackStep; step <= min(max(int(s.lengths[side]), slackStep), horizon); step++ {
			s.slack[side] = uint64(min(int(s.slack[side]), max(int(s.counts[step][side])-1-step+maxSlack, 0)))
		}
		light, dark := from[0][0][side]|from[1][0][side], from[0][1][side]|from[1][1][side]
		s.planes[0].owned[side], s.planes[1].owned[side] = light, dark
		for i := range s.tallies {
			s.tallies[i][side] = uint64(bits.OnesCount64(light&s.planes[0].tallied[i]) + bits.OnesCount64(dark&s.planes[1].tallied[i]))
		}
	}
}

// contest leaves a side the cells that no side at least as long has reached.
func (s *spread) contest(reached *vector) vector {
	kept := *reached
	for side := range kept[:s.sides] {
		for other, cells := range reached[:s.sides] {
			if other != side && s.lengths[other] >= s.lengths[side] {
				kept[side] &^= cells
			}
		}
	}
	return kept
}

func (s *spread) gain(count, cells *vector, colour, step int) {
	for side, gained := range cells[:s.sides] {
		count[side] += uint64(bits.OnesCount64(gained))
		if gained&s.planes[colour].tallied[tallyFood] != 0 {
			s.foodAt[side] = min(s.foodAt[side], uint64(step))
		}
	}
}
