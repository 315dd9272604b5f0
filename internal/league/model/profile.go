package model

import (
	"time"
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

// Played is a finished game of a ladder or a tournament.
type Played struct {
	Game       string    `json:"game,omitempty" doc:"Its ID, while its record is stored. A walkover has none"`
	Ladder     int64     `json:"ladder,omitempty"`
	Tournament int64     `json:"tournament,omitempty"`
	Turns      int       `json:"turns"`
	EndedAt    time.Time `json:"endedAt"`
	Seats      []Placing `json:"seats"`

	// Seq orders all results.
	Seq int64 `json:"-"`
}

// Placing is how one bot did in a game.
type Placing struct {
	Bot   Badge  `json:"bot"`
	Place int    `json:"place" doc:"From 1. Snakes that went out together share one"`
	Cause string `json:"cause,omitempty" doc:"What it went out of: a cause as in a record, or timeout or fault if its last move was one"`
}

// GameFilter chooses among a bot's games.
type GameFilter struct {
	Ladder      int64 `query:"ladder" minimum:"0" doc:"Only those of this ladder"`
	Tournaments bool  `query:"tournaments" doc:"Only those of tournaments"`
	Lost        bool  `query:"lost" doc:"Only those in which another snake did better"`
}
