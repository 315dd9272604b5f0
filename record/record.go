package record

import (
	"iter"
)

// keyEvery is how many turns lie between frames that are kept whole, and so the
// most that a seek replays.
const keyEvery = 256

// Record is a game from some turn on, kept as what changed on each turn. It only
// ever appends, so a copy of it can be read while the original grows.
type Record struct {
	Header
	// Result is nil until the game is known to have ended.
	Result *Result

	keys    []Frame
	changes []change
	last    Frame
	bytes   int
}

// New starts a record at a frame.
func New(h Header, first Frame) *Record {
	return &Record{Header: h, keys: []Frame{first}, last: first, bytes: h.footprint() + first.footprint()}
}

// Add appends the frame of the turn after the last, which has the same seats.
func (r *Record) Add(f Frame) {
	c := between(r.last, f)
	r.changes, r.bytes = append(r.changes, c), r.bytes+c.footprint()
	if len(r.changes)%keyEvery == 0 {
		r.keys, r.bytes = append(r.keys, f), r.bytes+f.footprint()
	}
	r.last = f
}

// First returns the earliest frame.
func (r *Record) First() Frame { return r.keys[0] }

// Last returns the latest frame.
func (r *Record) Last() Frame { return r.last }

// At returns the frame of a turn, and false if the record does not have it.
func (r *Record) At(turn int) (Frame, bool) {
	for f := range r.From(turn) {
		return f, f.Turn == turn
	}
	return Frame{}, false
}

// From yields the frames from a turn on.
func (r *Record) From(turn int) iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		switch {
		case turn > r.last.Turn:
			return
		case turn == r.last.Turn:
			yield(r.last) // a live watcher asks for this one every time
			return
		}
		key := (max(turn, r.First().Turn) - r.First().Turn) / keyEvery
		f := r.keys[key]
		for _, c := range r.changes[key*keyEvery:] {
			if f.Turn >= turn && !yield(f) {
				return
			}
			f = c.apply(f)
		}
		yield(f)
	}
}

// Between yields the frames from one turn to another, both included.
func (r *Record) Between(from, to int) iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		for f := range r.From(from) {
			if f.Turn > to || !yield(f) {
				return
			}
		}
	}
}
