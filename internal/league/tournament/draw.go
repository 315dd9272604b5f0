package tournament

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/coil-arena/coil/internal/league/bots"
	"github.com/coil-arena/coil/internal/league/bracket"
	"github.com/coil-arena/coil/internal/league/ladder"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

// maxEntrants keeps a round robin to about 2,000 matches.
func maxEntrants(t *model.Tournament) int {
	if t.Format == bracket.RoundRobin {
		return 64
	}
	return 256
}

// SetEntered enters a bot for a tournament or withdraws it, until the deadline.
func (s *Service) SetEntered(ctx context.Context, caller model.Caller, id, bot int64, entered bool) error {
	return s.db.Change(ctx, func(ctx context.Context, tx leaguedb.Tables) error {
		b, err := bots.Owned(ctx, tx, caller, bot)
		if err != nil {
			return err
		}
		t, err := tx.Tournaments.Get(ctx, id)
		switch {
		case err != nil:
			return err
		case t.Status != model.TournamentOpen || time.Now().After(t.Deadline):
			return model.Refuse(model.Conflict, "entry for %s has closed", t.Name)
		case !entered && t.Everyone && b.Status == model.BotActive && !b.Yardstick:
			return model.Refuse(model.Conflict, "every active bot plays in %s; to stay out, have %s paused at the deadline", t.Name, b.Name)
		case !entered:
			return tx.Tournaments.Withdraw(ctx, id, bot)
		}
		field, err := tx.Tournaments.Entrants(ctx, id)
		switch {
		case err != nil || has(field, bot):
			return err
		case len(field) >= maxEntrants(&t):
			return model.Refuse(model.Conflict, "%s is full: it has %d entrants", t.Name, len(field))
		}
		return tx.Tournaments.Enter(ctx, id, bot, 0)
	})
}

func has(field []leaguedb.Contestant, bot int64) bool {
	return slices.ContainsFunc(field, func(c leaguedb.Contestant) bool { return c.ID == bot })
}

// Start lets the host close entry now. It tries the entrants first, but starts whatever they answer.
func (s *Service) Start(ctx context.Context, caller model.Caller, id int64) error {
	if err := s.TryEntrants(ctx, caller, id); err != nil {
		return err
	}
	return s.db.ChangeAsHost(ctx, caller, func(ctx context.Context, tx leaguedb.Tables) error {
		t, err := loadUndrawn(ctx, tx, id)
		if err != nil {
			return err
		}
		t.Deadline = time.Now()
		if err := makeDraw(ctx, tx, t); err != nil || t.Status == model.TournamentRunning {
			return err
		}
		return model.Refuse(model.Conflict, "a tournament needs at least two entrants")
	})
}

// outsiders returns the entered bots that are not in a field.
func outsiders(ctx context.Context, db leaguedb.Tables, field []leaguedb.Contestant) (others []leaguedb.Contestant, err error) {
	all, err := db.Bots.Entered(ctx)
	for _, b := range all {
		if !has(field, b.ID) {
			others = append(others, b.Contestant)
		}
	}
	return others, err
}

// fieldFor returns those who would play if entry closed now, by seed: first the ladder's order,
// and then any that are not on it.
func fieldFor(ctx context.Context, db leaguedb.Tables, t *model.Tournament) ([]leaguedb.Contestant, error) {
	field, err := db.Tournaments.Entrants(ctx, t.ID)
	if err != nil {
		return nil, err
	}
	order, err := seedOrder(ctx, db, t)
	if err != nil {
		return nil, err
	}
	above := map[int64]int{} // 0 for a bot that is not on the ladder
	for i, bot := range order {
		above[bot] = len(order) - i
	}
	bySeed := func(a, b leaguedb.Contestant) int { return cmp.Or(above[b.ID]-above[a.ID], cmp.Compare(a.ID, b.ID)) }
	if t.Everyone {
		others, err := outsiders(ctx, db, field)
		if err != nil {
			return nil, err
		}
		others = slices.DeleteFunc(others, func(c leaguedb.Contestant) bool { return c.Status != model.BotActive })
		slices.SortFunc(others, bySeed)
		field = append(field, others[:min(len(others), maxEntrants(t)-len(field))]...)
	}
	slices.SortFunc(field, bySeed)
	return field, nil
}

func seedOrder(ctx context.Context, db leaguedb.Tables, t *model.Tournament) (order []int64, err error) {
	if t.SeedOrder != nil {
		return t.SeedOrder, nil
	}
	standings, err := ladder.Table(ctx, db, t.SeedFrom)
	for _, s := range standings {
		order = append(order, s.Bot.ID)
	}
	return order, err
}

// KeepSeeds gives a ladder's order to the tournaments that have yet to be drawn from it.
func KeepSeeds(ctx context.Context, tx leaguedb.Tables, ladderID int64) error {
	undrawn, err := tx.Tournaments.Undrawn(ctx)
	for _, t := range undrawn {
		if err != nil || t.SeedFrom != ladderID {
			continue
		}
		if t.SeedOrder, err = seedOrder(ctx, tx, &t); err == nil {
			err = tx.Tournaments.Save(ctx, &t)
		}
	}
	return err
}

// makeDraw fixes the seeds and starts the tournament, or cancels it.
func makeDraw(ctx context.Context, tx leaguedb.Tables, t *model.Tournament) error {
	field, err := fieldFor(ctx, tx, t)
	if err != nil {
		return err
	}
	if t.Status = model.TournamentRunning; len(field) < 2 {
		t.Status, field = model.TournamentCancelled, nil
	}
	for i, c := range field {
		if err := tx.Tournaments.Enter(ctx, t.ID, c.ID, i+1); err != nil {
			return err
		}
	}
	return tx.Tournaments.Save(ctx, t)
}
