package search

import "github.com/coil-arena/coil/internal/expert/simd"

func (s *spread) run() {
	switch simd.InUse {
	case simd.AVX512:
		spreadAVX512(s)
	case simd.AVX2:
		spreadAVX2(s)
	default:
		s.runPortably()
	}
}

//go:noescape
func spreadAVX2(s *spread)

//go:noescape
func spreadAVX512(s *spread)

func (w *world) runWide(food *set) {
	if simd.InUse == simd.AVX512 {
		spreadWideAVX512(&w.wide, &w.spread, food)
		return
	}
	w.runWidePortably(food)
}

func (s *wideSpread) tally(among *set, words int) (mine, theirs uint64) {
	if simd.InUse == simd.AVX512 {
		return tallyAVX512(s, among)
	}
	return s.tallyPortably(among, words)
}

//go:noescape
func spreadWideAVX512(s *wideSpread, into *spread, food *set)

//go:noescape
func tallyAVX512(s *wideSpread, among *set) (mine, theirs uint64)
