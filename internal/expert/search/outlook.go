package search

// In a crowd, only the nearest rival plays against the snake, and a second one that is
// within secondRange. Letting all do so costs most of the depth, for plots that real
// rivals do not hatch.
const secondRange = 4

const far = 4 * maxSide

// outlook is who can do what in one position.
type outlook struct {
	exits, rivalExits ways
	// rival and second are the nearest two. With no second, it is the rival again.
	rival, second            int
	distance, secondDistance int

	key uint64
	// The rest is filled in by list.
	moves   []direction
	replies []reply
	others  moves // of the snakes that do not play against us
	cost    int

	moveSpace  [4]direction
	replySpace [16]reply
}

// reply is the direction of the nearest rival, and above it that of the second.
type reply uint8

// noReply is in no list.
const noReply reply = 255

func (s *searcher) look(st *state, o *outlook) {
	o.exits = s.exits(st, s.me)
	rivals, head := st.alive&^only(s.me), st.snakes[s.me&15].head
	o.rival, o.second, o.distance, o.secondDistance = rivals.first(), rivals.first(), far, far
	for left := rivals; left != 0; left = left.rest() {
		i := left.first()
		switch d := s.distance(head, st.snakes[i].head); {
		case d < o.distance:
			o.rival, o.second, o.distance, o.secondDistance = i, o.rival, d, o.distance
		case d < o.secondDistance:
			o.second, o.secondDistance = i, d
		}
	}
	if o.rivalExits = 1; rivals != 0 {
		o.rivalExits = s.exits(st, o.rival)
	}
}

// forced reports that there is nothing to weigh, so that looking on is cheaper than estimating.
func (o *outlook) forced() bool {
	return o.exits == 0 || o.rivalExits == 0 || o.exits.rest()|o.rivalExits.rest() == 0 && o.secondDistance > secondRange
}

// turnCosts is the depth that a turn takes, by its pairs of move and reply. It grows as
// their logarithm, so that narrow lines are followed further for the same work.
var turnCosts = [...]uint8{1: 1, 3, 5, 6, 7, 8, 8, 9, 9, 10, 10, 11, 11, 11, 11, 12}

// fullTurn is the cost of a usual turn.
const fullTurn = 8

// list puts the moves and the replies in order, likeliest first.
func (s *searcher) list(st *state, o *outlook) {
	mine, theirs := o.exits, o.rivalExits
	if mine == 0 {
		// A trapped snake may yet live, on the body of one that starves or strays.
		if mine = everyWay; theirs == 0 {
			theirs = everyWay
		}
	}
	o.moves = byHistory(o.moveSpace[:0], mine, &s.history[0][st.snakes[s.me&15].head&nowhere])
	o.replies = byHistory(o.replySpace[:0], max(theirs, 1), &s.history[1][st.snakes[o.rival&15].head&nowhere])
	if o.others = 0; o.secondDistance != far {
		s.listCrowd(st, o)
	}
	o.cost = int(turnCosts[min(len(o.moves)*len(o.replies), len(turnCosts)-1)])
}

func byHistory[T direction | reply](list []T, open ways, history *[4]int32) []T {
	for ; open != 0; open = open.rest() {
		d, at := T(open.first()), len(list)
		list = list[:at+1]
		for ; at > 0 && history[list[at-1]&3] < history[d&3]; at-- {
			list[at] = list[at-1]
		}
		list[at] = d
	}
	return list
}

func (s *searcher) listCrowd(st *state, o *outlook) {
	others := st.alive &^ (only(s.me) | only(o.rival))
	if o.secondDistance <= secondRange {
		others &^= only(o.second)
		var space [4]direction
		firsts := len(o.replies)
		for n, d := range byHistory(space[:0], max(s.exits(st, o.second), 1), &s.history[1][st.snakes[o.second].head]) {
			o.replies = o.replies[:(n+1)*firsts]
			for i, r := range o.replies[:firsts] {
				o.replies[n*firsts+i] = r&3 | reply(d)<<2
			}
		}
	}
	for ; others != 0; others = others.rest() {
		o.others |= moveOf(others.first(), s.wander(st, others.first()))
	}
}

// wander guesses the move of a snake that minds its own business: to food, or into the open.
func (s *searcher) wander(st *state, i int) direction {
	best, bestMerit := direction(0), -1
	for open := s.exits(st, i); open != 0; open = open.rest() {
		to := s.next[st.snakes[i].head&nowhere][open.first()] & nowhere
		merit := 3*int(oneIf(st.food.has(to))) + int(oneIf(s.safe.has(to)))
		for _, beyond := range &s.next[to] {
			merit += 2 * int(oneIf(beyond != nowhere && !st.blocked.has(beyond)))
		}
		if merit > bestMerit {
			best, bestMerit = open.first(), merit
		}
	}
	return best
}

func (s *searcher) combine(o *outlook, d direction, r reply) moves {
	return moveOf(s.me, d) | o.others | moveOf(o.rival, direction(r&3)) | moveOf(o.second, direction(r>>2))
}

// promote moves an item, if it is there, to the front.
func promote[T direction | reply](list []T, item T) {
	for at, found := range list {
		if found == item {
			for ; at > 0; at-- {
				list[at] = list[at-1]
			}
			list[0] = item
			return
		}
	}
}
