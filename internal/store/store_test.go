package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/coil-arena/coil/internal/formats"
	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/testkit/pgtest"
	"github.com/coil-arena/coil/record"
)

func TestMain(m *testing.M) {
	m.Run()
	pgtest.Stop()
}

// engines give a new database's name, and a way to open it.
var engines = map[string]func(testing.TB) func() (*Store, error){
	"sqlite": func(t testing.TB) func() (*Store, error) {
		folder := t.TempDir() + "/a folder?#%"
		return func() (*Store, error) { return OpenFolder(t.Context(), folder) }
	},
	"postgres": func(t testing.TB) func() (*Store, error) {
		url := pgtest.URL(t)
		return func() (*Store, error) { return OpenPostgres(t.Context(), url) }
	},
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func opened(t testing.TB, open func() (*Store, error)) *Store {
	s := must(open())
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func onBoth(t *testing.T, test func(*testing.T, *Store)) {
	for name, engine := range engines {
		t.Run(name, func(t *testing.T) { test(t, opened(t, engine(t))) })
	}
}

var noon = time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)

const awkwardName = `'); DROP TABLE games; -- "ü"`

func sample(id string, kind Kind, ended time.Time, guests ...string) *Game {
	file := must(formats.Read(context.Background(), "board", strings.NewReader("turn: 7\n> > A\n* > B"), gamefile.Hints{}))
	file.Players[0].Name, file.Result = awkwardName+"\x00", &record.Result{Winner: 1}
	g := &Game{Summary: Summarize(id, kind, &file.Header, 0, file.Last(), file.Result), Lines: coilfile.Encode(file), Guests: guests}
	g.EndedAt = ended
	return g
}

func scored(id, guest string, points int, ended time.Time) *Game {
	g := sample(id, Solo, ended, guest)
	g.Score = &Score{Settings: "small", Guest: guest, Name: guest, Points: points}
	return g
}

func save(t testing.TB, s *Store, games ...*Game) {
	t.Helper()
	for _, g := range games {
		if err := s.Save(t.Context(), g); err != nil {
			t.Fatal(err)
		}
	}
}

func check(t *testing.T, what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func ids(page Page, err error) (list string) {
	for _, g := range must(page, err).Games {
		list += g.ID
	}
	return list
}

func standings(scores []HighScore) (list string) {
	for _, s := range scores {
		list += fmt.Sprintf("%s:%d:%s%s ", s.Name, s.Points, s.Game, map[bool]string{true: "*"}[s.Mine])
	}
	return list
}

func TestAGameComesBackWhole(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		g := sample("a", Round, noon)
		save(t, s, g)
		check(t, "summary", must(s.Summary(t.Context(), "a")), g.Summary)
		check(t, "record", coilfile.Encode(must(s.Load(t.Context(), "a"))), g.Lines)
		for _, id := range []string{"b", "", "\x00", "\xff", "a' OR ''='"} {
			if _, err := s.Load(t.Context(), id); !errors.Is(err, ErrNotFound) {
				t.Errorf("%q: %v", id, err)
			}
		}
	})
}

func TestListsArePagedAndImportsAreOnlyTheirOwners(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		save(t, s, sample("a", Round, noon, "ann", "bob"), sample("b", Imported, noon, "ann"), sample("c", Solo, noon, "bob"),
			sample("d", Round, noon, "ann"), sample("b", Imported, noon, "cy"), sample("b", Imported, noon, "cy"))
		first := must(s.Recent(ctx, 0, 2))
		last := must(s.Recent(ctx, first.Next, 2))
		check(t, "recent", []any{ids(first, nil), ids(last, nil), last.Next}, []any{"dc", "a", int64(0)})
		check(t, "a full last page", must(s.Recent(ctx, 0, 3)).Next, int64(0))
		first = must(s.GamesOf(ctx, "ann", 0, 2))
		check(t, "Ann's", []string{ids(first, nil), ids(s.GamesOf(ctx, "ann", first.Next, 2))}, []string{"db", "a"})
		check(t, "the others'", []string{ids(s.GamesOf(ctx, "cy", 0, 9)), ids(s.GamesOf(ctx, "", 0, 9))}, []string{"b", ""})

		var cookies int
		err := s.reader.QueryRowContext(ctx, `SELECT count(*) FROM guest_games WHERE guest IN ('ann', 'bob', 'cy')`).Scan(&cookies)
		check(t, "cookies in the database", must(cookies, err), 0)
	})
}

func TestHighScoresAreEachGuestsBestBySettingsAndDay(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		other := scored("f", "dee", 99, noon)
		other.Score.Settings = "large"
		save(t, s, scored("a", "ann", 30, noon.Add(-13*time.Hour)), scored("b", "ann", 9, noon), scored("c", "bob", 9, noon.Add(-time.Hour)),
			scored("d", "bob", 9, noon), scored("e", "bob", 2, noon), other)
		scores := must(s.HighScores(t.Context(), "small", "bob", noon))
		check(t, "today", standings(scores.Today), "bob:9:c* ann:9:b ")
		check(t, "all time", standings(scores.AllTime), "ann:30:a bob:9:c* ")
		check(t, "settings", must(s.ScoreSettings(t.Context())), []string{"small", "large"})

		for i := range 12 {
			save(t, s, scored(fmt.Sprint(i), fmt.Sprint(i), i, noon))
		}
		check(t, "a full table", len(must(s.HighScores(t.Context(), "small", "", noon)).Today), 10)
	})
}

func TestAReviewIsKeptForItsVersion(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		save(t, s, sample("a", Round, noon))
		check(t, "errors", errors.Join(s.SaveReview(ctx, "a", 1, []byte("old")), s.SaveReview(ctx, "a", 2, []byte("\x00new")), s.SaveReview(ctx, "gone", 2, []byte("x"))), nil)
		check(t, "review", string(must(s.Review(ctx, "a", 2))), "\x00new")
		if _, err := s.Review(ctx, "a", 1); !errors.Is(err, ErrNotFound) {
			t.Error(err)
		}
	})
}

func TestPruningDeletesTheOldestAndKeepsAllTimeScores(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		ctx, long := t.Context(), noon.Add(-10*day)
		save(t, s, scored("a", "ann", 5, long), sample("b", Round, noon.Add(-2*day)), sample("c", Round, noon), sample("d", Round, noon), sample("e", Round, noon))
		left := func(keep Keep) string {
			must(s.Prune(ctx, keep, noon))
			return ids(s.Recent(ctx, 0, 9))
		}
		check(t, "with no bound", left(Keep{}), "edcba")
		check(t, "within bounds", left(Keep{Age: 11 * day, Bytes: 1e6}), "edcba")
		check(t, "by age", left(Keep{Age: 3 * day}), "edcb")
		scores := must(s.HighScores(ctx, "small", "", long))
		check(t, "scores", []string{standings(scores.Today), standings(scores.AllTime)}, []string{"", "ann:5: "})

		var each int64
		err := s.reader.QueryRowContext(ctx, `SELECT max(bytes) FROM games`).Scan(&each)
		check(t, "by size", left(Keep{Bytes: 7 * must(each, err) / 2}), "edc")
		check(t, "error", s.SaveReview(ctx, "e", 1, make([]byte, each)), nil)
		check(t, "with a review", left(Keep{Bytes: 7 * each / 2}), "ed")
		var records int
		err = s.reader.QueryRowContext(ctx, `SELECT count(*) FROM records`).Scan(&records)
		check(t, "records", must(records, err), 2)
	})
}

func TestParseKeep(t *testing.T) {
	for text, want := range map[string]Keep{
		"": {}, "12h": {Age: 12 * time.Hour}, "2w": {Age: 14 * day}, "1.5 GB": {Bytes: 1.5e9}, "30d,2MiB": {Age: 30 * day, Bytes: 2 << 20},
		"99999y": {Age: 200 * 365 * day},
	} {
		check(t, text, must(ParseKeep(text)), want)
	}
	for _, text := range []string{"30", "6m", "0d", "-1d", "1d,2d", "1d,", "1e9GB", "all"} {
		if keep, err := ParseKeep(text); err == nil {
			t.Errorf("%q is %+v", text, keep)
		}
	}
}
