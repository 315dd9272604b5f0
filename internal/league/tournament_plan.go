package league

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"github.com/coil-arena/coil/internal/league/bracket"
	"github.com/coil-arena/coil/internal/store"
)

// If Coil was off for longer than this past a deadline, the bots may well be off too. A tournament
// would then be over in seconds, and mean nothing.
const startsUnaskedWithin = 5 * time.Minute

// course is what has happened in a tournament since its draw. How it stands follows from that alone.
type course struct {
	entrants []player // by seed, less one
	results  bracket.Results
	games    map[int][]string // their IDs, by match; empty for a walkover
}

func loadCourse(ctx context.Context, db store.Querier, tournament int64) (c course, err error) {
	if c.entrants, err = loadEntrants(ctx, db, tournament); err != nil {
		return c, err
	}
	c.results, c.games = bracket.Results{}, map[int][]string{}
	_, err = store.Collect(ctx, db, func(rows *sql.Rows, match *int) error {
		var game string
		var winner int64
		err := rows.Scan(match, &game, &winner)
		seed := slices.IndexFunc(c.entrants, func(p player) bool { return p.ID == winner }) + 1
		c.results[*match], c.games[*match] = append(c.results[*match], seed), append(c.games[*match], game)
		return err
	}, `SELECT match_number, coalesce(game, ''), CASE WHEN a.place < b.place THEN a.bot WHEN b.place < a.place THEN b.bot ELSE 0 END
		FROM results JOIN placings AS a ON a.result = seq AND a.seat = 0 JOIN placings AS b ON b.result = seq AND b.seat = 1
		WHERE tournament = $1 ORDER BY seq`, tournament)
	return c, err
}

func (d *director) planTournaments(ctx context.Context) error {
	due, err := loadTournaments(ctx, d.tx, `status = 'running' OR status = 'open' AND deadline_ms <= $1 ORDER BY id`, d.now.UnixMilli())
	for _, t := range due {
		switch {
		case err != nil || t.Status != tournamentOpen:
		case d.now.Sub(t.Deadline) > startsUnaskedWithin:
			t.Status = tournamentHeld
			err = saveTournament(ctx, d.tx, &t)
		default:
			err = makeDraw(ctx, d.tx, &t)
		}
		if err == nil && t.Status == tournamentRunning {
			err = d.planTournament(ctx, &t)
		}
	}
	return err
}

// planTournament gives each match that is ready one game at a time.
func (d *director) planTournament(ctx context.Context, t *Tournament) error {
	c, err := loadCourse(ctx, d.tx, t.ID)
	if err != nil {
		return err
	}
	matches := t.bracket().Play(len(c.entrants), c.results)
	if !slices.ContainsFunc(matches, func(m bracket.Match) bool { return !m.Over }) {
		t.Status = tournamentFinished
		return saveTournament(ctx, d.tx, t)
	}
	for _, m := range matches {
		if !m.Ready() {
			continue
		}
		// Seats change with each game.
		a, b := &c.entrants[m.Sides[m.Games()%2]-1], &c.entrants[m.Sides[1-m.Games()%2]-1]
		d.reserved[a.ID], d.reserved[b.ID] = true, true
		if !d.underWay[matchKey{t.ID, m.Number}] && d.hasRoom(a) && d.hasRoom(b) {
			f := d.plan(t.Rules, a, b)
			f.tournament, f.match = t.ID, m.Number
		}
	}
	return nil
}
