package load

import (
	"context"
	"errors"
	"time"

	"github.com/coil-arena/coil/internal/overload"
)

const (
	// rejoinPatience is twice what a game needs to go on after its server has died.
	rejoinPatience = 20 * time.Second
	rejoinPause    = 250 * time.Millisecond
)

var errMoved = errors.New("the game moved to another server")

// rejoin connects a whole party again, as browsers do, and returns those who are back. The others are dropped.
func (c *crowd) rejoin(ctx context.Context, party []*player, cause error) (back []*player) {
	began := time.Now()
	for _, p := range party {
		p.end()
	}
	party[0].mind.restart()
	for i, old := range party {
		p, err := c.connect(ctx, old.guest, old.mind.again())
		for passing(err) && time.Since(began) < rejoinPatience && overload.Sleep(ctx, rejoinPause) {
			p, err = c.connect(ctx, old.guest, old.mind.again())
		}
		if err != nil {
			if ctx.Err() == nil {
				c.tally.lose(len(party)-i, cause)
			}
			break
		}
		p.stayUntil(ctx)
		back = append(back, p)
	}
	if len(back) > 0 {
		c.tally.rejoin(len(back), time.Since(began))
		back[0].mind.resume(back[0])
	}
	return back
}

// passing errors are those of a server, or its proxy, that is still there.
func passing(err error) bool {
	return errors.Is(err, errBusy) || errors.Is(err, errMoved) || errors.Is(err, errBroken) || errors.Is(err, errGateway) || errors.Is(err, context.DeadlineExceeded)
}
