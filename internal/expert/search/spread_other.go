//go:build !amd64

package search

func (s *spread) run() { s.runPortably() }

func (w *world) runWide(food *set) { w.runWidePortably(food) }

func (s *wideSpread) tally(among *set, words int) (mine, theirs uint64) {
	return s.tallyPortably(among, words)
}
