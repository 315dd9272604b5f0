package search

import (
	"math"

	"github.com/coil-arena/coil/internal/expert/neural"
)

// A crowd is searched by Monte Carlo tree search in which the snakes choose at once, each for
// its own good (Lanctot and others, 2013). A policy says which moves to try first, and a network
// takes the place of playing on to the end.

const (
	// exploration weighs a move's appeal against its worth.
	exploration = 0.7
	// leastAppeal has a move tried in the end, however the policy scorns it.
	leastAppeal = 0.03
)

// riskOf is how likely a rival is to go into a head-to-head that is bad for it too. In the tree it
// would give way, but many bots do not, above all when there is food.
func riskOf(food bool) float32 {
	if food {
		return 0.5
	}
	return 0.15
}

// placings are how many rivals each snake outlasts, or is expected to. A tie counts half.
type placings [lanes]float32

// step is a turn on the way down the tree.
type step struct {
	node  *node
	moves moves
}

// plant starts a tree, and returns its root.
func (s *searcher) plant(room int, seed uint64) *node {
	s.prepareSurvey()
	s.tree.reset(room)
	s.dice = seed
	s.ranker, s.policy = s.networks[s.crowdKind()], s.networks[s.crowdKind().Policy()]
	var expected placings
	return s.tree.nodes.at(s.expand(&s.states[0], &expected))
}

// descend follows the snakes' choices to a position that is new, and has each learn from how it
// stands there. It counts the turns that it plays as nodes.
func (s *searcher) descend(n *node) {
	var result placings
	ply := 0
	for n != nil {
		now, next := &s.states[ply], &s.states[ply+1]
		m := s.pickMoves(n, now)
		s.path[ply] = step{n, m}
		s.play(next, now, m)
		ply++
		if gone := now.alive &^ next.alive; gone != 0 {
			s.place(&result, gone, now.alive)
		}
		n = s.follow(n, m, next, &result)
	}
	s.nodes += ply
	for at := ply - 1; at >= 0; at-- {
		taken := s.path[at]
		taken.node.visits++
		result[0] *= 1 - taken.node.risks[taken.moves.of(0)]
		for left := s.states[at].alive; left != 0; left = left.rest() {
			i := left.first() & 3
			taken.node.arms[i].learn(taken.moves.of(i), result[i])
		}
	}
}

// pickMoves varies each snake's curiosity, or their choices would fall into step with each other.
func (s *searcher) pickMoves(n *node, st *state) (m moves) {
	s.dice = s.dice*6364136223846793005 + 1442695040888963407
	curiosity, luck := exploration*float32(math.Sqrt(float64(n.visits+1)))/256, s.dice>>32
	for left := st.alive; left != 0; left = left.rest() {
		i := left.first() & 3
		m |= moveOf(i, n.arms[i].pick(curiosity*float32(192+luck>>(8*i)&127)))
	}
	return m
}

// place ranks some snakes that end level with each other, of those that were alive.
func (s *searcher) place(result *placings, level, alive crew) {
	outlasted := float32(len(s.seats)-alive.size()) + float32(level.size()-1)/2
	var bonus float32
	if drawn := level == alive && level.has(0) && level.rest() != 0; drawn {
		bonus = s.contempt
	}
	for left := level; left != 0; left = left.rest() {
		result[left.first()&3] = outlasted + bonus
	}
	result[0] -= 2 * bonus
}

// follow returns the node for st. If the descent ends there, it fills in the living snakes'
// results and returns nil. A position gets a node on its second visit, for most have only one.
func (s *searcher) follow(n *node, m moves, st *state, result *placings) *node {
	if st.alive.rest() == 0 {
		s.place(result, st.alive, st.alive)
		return nil
	}
	child := s.tree.child(n, m)
	switch {
	case child != nil && *child > 0:
		return s.tree.nodes.at(*child)
	case child != nil && *child == estimated && s.tree.room > 0 && st.ply < maxPly:
		*child = s.expand(st, result)
		return s.tree.nodes.at(*child)
	case child != nil:
		*child = estimated
	}
	s.rank(st, result)
	return nil
}

// rank estimates the living snakes' placings.
func (s *searcher) rank(st *state, result *placings) {
	s.surveyCrowd(st)
	var odds [lanes]float32
	out := float32(len(s.seats) - st.alive.size())
	for left := st.alive; left != 0; left = left.rest() {
		i := left.first() & 3
		odds[i], result[i] = neural.Odds(s.ranker.Score(s.survey.values[i][:])), out
	}
	for left := st.alive; left != 0; left = left.rest() {
		for i, others := left.first()&3, left.rest(); others != 0; others = others.rest() {
			j := others.first() & 3
			ahead := odds[i] / (odds[i] + odds[j])
			result[i], result[j] = result[i]+ahead, result[j]+(1-ahead)
		}
	}
}

// expand gives a position a node, in which an untried move is worth what the position is.
func (s *searcher) expand(st *state, expected *placings) int32 {
	s.rank(st, expected)
	index := s.tree.addNode()
	n := s.tree.nodes.at(index)
	for left := st.alive; left != 0; left = left.rest() {
		i := left.first() & 3
		a, exits := &n.arms[i], max(s.survey.exits[i], 1)
		a.worth = [4]float32{barred, barred, barred, barred}
		if exits.rest() == 0 {
			a.worth[exits.first()] = expected[i]
			continue
		}
		var values MoveValues
		var total float32
		for open := exits; open != 0; open = open.rest() {
			s.observeMove(&values, st, i, open.first())
			a.appeal[open.first()] = neural.Odds(s.policy.Score(values[:]))
			total += a.appeal[open.first()]
			if i == 0 && s.wary && values[toMeeting] >= meetsEqual {
				n.risks[open.first()] = riskOf(values[toFoodDistance] == 0)
			}
		}
		for open := exits; open != 0; open = open.rest() {
			d := open.first()
			a.worth[d], a.appeal[d] = expected[i], a.appeal[d]/total+leastAppeal
		}
	}
	return index
}
