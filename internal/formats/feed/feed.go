// Package feed lets others follow a record while it grows.
package feed

import (
	"context"
	"iter"
	"sync"

	"github.com/coil-arena/coil/record"
)

// Feed is a growing record. Its writer never waits for those who follow it.
type Feed struct {
	mu      sync.Mutex
	game    record.Record
	closed  bool
	changed chan struct{} // closed, and replaced, on each change
}

// New takes a record over.
func New(r *record.Record) *Feed { return &Feed{game: *r, changed: make(chan struct{})} }

// Add appends a frame; see [record.Record.Add].
func (f *Feed) Add(frame record.Frame) { f.update(func() { f.game.Add(frame) }) }

// Close says that no frame will follow. The result is nil if the game was cut short.
func (f *Feed) Close(result *record.Result) {
	f.update(func() { f.game.Result, f.closed = result, true })
}

func (f *Feed) update(change func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change()
	close(f.changed)
	f.changed = make(chan struct{})
}

// Now returns the record so far, and whether that is all of it.
func (f *Feed) Now() (*record.Record, bool) {
	r, closed, _ := f.look()
	return r, closed
}

func (f *Feed) look() (*record.Record, bool, <-chan struct{}) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return new(f.game), f.closed, f.changed
}

// Follow yields every frame from the first, and waits for more until the feed is
// closed or ctx ends.
func (f *Feed) Follow(ctx context.Context) iter.Seq[record.Frame] {
	return func(yield func(record.Frame) bool) {
		for next := 0; ; {
			r, closed, changed := f.look()
			for frame := range r.From(next) {
				if next = frame.Turn + 1; !yield(frame) {
					return
				}
			}
			if closed {
				return
			}
			select {
			case <-changed:
			case <-ctx.Done():
				return
			}
		}
	}
}
