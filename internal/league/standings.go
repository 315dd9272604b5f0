package league

import (
	"cmp"
	"context"
	"database/sql"
	"slices"

	"github.com/coil-arena/coil/internal/store"
)

// Standing is a bot's line on a ladder.
type Standing struct {
	Rank   int     `json:"rank,omitempty" doc:"Left out before its tenth game"`
	Bot    Badge   `json:"bot"`
	Rating float64 `json:"rating" doc:"mu − 3 sigma"`
	Mu     float64 `json:"mu"`
	Sigma  float64 `json:"sigma"`
	Games  int64   `json:"games"`
	Wins   int64   `json:"wins"`
	Draws  int64   `json:"draws" doc:"Games in which it shared the first place"`
	Losses int64   `json:"losses"`
}

func (t tally) standing(bot Badge) Standing {
	return Standing{
		Bot: bot, Rating: t.Cautious(), Mu: t.Mu, Sigma: t.Sigma,
		Games: t.games, Wins: t.wins, Draws: t.draws, Losses: t.games - t.wins - t.draws,
	}
}

// loadStandings returns the ranked bots, the best first, and then the new ones.
func loadStandings(ctx context.Context, db store.Querier, ladder int64) ([]Standing, error) {
	standings, err := store.Collect(ctx, db, func(rows *sql.Rows, s *Standing) error {
		var t tally
		err := rows.Scan(s.Bot.fields(t.fields()...)...)
		*s = t.standing(s.Bot)
		return err
	}, `SELECT `+badgeColumns+`, `+tallyColumns+` FROM ratings JOIN bots ON bots.id = bot WHERE ladder = $1 AND playing`, ladder)
	slices.SortFunc(standings, func(a, b Standing) int {
		return cmp.Or(cmp.Compare(b.ranked(), a.ranked()), cmp.Compare(b.Rating, a.Rating), cmp.Compare(a.Bot.ID, b.Bot.ID))
	})
	for i := range standings {
		standings[i].Rank = (i + 1) * standings[i].ranked()
	}
	return standings, err
}

// ranked is 1 or 0.
func (s *Standing) ranked() int { return int(min(s.Games/gamesToRank, 1)) }

// AllStandings returns a ladder's whole table.
func (l *League) AllStandings(ctx context.Context, ladder int64) ([]Standing, error) {
	if _, err := loadLadder(ctx, l.read, ladder); err != nil {
		return nil, err
	}
	return loadStandings(ctx, l.read, ladder)
}

// Standings returns a part of a ladder's table.
func (l *League) Standings(ctx context.Context, ladder int64, paging Paging) (Page[Standing], error) {
	all, err := l.AllStandings(ctx, ladder)
	rest := all[min(paging.From, int64(len(all))):]
	return pageOf(rest, paging.Limit, func(Standing) int64 { return paging.From + int64(paging.Limit) }), err
}
