package search

import (
	"math/bits"

	"github.com/coil-arena/coil/internal/expert/neural"
)

// In constrictor no tail moves, so a snake lives for as long as it has cells to fill. The only
// new room is what a dead snake leaves to those that can still reach it.

// What the constrictor network reads of one snake, after its crowdInputs.
const (
	ofDeadEnds = crowdInputs + iota // cells claimed that have fewer than two such neighbours
	ofFrontier                      // cells claimed that touch a free one which is not
	ofLinks                         // pairs of neighbours among the cells claimed
	ofRing                          // which of the cells around its head it claims
	// These three count the turns that its claim lasts, and how many more than the longest and shortest rival's.
	ofLife
	ofLifeLead
	ofLifeMargin
	// These three count the room that rivals will leave too.
	ofFinalLife
	ofFinalLead
	ofFinalMargin
	// These are about the rivals whose cells its claim touches.
	ofNeighbourLife // the shortest
	ofNeighbourLead
	ofOutlived // how many of them go out before it
	ofContact  // the cells of those that it touches
	crowdConstrictorInputs
)

func describeConstrictorInputs() []neural.Input {
	lives := []uint8{0, 2, 4, 7, 10, 14, 19, 25, 32, 42, 56, 80, 120}
	leads := []uint8{0, 24, 40, 52, 58, 61, 62, 63, 64, 65, 66, 67, 70, 76, 88, 127}
	return append(describeCrowdInputs()[:crowdInputs:crowdInputs],
		input("dead-ends", 0, 1, 2, 3, 5, 10),
		input("frontier", 0, 1, 2, 4, 7, 11, 20),
		input("links", lives...),
		neural.Pattern("ring"),
		input("life", lives...), input("life-lead", leads...), input("life-margin", leads...),
		input("final-life", lives...), input("final-lead", leads...), input("final-margin", leads...),
		input("neighbour-life", lives...), input("neighbour-lead", leads...),
		input("outlived", 0, 1, 2, 3),
		input("contact", 0, 1, 2, 4, 7, 12, 24),
	)
}

// territory is one snake's part of the board.
type territory struct {
	// held is its body and claim, and reach the cells next to those that it can go to.
	held, reach pair
	life        int
}

// surveyConstrictor needs the flood of st.
func (s *searcher) surveyConstrictor(st *state) {
	var all [lanes]territory
	for left := st.alive; left != 0; left = left.rest() {
		s.surveyClaim(&all[left.first()&3], st, left.first()&3)
	}
	for left := st.alive; left != 0; left = left.rest() {
		s.surveyNeighbours(&all, st.alive, left.first()&3)
	}
	s.compareLives(&all, st.alive, ofLife)
	s.inherit(&all, st.alive)
	s.compareLives(&all, st.alive, ofFinalLife)
}

// surveyClaim does not look over wrapped edges for the claim's shape.
func (s *searcher) surveyClaim(t *territory, st *state, i int) {
	v, b, planes := &s.survey.values[i&3], &st.snakes[i&3], &s.spread.planes
	owned := pair{planes[0].owned[i&3], planes[1].owned[i&3]}
	room := pair{owned[0] & planes[0].free, owned[1] & planes[1].free}
	var deadEnds, frontier, links int
	for colour := range planes {
		other, mine, theirs := &planes[colour^1], room[colour], owned[colour^1]
		east, west := theirs&other.hasEast[0]<<(other.east[0]&63), theirs&other.hasWest[0]>>(other.west[0]&63)
		south, north := theirs<<(other.south[0]&63), theirs>>(other.north[0]&63)
		deadEnds += bits.OnesCount64(mine &^ (east&west | south&north | (east|west)&(south|north)))
		frontier += bits.OnesCount64(owned[colour] & other.beside(other.free&^theirs))
		links += bits.OnesCount64(mine&east) + bits.OnesCount64(mine&south)
	}
	v[ofDeadEnds], v[ofFrontier], v[ofLinks] = uint8(deadEnds), uint8(frontier), clamp(links)
	v[ofRing] = s.atlas.ring(b.head, s.atlas.wayTo(s.trails[i&3][max(b.front, 1)-1], b.head), &room)

	// A path takes the colours by turns, and can end in only one dead end.
	own, opposite := bits.OnesCount64(room[b.head>>6&1]), bits.OnesCount64(room[b.head>>6&1^1])
	t.life = min(2*opposite, 2*own+1, own+opposite-max(deadEnds-1, 0))
	t.held, t.reach = s.survey.bodies[i&3], s.spread.neighbours(room)
	for _, c := range s.trails[i&3][s.states[0].snakes[i&3].front:b.front] {
		t.held.add(c)
	}
	t.held = t.held.union(owned)
}

func (s *searcher) surveyNeighbours(all *[lanes]territory, alive crew, i int) {
	const none = 60
	v, mine, shortest := &s.survey.values[i&3], &all[i&3], none
	v[ofOutlived], v[ofContact] = 0, 0
	for left := alive &^ only(i); left != 0; left = left.rest() {
		theirs := &all[left.first()&3]
		contact := mine.reach.countIn(theirs.held[0], theirs.held[1])
		shortest = min(shortest, theirs.life+none*int(oneIf(contact == 0)))
		outlived := oneIf(contact > 0) & oneIf(theirs.life < mine.life)
		v[ofOutlived], v[ofContact] = v[ofOutlived]+outlived, v[ofContact]+outlived*contact
	}
	v[ofNeighbourLife], v[ofNeighbourLead] = uint8(shortest), clamp(mine.life-shortest+evenAreaLead)
}

// compareLives fills in three inputs, from the one named.
func (s *searcher) compareLives(all *[lanes]territory, alive crew, first int) {
	for left := alive; left != 0; left = left.rest() {
		i, longest, shortest := left.first()&3, 0, narrowCells
		for rivals := alive &^ only(i); rivals != 0; rivals = rivals.rest() {
			life := all[rivals.first()&3].life
			longest, shortest = max(longest, life), min(shortest, life)
		}
		v, life := s.survey.values[i][first:][:3], all[i].life
		v[0], v[1], v[2] = clamp(life), clamp(life-longest+evenAreaLead), clamp(life-shortest+evenAreaLead)
	}
}

// inherit has the snakes go out in turn until two are left. Each one's cells are shared among
// those that outlive it, by how much of them they touch.
func (s *searcher) inherit(all *[lanes]territory, alive crew) {
	const fullContact = 4
	for alive.rest().rest() != 0 {
		weakest := alive.first()
		for left := alive.rest(); left != 0; left = left.rest() {
			if all[left.first()&3].life < all[weakest&3].life {
				weakest = left.first()
			}
		}
		alive &^= only(weakest)
		gone := &all[weakest&3]
		var shares [lanes]int
		for left := alive; left != 0; left = left.rest() {
			heir := &all[left.first()&3]
			shares[left.first()&3] = int(min(heir.reach.countIn(gone.held[0], gone.held[1]), fullContact) * oneIf(heir.life > gone.life))
		}
		cells, reach := int(gone.held.countIn(gone.held[0], gone.held[1])), s.spread.neighbours(gone.held)
		for i, share := range shares {
			if share > 0 {
				all[i].life += cells * share / (shares[0] + shares[1] + shares[2] + shares[3])
				all[i].reach = all[i].reach.union(reach)
			}
		}
	}
}
