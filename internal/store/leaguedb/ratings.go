package leaguedb

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/coil-arena/coil/internal/lab/stats"
	"github.com/coil-arena/coil/internal/store"
)

// Tally is what a ladder keeps of one bot's games.
type Tally struct {
	stats.Rating
	Games, Wins, Draws int64
	LastResult         int64
}

// Tallies are by bot. One that is missing has not played.
type Tallies map[int64]Tally

// Member is a bot on a ladder.
type Member struct {
	Contestant
	Tally
}

const tallyColumns = `ratings.mu, ratings.sigma, ratings.games, ratings.wins, ratings.draws, ratings.last_result`

func (t *Tally) fields() []any {
	return []any{&t.Mu, &t.Sigma, &t.Games, &t.Wins, &t.Draws, &t.LastResult}
}

// Ratings is the table ratings, which also says who is on which ladder.
type Ratings struct{ conn }

// Members returns the bots that are on a ladder, in the order of their entry.
func (t Ratings) Members(ctx context.Context, ladder int64) ([]Member, error) {
	return store.Collect(ctx, t, func(rows *sql.Rows, m *Member) error { return rows.Scan(m.Contestant.fields(m.Tally.fields()...)...) },
		`SELECT `+contestantColumns+`, `+tallyColumns+` FROM ratings JOIN bots ON bots.id = bot WHERE ladder = $1 AND playing ORDER BY bot`, ladder)
}

// LaddersOf returns those that a bot is on.
func (t Ratings) LaddersOf(ctx context.Context, bot int64) ([]int64, error) {
	return store.Collect(ctx, t, scanOne[int64], `SELECT ladder FROM ratings WHERE bot = $1 AND playing ORDER BY ladder`, bot)
}

// Tallies returns those of some bots on a ladder, or of all if none is named.
func (t Ratings) Tallies(ctx context.Context, ladder int64, bots ...int64) (Tallies, error) {
	list, args := valuesOf(bots)
	condition := fmt.Sprintf(`ladder = $%d`, len(args)+1)
	if len(bots) > 0 {
		condition += ` AND bot IN ` + list
	}
	all := Tallies{}
	_, err := store.Collect(ctx, t, func(rows *sql.Rows, tally *Tally) error {
		var bot int64
		err := rows.Scan(append(tally.fields(), &bot)...)
		all[bot] = *tally
		return err
	}, `SELECT `+tallyColumns+`, bot FROM ratings WHERE `+condition, append(args, ladder)...)
	return all, err
}

// Save takes bots that have a row on the ladder already.
func (t Ratings) Save(ctx context.Context, ladder int64, all Tallies) error {
	var rows [][]any
	for bot, tally := range all {
		rows = append(rows, []any{ladder, bot, false, tally.Mu, tally.Sigma, tally.Games, tally.Wins, tally.Draws, tally.LastResult})
	}
	values, args := valuesOf(rows...)
	return t.exec(ctx, `INSERT INTO ratings (ladder, bot, playing, mu, sigma, games, wins, draws, last_result) VALUES `+values+`
		ON CONFLICT (ladder, bot) DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma, games = excluded.games, wins = excluded.wins,
			draws = excluded.draws, last_result = excluded.last_result`, args...)
}

// Join puts a bot on a ladder. One that comes back has the rating that it left with.
func (t Ratings) Join(ctx context.Context, ladder, bot int64) error {
	return t.join(ctx, `ladders.id = $3 AND bots.id = $4`, ladder, bot)
}

// JoinEveryLadder is [Ratings.Join] for a new bot.
func (t Ratings) JoinEveryLadder(ctx context.Context, bot int64) error {
	return t.join(ctx, `bots.id = $3`, bot)
}

// JoinEveryBot is [Ratings.Join] for a new ladder. It leaves the yardsticks out.
func (t Ratings) JoinEveryBot(ctx context.Context, ladder int64) error {
	return t.join(ctx, `ladders.id = $3 AND address <> '' AND NOT yardstick`, ladder)
}

func (t Ratings) join(ctx context.Context, condition string, args ...any) error {
	fresh := stats.NewRating()
	return t.exec(ctx, `INSERT INTO ratings (ladder, bot, playing, mu, sigma)
		SELECT ladders.id, bots.id, TRUE, CAST($1 AS DOUBLE PRECISION), CAST($2 AS DOUBLE PRECISION) FROM ladders, bots WHERE `+condition+`
		ON CONFLICT (ladder, bot) DO UPDATE SET playing = TRUE`, append([]any{fresh.Mu, fresh.Sigma}, args...)...)
}

// Leave takes a bot off a ladder.
func (t Ratings) Leave(ctx context.Context, ladder, bot int64) error {
	return t.exec(ctx, `UPDATE ratings SET playing = FALSE WHERE ladder = $1 AND bot = $2`, ladder, bot)
}

// DropYardsticks takes them all off a ladder.
func (t Ratings) DropYardsticks(ctx context.Context, ladder int64) error {
	return t.exec(ctx, `UPDATE ratings SET playing = FALSE WHERE ladder = $1 AND bot IN (SELECT id FROM bots WHERE yardstick)`, ladder)
}
