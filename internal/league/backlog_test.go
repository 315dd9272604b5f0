package league

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/league/queue"
	"github.com/coil-arena/coil/internal/testkit/bottest"
)

var (
	mallory    = model.Caller{Address: "192.0.2.1", People: 1}
	bystander  = model.Caller{Address: "192.0.2.2", People: 1}
	endless    = model.NewGame{Bots: slices.Repeat([]string{"expert:400ms"}, 16), Rules: model.Rules{Width: 19}}
	quickThink = model.NewGame{Bots: []string{"expert:1ms", "random"}, Position: []byte(`"> A . B <\nB: health=1"`)}
)

func TestOneAddressHoldsUpNobodyAndTheHostCancelsItsGames(t *testing.T) {
	onBoth(t, Config{Jobs: 4}, func(c club) {
		var ids []string
		for range 10 {
			ids = append(ids, must(c.Queue.Add(c.ctx, mallory, endless)))
		}
		_, err := c.Queue.Add(c.ctx, mallory, endless)
		c.checkRefused(err, "10 games from your network")
		c.stored(must(c.Queue.Add(c.ctx, bystander, quickThink)))

		c.await("a running game", func() bool { return must(c.Queue.Backlog(c.ctx, 1)).Games[0].Status == model.Running })
		backlog := must(c.Queue.Backlog(c.ctx, 2))
		running := backlog.Games[0]
		c.check("the backlog", []any{backlog.Total, running.Address, backlog.Games[1].Status}, []any{len(ids), mallory.Address, model.Queued})
		c.ok(c.Queue.Cancel(c.ctx, running.ID))
		c.check("its error", must(c.Queue.Pending(c.ctx, running.ID)).Error, "the host cancelled it")
		c.check("once more", errors.Is(c.Queue.Cancel(c.ctx, running.ID), queue.ErrNotPending), true)

		for _, from := range []model.Caller{bystander, mallory} {
			cancelled := must(c.Queue.CancelFrom(c.ctx, func(address string) bool { return address == from.Address }))
			c.check("whether any was cancelled", cancelled > 0, from.Address == mallory.Address)
		}
		c.await("no game in play", func() bool { return c.Queue.Playing() == 0 })
		c.check("left, and stored", []int{must(c.Queue.Backlog(c.ctx, 1)).Total, c.count(`SELECT count(*) FROM games`)}, []int{0, 1})
	})
}

func TestOnlyAGuestsGameHasADeadline(t *testing.T) {
	onBoth(t, Config{Jobs: 4, guestGameLimit: time.Nanosecond}, func(c club) {
		long := model.NewGame{Bots: []string{"simple", "simple"}, Seed: new(int64(1))}
		c.check("a guest's turns", c.stored(must(c.Queue.Add(c.ctx, mallory, long))).Turns, 1)
		c.check("the host's", c.stored(must(c.Queue.Add(c.ctx, host, long))).Turns > 1, true)
	})
}

func TestOneAddressEntersOnlyItsShareOfBots(t *testing.T) {
	onBoth(t, Config{}, func(c club) {
		c.ok(c.Bots.ChangePolicy(c.ctx, host, model.PolicyChange{Networks: &[]string{"127.0.0.1"}}))
		url := bottest.NewStable(c.TB).Bot("bot", 1)
		enter := func(caller model.Caller, name int) error {
			_, _, err := c.Bots.Enter(c.ctx, caller, model.NewBot{Name: fmt.Sprint(name), URL: url})
			return err
		}
		for name := range 5 {
			c.ok(enter(mallory, name))
		}
		c.checkRefused(enter(mallory, 99), "5 bots from your network")
		c.ok(enter(bystander, 99))
	})
}
