package stats

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

func sampleOf(p Pairs) (s Sample) {
	for i, n := range p {
		for range n {
			s.Add(float64(i) / 4)
		}
	}
	return s
}

func TestKnownValues(t *testing.T) {
	none, unchecked := math.Inf(1), math.NaN()
	orNone := func(value float64, ok bool) float64 { return map[bool]float64{true: value, false: none}[ok] }
	for _, c := range []struct {
		pairs                 Pairs
		test                  SPRT
		elo, margin, los, llr float64
	}{
		{Pairs{34, 54, 63, 64, 75}, SPRT{0, 10}, 55.580, 27.653, 99.997, 2.551},
		{Pairs{332, 433, 498, 333, 334}, SPRT{0, 10}, -8.643, 10.334, 5.047, -4.888},
		{Pairs{0, 2, 10, 18, 30}, SPRT{0, 10}, 259.521, 64.241, 100, 1.702},
		{Pairs{0, 0, 0, 0, 110}, SPRT{0, 10}, none, none, 100, 3.121},
		{Pairs{223, 9863, 21279, 10037, 246}, SPRT{0.5, 2.5}, unchecked, unchecked, unchecked, -3.07},
		{Pairs{0, 0, 9, 0, 0}, SPRT{0, 10}, 0, none, none, unchecked},
		{Pairs{}, SPRT{0, 10}, none, none, none, 0},
	} {
		s := sampleOf(c.pairs)
		got := []float64{orNone(s.Elo()), orNone(s.Margin()), 100 * orNone(s.LOS()), c.test.LLR(c.pairs)}
		for i, want := range []float64{c.elo, c.margin, c.los, c.llr} {
			if !math.IsNaN(want) && got[i] != want && !(math.Abs(got[i]-want) <= 0.005) {
				t.Errorf("%v: got %v", c, got)
			}
		}
	}
}

// pairOf plays two games that are won with that chance, apart from one in ten that is drawn.
func pairOf(dice *rand.Rand, score float64) (quarters int) {
	for range 2 {
		switch roll := dice.Float64(); {
		case roll < score-0.05:
			quarters += 2
		case roll < score+0.05:
			quarters++
		}
	}
	return quarters
}

func TestTheSequentialTestErrsAbout5PercentOfTheTime(t *testing.T) {
	for _, c := range []struct {
		test SPRT
		lead float64
		runs int
	}{{SPRT{0, 10}, 0, 200}, {SPRT{0, 30}, 0, 2000}, {SPRT{0, 30}, 30, 500}} {
		dice, errs := rand.New(rand.NewPCG(1, 1)), 0
		for range c.runs {
			var pairs Pairs
			decision := 0
			for ; decision == 0; decision = c.test.Decide(pairs) {
				pairs[pairOf(dice, scoreOf(c.lead))]++
			}
			if (decision == 1) == (c.lead == 0) {
				errs++
			}
		}
		rate, noise := float64(errs)/float64(c.runs), 2*math.Sqrt(0.05*0.95/float64(c.runs))
		if t.Logf("%+v: wrong in %.1f%%", c, 100*rate); math.Abs(rate-0.05) > noise {
			t.Fail()
		}
	}
}

func TestEqualBotsSeldomGetAVerdictHoweverFewTheGames(t *testing.T) {
	const runs = 4000
	dice := rand.New(rand.NewPCG(1, 1))
	for _, pairs := range []int{1, 3, 10, 100} {
		verdicts := 0
		for range runs {
			var s Sample
			for range pairs {
				s.Add(float64(pairOf(dice, 0.5)) / 4)
			}
			verdicts += s.Verdict() * s.Verdict()
		}
		if verdicts > runs*6/100 {
			t.Errorf("%d verdicts in %d series of %d pairs", verdicts, runs, pairs)
		}
	}
	if sampleOf(Pairs{6}).Verdict() != -1 || sampleOf(Pairs{34, 54, 63, 64, 75}).Verdict() != 1 {
		t.Error("a clear difference got no verdict")
	}
}

func TestLatencies(t *testing.T) {
	var l Latencies
	for i := range 1_000_000 {
		l.Add(time.Duration(i+1) * time.Microsecond)
	}
	if l.Quantile(0.5) != 500*time.Millisecond || l.Quantile(0.99) != 990*time.Millisecond || l.Max() != time.Second || len(l.counts) > 4000 {
		t.Errorf("got %v, %v, %v from %d counts", l.Quantile(0.5), l.Quantile(0.99), l.Max(), len(l.counts))
	}
}
