// Package battlesnake speaks the Battlesnake API: its JSON, a [Client] that asks a
// bot for moves, and a [Handler] that serves one.
//
// On the wire (0,0) is the bottom left and y grows upward. This is the only package
// that converts between that and Coil's coordinates. It plays no game.
package battlesnake

import (
	"bytes"
	"strconv"
)

// Request is the body of POST /start, /move and /end.
type Request struct {
	Game  Game  `json:"game"`
	Turn  int   `json:"turn"`
	Board Board `json:"board"`
	You   Snake `json:"you"`
}

// Game is what stays the same from turn to turn.
type Game struct {
	ID      string  `json:"id"`
	Ruleset Ruleset `json:"ruleset"`
	Map     string  `json:"map"`
	Timeout int     `json:"timeout"` // milliseconds for a whole exchange
	Source  string  `json:"source"`
}

// Ruleset names the rules.
type Ruleset struct {
	Name     string   `json:"name"`
	Version  string   `json:"version"`
	Settings Settings `json:"settings"`
}

// Settings are the numbers of a ruleset and map. HazardMap, HazardMapAuthor and
// Squad are retired, but typed bots fail without them.
type Settings struct {
	FoodSpawnChance     int    `json:"foodSpawnChance"`
	MinimumFood         int    `json:"minimumFood"`
	HazardDamagePerTurn int    `json:"hazardDamagePerTurn"`
	HazardMap           string `json:"hazardMap"`
	HazardMapAuthor     string `json:"hazardMapAuthor"`
	Royale              struct {
		ShrinkEveryNTurns int `json:"shrinkEveryNTurns"`
	} `json:"royale"`
	Squad struct {
		AllowBodyCollisions bool `json:"allowBodyCollisions"`
		SharedElimination   bool `json:"sharedElimination"`
		SharedHealth        bool `json:"sharedHealth"`
		SharedLength        bool `json:"sharedLength"`
	} `json:"squad"`
}

// Board is a position. It lists living snakes only, and a hazard once for each layer.
type Board struct {
	Height  int     `json:"height"`
	Width   int     `json:"width"`
	Snakes  []Snake `json:"snakes"`
	Food    []Point `json:"food"`
	Hazards []Point `json:"hazards"`
}

// Snake is one snake, with its last answer's latency and shout.
type Snake struct {
	ID             string         `json:"id"`
	Name           string         `json:"name"`
	Latency        Latency        `json:"latency"`
	Health         int            `json:"health"`
	Body           []Point        `json:"body"`
	Head           Point          `json:"head"`
	Length         int            `json:"length"`
	Shout          string         `json:"shout"`
	Squad          string         `json:"squad"`
	Customizations Customizations `json:"customizations"`
}

// Customizations are how a snake looks.
type Customizations struct {
	Color string `json:"color"`
	Head  string `json:"head"`
	Tail  string `json:"tail"`
}

// Point is a cell, counted from the bottom left.
type Point struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// Info is the answer to GET /. A bot may leave any of it out.
type Info struct {
	APIVersion string `json:"apiversion"`
	Author     string `json:"author,omitempty"`
	Color      string `json:"color,omitempty"`
	Head       string `json:"head,omitempty"`
	Tail       string `json:"tail,omitempty"`
	Version    string `json:"version,omitempty"`
}

// Answer is the answer to POST /move.
type Answer struct {
	Move  string `json:"move"` // up, down, left or right
	Shout string `json:"shout,omitempty"`
}

// Latency is whole milliseconds, which the API writes as a string.
type Latency int

// MarshalText implements encoding.TextMarshaler.
func (l Latency) MarshalText() ([]byte, error) { return strconv.AppendInt(nil, int64(l), 10), nil }

// UnmarshalJSON reads a string or a number, as engines have sent both. Anything
// else is 0: no move depends on it.
func (l *Latency) UnmarshalJSON(data []byte) error {
	ms, _ := strconv.ParseFloat(string(bytes.Trim(data, `"`)), 64)
	if *l = 0; 0 < ms && ms < 1e9 {
		*l = Latency(ms)
	}
	return nil
}
