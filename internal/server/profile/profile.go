// Package profile works out what a guest's stored results add up to: streaks, stars, and what they may wear.
package profile

import (
	"fmt"
	"slices"
	"time"

	"github.com/coil-arena/coil/internal/live/daily"
	"github.com/coil-arena/coil/internal/live/stage"
	"github.com/coil-arena/coil/internal/store"
)

// Streaks takes the latest day first. The current streak lasts until a whole day has been missed.
func Streaks(days []store.DailyResult, now time.Time) (current, longest int) {
	dayBefore := func(day string) string {
		t, _ := time.Parse(time.DateOnly, day) // it is ours
		return daily.DayOf(t.AddDate(0, 0, -1))
	}
	run, isCurrent := 0, len(days) > 0 && days[0].Day >= dayBefore(daily.DayOf(now))
	for i, d := range days {
		if i > 0 && d.Day != dayBefore(days[i-1].Day) {
			run, isCurrent = 0, false
		}
		if run++; isCurrent {
			current = run
		}
		longest = max(longest, run)
	}
	return current, longest
}

// Stars returns which of each stage's three have been earned.
func Stars(p *store.Profile) map[int][3]bool {
	stars := map[int][3]bool{}
	for _, feat := range p.Feats {
		var stage, star int
		if _, err := fmt.Sscanf(feat, "star:%d:%d", &stage, &star); err == nil && star >= 1 && star <= 3 {
			earned := stars[stage]
			earned[star-1] = true
			stars[stage] = earned
		}
	}
	return stars
}

// Solved counts the puzzles that were solved at the first try.
func Solved(p *store.Profile) (count int) {
	for _, solved := range p.Puzzles {
		if solved {
			count++
		}
	}
	return count
}

// Item is something to wear.
type Item struct {
	// ID is stored, so it must never change.
	ID     string `json:"id"`
	Name   string `json:"name"`
	Feat   string `json:"feat" doc:"What earns it"`
	Earned bool   `json:"earned"`
}

// Wardrobe returns all that there is to wear. What has been earned stays earned.
func Wardrobe(p *store.Profile) []Item {
	stars, solved := Stars(p), Solved(p)
	_, streak := Streaks(p.Days, time.Time{})
	scored := func(arena bool, points int) bool {
		return slices.ContainsFunc(p.Bests, func(b store.Best) bool { return (b.Settings == "arena") == arena && b.Points >= points })
	}
	return []Item{
		{"bow", "Bow", "Win stage 1", stars[1][0]},
		{"cap", "Cap", "Win stage 4", stars[4][0]},
		{"top-hat", "Top hat", "Win stage 8", stars[8][0]},
		{"wizard", "Wizard’s hat", "Beat the master", stars[len(stage.All)][0]},
		{"sprout", "Sprout", "Score 25 in solo", scored(false, 25)},
		{"flower", "Flower", "Score 50 in solo", scored(false, 50)},
		{"horns", "Horns", "Grow to 100 in the arena", scored(true, 100)},
		{"party-hat", "Party hat", "Win a party", slices.Contains(p.Feats, "party")},
		{"halo", "Halo", "Win gold in a daily challenge", slices.ContainsFunc(p.Days, func(d store.DailyResult) bool { return d.Medal == 3 })},
		{"flame", "Flame", "Play the daily challenge five days in a row", streak >= 5},
		{"glasses", "Glasses", "Solve 5 puzzles", solved >= 5},
		{"scholar", "Scholar’s cap", "Solve 50 puzzles", solved >= 50},
	}
}
