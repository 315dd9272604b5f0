package league

import (
	"context"
	"database/sql"

	"github.com/coil-arena/coil/internal/lab/stats"
	"github.com/coil-arena/coil/internal/store"
)

// Rebuilt says what rebuilding a ladder's ratings found.
type Rebuilt struct {
	Games     int64 `json:"games"`
	Corrected int   `json:"corrected" doc:"How many bots had a rating or a count that their games do not give"`
}

// storedPlacing has the bot's tally as it was stored after the game.
type storedPlacing struct {
	result, bot int64
	seat, place int
	tally
}

// Rebuild works a ladder's ratings out again from its results, in the order of their rating.
func (l *League) Rebuild(ctx context.Context, caller Caller, ladder int64) (rebuilt Rebuilt, err error) {
	if err := caller.mustBeHost(); err != nil {
		return rebuilt, err
	}
	// Most of the reading is done before the league is locked.
	r := replay{ladder: ladder, tallies: tallies{}}
	if err := r.catchUp(ctx, l.read); err != nil {
		return rebuilt, err
	}
	err = l.change(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if _, err := loadLadder(ctx, tx, ladder); err != nil {
			return err
		}
		if err := r.catchUp(ctx, tx); err != nil {
			return err
		}
		rebuilt.Games = r.games
		rebuilt.Corrected, err = r.save(ctx, tx)
		return err
	})
	return rebuilt, err
}

// replay rates a ladder's results from the first.
type replay struct {
	ladder, lastResult, games int64
	tallies                   tallies
	wrong                     []storedPlacing // with the right tallies
}

func (r *replay) catchUp(ctx context.Context, db store.Querier) error {
	const resultsAtOnce = 5000
	for {
		placings, err := store.Collect(ctx, db, func(rows *sql.Rows, p *storedPlacing) error {
			return rows.Scan(&p.result, &p.seat, &p.bot, &p.place, &p.games, &p.Mu, &p.Sigma)
		}, `SELECT result, seat, bot, place, nth, mu, sigma FROM placings
			WHERE result IN (SELECT seq FROM results WHERE ladder = $1 AND seq > $2 ORDER BY seq LIMIT $3) ORDER BY result, seat`, r.ladder, r.lastResult, resultsAtOnce)
		if err != nil || len(placings) == 0 {
			return err
		}
		for game := range runsOf(placings, func(p storedPlacing) int64 { return p.result }) {
			r.count(game)
		}
	}
}

func (r *replay) count(game []storedPlacing) {
	bots, places := make([]int64, len(game)), make([]int, len(game))
	for seat, p := range game {
		bots[seat], places[seat] = p.bot, p.place
	}
	r.lastResult, r.games = game[0].result, r.games+1
	for seat, right := range r.tallies.count(r.lastResult, bots, places) {
		if p := game[seat]; p.differs(tally{Rating: right.Rating, games: right.games}) {
			p.tally = right
			r.wrong = append(r.wrong, p)
		}
	}
}

func (r *replay) save(ctx context.Context, tx *sql.Tx) (corrected int, err error) {
	stored, err := loadTallies(ctx, tx, `ladder = $1`, r.ladder)
	if err != nil {
		return 0, err
	}
	for bot, was := range stored {
		right, played := r.tallies[bot]
		if !played {
			right.Rating = stats.NewRating()
		}
		if was.differs(right) {
			corrected++
			if err := saveTallies(ctx, tx, r.ladder, tallies{bot: right}); err != nil {
				return 0, err
			}
		}
	}
	for _, p := range r.wrong {
		if _, err := tx.ExecContext(ctx, `UPDATE placings SET nth = $3, mu = $4, sigma = $5 WHERE result = $1 AND seat = $2`, p.result, p.seat, p.games, p.Mu, p.Sigma); err != nil {
			return 0, err
		}
	}
	return corrected, nil
}
