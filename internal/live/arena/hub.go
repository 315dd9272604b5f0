package arena

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/overload"
)

// Hub holds a server's arenas. It opens one when all are full, and keeps it for the next crowd.
type Hub struct {
	ctx     context.Context
	end     func(live.Goodbye)
	running sync.WaitGroup
	services
	// claim reports whether this hub may have the arena of a number.
	claim func(number int) (bool, error)

	mu     sync.Mutex
	arenas []*arena // in the order of their numbers
}

// NewHub returns a hub with no arenas. keep must not wait. Close the hub to stop them.
// A panic ends its arena, and goes to panicked.
func NewHub(terms Terms, keep func(Score), gauge *overload.Gauge, panicked func(error)) *Hub {
	ctx, end := live.WithGoodbye(context.Background())
	return &Hub{
		ctx: ctx, end: end, services: services{terms: terms, keep: keep, gauge: gauge, panicked: panicked},
		claim: func(int) (bool, error) { return true, nil },
	}
}

// Join connects a guest: to the player that they have, or else to the arena with the number
// that they wish for, or else to the first with a place. If they are turned away, it closes their socket.
func (h *Hub) Join(guest live.Guest, wish int, socket live.Socket) live.Presence {
	arenas := h.all()
	for _, a := range arenas {
		if presence, _ := a.session.Join(guest, socket, readmit); presence != nil {
			return presence
		}
	}
	if guest.ReturnOnly {
		return live.TurnAway(socket, live.Busy)
	}
	var presence live.Presence
	if h.find(wish) != nil {
		presence = h.enter(wish, guest, socket)
	}
	for number := 1; presence == nil; number++ {
		presence = h.enter(number, guest, socket)
	}
	return presence
}

// enter returns nil if the arena of that number is full, or is another hub's.
func (h *Hub) enter(number int, guest live.Guest, socket live.Socket) live.Presence {
	if h.find(number) == nil {
		switch mine, err := h.claim(number); {
		case err != nil:
			return live.TurnAway(socket, live.Busy)
		case !mine:
			return nil
		}
	}
	a := h.open(number)
	if a == nil {
		return live.TurnAway(socket, live.GoodbyeOf(h.ctx))
	}
	presence, ended := a.session.Join(guest, socket, a.admit)
	if ended != (live.Goodbye{}) {
		return live.TurnAway(socket, ended)
	}
	return presence
}

func (h *Hub) all() []*arena {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.arenas
}

// placeOf returns where the arena of a number is or belongs in a list.
func placeOf(arenas []*arena, number int) (i int, found bool) {
	return slices.BinarySearchFunc(arenas, number, func(a *arena, number int) int { return cmp.Compare(a.number, number) })
}

func (h *Hub) find(number int) *arena {
	arenas := h.all()
	if i, found := placeOf(arenas, number); found {
		return arenas[i]
	}
	return nil
}

// open returns an arena, which is new if there was none or it has crashed. It returns nil once the hub is closed.
func (h *Hub) open(number int) *arena {
	h.mu.Lock()
	defer h.mu.Unlock()
	i, found := placeOf(h.arenas, number)
	later := h.arenas[i:]
	switch {
	case h.ctx.Err() != nil:
		return nil
	case found && h.arenas[i].session.Context().Err() == nil:
		return h.arenas[i]
	case found:
		later = later[1:]
	}
	a := newArena(h.ctx, number, h.services)
	// Others may be reading the old list.
	h.arenas = slices.Concat(h.arenas[:i], []*arena{a}, later)
	h.running.Go(func() {
		a.session.Guard(func() {
			a.warmUp()
			a.run()
		})
		a.end()
	})
	return a
}

// Close keeps everyone's score, dismisses them, and waits for every arena to stop. They are
// told whether the whole server is shutting down.
func (h *Hub) Close(shutdown bool) {
	why := byeClosed
	if shutdown {
		why = live.Shutdown
	}
	h.mu.Lock()
	h.end(why)
	h.mu.Unlock()
	h.running.Wait()
}
