package league

import (
	"context"
	"database/sql"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/snake"
)

// The states of a game that has not been stored.
const (
	Queued  = "queued"
	Running = "running"
	Failed  = "failed"
)

// fixture is a game that has been accepted, and not yet stored.
type fixture struct {
	id, status, failure string
	// attempt rises whenever the game goes back to the queue. Only the latest may report a result.
	attempt            int
	job                int64
	ladder, tournament int64
	match              int
	guest              string // the address that queued it, if that has limits
	plan               plan
	// policy is as it was when the game was claimed, which saves asking for it.
	policy policy
}

// plan is all that it takes to play a game. It is stored as this JSON, so only add to it.
type plan struct {
	Rules    Rules      `json:"rules"`
	Seed     int64      `json:"seed"`
	Position string     `json:"position,omitempty"` // a record of one turn
	Seats    []seatPlan `json:"seats"`
	ByHost   bool       `json:"byHost,omitempty"`
	Thinkers int        `json:"thinkers,omitempty"`
}

// seatPlan has an entered bot, whose address is looked up when the game starts, or else an address.
type seatPlan struct {
	Name    string `json:"name"`
	Bot     int64  `json:"bot,omitempty"`
	Address string `json:"address,omitempty"`
}

func newFixture(rules Rules) *fixture {
	// Fifteen digits survive a spreadsheet.
	return &fixture{id: uuid.NewString(), attempt: 1, plan: plan{Rules: rules, Seed: rand.Int64N(1e15)}}
}

func (f *fixture) seat(seat seatPlan, address string) {
	if f.plan.Seats = append(f.plan.Seats, seat); thinks(address) {
		f.plan.Thinkers++
	}
}

// bots returns the entered bots, by seat.
func (f *fixture) bots() (ids []int64) {
	for _, seat := range f.plan.Seats {
		if seat.Bot != 0 {
			ids = append(ids, seat.Bot)
		}
	}
	return ids
}

func (f *fixture) kind() store.Kind {
	switch {
	case f.ladder != 0:
		return store.Ladder
	case f.tournament != 0:
		return store.Tournament
	}
	return store.Match
}

const fixtureColumns = `id, status, failure, attempt, job, coalesce(ladder, 0), coalesce(tournament, 0), match_number, guest, plan`

func (f *fixture) fields() []any {
	return []any{&f.id, &f.status, &f.failure, &f.attempt, &f.job, &f.ladder, &f.tournament, &f.match, &f.guest, asJSON{&f.plan}}
}

func loadFixtures(ctx context.Context, db store.Querier, condition string, args ...any) ([]fixture, error) {
	return store.Collect(ctx, db, func(rows *sql.Rows, f *fixture) error { return rows.Scan(f.fields()...) },
		`SELECT `+fixtureColumns+` FROM fixtures WHERE `+condition, args...)
}

// newGame seats bots on the plan's first board. The same plan always gives the same one.
func (p *plan) newGame(ctx context.Context, bots []*match.Bot) (*match.Game, error) {
	setup, err := p.Rules.setup()
	if err != nil {
		return nil, err
	}
	if p.Position == "" {
		return setup.NewGame(bots, uint64(p.Seed), 0)
	}
	file, err := gamefile.Read(ctx, "position", strings.NewReader(p.Position), gamefile.Hints{})
	if err != nil {
		return nil, err
	}
	setup.Ruleset, setup.Settings = file.Ruleset, file.Settings
	assign(&setup.Ruleset.HazardDamage, p.Rules.HazardDamage)
	board := file.Last().Board
	board.Snakes = slices.DeleteFunc(slices.Clone(board.Snakes), snake.Snake.Eliminated)
	return setup.Resume(bots, uint64(p.Seed), board, file.Last().Turn)
}

// Pending is a game that is queued or running, or has failed.
type Pending struct {
	store.Summary
	Status  string `json:"status" enum:"queued,running,finished,failed"`
	Attempt int    `json:"attempt,omitempty" doc:"Until a queued game has finished: 1, and one more each time that it was interrupted and began again"`
	Error   string `json:"error,omitempty" doc:"Why it failed"`
}

func (f *fixture) pending() Pending {
	r := f.plan.Rules
	summary := store.Summary{ID: f.id, Kind: f.kind(), Ruleset: r.Ruleset, Map: r.Map, Width: r.Width, Height: r.Height}
	for _, seat := range f.plan.Seats {
		summary.Players = append(summary.Players, store.Player{Name: seat.Name})
	}
	return Pending{Summary: summary, Status: f.status, Attempt: f.attempt, Error: f.failure}
}

// ErrNotPending is the error for a game that the queue does not have. Look in the store
// after this and not before: a game moves from here to there.
var ErrNotPending = errors.New("the game is not in the queue")

func (l *League) findFixture(ctx context.Context, id string) (*fixture, error) {
	if !store.ValidID.MatchString(id) {
		return nil, ErrNotPending
	}
	switch found, err := loadFixtures(ctx, l.read, `id = $1`, id); {
	case err != nil:
		return nil, err
	case len(found) == 0:
		return nil, ErrNotPending
	default:
		return &found[0], nil
	}
}

// Pending describes a game that has not been stored.
func (l *League) Pending(ctx context.Context, id string) (Pending, error) {
	f, err := l.findFixture(ctx, id)
	if err != nil {
		return Pending{}, err
	}
	return f.pending(), nil
}
