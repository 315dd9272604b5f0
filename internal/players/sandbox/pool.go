package sandbox

import (
	"cmp"
	"context"
	"slices"
	"sync"
)

// Pool bounds how many children there are. A free place goes to the waiter whose address holds
// the fewest, then whose person does, and then to the one who has waited longest.
type Pool struct {
	mu      sync.Mutex
	free    int
	held    map[User]int // an address's total is under a user with no person
	waiting []*waiter
}

// User is who wants a place.
type User struct{ Address, Person string }

type waiter struct {
	user   User
	places int
	let    chan struct{}
}

// NewPool returns one with all of its places free.
func NewPool(places int) *Pool { return &Pool{free: places, held: map[User]int{}} }

// Take waits for all of a game's places at once, so that no two games wait for each other.
func (p *Pool) Take(ctx context.Context, user User, places int) (release func(), err error) {
	w := &waiter{user, places, make(chan struct{})}
	p.locked(func() { p.waiting = append(p.waiting, w) })
	release = sync.OnceFunc(func() {
		p.locked(func() {
			if i := slices.Index(p.waiting, w); i >= 0 {
				p.waiting = slices.Delete(p.waiting, i, i+1)
			} else {
				p.count(w, -places)
			}
		})
	})
	select {
	case <-w.let:
		return release, nil
	case <-ctx.Done():
		release()
		return nil, ctx.Err()
	}
}

// locked makes a change, and lets in whoever that makes room for.
func (p *Pool) locked(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for change(); len(p.waiting) > 0; {
		next := slices.MinFunc(p.waiting, func(a, b *waiter) int {
			return cmp.Or(p.held[User{Address: a.user.Address}]-p.held[User{Address: b.user.Address}], p.held[a.user]-p.held[b.user])
		})
		if next.places > p.free {
			return
		}
		p.waiting = slices.DeleteFunc(p.waiting, func(w *waiter) bool { return w == next })
		p.count(next, next.places)
		close(next.let)
	}
}

func (p *Pool) count(w *waiter, places int) {
	p.free -= places
	for _, key := range slices.Compact([]User{w.user, {Address: w.user.Address}}) {
		if p.held[key] += places; p.held[key] == 0 {
			delete(p.held, key)
		}
	}
}
