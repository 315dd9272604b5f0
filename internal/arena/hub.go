package arena

import (
	"context"
	"slices"
	"sync"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/strain"
)

// Hub holds a server's arenas. It opens one when all are full, and keeps it for the next crowd.
type Hub struct {
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup
	services

	mu     sync.Mutex
	arenas []*arena
}

// NewHub returns a hub with no arenas. keep must not wait. Close the hub to stop them.
func NewHub(terms Terms, keep func(Score), gauge *strain.Gauge) *Hub {
	ctx, cancel := context.WithCancel(context.Background())
	return &Hub{ctx: ctx, cancel: cancel, services: services{terms, keep, gauge}}
}

// Join connects a guest: to the player that they have, or else to the arena with the number
// that they wish for, or else to the first with a place. If they are turned away, it closes their socket.
func (h *Hub) Join(guest live.Guest, wish int, socket live.Socket) live.Session {
	c := &client{socket: socket}
	arenas := h.atLeast(0)
	if slices.ContainsFunc(arenas, func(a *arena) bool { return c.ask(a, a.readmit, guest) }) {
		return c
	}
	if guest.ReturnOnly {
		socket.Close(live.Busy)
		return c
	}
	if wish >= 1 && wish <= len(arenas) && c.ask(arenas[wish-1], arenas[wish-1].admit, guest) {
		return c
	}
	for i := 0; ; i++ {
		if arenas = h.atLeast(i + 1); arenas == nil {
			socket.Close(byeClosed)
			return c
		}
		if c.ask(arenas[i], arenas[i].admit, guest) {
			return c
		}
	}
}

// atLeast returns the arenas, with a new one if there are fewer. It returns nil once the hub is closed.
func (h *Hub) atLeast(count int) []*arena {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.ctx.Err() != nil {
		return nil
	}
	if len(h.arenas) < count {
		a := newArena(h.ctx, len(h.arenas)+1, h.services)
		h.arenas = append(h.arenas, a)
		h.running.Go(func() {
			a.warmUp()
			a.run()
		})
	}
	return h.arenas
}

// Close keeps everyone's score, dismisses them, and waits for every arena to stop.
func (h *Hub) Close() {
	h.mu.Lock()
	h.cancel()
	h.mu.Unlock()
	h.running.Wait()
}
