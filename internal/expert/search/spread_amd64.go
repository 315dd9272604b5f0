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

func (w *world) runWide(food *set) { w.runWidePortably(food) }

func (s *wideSpread) tally(among *set, words int) (mine, theirs uint64) {
	return s.tallyPortably(among, words)
}
