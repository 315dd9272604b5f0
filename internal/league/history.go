package league

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"time"

	"github.com/coil-arena/coil/internal/store"
)

// Played is a finished game of a ladder or a tournament.
type Played struct {
	Game       string    `json:"game,omitempty" doc:"Its ID, while its record is stored. A walkover has none"`
	Ladder     int64     `json:"ladder,omitempty"`
	Tournament int64     `json:"tournament,omitempty"`
	Turns      int       `json:"turns"`
	EndedAt    time.Time `json:"endedAt"`
	Seats      []Placing `json:"seats"`

	seq int64
}

// Placing is how one bot did in a game.
type Placing struct {
	Bot   Badge  `json:"bot"`
	Place int    `json:"place" doc:"From 1. Snakes that went out together share one"`
	Cause string `json:"cause,omitempty" doc:"What it went out of: a cause as in a record, or timeout or fault if its last move was one"`
}

// loadPlayed returns the games whose seq a query selects, the latest first.
func loadPlayed(ctx context.Context, db store.Querier, chosen string, args ...any) ([]Played, error) {
	seats, err := store.Collect(ctx, db, func(rows *sql.Rows, p *Played) error {
		p.Seats = make([]Placing, 1)
		s := &p.Seats[0]
		return rows.Scan(s.Bot.fields(&s.Place, &s.Cause, &p.seq, &p.Game, &p.Ladder, &p.Tournament, &p.Turns, asTime{&p.EndedAt})...)
	}, `SELECT `+badgeColumns+`, place, cause, results.seq, coalesce((SELECT id FROM games WHERE games.id = results.game), ''),
			placings.ladder, coalesce(tournament, 0), turns, ended_ms
		FROM results JOIN placings ON result = results.seq JOIN bots ON bots.id = bot
		WHERE results.seq IN (`+chosen+`) ORDER BY results.seq DESC, seat`, args...)
	games := []Played{}
	for run := range runsOf(seats, func(p Played) int64 { return p.seq }) {
		for _, other := range run[1:] {
			run[0].Seats = append(run[0].Seats, other.Seats...)
		}
		games = append(games, run[0])
	}
	return games, err
}

func (l *League) pageOfGames(ctx context.Context, paging Paging, chosen string, args ...any) (Page[Played], error) {
	games, err := loadPlayed(ctx, l.read, chosen, append([]any{cmp.Or(paging.From, math.MaxInt64), paging.Limit + 1}, args...)...)
	return pageOf(games, paging.Limit, func(p Played) int64 { return p.seq }), err
}

// LadderGames lists a ladder's games, the latest first.
func (l *League) LadderGames(ctx context.Context, ladder int64, paging Paging) (Page[Played], error) {
	if _, err := loadLadder(ctx, l.read, ladder); err != nil {
		return Page[Played]{}, err
	}
	return l.pageOfGames(ctx, paging, `SELECT seq FROM results WHERE ladder = $3 AND seq <= $1 ORDER BY seq DESC LIMIT $2`, ladder)
}

// GameFilter chooses among a bot's games.
type GameFilter struct {
	Ladder      int64 `query:"ladder" minimum:"0" doc:"Only those of this ladder"`
	Tournaments bool  `query:"tournaments" doc:"Only those of tournaments"`
	Lost        bool  `query:"lost" doc:"Only those in which another snake did better"`
}

// BotGames lists a bot's games, the latest first.
func (l *League) BotGames(ctx context.Context, bot int64, filter GameFilter, paging Paging) (Page[Played], error) {
	if _, err := loadBot(ctx, l.read, bot); err != nil {
		return Page[Played]{}, err
	}
	const anyLadder = -1
	ladder, bestPlace := cmp.Or(filter.Ladder, anyLadder), 1
	if filter.Tournaments {
		ladder = 0
	}
	if filter.Lost {
		bestPlace = 2
	}
	return l.pageOfGames(ctx, paging, `SELECT result FROM placings
		WHERE bot = $3 AND result <= $1 AND (ladder = $4 OR $4 < 0) AND place >= $5 ORDER BY result DESC LIMIT $2`, bot, ladder, bestPlace)
}
