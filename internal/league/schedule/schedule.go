// Package schedule is one round of planning, in which tournaments and ladders book games for
// the bots that have room. It works from the database alone, so a crash leaves nothing to recover.
package schedule

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"github.com/google/uuid"

	"github.com/coil-arena/coil/internal/league/bots"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/players/sandbox"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

// Round lasts for one transaction.
type Round struct {
	Tx  leaguedb.Tables
	Now time.Time
	// Unfinished counts the games that were booked before it began.
	Unfinished int
	// Busy counts each bot's unfinished games.
	Busy map[int64]int
	// Reserved has the bots that a tournament is waiting for.
	Reserved map[int64]bool
	Planned  []*leaguedb.Fixture

	underWay map[matchKey]bool
}

type matchKey struct {
	tournament int64
	number     int
}

// Begin reads what is booked already.
func Begin(ctx context.Context, tx leaguedb.Tables) (*Round, error) {
	bookings, err := tx.Fixtures.Bookings(ctx)
	r := &Round{Tx: tx, Now: time.Now(), Unfinished: len(bookings), Busy: map[int64]int{}, Reserved: map[int64]bool{}, underWay: map[matchKey]bool{}}
	for _, b := range bookings {
		r.underWay[matchKey{b.Tournament, b.Match}] = true
		for _, bot := range b.Bots {
			r.Busy[bot]++
		}
	}
	return r, err
}

// UnderWay reports whether a tournament's match has an unfinished game.
func (r *Round) UnderWay(tournament int64, match int) bool {
	return r.underWay[matchKey{tournament, match}]
}

// HasRoom reports whether a bot may have another game.
func (r *Round) HasRoom(c *leaguedb.Contestant) bool { return r.Busy[c.ID] < c.MaxGames }

// Book plans a game. The caller says whose it is.
func (r *Round) Book(rules model.Rules, seated ...*leaguedb.Contestant) *leaguedb.Fixture {
	f := NewFixture(rules)
	for _, c := range seated {
		Seat(f, leaguedb.Seat{Name: c.Name, Bot: c.ID}, c.Address)
		r.Busy[c.ID]++
	}
	r.Planned = append(r.Planned, f)
	return f
}

// NewFixture returns a game with a new ID and seed, and no seats yet.
func NewFixture(rules model.Rules) *leaguedb.Fixture {
	// Fifteen digits survive a spreadsheet.
	return &leaguedb.Fixture{ID: uuid.NewString(), Attempt: 1, Plan: leaguedb.Plan{Rules: rules, Seed: rand.Int64N(1e15)}}
}

// Seat adds the player at an address.
func Seat(f *leaguedb.Fixture, seat leaguedb.Seat, address string) {
	if f.Plan.Seats = append(f.Plan.Seats, seat); players.Thinks(address) {
		f.Plan.Thinkers++
	}
	if f.Plan.Language != sandbox.Python {
		f.Plan.Language = cmp.Or(bots.LanguageOf(address), f.Plan.Language)
	}
}
