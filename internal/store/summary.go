package store

import (
	"fmt"
	"slices"
	"time"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
)

// Kind is where a game came from.
type Kind string

// The kinds of game.
const (
	Round    Kind = "round"
	Solo     Kind = "solo"
	Imported Kind = "import"
	// Match is a game between bots that somebody queued.
	Match      Kind = "match"
	Ladder     Kind = "ladder"
	Tournament Kind = "tournament"
)

// listed is false for imports, which only whoever brought them sees, and for the league's
// games, which have lists of their own.
func (k Kind) listed() bool { return k == Round || k == Solo || k == Match }

// Summary is what lists show of a game. It is stored as this JSON, so only add to it.
type Summary struct {
	ID        string       `json:"id"`
	Kind      Kind         `json:"kind" enum:"round,solo,import,match,ladder,tournament"`
	EndedAt   time.Time    `json:"endedAt,omitzero" doc:"For an import, when it was opened. A game in the queue has none"`
	Ruleset   string       `json:"ruleset"`
	Map       string       `json:"map"`
	Width     int          `json:"width"`
	Height    int          `json:"height"`
	FirstTurn int          `json:"firstTurn,omitempty" doc:"Not 0 for a game that starts at a saved position"`
	Turns     int          `json:"turns" doc:"The last turn's number"`
	Points    int          `json:"points,omitempty" doc:"A solo game's score"`
	Twists    []game.Twist `json:"twists,omitempty"`
	Players   []Player     `json:"players" doc:"By seat, and no more than the first 16"`
	Draw      bool         `json:"draw,omitempty"`
	Stopped   bool         `json:"stopped,omitempty" doc:"It has no result"`
}

// Player is one snake of a Summary.
type Player struct {
	Name   string `json:"name"`
	Color  string `json:"color,omitempty"`
	Skin   int    `json:"skin,omitempty" doc:"A room's colour, counted from 1"`
	Length int    `json:"length" doc:"At the end"`
	Won    bool   `json:"won,omitempty"`
	Drew   bool   `json:"drew,omitempty" doc:"It is one of those between whom the game was drawn"`
}

// Summarize describes a game that has just ended with a frame. The result may be nil.
func Summarize(id string, kind Kind, h *record.Header, firstTurn int, last record.Frame, result *record.Result) Summary {
	const mostPlayers = 16
	clip := func(text string) string { return fmt.Sprintf("%.64s", text) }
	s := Summary{
		ID: id, Kind: kind, EndedAt: time.Now().UTC().Truncate(time.Millisecond), Ruleset: clip(h.Ruleset.Name), Map: clip(h.Map),
		Width: last.Board.Width, Height: last.Board.Height, FirstTurn: firstTurn, Turns: last.Turn, Players: []Player{},
		Draw: result != nil && result.Draw, Stopped: result == nil,
	}
	for _, twist := range h.Twists {
		s.Twists = append(s.Twists, game.Twist(clip(string(twist))))
	}
	// A room's clock, unlike the league's, goes by length.
	limit := match.SurvivorsDraw
	if kind == Round || kind == Imported {
		limit = match.LongestWins
	}
	judged, places := match.Judge(h.Ruleset, last, limit)
	if s.Draw && !judged.Draw { // an imported game may have been a league's
		_, places = match.Judge(h.Ruleset, last, match.SurvivorsDraw)
	}
	if h.Party {
		places = placesByPoints(last)
	}
	for seat, p := range h.Players[:min(len(h.Players), mostPlayers)] {
		won := result != nil && result.Winner != record.Nobody && (result.Winner == seat || p.Team != 0 && p.Team == h.Players[result.Winner].Team)
		s.Players = append(s.Players, Player{
			Name: clip(p.Name), Color: clip(p.Look.Color), Skin: p.Skin,
			Length: len(last.Board.Snakes[seat].Body), Won: won, Drew: s.Draw && (places[seat] == 1 || p.Team != 0),
		})
	}
	return s
}

func placesByPoints(f record.Frame) []int {
	places := make([]int, len(f.Seats))
	for seat, mine := range f.Seats {
		places[seat] = 1 + len(slices.DeleteFunc(slices.Clone(f.Seats), func(other record.Seat) bool { return other.Points <= mine.Points }))
	}
	return places
}
