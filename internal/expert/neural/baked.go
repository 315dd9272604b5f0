package neural

import "math"

// Unit is the score at which the odds are e to 1.
const Unit = 256

// Chance returns the probability that a score stands for.
func Chance(score int) float64 { return 1 / (1 + math.Exp(-float64(score)/Unit)) }

// Odds returns about e to the power of a score in Units, and the same on every processor.
func Odds(score int) float32 {
	// The whole part of a power of two goes in the exponent's bits, and a parabola fits the rest.
	const log2e, most = 94548, 20 * Unit // in 16 bits of fraction
	power := min(max(score, -most), most) * log2e / Unit
	rest := power & 0xffff
	rest -= rest * (0x10000 - rest) >> 16 * 22500 >> 16
	return math.Float32frombits(uint32((power>>16+127)<<23 | rest<<7))
}

// Baked is a network in the form that scores quickly: the vector of every value is
// worked out, with four 16-bit weights to a word, so one addition adds four.
type Baked struct {
	rows []bakedInput
}

// bakedInput has spare rows, or the small values of all inputs would compete for the same
// few lines of the cache.
type bakedInput [MaxValue + 1 + 11]layer

// Bake returns a snapshot of the weights.
func (w *Weights) Bake() *Baked {
	b := &Baked{rows: make([]bakedInput, len(w.inputs))}
	for i := range b.rows {
		for value, at := range w.blends[i] {
			first, second := &w.rows[at.row], &w.rows[at.row+1]
			for unit := range hidden {
				// In float64 the products are exact, so every processor rounds alike.
				weight := float64(first[unit])*float64(1-at.ofSecond) + float64(second[unit])*float64(at.ofSecond)
				b.rows[i][value][unit/4] += uint64(int64(math.Round(weight*precision))) << (unit % 4 * 16)
			}
		}
	}
	return b
}

// Score reads as many values as the network has inputs.
func (b *Baked) Score(values []uint8) int {
	return sum(b.rows, values[:len(b.rows)]) / (precision / Unit)
}
