package search

// judge finishes one of the few turns on which a snake may go out.
func (w *world) judge(next, now *state) {
	copy(next.blocked[:w.words], now.blocked[:])

	// A snake that starves or strays is gone before collisions are judged.
	for left := now.alive; left != 0; left = left.rest() {
		if i := left.first(); next.snakes[i].health <= 0 {
			w.eliminate(next, i)
		}
	}
	var crashed crew
	for left := next.alive; left != 0; left = left.rest() {
		if i := left.first(); w.crashes(next, now, i) {
			crashed |= only(i)
		}
	}
	for ; crashed != 0; crashed = crashed.rest() {
		w.eliminate(next, crashed.first())
	}
	for left := next.alive; left != 0; left = left.rest() {
		next.blocked.add(next.snakes[left.first()].head)
	}
}

func (w *world) crashes(next, now *state, i int) bool {
	s := &next.snakes[i]
	if next.blocked.has(s.head) {
		return true
	}
	for left := next.alive; left != 0; left = left.rest() {
		j := left.first()
		other, was := &next.snakes[j], &now.snakes[j]
		switch {
		case j != i && other.head == s.head && other.length >= s.length:
			return true
		case other.length == was.length:
		case w.classic && w.trails[j][was.front+1-was.length] == s.head:
			return true // it ate, so its tail stayed
		case !w.classic && was.length == 1 && other.head == s.head:
			return true // its new part lies under its head
		}
	}
	return false
}

// eliminate takes out a snake whose new head is not yet in blocked.
func (w *world) eliminate(st *state, i int) {
	st.alive &^= only(i)
	s := &st.snakes[i]
	for _, c := range w.trails[i][s.rear:s.front] {
		st.blocked.remove(c)
	}
}
