package rules

// Over reports whether the game on b has ended: at most one snake lives, or
// none does if it is played Solo or has one seat, or a Classic board is full.
func (r Ruleset) Over(b Board) bool {
	living, parts := 0, 0
	for i := range b.Snakes {
		if s := &b.Snakes[i]; inPlay(s) {
			living++
			parts += len(s.Body)
		}
	}
	if area := b.Width * b.Height; r.Classic && parts >= area && coveredCells(b) >= area {
		return true
	}
	if r.Solo || len(b.Snakes) == 1 {
		return living == 0
	}
	return living <= 1
}

// coveredCells counts the cells under living snakes; a stack covers one.
func coveredCells(b Board) int {
	cells := 0
	for _, s := range b.Snakes {
		for i, part := range s.Body {
			if s.Alive() && (i == 0 || part != s.Body[i-1]) {
				cells++
			}
		}
	}
	return cells
}
