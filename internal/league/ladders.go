package league

import (
	"cmp"
	"context"
	"database/sql"

	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/internal/text/sanitize"
)

const (
	maxTitle          = 60
	usualGamesPerHour = 600
	maxPlayingShown   = 20
)

// Ladder is a contest without an end.
type Ladder struct {
	ID           int64  `json:"id"`
	Name         string `json:"name"`
	Rules        Rules  `json:"rules"`
	Seats        int    `json:"seats"`
	GamesPerHour int    `json:"gamesPerHour"`
	Paused       bool   `json:"paused"`
	Games        int64  `json:"games" doc:"How many it has rated"`

	dueMicros int64
}

func loadLadders(ctx context.Context, db store.Querier, condition string, args ...any) ([]Ladder, error) {
	return store.Collect(ctx, db, func(rows *sql.Rows, l *Ladder) error {
		defer l.Rules.asPlayed()
		return rows.Scan(&l.ID, &l.Name, asJSON{&l.Rules}, &l.Seats, &l.GamesPerHour, &l.Paused, &l.Games, &l.dueMicros)
	}, `SELECT id, name, rules, seats, games_per_hour, paused,
		(SELECT CAST(coalesce(sum(games), 0) AS BIGINT) FROM ratings WHERE ladder = ladders.id) / seats, due_us FROM ladders WHERE `+condition, args...)
}

func loadLadder(ctx context.Context, db store.Querier, id int64) (Ladder, error) {
	ladders, err := loadLadders(ctx, db, `id = $1`, id)
	return only(ladders, err, "ladder", id)
}

// Ladders lists the ladders, the oldest first.
func (l *League) Ladders(ctx context.Context, paging Paging) (Page[Ladder], error) {
	ladders, err := loadLadders(ctx, l.read, `id >= $1 ORDER BY id LIMIT $2`, paging.From, paging.Limit+1)
	return pageOf(ladders, paging.Limit, func(l Ladder) int64 { return l.ID }), err
}

// LadderState is a ladder, and what it is doing.
type LadderState struct {
	Ladder
	Yardsticks []string  `json:"yardsticks"`
	Playing    []Pending `json:"playing" doc:"Up to 20 of its games that have not finished"`
}

// Ladder describes one.
func (l *League) Ladder(ctx context.Context, id int64) (state LadderState, err error) {
	if state.Ladder, err = loadLadder(ctx, l.read, id); err != nil {
		return state, err
	}
	state.Yardsticks, err = store.Collect(ctx, l.read, scanOne[string],
		`SELECT name FROM ratings JOIN bots ON id = bot WHERE ladder = $1 AND playing AND yardstick ORDER BY id`, id)
	if err != nil {
		return state, err
	}
	fixtures, err := loadFixtures(ctx, l.read, `ladder = $1 AND bots IS NOT NULL ORDER BY job LIMIT $2`, id, maxPlayingShown)
	state.Playing = make([]Pending, len(fixtures))
	for i := range fixtures {
		state.Playing[i] = fixtures[i].pending()
	}
	return state, err
}

// NewLadder describes a ladder. Its rules and seats cannot change later, as its ratings mean those.
type NewLadder struct {
	Name         string   `json:"name" maxLength:"200" example:"Royale"`
	Rules        Rules    `json:"rules,omitzero"`
	Seats        int      `json:"seats,omitempty" minimum:"2" maximum:"16" example:"4" doc:"Snakes in each game. Default: 2"`
	GamesPerHour int      `json:"gamesPerHour,omitempty" minimum:"1" maximum:"10000000" example:"600" doc:"Its pace: the most games that it starts. Default: 600"`
	Yardsticks   []string `json:"yardsticks,omitempty" maxItems:"16" doc:"Built-in bots that stand in. Default: random, simple and expert:medium"`
	Paused       bool     `json:"paused,omitempty"`
}

// AddLadder is for the host. Every bot starts on the new ladder.
func (l *League) AddLadder(ctx context.Context, caller Caller, ladder NewLadder) (id int64, err error) {
	err = l.changeAsHost(ctx, caller, func(ctx context.Context, tx *sql.Tx) error {
		id, err = insertLadder(ctx, tx, ladder)
		return err
	})
	return id, err
}

func insertLadder(ctx context.Context, tx *sql.Tx, ladder NewLadder) (id int64, err error) {
	name, err := sanitize.Clean("name", ladder.Name, maxTitle)
	if err != nil {
		return 0, invalid(err)
	}
	seats := cmp.Or(ladder.Seats, 2)
	rules, err := ladder.Rules.completed(seats)
	if err == nil {
		err = tx.QueryRowContext(ctx, `INSERT INTO ladders (name, rules, seats, games_per_hour, paused) VALUES ($1, $2, $3, $4, $5) RETURNING id`,
			name, asJSON{rules}, seats, cmp.Or(ladder.GamesPerHour, usualGamesPerHour), ladder.Paused).Scan(&id)
	}
	if err == nil {
		err = join(ctx, tx, `ladders.id = $3 AND address <> '' AND NOT yardstick`, id)
	}
	if err != nil {
		return 0, err
	}
	if ladder.Yardsticks == nil {
		ladder.Yardsticks = usualYardsticks
	}
	return id, setYardsticks(ctx, tx, id, ladder.Yardsticks)
}

// LadderChange has what is to change.
type LadderChange struct {
	Name         *string   `json:"name,omitempty" maxLength:"200"`
	GamesPerHour *int      `json:"gamesPerHour,omitempty" minimum:"1" maximum:"10000000"`
	Yardsticks   *[]string `json:"yardsticks,omitempty" maxItems:"16"`
	Paused       *bool     `json:"paused,omitempty"`
}

// ChangeLadder is for the host.
func (l *League) ChangeLadder(ctx context.Context, caller Caller, id int64, change LadderChange) error {
	return l.changeAsHost(ctx, caller, func(ctx context.Context, tx *sql.Tx) error {
		ladder, err := loadLadder(ctx, tx, id)
		if err != nil {
			return err
		}
		if change.GamesPerHour != nil && *change.GamesPerHour != ladder.GamesPerHour {
			ladder.GamesPerHour, ladder.dueMicros = *change.GamesPerHour, 0
		}
		assign(&ladder.Name, change.Name)
		assign(&ladder.Paused, change.Paused)
		if ladder.Name, err = sanitize.Clean("name", ladder.Name, maxTitle); err != nil {
			return invalid(err)
		}
		_, err = tx.ExecContext(ctx, `UPDATE ladders SET name = $2, games_per_hour = $3, paused = $4, due_us = $5 WHERE id = $1`,
			id, ladder.Name, ladder.GamesPerHour, ladder.Paused, ladder.dueMicros)
		if err == nil && change.Yardsticks != nil {
			err = setYardsticks(ctx, tx, id, *change.Yardsticks)
		}
		return err
	})
}

// RemoveLadder is for the host. Its ratings, results and unfinished games go with it; replays stay.
func (l *League) RemoveLadder(ctx context.Context, caller Caller, id int64) error {
	return l.changeAsHost(ctx, caller, func(ctx context.Context, tx *sql.Tx) error {
		if err := keepSeeds(ctx, tx, id); err != nil {
			return err
		}
		return removeContest(ctx, tx, "ladder", id)
	})
}

// SetPlaying puts a bot on a ladder or takes it off. It keeps its rating there.
func (l *League) SetPlaying(ctx context.Context, caller Caller, ladder, bot int64, playing bool) error {
	return l.change(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := loadOwnBot(ctx, tx, caller, bot)
		if err == nil {
			_, err = loadLadder(ctx, tx, ladder)
		}
		switch {
		case err != nil:
		case playing:
			err = join(ctx, tx, `ladders.id = $3 AND bots.id = $4`, ladder, bot)
		default:
			_, err = tx.ExecContext(ctx, `UPDATE ratings SET playing = FALSE WHERE ladder = $1 AND bot = $2`, ladder, bot)
		}
		return err
	})
}
