package stats

import "math"

// Pairs counts the pairs of games that scored 0, ¼, ½, ¾ and 1.
type Pairs [5]int

// Bound is the LLR at which a test ends, up or down, for errors of 5% either way: ln(0.95/0.05).
const Bound = 2.9444

// SPRT is a sequential test of a lead of Elo1 against one of only Elo0. See Van den
// Bergh, "The generalized likelihood ratio for the expectation value of a
// multinomial distribution".
type SPRT struct{ Elo0, Elo1 float64 }

// LLR returns the log of how much likelier the pairs are under Elo1 than under Elo0.
func (t SPRT) LLR(p Pairs) float64 {
	if p == (Pairs{}) {
		return 0
	}
	var counts [5]float64
	for i, n := range p {
		counts[i] = max(float64(n), 0.001) // an empty bin would leave no solution
	}
	return logRatio(counts, scoreOf(t.Elo0)) - logRatio(counts, scoreOf(t.Elo1))
}

// Decide returns 1 once Elo1 is accepted, -1 once Elo0 is, and otherwise 0.
func (t SPRT) Decide(p Pairs) int { return Decision(t.LLR(p)) }

// Decision is [SPRT.Decide] for a ratio that is known.
func Decision(llr float64) int {
	if math.Abs(llr) >= Bound {
		return int(math.Copysign(1, llr))
	}
	return 0
}

// logRatio compares the counts with the likeliest distribution that has that mean:
// Σ nᵢ ln(1+θ(aᵢ−mean)), where θ solves Σ nᵢ(aᵢ−mean)/(1+θ(aᵢ−mean)) = 0.
func logRatio(counts [5]float64, mean float64) (ratio float64) {
	// Between these bounds every term is positive, and the sum only falls.
	low, high := -1/(1-mean), 1/mean
	for range 48 {
		theta, sum := (low+high)/2, 0.0
		for i, n := range counts {
			gap := float64(i)/4 - mean
			sum += n * gap / (1 + theta*gap)
		}
		if sum > 0 {
			low = theta
		} else {
			high = theta
		}
	}
	for i, n := range counts {
		ratio += n * math.Log1p((low+high)/2*(float64(i)/4-mean))
	}
	return ratio
}
