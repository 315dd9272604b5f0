package daily

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"
)

func TestEveryDayOfAYearCanBeWon(t *testing.T) {
	mixes := map[string]bool{}
	for day := range 366 {
		c := On(time.Date(2027, 1, 1+day, 12, 0, 0, 0, time.UTC))
		g := c.Game("another")
		for _, move := range c.golden {
			g = g.Update(move)
		}
		bronze, silver, gold := c.Medals[0], c.Medals[1], c.Medals[2]
		if g.Elapsed() > Seconds*time.Second || c.Medal(g.Score("another")) != 3 || bronze < 3 || silver <= bronze || gold <= silver {
			t.Errorf("%s, with %v: the medals are %v, and the best run scores %d in %v", c.Day, c.Twists, c.Medals, g.Score("another"), g.Elapsed())
		}
		if got := []int{c.Medal(bronze - 1), c.Medal(bronze), c.Medal(gold - 1)}; !slices.Equal(got, []int{0, 1, 2}) {
			t.Errorf("%s gives the medals %v", c.Day, got)
		}
		mixes[fmt.Sprint(slices.Sorted(slices.Values(c.Twists)))] = true
	}
	if len(mixes) < 25 {
		t.Errorf("the year has only %d mixes", len(mixes))
	}
}

func TestADayBeginsAtMidnightUTCEverywhere(t *testing.T) {
	noon := time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC)
	today, tomorrow := On(noon), On(noon.Add(12*time.Hour))
	if again := On(noon.Add(11 * time.Hour).In(time.FixedZone("east", 9*3600))); !reflect.DeepEqual(again, today) || tomorrow.Seed == today.Seed {
		t.Errorf("got %+v, %+v and %+v", today, again, tomorrow)
	}
}
