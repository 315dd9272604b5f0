package search

import "math"

// node is a position at which each snake keeps its own account of its moves.
type node struct {
	arms   [lanes]arms
	visits float32
	// risks are the shares of their worth that the first snake's moves lose, as a rival may be reckless.
	risks [4]float32
	// branches are by the moves of the first two snakes, and 0 until those have been played.
	branches [16]int32
}

// branch has the nodes that follow, by the moves of the last two snakes.
type branch [16]int32

// What a branch has in place of a node.
const (
	unseen    = 0
	estimated = -1
)

// arms are one snake's moves, by direction. Worth is counted in rivals outlasted.
type arms struct {
	worth [4]float32 // the mean so far, or barred
	tries [4]float32
	// appeal is the policy's probability, divided by one more than the tries.
	appeal [4]float32
}

const barred = -1

// pick is PUCT (Rosin, 2011). Numbers above zero are in the order of their bits, so the
// direction can ride in the lowest two, and no branch is needed.
func (a *arms) pick(curiosity float32) direction {
	merit := func(d int32) int32 {
		return int32(math.Float32bits(a.worth[d]+float32(curiosity*a.appeal[d])))&^3 | d
	}
	return direction(max(merit(0), merit(1), merit(2), merit(3)) & 3)
}

// learn takes in the result of one try.
func (a *arms) learn(d direction, worth float32) {
	tries := a.tries[d&3] + 1
	share := 1 / (tries * (tries + 1))
	a.tries[d&3] = tries
	a.worth[d&3] += float32((worth - a.worth[d&3]) * (share * (tries + 1)))
	a.appeal[d&3] *= share * tries * tries
}

// mean is the worth of all the tries.
func (a *arms) mean() float32 {
	var sum, tries float32
	for d, n := range a.tries {
		sum, tries = sum+float32(n*a.worth[d]), tries+n
	}
	return sum / tries
}

// tree keeps its memory from one search to the next.
type tree struct {
	nodes    arena[node]
	branches arena[branch]
	// room is the bytes that it may still take.
	room int
}

const (
	nodeBytes   = 276
	branchBytes = 64
	chunkSize   = 256
)

// arena grows by chunks, so that nothing is copied while the clock runs.
type arena[T any] struct {
	chunks []*[chunkSize]T
	used   int32
}

func (a *arena[T]) at(i int32) *T { return &a.chunks[uint32(i)/chunkSize][uint32(i)%chunkSize] }

// add never returns 0.
func (a *arena[T]) add() int32 {
	a.used++
	if int(a.used)/chunkSize == len(a.chunks) {
		a.chunks = append(a.chunks, new([chunkSize]T))
	}
	var zero T
	*a.at(a.used) = zero
	return a.used
}

func (t *tree) reset(room int) { t.nodes.used, t.branches.used, t.room = 0, 0, room }

func (t *tree) addNode() int32 {
	t.room -= nodeBytes
	return t.nodes.add()
}

// child returns where the node that follows some moves is noted, or nil if there is no room for that.
func (t *tree) child(n *node, m moves) *int32 {
	b := &n.branches[m&15]
	if *b == unseen {
		if t.room <= 0 {
			return nil
		}
		*b, t.room = t.branches.add(), t.room-branchBytes
	}
	return &t.branches.at(*b)[m>>4&15]
}
