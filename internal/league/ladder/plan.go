package ladder

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/league/schedule"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

// A ladder that has fallen behind its pace makes up no more than this.
const paceSlack = time.Second

// Plan books the games that ladders are due for. They take turns at a busy bot.
func Plan(ctx context.Context, round *schedule.Round) error {
	due, err := round.Tx.Ladders.Due(ctx, round.Now)
	for i := 0; i < len(due) && err == nil; i++ {
		err = planOne(ctx, round, due[i])
	}
	return err
}

func planOne(ctx context.Context, round *schedule.Round, l model.Ladder) error {
	members, err := round.Tx.Ratings.Members(ctx, l.ID)
	if err != nil {
		return err
	}
	var field []*contender
	for _, m := range members {
		if m.Status == model.BotActive && !round.Reserved[m.ID] {
			field = append(field, &contender{m, round.Busy[m.ID]})
		}
	}
	gap, planned := time.Hour.Microseconds()/int64(l.GamesPerHour), len(round.Planned)
	l.DueMicros = max(l.DueMicros, round.Now.Add(-paceSlack).UnixMicro())
	for dice := rand.New(rand.NewPCG(rand.Uint64(), 0)); l.DueMicros <= round.Now.UnixMicro(); l.DueMicros += gap {
		table := nextTable(field, l.Seats, dice)
		if table == nil {
			break
		}
		seated := make([]*leaguedb.Contestant, len(table))
		for seat, c := range table {
			seated[seat] = &c.Contestant
		}
		round.Book(l.Rules, seated...).Ladder = l.ID
	}
	if len(round.Planned) == planned {
		return nil
	}
	return round.Tx.Ladders.Save(ctx, l)
}
