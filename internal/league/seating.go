package league

import (
	"context"
	"errors"
	"slices"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
)

// seatBots sets the ending's failure if a bot cannot play.
func (l *League) seatBots(ctx context.Context, f *fixture, e *ending) (_ []*match.Bot, err error) {
	var entered []botRow
	if ids := f.bots(); ids != nil {
		seated, args := valuesOf(ids)
		entered, err = loadBots(ctx, l.read, `id IN `+seated, args...)
	}
	bots := make([]*match.Bot, len(f.plan.Seats))
	for i := 0; i < len(bots) && err == nil; i++ {
		seat := f.plan.Seats[i]
		var problem string
		if row := slices.IndexFunc(entered, func(b botRow) bool { return b.ID == seat.Bot }); row >= 0 {
			bots[i], problem = l.seatEntered(f.policy, &entered[row], &e.seats[i])
		} else {
			bots[i], problem, err = l.seatVisitor(ctx, f.policy.forQueuedGames(), seat, f.plan.ByHost)
		}
		if e.seats[i].latencies = map[int64]int{}; problem != "" {
			e.failure = seat.Name + " " + problem
		}
	}
	return bots, err
}

// seatEntered seats a bot even if it is down: in a league that loses the game.
func (l *League) seatEntered(p policy, row *botRow, s *showing) (_ *match.Bot, problem string) {
	b, err := l.reach.bot(p, row.address, row.byHost)
	if err != nil {
		return nil, "has been removed"
	}
	b.Name, s.address, s.hadFailed = row.Name, row.address, row.failures > 0
	row.trial.dress(b)
	return b, ""
}

// seatVisitor takes from a guest only what answers as a Battlesnake, so that a server cannot
// be made to post to just any site.
func (l *League) seatVisitor(ctx context.Context, p policy, seat seatPlan, byHost bool) (_ *match.Bot, problem string, err error) {
	b, err := l.reach.bot(p, seat.Address, byHost)
	if err != nil {
		return nil, "is not a bot that this Coil knows", nil
	}
	b.Name = seat.Name
	err = b.Greet(ctx, 0)
	switch fault, failed := errors.AsType[*battlesnake.Fault](err); {
	case !failed || outbound.IsShortage(fault):
		return b, "", err
	case errors.Is(fault, outbound.ErrPrivate):
		return nil, "is at a private address, which only the host may use", nil
	case match.IsDown(fault) || !byHost:
		return nil, record.PublicFault(fault).Message + " at GET /", nil
	}
	return b, "", nil
}
