package model

import (
	"encoding/json"

	"github.com/coil-arena/coil/internal/store"
)

// NewGame asks for one unrated game.
type NewGame struct {
	Bots  []string `json:"bots" minItems:"1" maxItems:"16" nullable:"false" doc:"By seat: URLs, or built-in bots. A private address needs the host's token"`
	Names []string `json:"names,omitempty" maxItems:"16" doc:"In the order of bots. Games are public, so a URL is never used as a name"`
	Rules
	Seed     *int64          `json:"seed,omitempty"`
	Position json.RawMessage `json:"position,omitempty" doc:"Where to start: a Battlesnake request, or a string with any file that Coil reads. Its living snakes go to the bots in order, and its rules are the defaults"`
}

// The states of a game that has not been stored.
const (
	Queued  = "queued"
	Running = "running"
	Failed  = "failed"
)

// Pending is a game that is queued or running, or has failed.
type Pending struct {
	store.Summary
	Status  string `json:"status" enum:"queued,running,finished,failed"`
	Attempt int    `json:"attempt,omitempty" doc:"Until a queued game has finished: 1, and one more each time that it was interrupted and began again"`
	Error   string `json:"error,omitempty" doc:"Why it failed"`
}

// Backlog is the games that have yet to end.
type Backlog struct {
	Games []Waiting `json:"games" doc:"Those that are running, and then the others; guests' come first, and then the oldest"`
	Total int       `json:"total" doc:"Beyond the limit too"`
}

// Waiting is a game of the backlog.
type Waiting struct {
	Pending
	Address string `json:"address,omitempty" doc:"Of the guest who queued it"`
}
