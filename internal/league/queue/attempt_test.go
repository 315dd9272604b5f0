package queue

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/coil-arena/coil/internal/league/bots"
	"github.com/coil-arena/coil/internal/league/ladder"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/league/schedule"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/internal/store/leaguedb"
	"github.com/coil-arena/coil/internal/testkit/pgtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(pgtest.Stopping{M: m}) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The tests of internal/cli kill real processes. This takes the steps of a worker by hand, to
// reach moments that a kill rarely hits.
func TestOnlyTheLatestAttemptCountsAndOnlyOnce(t *testing.T) {
	t.Run("sqlite", func(t *testing.T) { playTwoAttempts(t, must(store.OpenFolder(t.Context(), t.TempDir()))) })
	t.Run("postgres", func(t *testing.T) { playTwoAttempts(t, must(store.OpenPostgres(t.Context(), pgtest.URL(t)))) })
}

func playTwoAttempts(t *testing.T, s *store.Store) {
	defer s.Close()
	ctx, db, dialer := t.Context(), leaguedb.New(s), bots.NewDialer()
	registry := bots.NewRegistry(db, dialer, time.Hour)
	q := must(Open(ctx, s, db, registry, dialer, Config{Lease: time.Hour, Log: slog.New(slog.DiscardHandler)}))
	check := func(what string, got, want any) {
		t.Helper()
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s: got %v, want %v", what, got, want)
		}
	}
	count := func(query string) (n int) {
		check(query, s.Reader().QueryRowContext(ctx, query).Scan(&n), nil)
		return n
	}
	counted := func() []int {
		return []int{count(`SELECT count(*) FROM games`), count(`SELECT count(*) FROM results`), count(`SELECT sum(games) FROM ratings`)}
	}

	must(db.Write.Policy.Create(ctx))
	must(ladder.Insert(ctx, db.Write, model.NewLadder{Name: "Duels", GamesPerHour: 1, Yardsticks: []string{"random"}}))
	_, _, err := registry.Enter(ctx, model.Caller{Host: true}, model.NewBot{Name: "Ann", URL: "random"})
	check("entering", err, nil)
	check("planning", db.Exclusively(ctx, func(ctx context.Context, tx leaguedb.Tables) error {
		round := must(schedule.Begin(ctx, tx))
		return errors.Join(ladder.Plan(ctx, round), q.Enqueue(ctx, tx, round.Planned...))
	}), nil)
	id := must(q.Backlog(ctx, 1)).Games[0].ID
	claim := func(attempt int) (*leaguedb.Fixture, error) {
		return db.Write.Fixtures.Claim(ctx, id, attempt, time.Hour)
	}

	first := must(claim(1))
	late := must(q.play(ctx, &holding{Fixture: first}))
	running, held := q.held.add(ctx, first)
	defer q.held.remove(held)
	afterUpkeep := func() []any {
		return []any{errors.Join(db.Exclusively(ctx, q.requeueAbandoned), q.renew(ctx)), must(q.Pending(ctx, id)).Status, running.Err()}
	}
	check("within its lease", afterUpkeep(), []any{nil, model.Running, nil})
	must(s.Writer().ExecContext(ctx, `UPDATE fixtures SET expires_ms = 1`))
	check("after it", afterUpkeep(), []any{nil, model.Queued, context.Canceled})
	check("jobs that do not come first", count(fmt.Sprint(`SELECT count(*) FROM river_job WHERE priority <> `, interruptedPriority)), 0)
	_, err = claim(1)
	check("the old job's claim", err, sql.ErrNoRows)

	second := must(claim(2))
	inTime := must(q.play(ctx, &holding{Fixture: second}))
	_, err = claim(2)
	check("a second claim", err, sql.ErrNoRows)
	check("a late result", []any{q.report(ctx, first, late), counted()}, "[<nil> [0 0 0]]")
	for range 2 {
		check("the right one", []any{q.report(ctx, second, inTime), counted()}, "[<nil> [1 1 2]]")
	}
}
