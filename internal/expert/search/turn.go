package search

import "github.com/coil-arena/coil/snake"

// maxPly is how many turns ahead a line can reach.
const maxPly = 96

// world is what stays the same along a line of play, and the paths of the snakes.
type world struct {
	grid
	terrain
	classic, constrictor bool
	// oneColour means that all heads stay on the same colour of a checkerboard.
	oneColour bool
	// trails hold each snake's cells, from its tail at the start to its latest head. A
	// body is a stretch of its trail, so a turn writes one cell and copies none.
	trails [maxSnakes][]cell
	// These are kept here so that a flood need not clear them.
	spread spread
	wide   wideSpread
}

// state is a position on a line of play. It needs its world's trails, which hold
// only the line that was played last.
type state struct {
	ply    int
	alive  crew
	snakes [maxSnakes]body
	// blocked is what a head would hit on the next turn: tails that will have left are not in it.
	blocked set
	food    set
}

type body struct {
	head   cell
	health int16
	length int32
	// The trail from rear to front is in blocked. front is the head.
	rear, front int32
}

// play writes to next the position after one turn.
func (w *world) play(next, now *state, m moves) {
	if w.narrow {
		next.blocked[0], next.blocked[1], next.food[0], next.food[1] = now.blocked[0], now.blocked[1], now.food[0], now.food[1]
	} else {
		next.blocked, next.food = now.blocked, now.food
	}
	next.ply, next.alive = now.ply+1, now.alive
	costs := w.costsOn(next.ply)
	eventful := false
	for left := now.alive; left != 0; left = left.rest() {
		i := left.first()
		was, s := &now.snakes[i], &next.snakes[i]
		head := w.next[was.head&nowhere][m.of(i)] & nowhere
		health, length := min(was.health-costs[head], snake.MaxHealth), was.length
		if now.food.has(head) {
			next.food.remove(head)
			eventful = eventful || w.classic || length == 1
			health, length = snake.MaxHealth, length+1
		}
		if health <= 0 || next.blocked.has(head) {
			eventful = true
		}
		next.blocked.add(head)
		s.head, s.health, s.length, s.rear, s.front = head, health, length, was.rear, was.front+1
		w.trails[i][s.front] = head
	}
	if eventful {
		w.judge(next, now)
	}
	if w.constrictor {
		w.constrict(next)
	}
	w.liftTails(next)
}

// liftTails unblocks the cells that the next turn leaves. A stacked tail leaves none.
func (w *world) liftTails(st *state) {
	for left := st.alive; left != 0; left = left.rest() {
		i := left.first()
		if s := &st.snakes[i]; s.rear+s.length <= s.front+1 {
			st.blocked.remove(w.trails[i][s.rear])
			s.rear++
		}
	}
}

func (w *world) constrict(st *state) {
	clear(st.food[:w.words])
	for left := st.alive; left != 0; left = left.rest() {
		s := &st.snakes[left.first()]
		s.health, s.length = snake.MaxHealth, max(s.length, s.front-s.rear+2)
	}
}

// exits returns the ways in which a snake meets no wall or body, and does not starve.
func (w *world) exits(st *state, i int) (open ways) {
	s, costs := &st.snakes[i&15], w.costsOn(st.ply+1)
	for d, c := range &w.next[s.head&nowhere] {
		// Without branches, as nothing here can be predicted.
		starves := uint64(int64(s.health-costs[c&nowhere]-1)) >> 63
		word, bit := c>>6&15, c&63
		shut := (st.blocked[word]>>bit | starves&^(st.food[word]>>bit)) & 1
		open |= ways(shut^1) << (d & 3)
	}
	return open
}
