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
	t.descend(rate)
	return squares / float64(len(batch))
}

// Contest is up to four samples that are scored against each other.
type Contest []Sample

// Rule turns the odds of a contest's samples, which are e to the power of their scores, into
// what their targets are compared with.
type Rule func(odds []float32, i int) float32

// Choice is the probability that a sample is the one chosen.
func Choice(odds []float32, i int) float32 {
	total := float32(0)
	for _, other := range odds {
		total += other
	}
	return odds[i] / total
}

// Ranking is how many of the others a sample is expected to beat (Bradley and Terry, 1952).
func Ranking(odds []float32, i int) float32 {
	beaten := float32(-0.5) // it draws with itself
	for _, other := range odds {
		beaten += odds[i] / (odds[i] + other)
	}
	return beaten
}

// StepContests is Step for contests. By either rule, a sample's miss is the slope of the cross-entropy.
func (t *Trainer) StepContests(batch []Contest, rule Rule, rate float64) float64 {
	clear(t.gradient)
	squares, samples := 0.0, 0
	var slopes [4]vector
	var odds [4]float32
	for _, contest := range batch {
		for i, sample := range contest {
			odds[i] = float32(math.Exp(float64(min(max(t.score(sample.Values, &slopes[i]), -40), 40))))
		}
		for i, sample := range contest {
			miss := rule(odds[:len(contest)], i) - sample.Target
			t.blame(sample.Values, &slopes[i], miss)
			squares, samples = squares+float64(miss*miss), samples+1
		}
	}
	t.descend(rate)
	return squares / float64(samples)
}

func (t *Trainer) descend(rate float64) {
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
}

// addGradient returns the probability that the weights give, less the target.
func (t *Trainer) addGradient(sample Sample) float32 {
	var slopes vector
	miss := float32(1/(1+math.Exp(-float64(t.score(sample.Values, &slopes))))) - sample.Target
	t.blame(sample.Values, &slopes, miss)
	return miss
}

// score also notes its slope by each unit.
func (t *Trainer) score(values []uint8, slopes *vector) (score float32) {
	w := t.weights
	var sums vector
	for i := range w.blends {
		at := w.blends[i][values[i]]
		sums.add(&w.rows[at.row], 1-at.ofSecond)
		sums.add(&w.rows[at.row+1], at.ofSecond)
	}
	for unit, sum := range sums {
		on := float32(math.Float32bits(-sum) >> 31) // without a branch, which could not be predicted
		slopes[unit] = on * float32(1-unit/(hidden/2)*2)
		score += slopes[unit] * sum
	}
	return score
}

func (t *Trainer) blame(values []uint8, slopes *vector, miss float32) {
	for i := range t.weights.blends {
		at := t.weights.blends[i][values[i]]
		t.gradient[at.row].add(slopes, miss*(1-at.ofSecond))
		t.gradient[at.row+1].add(slopes, miss*at.ofSecond)
	}
}
