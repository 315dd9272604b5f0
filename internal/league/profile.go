package league

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"time"

	"github.com/coil-arena/coil/internal/lab/stats"
	"github.com/coil-arena/coil/internal/store"
)

const (
	// A bot changes, and a page must stay quick, so its record is of its latest games.
	gamesInProfile = 2000
	pointsInCurve  = 200
)

// Profile is how a bot does on one ladder.
type Profile struct {
	Standing Standing       `json:"standing"`
	Playing  bool           `json:"playing" doc:"False if it has been taken off the ladder"`
	Curve    []RatingPoint  `json:"curve" doc:"Its rating after about 200 of its games, evenly spread"`
	Games    int            `json:"games" doc:"How many games the rest is of: its latest, up to 2,000"`
	Rivals   []Rivalry      `json:"rivals" doc:"The most met first"`
	Deaths   map[string]int `json:"deaths" doc:"How often it went out of each cause"`
	Latency  Latency        `json:"latency"`
}

// RatingPoint is a rating after a game.
type RatingPoint struct {
	Games  int64     `json:"games"`
	At     time.Time `json:"at"`
	Rating float64   `json:"rating"`
	Mu     float64   `json:"mu"`
}

// Rivalry counts the games in which a bot placed above, level with and below another.
type Rivalry struct {
	Bot    Badge `json:"bot"`
	Wins   int   `json:"wins"`
	Draws  int   `json:"draws"`
	Losses int   `json:"losses"`
}

// Latency is how a bot's moves were answered.
type Latency struct {
	Moves    int   `json:"moves"`
	MedianMs int64 `json:"medianMs"`
	P99Ms    int64 `json:"p99Ms"`
	MaxMs    int64 `json:"maxMs"`
	Timeouts int   `json:"timeouts"`
	Faults   int   `json:"faults" doc:"Of all kinds, timeouts too"`
}

// Profile describes a bot's games on a ladder.
func (l *League) Profile(ctx context.Context, ladder, bot int64) (p Profile, err error) {
	if p.Standing, p.Playing, err = l.standingOf(ctx, ladder, bot); err != nil {
		return p, err
	}
	if p.Curve, err = l.curveOf(ctx, ladder, bot, p.Standing.Games); err != nil {
		return p, err
	}
	if p.Rivals, err = l.rivalsOf(ctx, ladder, bot); err != nil {
		return p, err
	}
	err = l.addMoves(ctx, &p, ladder, bot)
	return p, err
}

func (l *League) standingOf(ctx context.Context, ladder, bot int64) (_ Standing, playing bool, err error) {
	standings, err := l.AllStandings(ctx, ladder)
	if err != nil {
		return Standing{}, false, err
	}
	if i := slices.IndexFunc(standings, func(s Standing) bool { return s.Bot.ID == bot }); i >= 0 {
		return standings[i], true, nil
	}
	b, err := loadBot(ctx, l.read, bot)
	if err != nil {
		return Standing{}, false, err
	}
	left, err := loadTallies(ctx, l.read, `ladder = $1 AND bot = $2`, ladder, bot)
	return cmp.Or(left[bot], tally{Rating: stats.NewRating()}).standing(b.Badge), false, err
}

func (l *League) curveOf(ctx context.Context, ladder, bot, games int64) ([]RatingPoint, error) {
	return store.Collect(ctx, l.read, func(rows *sql.Rows, point *RatingPoint) error {
		var r stats.Rating
		err := rows.Scan(&point.Games, asTime{&point.At}, &r.Mu, &r.Sigma)
		point.Rating, point.Mu = r.Cautious(), r.Mu
		return err
	}, `SELECT nth, ended_ms, mu, sigma FROM placings JOIN results ON seq = result
		WHERE bot = $1 AND placings.ladder = $2 AND (nth % $3 = 0 OR nth = 1 OR nth = $4) ORDER BY result`, bot, ladder, games/pointsInCurve+1, games)
}

const latestPlacings = `(SELECT * FROM placings WHERE bot = $1 AND ladder = $2 ORDER BY result DESC LIMIT $3) AS mine`

func (l *League) rivalsOf(ctx context.Context, ladder, bot int64) ([]Rivalry, error) {
	return store.Collect(ctx, l.read, func(rows *sql.Rows, r *Rivalry) error {
		return rows.Scan(r.Bot.fields(&r.Wins, &r.Draws, &r.Losses)...)
	},
		`SELECT `+badgeColumns+`, count(*) FILTER (WHERE mine.place < theirs.place), count(*) FILTER (WHERE mine.place = theirs.place),
			count(*) FILTER (WHERE mine.place > theirs.place)
		FROM `+latestPlacings+` JOIN placings AS theirs ON theirs.result = mine.result AND theirs.seat <> mine.seat JOIN bots ON bots.id = theirs.bot
		GROUP BY bots.id ORDER BY count(*) DESC, bots.id`, bot, ladder, gamesInProfile)
}

func (l *League) addMoves(ctx context.Context, p *Profile, ladder, bot int64) error {
	games, err := store.Collect(ctx, l.read, func(rows *sql.Rows, s *showing) error {
		return rows.Scan(&s.cause, &s.timeouts, &s.faults, asJSON{&s.latencies})
	}, `SELECT cause, timeouts, faults, latencies FROM `+latestPlacings, bot, ladder, gamesInProfile)
	var latencies stats.Latencies
	p.Games, p.Deaths = len(games), map[string]int{}
	for _, s := range games {
		p.Deaths[string(s.cause)]++
		p.Latency.Timeouts += s.timeouts
		p.Latency.Faults += s.faults
		for ms, moves := range s.latencies {
			latencies.AddMany(time.Duration(ms)*time.Millisecond, moves)
			p.Latency.Moves += moves
		}
	}
	delete(p.Deaths, "") // it lived
	p.Latency.MedianMs, p.Latency.P99Ms = latencies.Quantile(0.5).Milliseconds(), latencies.Quantile(0.99).Milliseconds()
	p.Latency.MaxMs = latencies.Max().Milliseconds()
	return err
}
