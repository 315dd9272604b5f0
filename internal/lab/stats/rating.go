package stats

import "math"

// The constants of Weng and Lin, "A Bayesian Approximation Method for Online Ranking" (2011).
const (
	firstMu    = 25.0
	firstSigma = firstMu / 3
	beta       = firstMu / 6 // the spread of one game's performance
	kappa      = 0.0001      // keeps a variance above zero
)

// Rating is a belief about a player's strength: a normal distribution.
type Rating struct{ Mu, Sigma float64 }

// NewRating returns the rating of a player of whom nothing is known.
func NewRating() Rating { return Rating{firstMu, firstSigma} }

// Cautious returns a strength that the player almost surely has. Ladders rank by it.
func (r Rating) Cautious() float64 { return r.Mu - 3*r.Sigma }

// Rate returns the ratings after a game, by the paper's Plackett-Luce update (algorithm 4).
// A lower place is better, and equal places are a tie.
func Rate(before []Rating, places []int) []Rating {
	variance := 0.0
	for _, r := range before {
		variance += r.Sigma*r.Sigma + beta*beta
	}
	c := math.Sqrt(variance)

	// A game is read as a run of choices: of those who are left, who comes next?
	strengthLeft, tied := make([]float64, len(before)), make([]float64, len(before))
	for q := range before {
		for i, r := range before {
			if places[i] >= places[q] {
				strengthLeft[q] += math.Exp(r.Mu / c)
			}
			if places[i] == places[q] {
				tied[q]++
			}
		}
	}
	after := make([]Rating, len(before))
	for i, r := range before {
		surprise, information := 1/tied[i], 0.0
		for q := range before {
			if places[q] <= places[i] {
				chance := math.Exp(r.Mu/c) / strengthLeft[q]
				surprise -= chance / tied[q]
				information += chance * (1 - chance) / tied[q]
			}
		}
		share := r.Sigma / c
		after[i] = Rating{
			Mu:    r.Mu + r.Sigma*share*surprise,
			Sigma: r.Sigma * math.Sqrt(max(1-share*share*share*information, kappa)),
		}
	}
	return after
}
