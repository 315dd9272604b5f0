// Package rating places a bot on a fixed Elo scale, from its results against built-in opponents.
// It plays nothing.
package rating

import (
	"cmp"
	"math"
	"slices"
)

// MostGap is the most that two neighbours on the scale are apart.
const MostGap = 200

const simpleRating = 1000

// Opponent is a built-in bot whose moves do not depend on a clock.
type Opponent struct {
	Name   string
	Rating float64
}

// Scale has the weakest first. docs/performance.md says how it was measured; measure it again when a built-in bot changes.
var Scale = []Opponent{
	{"random", 319},
	{"expert:1nodes,75lapses", 452},
	{"expert:1nodes,55lapses", 591},
	{"expert:easy", 716},
	{"expert:1nodes,25lapses", 857},
	{"simple", simpleRating},
	{"expert:1nodes,12lapses", 1085},
	{"expert:1nodes,5lapses", 1220},
	{"expert:30nodes,4lapses", 1268},
	{"expert:medium", 1393},
	{"expert:100nodes", 1503},
	{"expert:220nodes", 1614},
	{"expert:500nodes", 1706},
	{"expert:1200nodes", 1795},
	{"expert:3000nodes", 1897},
}

// Opponents returns the names of the scale.
func Opponents() (names []string) {
	for _, o := range Scale {
		names = append(names, o.Name)
	}
	return names
}

// Tally is a bot's results so far. The zero value has none.
type Tally struct{ results []result }

type result struct {
	against, points float64
	games           int
}

// Add counts some games, with 1 point for a win and ½ for a draw.
func (t *Tally) Add(o Opponent, games int, points float64) {
	t.results = append(t.results, result{o.Rating, points, games})
}

// Games returns how many have been counted.
func (t *Tally) Games() (games int) {
	for _, r := range t.results {
		games += r.games
	}
	return games
}

// Estimate returns the likeliest rating, and half of its 95% interval. One draw against the latest
// opponent is added, which keeps a clean sweep finite.
func (t *Tally) Estimate() (rating, margin float64) {
	if len(t.results) == 0 {
		return simpleRating, math.Inf(1)
	}
	results := append(slices.Clip(t.results), result{t.results[len(t.results)-1].against, 0.5, 1})
	information := 0.0
	for low, high := -5000.0, 10_000.0; high-low > 0.01; {
		surplus := 0.0
		rating, information = (low+high)/2, 0
		for _, r := range results {
			expected := 1 / (1 + math.Pow(10, (r.against-rating)/400))
			surplus += r.points - float64(r.games)*expected
			information += float64(r.games) * expected * (1 - expected)
		}
		if surplus > 0 {
			low = rating
		} else {
			high = rating
		}
	}
	return rating, 1.96 * 400 / math.Ln10 / math.Sqrt(information)
}

// Next returns the opponent that is nearest to the estimate, against whom a game says the most.
func (t *Tally) Next() Opponent {
	rating, _ := t.Estimate()
	return slices.MinFunc(Scale, func(a, b Opponent) int { return cmp.Compare(math.Abs(a.Rating-rating), math.Abs(b.Rating-rating)) })
}
