package room

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/coil-arena/coil/internal/match"
	"github.com/coil-arena/coil/internal/strain"
)

const (
	maxRooms   = 10_000
	codeLength = 6
	// No vowels, so a code spells nothing, and no pair that looks alike.
	codeAlphabet = "BCDFGHJKMNPQRTVWXY346789"
)

// ErrNoSpace is returned by [Hub.Open] when no more rooms can be opened.
var ErrNoSpace = errors.New("the server cannot open another room now; try again in a few minutes")

// Hub holds a server's open rooms.
type Hub struct {
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup
	services

	mu    sync.Mutex
	rooms map[string]*Room
}

// services are what rooms use of the world outside.
type services struct {
	gate   match.Gate
	keeper Keeper
	gauge  *strain.Gauge
}

// NewHub returns a hub with no rooms. Close it to stop them. Their ticks go to the
// gauge, and their bots give way to it.
func NewHub(gate match.Gate, keeper Keeper, gauge *strain.Gauge) *Hub {
	ctx, cancel := context.WithCancel(strain.Behind(context.Background(), gauge))
	return &Hub{ctx: ctx, cancel: cancel, rooms: map[string]*Room{}, services: services{gate, keeper, gauge}}
}

// Open starts a room. Its first person becomes its owner.
func (h *Hub) Open(mode Mode, change SettingsChange) (*Room, error) {
	if mode != Friends && mode != Bots && mode != Solo {
		return nil, fmt.Errorf("unknown mode %.20q; choose from friends, bots, solo", mode)
	}
	settings, err := defaultSettings(mode).with(change)
	if err != nil {
		return nil, err
	}
	return h.open(mode, settings, nil)
}

func (h *Hub) open(mode Mode, settings Settings, opening *opening) (*Room, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.rooms) >= maxRooms || h.ctx.Err() != nil {
		return nil, ErrNoSpace
	}
	code := randomCode()
	for h.rooms[code] != nil {
		code = randomCode()
	}
	ctx, cancel := context.WithCancel(h.ctx)
	r := newRoom(ctx, code, mode, settings, h.services)
	r.opening, h.rooms[code] = opening, r
	h.running.Go(func() {
		r.run()
		cancel()
		h.forget(code)
		r.tasks.Wait()
	})
	return r, nil
}

// Find returns the open room with that code, in either letter case.
func (h *Hub) Find(code string) (*Room, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	r, ok := h.rooms[strings.ToUpper(code)]
	return r, ok
}

// Close dismisses everyone, and waits for every room to stop.
func (h *Hub) Close() {
	h.mu.Lock()
	h.cancel()
	h.mu.Unlock()
	h.running.Wait()
}

func (h *Hub) forget(code string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.rooms, code)
}

func randomCode() string {
	code := make([]byte, 0, codeLength)
	for len(code) < codeLength {
		var b [1]byte
		rand.Read(b[:])
		// Skipping values past the alphabet keeps every letter equally likely.
		if i := int(b[0] % 32); i < len(codeAlphabet) {
			code = append(code, codeAlphabet[i])
		}
	}
	return string(code)
}
