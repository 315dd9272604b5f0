package profile

import (
	"strings"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/store"
)

func TestAStreakLastsUntilAWholeDayIsMissed(t *testing.T) {
	now := time.Date(2027, 1, 2, 23, 0, 0, 0, time.UTC)
	for played, want := range map[string][2]int{
		"":                                 {0, 0},
		"2027-01-02 2027-01-01 2026-12-31": {3, 3},
		"2027-01-01 2026-12-30 2026-12-29": {1, 2},
		"2026-12-31 2026-12-30":            {0, 2},
	} {
		var days []store.DailyResult
		for day := range strings.FieldsSeq(played) {
			days = append(days, store.DailyResult{Day: day})
		}
		if current, longest := Streaks(days, now); [2]int{current, longest} != want {
			t.Errorf("%q gave %d and %d", played, current, longest)
		}
	}
}

func TestFeatsEarnTheirOwnThings(t *testing.T) {
	p := &store.Profile{
		Feats: []string{"star:1:1", "star:4:2", "party"}, Days: []store.DailyResult{{Day: "2027-01-02", Medal: 3}},
		Bests: []store.Best{{Settings: "arena", HighScore: store.HighScore{Points: 99}}, {HighScore: store.HighScore{Points: 25}}},
	}
	var earned []string
	for _, item := range Wardrobe(p) {
		if item.Earned {
			earned = append(earned, item.ID)
		}
	}
	if got := strings.Join(earned, " "); got != "bow sprout party-hat halo" {
		t.Errorf("got %s", got)
	}
}
