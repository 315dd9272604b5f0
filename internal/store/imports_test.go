package store

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"
)

// weighing returns a game that cannot be packed to less than its size.
func weighing(id string, kind Kind, size int) *Game {
	g := sample(id, kind, noon, "ann")
	g.Lines = make([]byte, size)
	must(rand.NewChaCha8([32]byte{}).Read(g.Lines))
	return g
}

func TestImportsAndPlayedGamesNeverPushEachOtherOut(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		ctx, keep := t.Context(), Keep{Bytes: 200_000}
		left := func() string {
			must(s.Prune(ctx, keep, noon))
			return ids(s.GamesOf(ctx, "ann", 0, 99))
		}
		disguised := weighing("A", Ladder, 85_000)
		disguised.Players[0].Name = `"kind":"import"`
		save(t, s, disguised, weighing("B", Round, 85_000))
		for _, id := range "abcdefgh" {
			expect(t, s.Import(ctx, weighing(string(id), Imported, 8000), keep), nil)
		}
		check(t, "after imports", left(), "hgBA")
		save(t, s, weighing("C", Round, 85_000), weighing("D", Round, 85_000), weighing("E", Round, 85_000))
		check(t, "after rounds", left(), "EhgA")

		err := s.Import(ctx, weighing("i", Imported, 220_000), keep)
		if expect(t, err, ErrTooLarge); !strings.Contains(err.Error(), "keeps 20.0 KB of imported games") {
			t.Error(err)
		}
		check(t, "after a refusal", left(), "EhgA")
		expect(t, s.Import(ctx, weighing("i", Imported, 220_000), Keep{Age: day}), nil)
	})
}

func TestAFileThatIsOpenedAgainIsTheNewestAndKeepsItsReviewAndGuests(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		ctx, later := t.Context(), noon.Add(10*day)
		expect(t, s.Import(ctx, sample("f", Imported, noon, "ann"), Keep{}), nil)
		expect(t, s.SaveReview(ctx, "f", 1, []byte("a review")), nil)
		save(t, s, sample("a", Round, noon, "ann"), sample("b", Round, later.Add(-time.Hour), "ann"))
		expect(t, s.Import(ctx, sample("f", Imported, later, "ann"), Keep{}), nil)
		check(t, "Ann's", ids(s.GamesOf(ctx, "ann", 0, 9)), "fba")

		var class sync.WaitGroup
		for pupil := range 8 {
			class.Go(func() { check(t, "error", s.Import(ctx, sample("f", Imported, later, fmt.Sprint(pupil)), Keep{}), nil) })
		}
		class.Wait()
		for pupil := range 8 {
			check(t, "a pupil's", ids(s.GamesOf(ctx, fmt.Sprint(pupil), 0, 9)), "f")
		}
		must(s.Prune(ctx, Keep{Age: day}, later))
		check(t, "Ann's, pruned", ids(s.GamesOf(ctx, "ann", 0, 9)), "fb")
		check(t, "review", string(must(s.Review(ctx, "f", 1))), "a review")
		check(t, "record", must(s.Load(ctx, "f")).Last().Turn, 7)
	})
}

func TestGuestsGamesLeaveTheLeagueItsHalf(t *testing.T) {
	for name, engine := range engines {
		t.Run(name, func(t *testing.T) {
			s := opened(t, engine(t))
			save(t, s, weighing("ladder", Ladder, 200_000), weighing("cup", Tournament, 200_000))
			for i := range 9 {
				save(t, s, weighing(fmt.Sprint(i), Match, 200_000))
			}
			must(s.Prune(t.Context(), Keep{Bytes: 1e6}, noon))
			check(t, "the guests' games", ids(s.Recent(t.Context(), 0, 99)), "87")
			must(s.Summary(t.Context(), "ladder"))
			must(s.Summary(t.Context(), "cup"))
		})
	}
}
