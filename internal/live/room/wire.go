package room

import (
	"time"

	"github.com/coil-arena/coil/internal/board/letter"
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/snake"
)

// These types are the JSON of docs/protocol.md.

type wirePlayer struct {
	ID         int    `json:"id"`
	Name       string `json:"name"`
	Color      int    `json:"color"`
	Wins       int    `json:"wins"`
	Wear       string `json:"wear,omitempty"`
	Bot        string `json:"bot,omitempty"`
	KeyboardOf int    `json:"keyboardOf,omitempty"`
	Watching   bool   `json:"watching,omitempty"`
	Queued     bool   `json:"queued,omitempty"`
	Away       bool   `json:"away,omitempty"`
	Voted      bool   `json:"voted,omitempty"`
}

type wirePhase struct {
	Name     phaseName   `json:"name"`
	Round    int         `json:"round"`
	Ms       int64       `json:"ms,omitempty"`
	LastTurn int         `json:"lastTurn,omitempty"`
	Awaiting []int       `json:"awaiting,omitempty"`
	Winner   int         `json:"winner,omitempty"`
	Reason   string      `json:"reason,omitempty"`
	Stars    []bool      `json:"stars,omitempty"`
	Awards   []wireAward `json:"awards,omitempty"`
}

type wireBoard struct {
	Width    int         `json:"width"`
	Height   int         `json:"height"`
	Settings Settings    `json:"settings"`
	Turn     int         `json:"turn"`
	Snakes   []wireSnake `json:"snakes"`
	Food     [][2]int    `json:"food"`
	Hazards  [][3]int    `json:"hazards,omitempty"`
	Props    *wireProps  `json:"props,omitempty"`
	Table    string      `json:"table,omitempty"` // of the scores that a solo game compares with
	// These two say how to apply a tick, so that a client needs no rules.
	Hunger      int  `json:"hunger,omitempty"`
	DoublesTail bool `json:"doublesTail,omitempty"`
}

type wireSnake struct {
	Player int         `json:"player"`
	Body   [][2]int    `json:"body"`
	Score  int         `json:"score"`
	Health int         `json:"health"`
	Points int         `json:"points,omitempty"`
	Team   int         `json:"team,omitempty"`
	Facing string      `json:"facing,omitempty"`
	Out    *live.Death `json:"out,omitempty"`
}

type wireSaved struct {
	Game   string `json:"game,omitempty"`
	Scores string `json:"scores,omitempty"`
	Error  string `json:"error,omitempty"`
	// Unranked says why a score does not count.
	Unranked string `json:"unranked,omitempty"`
}

func (p *player) wire() wirePlayer {
	wire := wirePlayer{
		ID: p.ID, Name: p.Name, Color: p.Color, Wear: p.Wear, Wins: p.wins, Bot: p.botKind,
		Watching: p.watching, Queued: p.wantsSeat(), Away: p.away(), Voted: p.voted,
	}
	if p.keyboardOf != nil {
		wire.KeyboardOf = p.keyboardOf.ID
	}
	return wire
}

func (r *Room) wirePhase() wirePhase {
	p := r.phase
	wire := wirePhase{Name: p.name, Round: p.round, LastTurn: p.lastTurn, Winner: p.winner, Reason: p.reason}
	if !p.until.IsZero() {
		wire.Ms = max(time.Until(p.until).Milliseconds(), 0)
	}
	if p.name == over {
		if wire.Stars = r.round.stars(p.winner); r.mode == Party {
			wire.Awards = r.round.awards()
		}
	}
	for seat := range maxSeated {
		if p.awaiting&(1<<seat) != 0 {
			wire.Awaiting = append(wire.Awaiting, r.round.seats[seat].player.ID)
		}
	}
	return wire
}

// wireBoard returns nil when there is no round.
func (rd *round) wireBoard() *wireBoard {
	if rd == nil {
		return nil
	}
	b := rd.game.Board()
	wire := &wireBoard{
		Width: b.Width, Height: b.Height, Settings: rd.settings, Turn: rd.game.Turn(),
		Food: live.Cells(b.Food), Hazards: changedHazards(nil, b), Props: wirePropsOf(rd.game.Props()),
		Hunger: hunger(rd.game.Ruleset()), DoublesTail: !rd.game.Ruleset().Classic,
	}
	if rd.run.solo {
		wire.Table = rd.table()
	}
	for i, s := range b.Snakes {
		wire.Snakes = append(wire.Snakes, wireSnake{
			Player: rd.seats[i].player.ID,
			Body:   live.Cells(s.Body),
			Score:  rd.game.Score(s.ID),
			Health: s.Health,
			Points: rd.game.Points(s.ID),
			Team:   rd.settings.teamOf(i),
			Out:    rd.death(i),
		})
		if facing := rd.seats[i].facing; facing != snake.Forward {
			wire.Snakes[i].Facing = string(letter.Of(facing, false))
		}
	}
	return wire
}

// death returns nil for a living snake.
func (rd *round) death(seat int) *live.Death {
	s := rd.game.Board().Snakes[seat]
	if s.Alive() {
		return nil
	}
	death := &live.Death{Player: rd.seats[seat].player.ID, Cause: s.State.Cause}
	if culprit := rd.playerOf(s.State.By); culprit != nil {
		death.By = culprit.ID
	}
	return death
}
