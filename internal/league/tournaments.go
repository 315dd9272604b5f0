package league

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"time"

	"github.com/coil-arena/coil/internal/league/bracket"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/internal/text/sanitize"
)

const (
	tournamentOpen, tournamentHeld, tournamentRunning = "open", "held", "running"
	tournamentFinished, tournamentCancelled           = "finished", "cancelled"

	usualReplays = 3
)

// Terms are a tournament's rules. They are stored as this JSON, so only add to it.
type Terms struct {
	Format    bracket.Format `json:"format,omitempty" enum:"elimination,round-robin" doc:"Default: elimination"`
	BestOf    int            `json:"bestOf,omitempty" minimum:"1" maximum:"25" example:"3" doc:"The most games that count in a match. Default: 1"`
	Replays   *int           `json:"replays,omitempty" minimum:"0" maximum:"25" example:"3" doc:"How many of a match's drawn games are played again. Default: 3"`
	Rules     Rules          `json:"rules,omitzero"`
	SeedFrom  int64          `json:"seedFrom,omitempty" minimum:"1" doc:"The ladder whose order at the deadline gives the seeds. Default: the oldest"`
	SeedOrder []int64        `json:"seedOrder,omitempty" readOnly:"true" doc:"Once that ladder is deleted: its bots, in the order that it last had"`
	Everyone  bool           `json:"everyone,omitempty" doc:"At the deadline, enter every active bot that is not a yardstick"`
}

func (t Terms) bracket() bracket.Terms {
	return bracket.Terms{Format: t.Format, BestOf: t.BestOf, Replays: *t.Replays}
}

// maxEntrants keeps a round robin to about 2,000 matches.
func (t Terms) maxEntrants() int {
	if t.Format == bracket.RoundRobin {
		return 64
	}
	return 256
}

// Tournament is a contest of duels. Nothing here gives a result away.
type Tournament struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
	Terms
	Deadline time.Time `json:"deadline"`
	Status   string    `json:"status" enum:"open,held,running,finished,cancelled" doc:"It is held for the host if its deadline passed while Coil was off, and cancelled if it had fewer than two entrants"`
}

func loadTournaments(ctx context.Context, db store.Querier, condition string, args ...any) ([]Tournament, error) {
	return store.Collect(ctx, db, func(rows *sql.Rows, t *Tournament) error {
		defer t.Rules.asPlayed()
		return rows.Scan(&t.ID, &t.Name, asJSON{&t.Terms}, asTime{&t.Deadline}, &t.Status)
	}, `SELECT id, name, terms, deadline_ms, status FROM tournaments WHERE `+condition, args...)
}

func loadTournament(ctx context.Context, db store.Querier, id int64) (Tournament, error) {
	tournaments, err := loadTournaments(ctx, db, `id = $1`, id)
	return only(tournaments, err, "tournament", id)
}

// Tournaments lists them, the newest first. Unless bot is 0, it lists those that the bot has entered.
func (l *League) Tournaments(ctx context.Context, bot int64, paging Paging) (Page[Tournament], error) {
	tournaments, err := loadTournaments(ctx, l.read, `id <= $1 AND (id IN (SELECT tournament FROM entrants WHERE bot = $3) OR $3 = 0) ORDER BY id DESC LIMIT $2`,
		cmp.Or(paging.From, math.MaxInt64), paging.Limit+1, bot)
	return pageOf(tournaments, paging.Limit, func(t Tournament) int64 { return t.ID }), err
}

// NewTournament describes a tournament.
type NewTournament struct {
	Name     string    `json:"name" maxLength:"200" example:"Class cup"`
	Deadline time.Time `json:"deadline" doc:"When entry closes and play begins"`
	Terms
}

// AddTournament is for the host.
func (l *League) AddTournament(ctx context.Context, caller Caller, t NewTournament) (id int64, err error) {
	err = l.changeAsHost(ctx, caller, func(ctx context.Context, tx *sql.Tx) error {
		if t.Name, err = sanitize.Clean("name", t.Name, maxTitle); err != nil {
			return invalid(err)
		}
		if err := checkDeadline(t.Deadline); err != nil {
			return err
		}
		if t.Rules, err = t.Rules.completed(2); err != nil {
			return err
		}
		if t.SeedFrom == 0 {
			err = tx.QueryRowContext(ctx, `SELECT coalesce(min(id), 0) FROM ladders`).Scan(&t.SeedFrom)
		} else if _, err = loadLadder(ctx, tx, t.SeedFrom); isRefusal(err) {
			err = refuse(Invalid, "seedFrom: %v", err)
		}
		if err != nil {
			return err
		}
		t.SeedOrder = nil
		t.Format, t.BestOf, t.Replays = cmp.Or(t.Format, bracket.Elimination), cmp.Or(t.BestOf, 1), cmp.Or(t.Replays, new(usualReplays))
		return tx.QueryRowContext(ctx, `INSERT INTO tournaments (name, terms, deadline_ms, status) VALUES ($1, $2, $3, $4) RETURNING id`,
			t.Name, asJSON{t.Terms}, t.Deadline.UnixMilli(), tournamentOpen).Scan(&id)
	})
	return id, err
}

func checkDeadline(deadline time.Time) error {
	switch until := time.Until(deadline); {
	case until <= 0:
		return refuse(Invalid, "the deadline, %s, has passed; choose a later one, and start the tournament early if need be", deadline.Format("2006-01-02 15:04 (UTC-07:00)"))
	case until > 10*365*24*time.Hour:
		return refuse(Invalid, "the deadline is more than ten years away")
	}
	return nil
}

// TournamentChange has what is to change.
type TournamentChange struct {
	Name     *string    `json:"name,omitempty" maxLength:"200"`
	Deadline *time.Time `json:"deadline,omitempty" doc:"Only before play begins. It opens a held or cancelled tournament again"`
}

// ChangeTournament is for the host.
func (l *League) ChangeTournament(ctx context.Context, caller Caller, id int64, change TournamentChange) error {
	return l.changeAsHost(ctx, caller, func(ctx context.Context, tx *sql.Tx) error {
		t, err := loadTournament(ctx, tx, id)
		if err != nil {
			return err
		}
		assign(&t.Name, change.Name)
		if t.Name, err = sanitize.Clean("name", t.Name, maxTitle); err != nil {
			return invalid(err)
		}
		if change.Deadline != nil {
			if err := cmp.Or(t.mustNotHaveBegun(), checkDeadline(*change.Deadline)); err != nil {
				return err
			}
			t.Deadline, t.Status = *change.Deadline, tournamentOpen
		}
		return saveTournament(ctx, tx, &t)
	})
}

func (t *Tournament) mustNotHaveBegun() error {
	if t.Status == tournamentRunning || t.Status == tournamentFinished {
		return refuse(Conflict, "%s has begun already", t.Name)
	}
	return nil
}

func saveTournament(ctx context.Context, tx *sql.Tx, t *Tournament) error {
	_, err := tx.ExecContext(ctx, `UPDATE tournaments SET name = $2, deadline_ms = $3, status = $4, terms = $5 WHERE id = $1`,
		t.ID, t.Name, t.Deadline.UnixMilli(), t.Status, asJSON{t.Terms})
	return err
}

// RemoveTournament is for the host. Its results and unfinished games go with it; replays stay.
func (l *League) RemoveTournament(ctx context.Context, caller Caller, id int64) error {
	return l.changeAsHost(ctx, caller, func(ctx context.Context, tx *sql.Tx) error { return removeContest(ctx, tx, "tournament", id) })
}
