package search

import (
	"math/bits"

	"github.com/coil-arena/coil/internal/expert/neural"
)

// observe fills in the inputs that a kind of network reads.
func (s *searcher) observe(st *state, o *outlook, kind Kind) {
	v, me, rival := &s.values, &st.snakes[s.me&15], &st.snakes[o.rival&15]
	s.flood(st, s.me, o.rival, &s.claims)
	s.observeSide((*[sideInputs]uint8)(v[:]), st, me, &s.claims[0], o.exits)
	s.observeSide((*[sideInputs]uint8)(v[sideInputs:]), st, rival, &s.claims[1], o.rivalExits)
	v[inLead] = clamp(int(me.length-rival.length) + evenLead)
	v[inDistance] = uint8(o.distance)
	v[inAreaLead] = clamp(int(v[inArea]) - int(v[sideInputs+inArea]) + evenAreaLead)
	if kind != Duel {
		s.observeCrowd(st, o)
	}
	if kind == Terrain || kind == Large {
		s.observeTerrain(st, o)
	}
}

func (s *searcher) observeSide(v *[sideInputs]uint8, st *state, b *body, c *claim, exits ways) {
	var area, open, dark, walls, food int
	for i, cells := range c.cells[:s.words] {
		area += bits.OnesCount64(cells)
		open += bits.OnesCount64(cells &^ st.blocked[i])
		dark += bits.OnesCount64(cells & s.dark[i])
		walls += bits.OnesCount64(cells & s.walls[i])
		food += bits.OnesCount64(cells & st.food[i])
	}
	at := &s.places[b.head&nowhere]
	v[inArea], v[inOpen], v[inPaired] = s.area(area), s.area(open), s.area(2*min(dark, area-dark))
	v[inWalls], v[inNear], v[inMid] = s.area(walls), clamp(c.near), s.area(c.mid)
	v[inSlack], v[inFood], v[inFoodAt] = uint8(c.slack+maxSlack), clamp(food), uint8(c.foodAt)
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
		var safe, core int
		for n, cells := range s.claims[side].cells[:s.words] {
			safe += bits.OnesCount64(cells & s.safe[n])
			core += bits.OnesCount64(cells & s.core[n])
		}
		b := &st.snakes[i]
		v[inSafe+side], v[inCore+side] = s.area(safe), s.area(core)
		v[inFooting+side] = oneIf(!s.core.has(b.head)) + oneIf(!s.safe.has(b.head))
		v[inLifeline+side] = clamp(int(b.health) - int(s.exposure[b.head]) + evenLifeline)
	}
	v[inClosesIn], v[inSafeCells] = clamp(s.closesIn-st.ply), s.area(s.safeCells)
	v[inDamage], v[inWrap] = clamp(s.damage), oneIf(s.wrapX || s.wrapY)
}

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
