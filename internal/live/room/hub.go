package room

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/players"
)

// MaxRooms is how many a hub holds.
const MaxRooms = 10_000

// ErrNoSpace is returned by [Hub.Open] when no more rooms can be opened.
var ErrNoSpace = errors.New("the server cannot open another room now; try again in a few minutes")

// Hub holds a server's open rooms.
type Hub struct {
	ctx      context.Context
	end      func(live.Goodbye)
	running  sync.WaitGroup
	services *services

	mu     sync.Mutex
	rooms  map[string]*Room
	parked map[string][]byte
}

// services are what rooms use of the world outside.
type services struct {
	gate     players.Gate
	keeper   Keeper
	gauge    *overload.Gauge
	panicked func(error)
	draining atomic.Bool

	// These are for a hub that is one of several.
	directory   Directory
	lease       *live.Lease
	handingOver atomic.Bool
}

// NewHub returns a hub with no rooms. Close it to stop them. Their ticks go to the
// gauge. A panic ends its room, and goes to panicked.
func NewHub(gate players.Gate, keeper Keeper, gauge *overload.Gauge, panicked func(error)) *Hub {
	ctx, end := live.WithGoodbye(context.Background())
	return &Hub{
		ctx: ctx, end: end, rooms: map[string]*Room{}, parked: map[string][]byte{},
		services: &services{gate: gate, keeper: keeper, gauge: gauge, panicked: panicked},
	}
}

// Open starts a room. Its first person becomes its owner.
func (h *Hub) Open(mode Mode, change SettingsChange) (*Room, error) {
	return h.open("", mode, change, func(*Room) {})
}

// Reopen is [Hub.Open] under the code of a room that was lost, so that its people meet again.
// If one of them was quicker, it returns their room.
func (h *Hub) Reopen(typed string, mode Mode, change SettingsChange) (*Room, error) {
	code, ok := ParseCode(typed)
	if !ok {
		return nil, fmt.Errorf("%.20q is not a room's code", typed)
	}
	return h.open(code, mode, change, func(*Room) {})
}

func (h *Hub) open(code string, mode Mode, change SettingsChange, prepare func(*Room)) (*Room, error) {
	settings, err := mode.settings(change)
	if err != nil {
		return nil, err
	}
	return h.start(code, mode, settings, prepare)
}

// start makes up a code if it is given none. prepare has the room before anyone else does.
func (h *Hub) start(code string, mode Mode, settings Settings, prepare func(*Room)) (*Room, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if r, open := h.rooms[code]; open {
		return r, nil
	}
	if len(h.rooms) >= MaxRooms || h.ctx.Err() != nil {
		return nil, ErrNoSpace
	}
	for code == "" || h.rooms[code] != nil {
		code = randomCode()
	}
	r := newRoom(h.ctx, code, mode, settings, h.services)
	h.rooms[code] = r
	r.session.Guard(func() {
		prepare(r)
		r.checkpoint()
	})
	h.running.Go(func() {
		r.session.Guard(r.run)
		h.forget(r)
		r.end()
	})
	return r, nil
}

// Find returns the open room with that code, in either letter case.
func (h *Hub) Find(code string) (*Room, bool) {
	if len(code) != codeLength {
		return nil, false
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	r, ok := h.rooms[strings.ToUpper(code)]
	return r, ok
}

// Count returns how many rooms are open, and in how many of them a round is running.
func (h *Hub) Count() (open, running int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, r := range h.rooms {
		if r.running.Load() {
			running++
		}
	}
	return len(h.rooms), running
}

// Drain lets no further round begin. Closing the hub then parks its rooms.
func (h *Hub) Drain() { h.services.draining.Store(true) }

// Close dismisses everyone, and waits for every room to stop. It returns the states of those
// that it parked, by their codes, for [Hub.Restore]. A hub that is shared gives them to its directory instead.
func (h *Hub) Close() (parked map[string][]byte) {
	h.mu.Lock()
	switch {
	case h.services.handingOver.Load():
		h.end(live.Moved)
	case h.services.draining.Load():
		h.end(live.Shutdown)
	default:
		h.end(byeClosed)
	}
	h.mu.Unlock()
	h.running.Wait()

	h.mu.Lock()
	defer h.mu.Unlock()
	parked, h.parked = h.parked, nil
	return parked
}

func (h *Hub) forget(r *Room) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.rooms[r.code] != r { // it was abandoned
		return
	}
	var state []byte
	if delete(h.rooms, r.code); r.parking() {
		r.session.Guard(func() { state = r.park() })
	}
	if r.directory != nil {
		r.directory.ReleaseRoom(r.code, state)
	} else if state != nil {
		h.parked[r.code] = state
	}
}
