package store

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/coil-arena/coil/internal/testkit/pgtest"
)

func hand(t *testing.T, c *Saver, g *Game) <-chan error {
	outcomes := make(chan error, 2)
	check(t, "error", c.Save(g, func(err error) { outcomes <- err }), nil)
	return outcomes
}

func expect(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestOnAFullDiskGamesWaitAndAreSavedOnceThereIsRoom(t *testing.T) {
	s := opened(t, engines["sqlite"](t))
	var log strings.Builder
	c := NewSaver(s, Keep{}, slog.New(slog.NewTextHandler(&log, nil)))
	large := sample("a", Round, noon)
	large.Lines = make([]byte, 100_000)
	must(rand.NewChaCha8([32]byte{}).Read(large.Lines))

	// SQLite reports this limit exactly as it does a full disk.
	must(s.writer.ExecContext(t.Context(), "PRAGMA max_page_count = 1"))
	first := hand(t, c, large)
	expect(t, <-first, ErrDiskFull)
	expect(t, c.Trouble(), ErrDiskFull)
	check(t, "reading goes on", ids(s.Recent(t.Context(), 0, 9)), "")

	must(s.writer.ExecContext(t.Context(), "PRAGMA max_page_count = 1000000"))
	expect(t, <-hand(t, c, sample("b", Round, noon)), nil)
	expect(t, <-first, nil)
	expect(t, c.Trouble(), nil)
	c.Close()
	check(t, "games", ids(s.Recent(t.Context(), 0, 9)), "ba")
	check(t, "log", []int{strings.Count(log.String(), "disk is full\" database"), strings.Count(log.String(), "saved again")}, []int{1, 1})
}

func TestSavingNeverWaitsForTheDatabaseAndIsBounded(t *testing.T) {
	s := opened(t, engines["sqlite"](t))
	busy := must(s.writer.Conn(t.Context()))
	c := NewSaver(s, Keep{}, slog.New(slog.DiscardHandler))
	large := sample("a", Round, noon)
	large.Lines = append(make([]byte, 0, maxWaitingBytes), large.Lines...)
	outcome := hand(t, c, large)
	expect(t, c.Save(sample("b", Round, noon), nil), ErrDropped)

	check(t, "error", busy.Close(), nil)
	expect(t, <-outcome, nil)
	hand(t, c, sample("c", Round, noon))
	c.Close()
	check(t, "games", ids(s.Recent(t.Context(), 0, 9)), "ca")
}

func TestGamesAreSavedAfterPostgresRestarts(t *testing.T) {
	s := opened(t, engines["postgres"](t))
	c := NewSaver(s, Keep{}, slog.New(slog.DiscardHandler))
	defer c.Close()
	expect(t, <-hand(t, c, sample("a", Round, noon)), nil)
	pgtest.Restart(t)
	outcome := hand(t, c, sample("b", Round, noon))
	if err := <-outcome; err != nil { // the pool may or may not notice its dead connections first
		expect(t, err, ErrFailing)
		expect(t, <-outcome, nil)
	}
	check(t, "games", ids(s.Recent(t.Context(), 0, 9)), "ba")
}

func TestScoresWithoutGamesAreEachGuestsBestAndOutlastAFailure(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		c := NewSaver(s, Keep{}, slog.New(slog.DiscardHandler))
		must(s.writer.ExecContext(t.Context(), "ALTER TABLE scores RENAME TO elsewhere"))
		for _, points := range []int{5, 9, 7} {
			c.noteScore(datedScore{Score{Settings: "arena", Guest: "ann", Name: "ann", Points: points}, noon})
		}
		c.stop()
		c.running.Wait()
		if c.saveScores() == nil {
			t.Fatal("they were saved with no table")
		}
		must(s.writer.ExecContext(t.Context(), "ALTER TABLE elsewhere RENAME TO scores"))
		c.noteScore(datedScore{Score{Settings: "arena", Guest: "bob", Name: "bob", Points: 8}, noon.AddDate(0, 0, 1)})
		c.Close()
		scores := must(s.HighScores(t.Context(), "arena", "ann", noon))
		ann, bob := HighScore{Name: "ann", Points: 9, At: noon, Mine: true}, HighScore{Name: "bob", Points: 8, At: noon.AddDate(0, 0, 1)}
		check(t, "scores", [][]HighScore{scores.Today, scores.AllTime}, [][]HighScore{{ann}, {ann, bob}})
	})
}
