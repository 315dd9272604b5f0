package stats

import "math"

// Paired compares two bots that each played the same rivals, on the same seeds and seats. A score
// is the share of the rivals that a bot outlasted in one game.
type Paired struct {
	pairs         int
	first, second float64 // sums of scores
	squares       float64 // of the differences
}

// Add counts one pair of games.
func (p *Paired) Add(first, second float64) {
	p.pairs, p.first, p.second, p.squares = p.pairs+1, p.first+first, p.second+second, p.squares+(first-second)*(first-second)
}

// Pairs returns how many there are.
func (p Paired) Pairs() int { return p.pairs }

// perElo is how much score one Elo point is worth at the two bots' mean score. Near a clean sweep
// that would be nothing, and no test would end.
func (p Paired) perElo() float64 {
	mean := min(max((p.first+p.second)/float64(2*p.pairs), 0.05), 0.95)
	return math.Ln10 / 400 * mean * (1 - mean)
}

// lead returns the mean difference and its variance. It adds one pair's worth of the widest spread,
// so that a few pairs that agree prove nothing.
func (p Paired) lead() (mean, variance float64) {
	n := float64(p.pairs)
	mean = (p.first - p.second) / n
	return mean, (p.squares - n*mean*mean + 1) / (n * n)
}

// Elo returns the first bot's lead, and half of its 95% interval. It is false with no pairs.
func (p Paired) Elo() (lead, margin float64, ok bool) {
	if p.pairs == 0 {
		return 0, 0, false
	}
	mean, variance := p.lead()
	return mean / p.perElo(), z95 * math.Sqrt(variance) / p.perElo(), true
}

// Verdict returns 1 if the first bot is shown to be stronger, -1 if weaker, and otherwise 0.
func (p Paired) Verdict() int {
	if lead, margin, ok := p.Elo(); ok && p.pairs >= 6 && math.Abs(lead) > margin {
		return int(math.Copysign(1, lead))
	}
	return 0
}

// PairedLLR is [SPRT.LLR] for such pairs, by the normal approximation.
func (t SPRT) PairedLLR(p Paired) float64 {
	if p.pairs == 0 {
		return 0
	}
	mean, variance := p.lead()
	low, high := t.Elo0*p.perElo(), t.Elo1*p.perElo()
	return (high - low) * (2*mean - low - high) / (2 * variance)
}
