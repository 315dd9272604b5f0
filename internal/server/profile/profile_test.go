package profile

import (
	"slices"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/store"
)

func TestAStreakLastsUntilAWholeDayIsMissed(t *testing.T) {
	var days []store.DailyResult
	for _, day := range []string{"2027-03-01", "2027-02-28", "2027-01-02", "2027-01-01", "2026-12-31"} {
		days = append(days, store.DailyResult{Day: day})
	}
	for day, want := range map[int]int{1: 2, 2: 2, 3: 0} {
		if current, longest := Streaks(days, time.Date(2027, 3, day, 23, 59, 0, 0, time.UTC)); current != want || longest != 3 {
			t.Errorf("on March %d the streaks are %d and %d", day, current, longest)
		}
	}
}

func TestFeatsEarnThingsToWear(t *testing.T) {
	p := &store.Profile{
		Feats: []string{"star:4:1", "star:8:3", "party"}, Days: []store.DailyResult{{Day: "2027-01-01", Medal: 2}},
		Bests: []store.Best{{Settings: "arena", HighScore: store.HighScore{Points: 99}}, {Settings: "solo", HighScore: store.HighScore{Points: 25}}},
	}
	var earned []string
	for _, item := range Wardrobe(p) {
		if item.Earned {
			earned = append(earned, item.ID)
		}
	}
	if !slices.Equal(earned, []string{"cap", "sprout", "party-hat"}) {
		t.Errorf("got %v", earned)
	}
}
