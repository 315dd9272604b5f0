package store

import (
	"fmt"
	"strings"
	"testing"
)

func timed(id, guest string, points, ticks int) *Game {
	g := scored(id, guest, points, noon)
	g.Score.Ticks, g.Score.Times = ticks, map[string]int{"25": ticks - 10}
	return g
}

func tried(id, guest string, points, ticks int) *Game {
	g := sample(id, Solo, noon, guest)
	g.Try = &Try{Day: dayOf(noon), Guest: guest, Name: guest, Points: points, Ticks: ticks, Medal: points / 10}
	return g
}

func TestATieGoesToTheFasterAndEachGoalHasItsOwnBest(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		save(t, s, scored("old", "eve", 30, noon), timed("a", "ann", 30, 500), timed("b", "bob", 30, 450), timed("c", "ann", 26, 300), timed("d", "bob", 30, 460))
		scores := must(s.HighScores(t.Context(), "small", "ann", noon))
		check(t, "scores", standings(scores.AllTime), "bob:30:b ann:30:a* eve:30:old ")
		check(t, "times", standings(scores.Times["25"]), "ann:0:c* bob:0:b ")
		check(t, "her own", []any{scores.Best.Game, scores.Splits}, []any{"a", map[string]int{"25": 290}})
	})
}

func TestOnlyTheFirstThreeTriesOfADayAreRanked(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		save(t, s, tried("a", "ann", 5, 90), tried("b", "ann", 21, 400), tried("c", "ann", 0, 0), tried("d", "ann", 39, 400), tried("e", "bob", 21, 380), tried("f", "cy", 0, 0))
		check(t, "the table", standings(must(s.DailyTable(t.Context(), dayOf(noon), "ann"))), "bob:21:e ann:21:b* ")
		own := must(s.DailyResults(t.Context(), "ann"))[0]
		check(t, "her own", []int{own.Tries, own.Points, own.Medal}, []int{4, 21, 2})
	})
}

func TestMergingKeepsTheBetterOfEverythingAndDeletingLeavesOthersTheirs(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		ctx, shared := t.Context(), sample("both", Round, noon, "phone", "bob")
		shared.Feats = map[string][]string{"phone": {"party"}, "laptop": {"party"}}
		save(t, s, timed("a", "laptop", 40, 900), timed("b", "phone", 30, 400), tried("c", "phone", 12, 50), tried("d", "laptop", 3, 50), shared)
		check(t, "error", s.SaveLook(ctx, "laptop", Look{Name: "Ann"}), nil)
		check(t, "error", s.NotePuzzle(ctx, "phone", "p", true, 900), nil)

		check(t, "error", s.MergeGuests(ctx, "phone", "laptop"), nil)
		describe := func(guest string) string {
			p := must(s.Profile(ctx, guest, 9))
			var games strings.Builder
			for _, best := range append(p.Bests, p.Times...) {
				games.WriteString(best.Game)
			}
			for _, day := range p.Days {
				games.WriteString(day.Game)
			}
			return fmt.Sprint(p.Name, p.Feats, p.Puzzles, games.String(), " ", ids(s.GamesOf(ctx, guest, 0, 9)))
		}
		check(t, "merged", describe("laptop"), "Ann[party] map[p:true]abc bothdcba")
		check(t, "the rating", must(s.Profile(ctx, "laptop", 9)).PuzzleRating, 900)
		check(t, "what is left", describe("phone"), "[] map[] ")

		check(t, "error", s.DeleteGuest(ctx, "laptop"), nil)
		check(t, "deleted", describe("laptop"), "[] map[] ")
		check(t, "all games", ids(s.Recent(ctx, 0, 9)), "both")
	})
}
