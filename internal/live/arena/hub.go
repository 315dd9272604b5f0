package arena

import (
	"context"
	"slices"
	"sync"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/overload"
)

// Hub holds a server's arenas. It opens one when all are full, and keeps it for the next crowd.
type Hub struct {
	ctx     context.Context
	cancel  context.CancelCauseFunc
	running sync.WaitGroup
	services

	mu     sync.Mutex
	arenas []*arena
}

// NewHub returns a hub with no arenas. keep must not wait. Close the hub to stop them.
// A panic ends its arena, and goes to panicked.
func NewHub(terms Terms, keep func(Score), gauge *overload.Gauge, panicked func(error)) *Hub {
	ctx, cancel := context.WithCancelCause(context.Background())
	return &Hub{ctx: ctx, cancel: cancel, services: services{terms, keep, gauge, panicked}}
}

// Join connects a guest: to the player that they have, or else to the arena with the number
// that they wish for, or else to the first with a place. If they are turned away, it closes their socket.
func (h *Hub) Join(guest live.Guest, wish int, socket live.Socket) live.Presence {
	c := &client{socket: socket}
	guest.Name, c.nameErr = live.CleanWish(guest.Name)
	arenas := h.all()
	if slices.ContainsFunc(arenas, func(a *arena) bool { return a.ctx.Err() == nil && c.ask(a, a.readmit, guest) }) {
		return c
	}
	if guest.ReturnOnly {
		socket.Close(live.Busy)
		return c
	}
	if wish >= 1 && wish <= len(arenas) && h.enter(c, wish, guest) {
		return c
	}
	for number := 1; !h.enter(c, number, guest); {
		number++
	}
	return c
}

// enter reports false if the arena of that number is full.
func (h *Hub) enter(c *client, number int, guest live.Guest) bool {
	a := h.open(number)
	if a == nil {
		c.socket.Close(goodbyeOf(h.ctx))
		return true
	}
	admitted := c.ask(a, a.admit, guest)
	if a.ctx.Err() != nil {
		c.socket.Close(goodbyeOf(a.ctx))
		return true
	}
	return admitted
}

func (h *Hub) all() []*arena {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.arenas
}

// open returns an arena, which is new if it is the next or has crashed. It returns nil once the hub is closed.
func (h *Hub) open(number int) *arena {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.ctx.Err() != nil:
		return nil
	case number <= len(h.arenas) && h.arenas[number-1].ctx.Err() == nil:
		return h.arenas[number-1]
	}
	a := newArena(h.ctx, number, h.services)
	// Others may be reading the old list.
	h.arenas = slices.Concat(h.arenas[:number-1], []*arena{a}, h.arenas[min(number, len(h.arenas)):])
	h.running.Go(func() {
		a.guard(func() {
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
	h.cancel(ending{why})
	h.mu.Unlock()
	h.running.Wait()
}
