package league

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/testkit/bottest"
)

var (
	mallory    = Caller{Address: "192.0.2.1", People: 1}
	bystander  = Caller{Address: "192.0.2.2", People: 1}
	endless    = NewGame{Bots: slices.Repeat([]string{"expert:400ms"}, 16), Rules: Rules{Width: 19}}
	quickThink = NewGame{Bots: []string{"expert:1ms", "random"}, Position: []byte(`"> A . B <\nB: health=1"`)}
)

func TestOneAddressHoldsUpNobodyAndTheHostCancelsItsGames(t *testing.T) {
	onBoth(t, Config{Jobs: 4}, func(c club) {
		var ids []string
		for range queuedForEachPerson {
			ids = append(ids, must(c.Queue(c.ctx, mallory, endless)))
		}
		_, err := c.Queue(c.ctx, mallory, endless)
		c.checkRefused(err, "10 games from your network")
		c.stored(must(c.Queue(c.ctx, bystander, quickThink)))

		c.await("a running game", func() bool { return must(c.Backlog(c.ctx, 1)).Games[0].Status == Running })
		backlog := must(c.Backlog(c.ctx, 2))
		running := backlog.Games[0]
		c.check("the backlog", []any{backlog.Total, running.Address, backlog.Games[1].Status}, []any{len(ids), mallory.Address, Queued})
		c.ok(c.Cancel(c.ctx, running.ID))
		c.check("its error", must(c.Pending(c.ctx, running.ID)).Error, "the host cancelled it")
		c.check("once more", errors.Is(c.Cancel(c.ctx, running.ID), ErrNotPending), true)

		c.checkRefused(c.CancelFrom(c.ctx, "banana"), "is not an address")
		c.checkRefused(c.CancelFrom(c.ctx, "203.0.113.0/24"), "no game from 203.0.113.0/24")
		c.ok(c.CancelFrom(c.ctx, "192.0.2.0/24"))
		c.await("no game in play", func() bool { return len(c.held.now()) == 0 })
		c.check("left, and stored", []int{must(c.Backlog(c.ctx, 1)).Total, c.count(`SELECT count(*) FROM games`)}, []int{0, 1})
	})
}

func TestOnlyAGuestsGameHasADeadline(t *testing.T) {
	onBoth(t, Config{Jobs: 4, guestGameLimit: time.Nanosecond}, func(c club) {
		c.check("a guest's turns", c.stored(must(c.Queue(c.ctx, mallory, endless))).Turns, 0)
		c.check("the host's", c.stored(must(c.Queue(c.ctx, host, quickThink))).Turns, 1)
	})
}

func TestOneAddressEntersOnlyItsShareOfBots(t *testing.T) {
	onBoth(t, Config{}, func(c club) {
		c.ok(c.ChangePolicy(c.ctx, host, PolicyChange{Networks: &[]string{"127.0.0.1"}}))
		url := bottest.NewStable(c.TB).Bot("bot", 1)
		enter := func(caller Caller, name int) error {
			_, _, err := c.Enter(c.ctx, caller, NewBot{Name: fmt.Sprint(name), URL: url})
			return err
		}
		for name := range botsForEachPerson {
			c.ok(enter(mallory, name))
		}
		c.checkRefused(enter(mallory, 99), "5 bots from your network")
		c.ok(enter(bystander, 99))
	})
}
