package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

// outlasted plays one game among three rivals at Elo 0: each snake lasts a random time whose mean is its strength.
func outlasted(chance *rand.Rand, elo float64) (share float64) {
	mine := chance.ExpFloat64() * math.Pow(10, elo/400)
	for range 3 {
		if mine > chance.ExpFloat64() {
			share += 1.0 / 3
		}
	}
	return share
}

func TestAPairedTestIsWrongAboutOneTimeInTwenty(t *testing.T) {
	const runs = 1000
	test := SPRT{0, 40}
	for _, level := range []float64{0, 200} {
		for lead, wrong := range map[float64]int{test.Elo0: 1, test.Elo1: -1} {
			chance, errors := rand.New(rand.NewPCG(1, uint64(level+lead))), 0
			for range runs {
				var p Paired
				for Decision(test.PairedLLR(p)) == 0 {
					p.Add(outlasted(chance, level+lead), outlasted(chance, level))
				}
				if Decision(test.PairedLLR(p)) == wrong {
					errors++
				}
			}
			if t.Logf("%v above the field, with a lead of %v: wrong in %d of %d", level, lead, errors, runs); errors < runs/50 || errors > runs*7/100 {
				t.Fail()
			}
		}
	}
}

func TestAPairedMarginHoldsTheTrueLead(t *testing.T) {
	chance, held := rand.New(rand.NewPCG(2, 0)), 0
	for range 1000 {
		var p Paired
		for range 200 {
			p.Add(outlasted(chance, 50), outlasted(chance, 0))
		}
		if lead, margin, _ := p.Elo(); math.Abs(lead-50) <= margin {
			held++
		}
	}
	if held < 930 || held > 975 {
		t.Errorf("it held it in %d of 1000", held)
	}
}
