package rating

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/coil-arena/coil/bot"
)

func TestTheScaleHasNoWideGapAndNoClock(t *testing.T) {
	for i, o := range Scale {
		b, err := bot.Named(o.Name)
		if expert, ok := b.(bot.Expert); err != nil || ok && (expert.Nodes == 0 || expert.Time != 0) {
			t.Errorf("%s: %v, %+v", o.Name, err, b)
		}
		if i > 0 && (o.Rating <= Scale[i-1].Rating || o.Rating > Scale[i-1].Rating+MostGap) {
			t.Errorf("%v follows %v", o, Scale[i-1])
		}
	}
}

func TestTheMarginHoldsTheTrueRating(t *testing.T) {
	chance, held := rand.New(rand.NewPCG(1, 0)), 0
	for range 1000 {
		var tally Tally
		truth := 300 + 1500*chance.Float64()
		for range 10 {
			o, wins := tally.Next(), 0.0
			for range 20 {
				if chance.Float64() < 1/(1+math.Pow(10, (o.Rating-truth)/400)) {
					wins++
				}
			}
			tally.Add(o, 20, wins)
		}
		if rating, margin := tally.Estimate(); math.Abs(rating-truth) <= margin && margin < 70 {
			held++
		}
	}
	if held < 925 || held > 975 {
		t.Errorf("it held it in %d of 1000", held)
	}
}
