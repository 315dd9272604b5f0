package league

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"time"

	"github.com/coil-arena/coil/internal/store"
)

// loadEntrants returns them by seed, or before the draw in the order in which they joined the league.
func loadEntrants(ctx context.Context, db store.Querier, tournament int64) ([]player, error) {
	return store.Collect(ctx, db, scanPlayer,
		`SELECT `+playerColumns+` FROM entrants JOIN bots ON bots.id = bot WHERE tournament = $1 ORDER BY seed, bot`, tournament)
}

func scanPlayer(rows *sql.Rows, p *player) error { return rows.Scan(p.fields()...) }

// SetEntered enters a bot for a tournament or withdraws it, until the deadline.
func (l *League) SetEntered(ctx context.Context, caller Caller, tournament, bot int64, entered bool) error {
	return l.change(ctx, func(ctx context.Context, tx *sql.Tx) error {
		b, err := loadOwnBot(ctx, tx, caller, bot)
		if err != nil {
			return err
		}
		t, err := loadTournament(ctx, tx, tournament)
		if err != nil {
			return err
		}
		if t.Status != tournamentOpen || time.Now().After(t.Deadline) {
			return refuse(Conflict, "entry for %s has closed", t.Name)
		}
		if !entered && t.Everyone && b.Status == botActive && !b.Yardstick {
			return refuse(Conflict, "every active bot plays in %s; to stay out, have %s paused at the deadline", t.Name, b.Name)
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM entrants WHERE tournament = $1 AND bot = $2`, tournament, bot); err != nil || !entered {
			return err
		}
		others, err := loadEntrants(ctx, tx, tournament)
		if err != nil {
			return err
		}
		if len(others) >= t.maxEntrants() {
			return refuse(Conflict, "%s is full: it has %d entrants", t.Name, len(others))
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO entrants (tournament, bot) VALUES ($1, $2)`, tournament, bot)
		return err
	})
}

// StartTournament lets the host close entry now. It tries the entrants first, but starts whatever they answer.
func (l *League) StartTournament(ctx context.Context, caller Caller, id int64) error {
	if err := l.TryEntrants(ctx, caller, id); err != nil {
		return err
	}
	return l.changeAsHost(ctx, caller, func(ctx context.Context, tx *sql.Tx) error {
		t, err := loadTournament(ctx, tx, id)
		if err == nil {
			err = t.mustNotHaveBegun()
		}
		if err != nil {
			return err
		}
		t.Deadline = time.Now()
		if err := makeDraw(ctx, tx, &t); err != nil || t.Status == tournamentRunning {
			return err
		}
		return refuse(Conflict, "a tournament needs at least two entrants")
	})
}

// fieldFor returns those who would play if entry closed now, by seed: first the ladder's order,
// and then any that are not on it.
func fieldFor(ctx context.Context, db store.Querier, t *Tournament) ([]player, error) {
	field, err := loadEntrants(ctx, db, t.ID)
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
	bySeed := func(a, b player) int { return cmp.Or(cmp.Compare(above[b.ID], above[a.ID]), cmp.Compare(a.ID, b.ID)) }
	if t.Everyone {
		others, err := store.Collect(ctx, db, scanPlayer,
			`SELECT `+playerColumns+` FROM bots WHERE NOT yardstick AND id NOT IN (SELECT bot FROM entrants WHERE tournament = $1)`, t.ID)
		if err != nil {
			return nil, err
		}
		others = slices.DeleteFunc(others, func(p player) bool { return p.Status != botActive })
		slices.SortFunc(others, bySeed)
		field = append(field, others[:min(len(others), t.maxEntrants()-len(field))]...)
	}
	slices.SortFunc(field, bySeed)
	return field, nil
}

func seedOrder(ctx context.Context, db store.Querier, t *Tournament) (bots []int64, err error) {
	if t.SeedOrder != nil {
		return t.SeedOrder, nil
	}
	standings, err := loadStandings(ctx, db, t.SeedFrom)
	for _, s := range standings {
		bots = append(bots, s.Bot.ID)
	}
	return bots, err
}

// keepSeeds gives a ladder's order to the tournaments that have yet to be drawn from it.
func keepSeeds(ctx context.Context, tx *sql.Tx, ladder int64) error {
	undrawn, err := loadTournaments(ctx, tx, `status NOT IN ('running', 'finished')`)
	for _, t := range undrawn {
		if err != nil || t.SeedFrom != ladder {
			continue
		}
		if t.SeedOrder, err = seedOrder(ctx, tx, &t); err == nil {
			err = saveTournament(ctx, tx, &t)
		}
	}
	return err
}

// makeDraw fixes the seeds and starts the tournament, or cancels it.
func makeDraw(ctx context.Context, tx *sql.Tx, t *Tournament) error {
	field, err := fieldFor(ctx, tx, t)
	if err != nil {
		return err
	}
	if t.Status = tournamentRunning; len(field) < 2 {
		t.Status, field = tournamentCancelled, nil
	}
	for i, p := range field {
		_, err := tx.ExecContext(ctx, `INSERT INTO entrants (tournament, bot, seed) VALUES ($1, $2, $3)
			ON CONFLICT (tournament, bot) DO UPDATE SET seed = excluded.seed`, t.ID, p.ID, i+1)
		if err != nil {
			return err
		}
	}
	return saveTournament(ctx, tx, t)
}
