package search

import (
	"math/rand/v2"
	"sync/atomic"
)

// table remembers what earlier iterations and other threads found. A position's key is
// made from the moves that led to it: a body is a record of its last moves, so two lines
// hardly ever meet. Every search has its own first key, so nothing needs clearing.
type table []slot

// slot keeps its key mixed with its entry, so that a torn write matches no key
// (Hyatt and Mann, 2002).
type slot struct{ check, entry atomic.Uint64 }

const slotBytes = 16

func firstKey() uint64 { return rand.Uint64() << 32 }

// nextKey leaves the low bits, which choose the slot, free of the first key. So positions
// displace each other in the same way every time, and a node limit repeats a search.
func nextKey(key uint64, m moves) uint64 {
	const lowHalf = 1<<32 - 1
	mixed := (key&lowHalf<<32 | uint64(m)) + 0x2545_f491_4f6c_dd1d
	mixed = (mixed ^ mixed>>32) * 0x9e37_79b9_7f4a_7c15
	mixed = (mixed ^ mixed>>29) * 0xbf58_476d_1ce4_e5b9
	return (key*0x5851_f42d+mixed<<32)&^lowHalf | mixed>>32
}

// entry is a position's score, how it was found, and the moves to try first.
type entry struct {
	score   int16
	depth   uint8
	bound   bound
	move    direction
	replies [4]reply // the best answer to each move
}

type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
)

// everyDepth marks a score that rests on no estimate.
const everyDepth = 255

func (t table) slot(key uint64) *slot { return &t[key&uint64(len(t)-1)] }

func (t table) find(key uint64, e *entry) bool {
	s := t.slot(key)
	packed := s.entry.Load()
	if s.check.Load() != key^packed {
		return false
	}
	e.score, e.depth = int16(packed), uint8(packed>>16)
	e.bound, e.move = bound(packed>>24&3), direction(packed>>26&3)
	e.replies = [4]reply{reply(packed >> 32), reply(packed >> 40), reply(packed >> 48), reply(packed >> 56)}
	return true
}

func (t table) store(key uint64, e *entry) {
	packed := uint64(uint16(e.score)) | uint64(e.depth)<<16 | uint64(e.bound)<<24 | uint64(e.move)<<26 |
		uint64(e.replies[0])<<32 | uint64(e.replies[1])<<40 | uint64(e.replies[2])<<48 | uint64(e.replies[3])<<56
	s := t.slot(key)
	s.entry.Store(packed)
	s.check.Store(key ^ packed)
}
