package league

import (
	"errors"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/league/queue"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/testkit/livetest"
)

func TestAGameGivesWayToLateTicksAndThenGoesOn(t *testing.T) {
	t.Parallel()
	var gauge overload.Gauge
	relieve := livetest.Overload(&gauge)
	c := openClub(t, engines["sqlite"](t), Config{Jobs: 1, Gauge: &gauge})
	id := must(c.Queue.Add(c.ctx, host, model.NewGame{Bots: []string{"simple", "simple"}, Seed: new(int64(1))}))
	began := time.Now()
	for frame := range must(c.Queue.Follow(c.ctx, id, time.Minute)).Follow(c.ctx) {
		if frame.Turn == 3 {
			break
		}
	}
	if took := time.Since(began); took < 2*time.Second {
		t.Errorf("three turns took only %v", took)
	}
	relieve()
	c.await("its end", func() bool {
		_, err := c.Queue.Pending(c.ctx, id)
		return errors.Is(err, queue.ErrNotPending)
	})
	c.check("whether it was played out", c.stored(id).Turns > 3, true)
}
