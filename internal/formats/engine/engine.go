// Package engine words a game as the official engine's events, which board viewers take.
package engine

import (
	"net/http"
	"strconv"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// Game is a game as the official engine describes it to a board viewer.
type Game struct {
	ID, Status    string
	Width, Height int
	Ruleset       map[string]string
	SnakeTimeout  int
	Source        string
	RulesetName   string
	RulesStages   []string
	Map           string
}

// Frame is a turn in the same format. Snakes that are out stay in it.
type Frame struct {
	Turn          int
	Snakes        []engineSnake
	Food, Hazards []enginePoint
}

type enginePoint struct{ X, Y int }

type engineSnake struct {
	ID, Name                  string
	Body                      []enginePoint
	Health                    int
	Death                     *engineDeath
	Color, HeadType, TailType string
	Latency                   battlesnake.Latency
	Shout, Squad, Author      string
	StatusCode                int
	Error                     string
	IsBot, IsEnvironment      bool
}

type engineDeath struct {
	Cause        snake.Cause
	Turn         int
	EliminatedBy string
	Guessed      bool `json:",omitempty"` // Coil's own; see record.Seat
}

// NewEngineGame describes a record, which may still be growing.
func NewEngineGame(r *record.Record, complete bool) Game {
	g, b := r.Game(), r.First().Board
	settings := g.Ruleset.Settings
	return Game{
		ID: g.ID, Status: map[bool]string{false: "running", true: "complete"}[complete], Width: b.Width, Height: b.Height,
		SnakeTimeout: g.Timeout, Source: g.Source, RulesetName: g.Ruleset.Name, RulesStages: []string{}, Map: g.Map,
		Ruleset: map[string]string{
			"name":              g.Ruleset.Name,
			"version":           g.Ruleset.Version,
			"foodSpawnChance":   strconv.Itoa(settings.FoodSpawnChance),
			"minimumFood":       strconv.Itoa(settings.MinimumFood),
			"damagePerTurn":     strconv.Itoa(settings.HazardDamagePerTurn),
			"shrinkEveryNTurns": strconv.Itoa(settings.Royale.ShrinkEveryNTurns),
		},
	}
}

// NewEngineFrame converts a frame.
func NewEngineFrame(h *record.Header, f record.Frame) Frame {
	points := func(cells []snake.Point) []enginePoint {
		converted := make([]enginePoint, len(cells))
		for i, p := range battlesnake.Points(cells, f.Board.Height) {
			converted[i] = enginePoint(p)
		}
		return converted
	}
	frame := Frame{Turn: f.Turn, Snakes: []engineSnake{}, Food: points(f.Board.Food), Hazards: points(f.Board.Hazards)}
	for seat, s := range f.Board.Snakes {
		p, about := h.Players[seat], f.Seats[seat]
		converted := engineSnake{
			ID: s.ID, Name: p.Name, Body: points(s.Body), Health: s.Health, Author: p.Author,
			Color: p.Look.Color, HeadType: p.Look.Head, TailType: p.Look.Tail,
			Latency: battlesnake.Latency(about.Latency.Milliseconds()), Shout: about.Shout, StatusCode: http.StatusOK,
		}
		if about.Fault != nil {
			converted.StatusCode, converted.Error = about.Fault.Status, about.Fault.Message
		}
		if s.Eliminated() {
			converted.Death = &engineDeath{Cause: s.State.Cause, Turn: about.OutOn, EliminatedBy: s.State.By, Guessed: about.Guessed}
		}
		frame.Snakes = append(frame.Snakes, converted)
	}
	return frame
}

// CountedFrom renumbers the frame, in place, as if its game had begun with that turn as 0.
func (f Frame) CountedFrom(first int) Frame {
	f.Turn -= first
	for _, s := range f.Snakes {
		if s.Death != nil {
			s.Death.Turn = max(s.Death.Turn-first, 0)
		}
	}
	return f
}
