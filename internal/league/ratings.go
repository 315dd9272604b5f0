package league

import (
	"context"
	"database/sql"
	"fmt"
	"math"
	"slices"

	"github.com/coil-arena/coil/internal/lab/stats"
	"github.com/coil-arena/coil/internal/store"
)

// tally is what a ladder keeps of one bot's games.
type tally struct {
	stats.Rating
	games, wins, draws int64
	lastResult         int64
}

// differs allows for processors that round differently.
func (t tally) differs(other tally) bool {
	near := math.Abs(t.Mu-other.Mu)+math.Abs(t.Sigma-other.Sigma) < 1e-9
	t.Rating = other.Rating
	return !near || t != other
}

// tallies are by bot. One that is missing has not played.
type tallies map[int64]tally

// count adds a game, and returns its bots' tallies by seat. Live games and rebuilding share it.
func (all tallies) count(result int64, bots []int64, places []int) []tally {
	before := make([]stats.Rating, len(bots))
	for seat, bot := range bots {
		if before[seat] = all[bot].Rating; all[bot].games == 0 {
			before[seat] = stats.NewRating()
		}
	}
	drawn := slices.Contains(places[slices.Index(places, 1)+1:], 1)
	after := make([]tally, len(bots))
	for seat, rating := range stats.Rate(before, places) {
		t := all[bots[seat]]
		t.Rating, t.games, t.lastResult = rating, t.games+1, result
		switch {
		case places[seat] == 1 && drawn:
			t.draws++
		case places[seat] == 1:
			t.wins++
		}
		after[seat], all[bots[seat]] = t, t
	}
	return after
}

const tallyColumns = `ratings.mu, ratings.sigma, ratings.games, ratings.wins, ratings.draws, ratings.last_result`

func (t *tally) fields() []any {
	return []any{&t.Mu, &t.Sigma, &t.games, &t.wins, &t.draws, &t.lastResult}
}

func loadTallies(ctx context.Context, db store.Querier, condition string, args ...any) (tallies, error) {
	all := tallies{}
	_, err := store.Collect(ctx, db, func(rows *sql.Rows, t *tally) error {
		var bot int64
		err := rows.Scan(append(t.fields(), &bot)...)
		all[bot] = *t
		return err
	}, `SELECT `+tallyColumns+`, bot FROM ratings WHERE `+condition, args...)
	return all, err
}

// saveTallies takes bots that have a row on the ladder already.
func saveTallies(ctx context.Context, tx *sql.Tx, ladder int64, all tallies) error {
	var rows [][]any
	for bot, t := range all {
		rows = append(rows, []any{ladder, bot, false, t.Mu, t.Sigma, t.games, t.wins, t.draws, t.lastResult})
	}
	values, args := valuesOf(rows...)
	_, err := tx.ExecContext(ctx, `INSERT INTO ratings (ladder, bot, playing, mu, sigma, games, wins, draws, last_result) VALUES `+values+`
		ON CONFLICT (ladder, bot) DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma, games = excluded.games, wins = excluded.wins,
			draws = excluded.draws, last_result = excluded.last_result`, args...)
	return err
}

func rateGame(ctx context.Context, tx *sql.Tx, ladder, result int64, bots []int64, places []int) ([]tally, error) {
	seated, args := valuesOf(bots)
	all, err := loadTallies(ctx, tx, fmt.Sprintf(`bot IN %s AND ladder = $%d`, seated, len(args)+1), append(args, ladder)...)
	if err != nil {
		return nil, err
	}
	after := all.count(result, bots, places)
	return after, saveTallies(ctx, tx, ladder, all)
}
