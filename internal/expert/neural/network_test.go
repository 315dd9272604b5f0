package neural

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/coil-arena/coil/internal/expert/simd"
	"github.com/coil-arena/coil/internal/testkit/memtest"
)

var inputs = []Input{{"x", []uint8{0, 10, 40, 100}}, {"y", []uint8{0, 50, 100}}}

// saddle is no sum of a curve in x and one in y, so it needs the hidden layer.
func saddle(x, y uint8) float64 { return Chance((int(x) - 50) * (int(y) - 50) / 4) }

func TestLearnsAndBakes(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 2))
	weights := Random(inputs, chance)
	trainer, batch := NewTrainer(weights), make([]Sample, 64)
	for step := range 1000 {
		for i := range batch {
			x, y := uint8(chance.IntN(101)), uint8(chance.IntN(101))
			batch[i] = Sample{[]uint8{x, y}, float32(saddle(x, y))}
		}
		trainer.Step(batch, 0.03*float64(1000-step)/1000)
	}
	stored, err := Parse(inputs, weights.String())
	if err != nil {
		t.Fatal(err)
	}
	baked := stored.Bake()
	for x := uint8(0); x <= 100; x += 5 {
		for y := uint8(0); y <= 100; y += 5 {
			got := Chance(baked.Score([]uint8{x, y}))
			if math.Abs(got-saddle(x, y)) > 0.06 {
				t.Errorf("(%d,%d) scores %.3f, want %.3f", x, y, got, saddle(x, y))
			}
			if unbaked := trainer.addGradient(Sample{Values: []uint8{x, y}}); math.Abs(got-float64(unbaked)) > 0.005 {
				t.Errorf("(%d,%d) scores %.3f baked, but %.3f in training", x, y, got, unbaked)
			}
		}
	}
	if last, past := baked.Score([]uint8{100, 0}), baked.Score([]uint8{MaxValue, 0}); last != past {
		t.Errorf("the last knot scores %d, but a value past it %d", last, past)
	}
}

func TestAssemblyAgreesWithGo(t *testing.T) {
	chance := rand.New(rand.NewPCG(3, 4))
	baked := Random(inputs, chance).Bake()
	for range 1000 {
		values := []uint8{uint8(chance.Uint32()), uint8(chance.Uint32())}
		var from, other vector
		for unit := range from {
			from[unit], other[unit] = chance.Float32(), chance.Float32()
		}
		added := from
		added.addPortably(&other, 0.3)
		for path := range simd.Each {
			if got, want := sum(baked.rows, values), sumPortably(baked.rows, values); got != want {
				t.Fatalf("%v: %v sums to %d, want %d", path, values, got, want)
			}
			got := from
			if got.add(&other, 0.3); got != added {
				t.Fatalf("%v: the vectors add up to %v, want %v", path, got, added)
			}
		}
	}
}

func TestLearnsContests(t *testing.T) {
	for name, test := range map[string]struct {
		rule    Rule
		targets [3]float32
	}{"choice": {Choice, [3]float32{0.1, 0.3, 0.6}}, "ranking": {Ranking, [3]float32{0.4, 1.1, 1.5}}} {
		weights := Random(inputs, rand.New(rand.NewPCG(1, 2)))
		var contest Contest
		for i, target := range test.targets {
			contest = append(contest, Sample{[]uint8{uint8(40 * i), 50}, target})
		}
		trainer := NewTrainer(weights)
		for range 300 {
			trainer.StepContests([]Contest{contest}, test.rule, 0.003)
		}
		var odds []float32
		for _, sample := range contest {
			odds = append(odds, float32(math.Exp(float64(weights.Bake().Score(sample.Values))/Unit)))
		}
		for i, want := range test.targets {
			if got := test.rule(odds, i); math.Abs(float64(got-want)) > 0.02 {
				t.Errorf("%s: sample %d gets %.3f, want %.3f", name, i, got, want)
			}
		}
	}
}

func TestParseNamesTheFault(t *testing.T) {
	ones := strings.Repeat(" 1", hidden)
	for text, want := range map[string]string{
		"x 0 1":                            "line 1: has 3 fields",
		"x 0" + ones + "\nz 0" + ones:      `line 2: there is no input "z"`,
		"x 5" + ones:                       `x has no knot at "5"`,
		"x 0" + ones[:len(ones)-1] + "1.5": `"1.5" is not a weight`,
	} {
		if _, err := Parse(inputs, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(Random(inputs, rand.New(rand.NewPCG(1, 2))).String())
	f.Fuzz(func(t *testing.T, text string) {
		defer memtest.Watch(t, 0, len(text))()
		weights, err := Parse(inputs, text)
		if err != nil {
			return
		}
		if again, err := Parse(inputs, weights.String()); err != nil || again.String() != weights.String() {
			t.Errorf("written and read again, it differs (%v)", err)
		}
	})
}
