package search

import "github.com/coil-arena/coil/internal/expert/neural"

// Score says how good a position is for the snake to move. It is either an estimate,
// or a win or loss in so many turns.
type Score int

const (
	// win less the turns that it takes is the score of a win, and the opposite that of a loss.
	win         = 30_000
	infinity    = win + 1
	maxEstimate = 20_000
	// draw is below even, or two snakes that each fear the worst would keep agreeing to one.
	draw = -neural.Unit
)

func isWin(score int) bool  { return score > maxEstimate }
func isLoss(score int) bool { return score < -maxEstimate }

// Chance returns the probability of winning.
func (s Score) Chance() float64 { return neural.Chance(int(s)) }

// WinsIn returns the turns until the snake is the last one, or 0 for any other score.
func (s Score) WinsIn() int {
	if isWin(int(s)) {
		return win - int(s)
	}
	return 0
}

// LosesIn returns the turns until the snake is out, or 0 for any other score.
func (s Score) LosesIn() int { return (-s).WinsIn() }

// outcome returns the score of a game that is over for the snake.
func (s *searcher) outcome(st *state) (score int, over bool) {
	switch {
	case s.alone && s.foodWins && st.alive != 0:
		return s.mazeMeal(st), st.snakes[0].length > s.states[0].snakes[0].length
	case s.alone:
		return -win + st.ply, st.alive == 0
	case st.alive == 0:
		return draw, true
	case st.alive == only(s.me):
		return win - st.ply, true
	}
	return -win + st.ply, !st.alive.has(s.me)
}
