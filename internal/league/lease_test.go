package league

import (
	"errors"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/league/queue"
	"github.com/coil-arena/coil/internal/testkit/bottest"
	"github.com/coil-arena/coil/record"
)

func TestAJobThatWasTakenAndNeverClaimedIsGivenOutAgain(t *testing.T) {
	onBoth(t, Config{lease: time.Hour}, func(c club) {
		id := must(c.Queue.Add(c.ctx, host, model.NewGame{Bots: []string{"random", "random"}}))
		c.exec(`UPDATE river_job SET state = 'running', attempted_at = created_at`)
		c.ok(c.Queue.KeepLeases(c.ctx))
		c.check("attempt, just after it was taken", must(c.Queue.Pending(c.ctx, id)).Attempt, 1)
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
		id := must(c.Queue.Add(c.ctx, host, model.NewGame{Bots: []string{bots.Bot("a", 7), bots.Bot("b", 9)}, Seed: new(int64(1))}))
		c.exec(`UPDATE fixtures SET plan = replace(plan, '"timeoutMs":500', '"timeoutMs":600000')`)
		_, err := c.Queue.Follow(c.ctx, id, 0)
		c.checkRefused(err, "has not begun")

		watch := func(onTurnFour func()) (turns int, result *record.Result) {
			feed := must(c.Queue.Follow(c.ctx, id, time.Hour))
			for frame := range feed.Follow(c.ctx) {
				if c.check("turn", frame.Turn, turns); frame.Turn == 4 {
					c.check("status", must(c.Queue.Pending(c.ctx, id)).Status, model.Running)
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
		_, err = c.Queue.Follow(c.ctx, id, 0)
		c.check("following a stored game", errors.Is(err, queue.ErrNotPending), true)
	})
}
