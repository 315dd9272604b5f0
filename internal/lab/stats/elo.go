// Package stats says whether one bot is stronger than another, as chess engine
// testing does. docs/authors/measuring.md has the method.
//
// It is arithmetic on scores, and knows nothing of snakes.
package stats

import "math"

// z95 is how many standard errors hold 95% of a normal distribution.
const z95 = 1.96

// Sample is a bot's scores, from 0 to 1, each the mean of a group of games that
// shared a seed. Games in a group are not independent, but groups are.
type Sample struct {
	groups, decisive int
	// Of the scores less ½, and of their squares.
	sum, squares float64
}

// Add counts one group.
func (s *Sample) Add(score float64) {
	lead := score - 0.5
	s.groups, s.sum, s.squares = s.groups+1, s.sum+lead, s.squares+lead*lead
	if lead != 0 {
		s.decisive++
	}
}

// Groups returns how many scores there are.
func (s Sample) Groups() int { return s.groups }

// Mean returns the mean score, and ½ if there is none.
func (s Sample) Mean() float64 { return 0.5 + s.sum/float64(max(s.groups, 1)) }

func (s Sample) standardError() float64 {
	n := float64(max(s.groups, 1))
	return math.Sqrt(max(s.squares-s.sum*s.sum/n, 0)) / n
}

func elo(score float64) float64 { return 400 * math.Log10(score/(1-score)) }

func scoreOf(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }

// Elo returns the lead in Elo points, and false for no games or a clean sweep.
func (s Sample) Elo() (float64, bool) {
	if mean := s.Mean(); s.groups > 0 && 0 < mean && mean < 1 {
		return elo(mean), true
	}
	return 0, false
}

// Margin returns half of the 95% interval of Elo. It returns false if the interval
// reaches a clean sweep, or if the scores do not vary and so show no error at all.
func (s Sample) Margin() (float64, bool) {
	spread := z95 * s.standardError()
	if low, high := s.Mean()-spread, s.Mean()+spread; 0 < low && low < high && high < 1 {
		return (elo(high) - elo(low)) / 2, true
	}
	return 0, false
}

// LOS returns the likelihood of superiority, from 0 to 1, and false if every group was level.
func (s Sample) LOS() (float64, bool) {
	if s.decisive == 0 {
		return 0, false
	}
	return (1 + math.Erf((s.Mean()-0.5)/s.standardError()/math.Sqrt2)) / 2, true
}

// Verdict returns 1 if the bot is shown to be stronger, -1 if weaker, and otherwise 0.
//
// LOS will not do for this: it takes the spread from the sample, so one lucky group
// gives 100%. This takes the spread that equal bots would have, and asks for the six
// decisive groups that a coin needs before a sweep is less likely than 5%.
func (s Sample) Verdict() int {
	if s.decisive < 6 || math.Abs(s.sum) < z95*math.Sqrt(s.squares) {
		return 0
	}
	return int(math.Copysign(1, s.sum))
}
