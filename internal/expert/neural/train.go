package neural

import "math"

// Sample is the values of the inputs, and the probability that they should score.
type Sample struct {
	Values []uint8
	Target float32
}

// Trainer fits weights by AdamW (Loshchilov and Hutter, 2019) to the cross-entropy.
type Trainer struct {
	weights                *Weights
	gradient, mean, square []vector
	steps                  float64
}

// NewTrainer returns a trainer that changes w in place.
func NewTrainer(w *Weights) *Trainer {
	rows := func() []vector { return make([]vector, len(w.rows)) }
	return &Trainer{weights: w, gradient: rows(), mean: rows(), square: rows()}
}

// Step learns from one batch, and returns its mean squared error from before.
func (t *Trainer) Step(batch []Sample, rate float64) float64 {
	clear(t.gradient)
	squares := 0.0
	for _, sample := range batch {
		miss := t.addGradient(sample)
		squares += float64(miss * miss)
	}

	const meanMemory, squareMemory, decay = 0.9, 0.995, 0.02
	t.steps++
	stride := float32(rate * math.Sqrt(1-math.Pow(squareMemory, t.steps)) / (1 - math.Pow(meanMemory, t.steps)))
	kept := float32(1 - rate*decay)
	for row := range t.gradient {
		weight, mean, square := &t.weights.rows[row], &t.mean[row], &t.square[row]
		for unit, g := range t.gradient[row] {
			// The tiny terms keep unused rows from decaying into slow subnormal numbers.
			mean[unit] = meanMemory*mean[unit] + (1-meanMemory)*g + 1e-20
			square[unit] = squareMemory*square[unit] + (1-squareMemory)*g*g + 1e-9
			weight[unit] = kept*weight[unit] - stride*mean[unit]/float32(math.Sqrt(float64(square[unit])))
		}
	}
	return squares / float64(len(batch))
}

// addGradient returns the probability that the weights give, less the target.
func (t *Trainer) addGradient(sample Sample) float32 {
	w := t.weights
	var sums vector
	for i := range w.blends {
		at := w.blends[i][sample.Values[i]]
		sums.add(&w.rows[at.row], 1-at.ofSecond)
		sums.add(&w.rows[at.row+1], at.ofSecond)
	}
	var slopes vector // of the score, by unit
	score := float32(0)
	for unit, sum := range sums {
		if sum > 0 {
			slopes[unit] = float32(1 - unit/(hidden/2)*2)
			score += slopes[unit] * sum
		}
	}
	miss := float32(1/(1+math.Exp(-float64(score)))) - sample.Target
	for i := range w.blends {
		at := w.blends[i][sample.Values[i]]
		t.gradient[at.row].add(&slopes, miss*(1-at.ofSecond))
		t.gradient[at.row+1].add(&slopes, miss*at.ofSecond)
	}
	return miss
}

func (v *vector) add(other *vector, times float32) {
	if times == 0 {
		return
	}
	for i := 0; i < hidden; i += 4 {
		v[i] += other[i] * times
		v[i+1] += other[i+1] * times
		v[i+2] += other[i+2] * times
		v[i+3] += other[i+3] * times
	}
}
