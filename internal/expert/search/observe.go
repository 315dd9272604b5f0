package search

import (
	"github.com/coil-arena/coil/internal/expert/neural"
)

// observe fills in the inputs that a kind of network reads.
func (s *searcher) observe(st *state, o *outlook, kind Kind) {
	v, me, rival := &s.values, &st.snakes[s.me&15], &st.snakes[o.rival&15]
	s.flood(st, s.me, o.rival)
	s.observeSide((*[sideInputs]uint8)(v[:]), 0, me, o.exits)
	s.observeSide((*[sideInputs]uint8)(v[sideInputs:]), 1, rival, o.rivalExits)
	v[inLead] = clamp(int(me.length-rival.length) + evenLead)
	v[inDistance] = uint8(o.distance)
	v[inAreaLead] = clamp(int(v[inArea]) - int(v[sideInputs+inArea]) + evenAreaLead)
	if kind == Duel || kind == Wrapped {
		return
	}
	s.observeCrowd(st, o)
	if kind == Terrain || kind == Large {
		s.observeTerrain(st, o)
	}
}

// observeSide reads the latest flood.
func (s *searcher) observeSide(v *[sideInputs]uint8, side int, b *body, exits ways) {
	side &= 3
	c, at := &s.spread.claims, &s.places[b.head&nowhere]
	area, dark := c.area(side), int(c.tallies[tallyDark][side])
	v[inArea], v[inOpen], v[inPaired] = s.area(area), s.tally(tallyOpen, side), s.area(2*min(dark, area-dark))
	v[inWalls], v[inNear], v[inMid] = s.tally(tallyWalls, side), clamp(int(c.counts[nearStep][side])), s.area(int(c.counts[midStep][side]))
	v[inSlack], v[inFood], v[inFoodAt] = uint8(c.slack[side]), clamp(int(c.tallies[tallyFood][side])), uint8(c.stepsToFood(side))
	v[inHealth], v[inLength] = uint8(b.health), s.area(min(int(b.length), maxCells-1))
	if s.classic {
		v[inHealth] = min(v[inHealth], 80) // elsewhere, full health means a meal just now
	}
	v[inExits] = uint8(min(exits.size(), 3) + int(b.length&1)*4)
	v[inFromWall], v[inOffCentre] = at.fromWall, at.offCentre
}

func (s *searcher) observeCrowd(st *state, o *outlook) {
	v, length := &s.values, st.snakes[s.me].length
	rivals, longer, longest := st.alive&^only(s.me), uint8(0), int32(0)
	for left := rivals; left != 0; left = left.rest() {
		theirs := st.snakes[left.first()].length
		if longest = max(longest, theirs); theirs >= length {
			longer++
		}
	}
	v[inRivals], v[inLongerRivals] = uint8(rivals.size()), longer
	v[inLeadOverAll] = clamp(int(length-longest) + evenLead)
	v[inSecondLead] = clamp(int(length-st.snakes[o.second].length) + evenLead)
	v[inSecondDistance] = clamp(o.secondDistance)
}

func (s *searcher) observeTerrain(st *state, o *outlook) {
	v := &s.values
	for side, i := range [2]int{s.me, o.rival} {
		b := &st.snakes[i]
		v[inSafe+side], v[inCore+side] = s.tally(tallySafe, side), s.tally(tallyCore, side)
		v[inFooting+side] = s.footing(b)
		v[inLifeline+side] = s.lifeline(b)
	}
	v[inClosesIn], v[inSafeCells] = clamp(s.closesIn-st.ply), s.area(s.safeCells)
	v[inDamage], v[inWrap] = clamp(s.damage), oneIf(s.wrapX || s.wrapY)
}

func (t *terrain) footing(b *body) uint8 {
	return oneIf(!t.core.has(b.head)) + oneIf(!t.safe.has(b.head))
}

func (t *terrain) lifeline(b *body) uint8 {
	return clamp(int(b.health) - int(t.exposure[b.head&nowhere]) + evenLifeline)
}

func (w *world) tally(of, side int) uint8 { return w.area(int(w.spread.tallies[of][side&3])) }

func (g *grid) area(count int) uint8 { return g.areas[count&(maxCells-1)] }

func clamp(value int) uint8 { return uint8(min(max(value, 0), neural.MaxValue)) }

func oneIf(condition bool) uint8 {
	if condition {
		return 1
	}
	return 0
}

// Observe returns the network that judges a position, and what it reads there. It
// returns false if the snake is out or has no rival in sight.
func Observe(p Position) (Kind, Values, bool) {
	if !p.playing(p.Seat) {
		return 0, Values{}, false
	}
	s := newSearcher(&p)
	defer s.free()
	if s.alone {
		return 0, Values{}, false
	}
	root, o := &s.states[0], &s.outlooks[0]
	s.look(root, o)
	s.values = Values{}
	s.observe(root, o, s.kindOf(root))
	return s.kindOf(root), s.values, true
}
