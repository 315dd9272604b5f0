package leaguedb

import (
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/players/sandbox"
	"github.com/coil-arena/coil/internal/store"
)

// Fixture is a game that has been accepted, and not yet stored.
type Fixture struct {
	ID, Status, Failure string
	// Attempt rises whenever the game goes back to the queue. Only the latest may report a result.
	Attempt            int
	Job                int64
	Ladder, Tournament int64
	Match              int
	Guest              string // the address that queued it, if that has limits
	Plan               Plan
	// Policy is as it was when the game was claimed, which saves asking for it.
	Policy Policy
}

// Plan is all that it takes to play a game. It is stored as this JSON, so only add to it.
type Plan struct {
	Rules    model.Rules `json:"rules"`
	Seed     int64       `json:"seed"`
	Position string      `json:"position,omitempty"` // a record of one turn
	Seats    []Seat      `json:"seats"`
	ByHost   bool        `json:"byHost,omitempty"`
	Thinkers int         `json:"thinkers,omitempty"`
	// Language is Python if any of its bots is in that, or else JavaScript if any is.
	Language sandbox.Language `json:"language,omitempty"`
}

// Seat has an entered bot, whose address is looked up when the game starts, or else an address.
type Seat struct {
	Name    string `json:"name"`
	Bot     int64  `json:"bot,omitempty"`
	Address string `json:"address,omitempty"`
}

// Bots returns the entered bots, by seat.
func (f *Fixture) Bots() (ids []int64) {
	for _, seat := range f.Plan.Seats {
		if seat.Bot != 0 {
			ids = append(ids, seat.Bot)
		}
	}
	return ids
}

// Kind says whose game it is.
func (f *Fixture) Kind() store.Kind {
	switch {
	case f.Ladder != 0:
		return store.Ladder
	case f.Tournament != 0:
		return store.Tournament
	}
	return store.Match
}

// Pending describes it for the public.
func (f *Fixture) Pending() model.Pending {
	r := f.Plan.Rules
	summary := store.Summary{ID: f.ID, Kind: f.Kind(), Ruleset: r.Ruleset, Map: r.Map, Width: r.Width, Height: r.Height}
	for _, seat := range f.Plan.Seats {
		summary.Players = append(summary.Players, store.Player{Name: seat.Name})
	}
	return model.Pending{Summary: summary, Status: f.Status, Attempt: f.Attempt, Error: f.Failure}
}

const fixtureColumns = `id, status, failure, attempt, job, coalesce(ladder, 0), coalesce(tournament, 0), match_number, guest, plan`

// scan reads the fixture's columns, and then more.
func (f *Fixture) scan(row interface{ Scan(...any) error }, more ...any) error {
	err := row.Scan(append([]any{&f.ID, &f.Status, &f.Failure, &f.Attempt, &f.Job, &f.Ladder, &f.Tournament, &f.Match, &f.Guest, asJSON{&f.Plan}}, more...)...)
	if f.Plan.Position == "" { // a position has its own damage
		asPlayed(&f.Plan.Rules)
	}
	return err
}
