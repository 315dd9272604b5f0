// Package neural is a small neural network that scores a few dozen whole numbers.
//
// Each input adds a vector to one hidden layer. The vector is learned at a few
// values of the input, its knots, and runs straight between them. The score is the
// positive part of the layer's first half less that of its second half, so scoring
// needs no multiplication. The package knows nothing of snakes.
package neural

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

const (
	// MaxValue is the greatest value of an input.
	MaxValue = 127
	hidden   = 32
	// precision is how many steps of a stored or baked weight make 1.
	precision = 1024
)

// Input describes one number that a network reads.
type Input struct {
	Name string
	// Knots ascend from 0. A value past the last one counts as the last.
	Knots []uint8
}

// Pattern returns an input whose values are sets of seven bits, so each is a knot.
func Pattern(name string) Input {
	knots := make([]uint8, MaxValue+1)
	for i := range knots {
		knots[i] = uint8(i)
	}
	return Input{name, knots}
}

type vector [hidden]float32

// Weights are a network in the form that is trained and stored.
type Weights struct {
	inputs []Input
	rows   []vector              // one for each knot of each input
	blends [][MaxValue + 1]blend // by input and value
}

// blend places a value between the knot of a row and the next one.
type blend struct {
	row      int32
	ofSecond float32
}

func zero(inputs []Input) *Weights {
	w := &Weights{inputs: inputs, blends: make([][MaxValue + 1]blend, len(inputs))}
	for i, input := range inputs {
		knots, k := input.Knots, 0
		for value := range uint8(MaxValue + 1) {
			if k+2 < len(knots) && value >= knots[k+1] {
				k++
			}
			w.blends[i][value] = blend{int32(len(w.rows) + k), min(float32(value-knots[k])/float32(knots[k+1]-knots[k]), 1)}
		}
		w.rows = append(w.rows, make([]vector, len(knots))...)
	}
	return w
}

// Random returns weights to start training from: each input is a gentle slope.
func Random(inputs []Input, chance *rand.Rand) *Weights {
	w := zero(inputs)
	for i, input := range inputs {
		for unit := range hidden {
			slope := 0.1 * chance.NormFloat64()
			for k := range input.Knots {
				w.knot(i, k)[unit] = float32(slope * (float64(k)/float64(len(input.Knots)-1) - 0.5))
			}
		}
	}
	return w
}

func (w *Weights) knot(input, k int) *vector { return &w.rows[int(w.blends[input][0].row)+k] }

// String returns a line for each knot: the input's name, the knot and its vector.
func (w *Weights) String() string {
	var text strings.Builder
	for i, input := range w.inputs {
		for k, knot := range input.Knots {
			fmt.Fprint(&text, input.Name, " ", knot)
			for _, weight := range w.knot(i, k) {
				fmt.Fprint(&text, " ", int(math.Round(float64(weight)*precision)))
			}
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// Parse reads what String wrote. A knot with no line is zero, so that a network can
// be given new inputs and trained on.
func Parse(inputs []Input, text string) (*Weights, error) {
	w, number := zero(inputs), 0
	for line := range strings.Lines(text) {
		number++
		if err := w.parseKnot(strings.Fields(line)); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	return w, nil
}

func (w *Weights) parseKnot(fields []string) error {
	if len(fields) != 2+hidden {
		return fmt.Errorf("has %d fields, but needs a name, a knot and %d weights", len(fields), hidden)
	}
	i := slices.IndexFunc(w.inputs, func(input Input) bool { return input.Name == fields[0] })
	if i < 0 {
		return fmt.Errorf("there is no input %q", fields[0])
	}
	k := slices.IndexFunc(w.inputs[i].Knots, func(knot uint8) bool { return strconv.Itoa(int(knot)) == fields[1] })
	if k < 0 {
		return fmt.Errorf("%s has no knot at %q", fields[0], fields[1])
	}
	for unit, field := range fields[2:] {
		weight, err := strconv.ParseInt(field, 10, 16)
		if err != nil {
			return fmt.Errorf("%q is not a weight", field)
		}
		w.knot(i, k)[unit] = float32(weight) / precision
	}
	return nil
}
