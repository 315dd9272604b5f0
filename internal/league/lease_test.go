package league

import (
	"context"
	"database/sql"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coil-arena/coil/internal/testkit/bottest"
	"github.com/coil-arena/coil/record"
)

// The tests of internal/cli kill real processes. These take the steps of a worker by hand, to
// reach moments that a kill rarely hits.

func (c club) playByHand(job gameJob) (*fixture, *ending) {
	f := must(c.claim(c.ctx, job))
	return f, must(c.play(c.ctx, &holding{fixture: f}))
}

func TestOnlyTheLatestAttemptCountsAndOnlyOnce(t *testing.T) {
	onBoth(t, Config{lease: time.Hour}, func(c club) {
		c.ok(c.ChangeLadder(c.ctx, host, 1, LadderChange{GamesPerHour: new(1), Yardsticks: &[]string{"random"}}))
		c.enter("Ann", "random")
		c.planOnly()
		id := must(c.Ladder(c.ctx, 1)).Playing[0].ID
		counted := func() []int {
			return []int{c.count(`SELECT count(*) FROM games`), c.count(`SELECT count(*) FROM results`), c.count(`SELECT sum(games) FROM ratings`)}
		}

		first, late := c.playByHand(gameJob{Game: id, Attempt: 1})
		running, held := c.held.add(c.ctx, first)
		defer c.held.remove(held)
		c.ok(c.store.Exclusively(c.ctx, c.requeueAbandoned))
		c.ok(c.renew(c.ctx))
		c.check("within its lease", []any{must(c.Pending(c.ctx, id)).Status, running.Err()}, []any{Running, nil})

		c.exec(`UPDATE fixtures SET expires_ms = 1`)
		c.ok(c.store.Exclusively(c.ctx, c.requeueAbandoned))
		c.ok(c.renew(c.ctx))
		c.check("after it", []any{must(c.Pending(c.ctx, id)).Status, running.Err()}, []any{Queued, context.Canceled})
		c.check("River's jobs", c.count(`SELECT count(*) FROM river_job WHERE priority = $1`, interruptedPriority), c.count(`SELECT count(*) FROM river_job`))
		_, err := c.claim(c.ctx, gameJob{Game: id, Attempt: 1})
		c.check("the old job's claim", err, sql.ErrNoRows)

		second, inTime := c.playByHand(gameJob{Game: id, Attempt: 2})
		_, err = c.claim(c.ctx, gameJob{Game: id, Attempt: 2})
		c.check("a second claim", err, sql.ErrNoRows)
		c.ok(c.report(c.ctx, first, late))
		c.check("after a late result", counted(), "[0 0 0]")
		for range 2 {
			c.ok(c.report(c.ctx, second, inTime))
			c.check("after the right one", counted(), "[1 1 2]")
		}
	})
}

func TestAJobThatWasTakenAndNeverClaimedIsGivenOutAgain(t *testing.T) {
	onBoth(t, Config{lease: time.Hour}, func(c club) {
		id := must(c.Queue(c.ctx, host, NewGame{Bots: []string{"random", "random"}}))
		c.exec(`UPDATE river_job SET state = 'running', attempted_at = created_at`)
		c.ok(c.store.Exclusively(c.ctx, c.requeueAbandoned))
		c.check("attempt, just after it was taken", must(c.Pending(c.ctx, id)).Attempt, 1)
		c.exec(`UPDATE river_job SET attempted_at = '2020-01-01 00:00:00'`)
		openClub(c, c.openStore, Config{Jobs: 1})
		c.stored(id)
	})
}

func TestAGameIsWatchedLiveFromAnotherProcessEvenAfterItsWorkerStops(t *testing.T) {
	onBoth(t, Config{lease: 3 * time.Second}, func(c club) {
		bots := bottest.NewStable(c)
		release := bots.HoldAt(4)
		defer release()
		id := must(c.Queue(c.ctx, host, NewGame{Bots: []string{bots.Bot("a", 7), bots.Bot("b", 9)}, Seed: new(int64(1))}))
		c.exec(`UPDATE fixtures SET plan = replace(plan, '"timeoutMs":500', '"timeoutMs":600000')`)
		_, err := c.Follow(c.ctx, id, 0)
		c.checkRefused(err, "has not begun")

		watch := func(onTurnFour func()) (turns int, result *record.Result) {
			feed := must(c.Follow(c.ctx, id, time.Hour))
			for frame := range feed.Follow(c.ctx) {
				if c.check("turn", frame.Turn, turns); frame.Turn == 4 {
					c.check("status", must(c.Pending(c.ctx, id)).Status, Running)
					onTurnFour()
				}
				turns++
			}
			game, _ := feed.Now()
			return turns, game.Result
		}
		worker := openClub(c, c.openStore, Config{Jobs: 1, lease: time.Hour})
		turns, result := watch(worker.Close)
		c.check("the first attempt", []any{turns, result == nil}, []any{5, true})

		openClub(c, c.openStore, Config{Jobs: 1, lease: time.Hour})
		turns, result = watch(release)
		c.check("the second", []any{turns, *result}, []any{9, record.Result{Winner: 1}})
		c.check("lines left", c.count(`SELECT count(*) FROM fixture_lines`), 0)
		_, err = c.Follow(c.ctx, id, 0)
		c.check("following a stored game", errors.Is(err, ErrNotPending), true)
	})
}

func TestTheDoorShutsWhenItIsFullOrTheProcessRunsLate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lateness := 2 * maxLateness
		d := newDoor(20, func() time.Duration { return lateness })
		letIn := func() (games int) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			for d.enter(ctx) {
				games++
			}
			return games
		}
		whileLate := letIn()
		lateness = 0
		onTime := letIn()
		d.leave()
		if afterOneLeft := letIn(); whileLate != alwaysLetIn || onTime != 20-alwaysLetIn || afterOneLeft != 1 {
			t.Errorf("it let in %d, %d and %d", whileLate, onTime, afterOneLeft)
		}
	})
}
