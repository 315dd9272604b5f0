package record

import (
	"context"
	"iter"
	"sync"
)

// Feed lets others follow a record while it grows. Its writer never waits for them.
type Feed struct {
	mu      sync.Mutex
	record  Record
	closed  bool
	changed chan struct{} // closed, and replaced, on each change
}

// NewFeed takes a record over.
func NewFeed(r *Record) *Feed { return &Feed{record: *r, changed: make(chan struct{})} }

// Add appends a frame; see [Record.Add].
func (f *Feed) Add(frame Frame) { f.update(func() { f.record.Add(frame) }) }

// Close says that no frame will follow. The result is nil if the game was cut short.
func (f *Feed) Close(result *Result) { f.update(func() { f.record.Result, f.closed = result, true }) }

func (f *Feed) update(change func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change()
	close(f.changed)
	f.changed = make(chan struct{})
}

// Now returns the record so far, and whether that is all of it.
func (f *Feed) Now() (*Record, bool) {
	r, closed, _ := f.look()
	return r, closed
}

func (f *Feed) look() (*Record, bool, <-chan struct{}) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return new(f.record), f.closed, f.changed
}

// Follow yields every frame from the first, and waits for more until the feed is
// closed or ctx ends.
func (f *Feed) Follow(ctx context.Context) iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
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
