package search

import (
	"sync"

	"github.com/coil-arena/coil/internal/expert/neural"
)

// searcher is all the memory of one thread, so that searching allocates nothing.
type searcher struct {
	scene
	clock
	me       int // the index of the snake whose side it is on
	networks *Networks
	table    table
	// estimates counts the estimates that scores rest on. If a search adds none, no
	// greater depth can change its result.
	estimates int

	// By ply.
	states         [maxPly + 1]state
	outlooks       [maxPly + 1]outlook
	lines, answers [maxPly + 1]line

	// history is how often a direction was best from a cell, for the snake and for its rivals.
	history  [2][maxCells][4]int32
	values   Values
	ownSlots [1 << 12]slot // for small searches, and when the pool has no table

	// For a crowd.
	tree           tree
	path           [maxPly]step
	dice           uint64
	atlas          atlas
	survey         survey
	ranker, policy *neural.Baked
	// contempt is how much less than its due a drawn game is worth to the snake, and how much more to its rivals.
	contempt float32
	// wary has the snake allow for reckless rivals.
	wary bool
}

var searchers = sync.Pool{New: func() any { return new(searcher) }}

func newSearcher(p *Position) *searcher {
	s := searchers.Get().(*searcher)
	s.load(p, &s.states[0])
	s.me, s.table, s.contempt, s.wary = 0, s.ownSlots[:], 0, false
	clear(s.history[:])
	return s
}

func (s *searcher) free() {
	s.clock, s.table = clock{}, nil
	searchers.Put(s)
}
