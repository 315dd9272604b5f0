package search

// narrowSteps has room for a flood that starts at place 2 or 3, by the colour of the heads.
const narrowSteps = horizon + 4

// spread is a narrow flood. Each step has one word for each side, of the one colour that
// heads can be on by then: light at even places, dark at odd ones.
type spread struct {
	owned [narrowSteps][2]uint64
	opens [narrowSteps]uint64 // the cells that tails have left
	// By colour.
	free, hasEast, hasWest [2]uint64
	// yields is all ones for a side that gives up a cell which both reach at once.
	yields [2]uint64
	// halfRow is how many bits a row takes in one word, rounded down.
	halfRow uint64
}

// runPortably fills in owned from the heads. A round goes from light cells to dark ones and back.
func (s *spread) runPortably() {
	half := s.halfRow & 63
	toDark := func(b uint64) uint64 { return b&s.hasEast[0] | b&s.hasWest[0]>>1 | b<<half | b>>1>>half }
	toLight := func(b uint64) uint64 { return b&s.hasEast[1]<<1 | b&s.hasWest[1] | b<<1<<half | b>>half }
	light, dark := s.free[0], s.free[1]
	myLight, theirLight, myDark, theirDark := s.owned[2][0], s.owned[2][1], s.owned[3][0], s.owned[3][1]
	for at := 3; ; at += 2 {
		dark |= s.opens[at]
		m, t := toDark(myLight)&dark, toDark(theirLight)&dark
		dark &^= m | t
		myDark, theirDark = myDark|m&^(t&s.yields[0]), theirDark|t&^(m&s.yields[1])
		s.owned[at] = [2]uint64{myDark, theirDark}
		if at >= narrowSteps-1 {
			return
		}

		light |= s.opens[at+1]
		m, t = toLight(myDark)&light, toLight(theirDark)&light
		light &^= m | t
		myLight, theirLight = myLight|m&^(t&s.yields[0]), theirLight|t&^(m&s.yields[1])
		s.owned[at+1] = [2]uint64{myLight, theirLight}
	}
}
