package room

import (
	"encoding/json"
	"slices"
	"time"
	"unicode"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/snake"
)

// These types are the JSON of docs/protocol.md.

type wirePlayer struct {
	ID         int    `json:"id"`
	Name       string `json:"name"`
	Color      int    `json:"color"`
	Wins       int    `json:"wins"`
	Bot        string `json:"bot,omitempty"`
	KeyboardOf int    `json:"keyboardOf,omitempty"`
	Watching   bool   `json:"watching,omitempty"`
	Queued     bool   `json:"queued,omitempty"`
	Away       bool   `json:"away,omitempty"`
}

type wirePhase struct {
	Name     phaseName `json:"name"`
	Round    int       `json:"round"`
	Ms       int64     `json:"ms,omitempty"`
	LastTurn int       `json:"lastTurn,omitempty"`
	Awaiting []int     `json:"awaiting,omitempty"`
	Winner   int       `json:"winner,omitempty"`
	Reason   string    `json:"reason,omitempty"`
}

type wireBoard struct {
	Width    int         `json:"width"`
	Height   int         `json:"height"`
	Settings Settings    `json:"settings"`
	Turn     int         `json:"turn"`
	Snakes   []wireSnake `json:"snakes"`
	Food     [][2]int    `json:"food"`
}

type wireSnake struct {
	Player int        `json:"player"`
	Body   [][2]int   `json:"body"`
	Score  int        `json:"score"`
	Out    *wireDeath `json:"out,omitempty"`
}

type wireDeath struct {
	Player int         `json:"player"`
	Cause  snake.Cause `json:"cause"`
	By     int         `json:"by,omitempty"`
}

// wireTick has no "type": it is nearly all of the traffic, and that would add half again.
type wireTick struct {
	Turn  int          `json:"turn"`
	Moves string       `json:"moves"`
	Food  [][2]int     `json:"food,omitempty"`
	Out   []*wireDeath `json:"out,omitempty"`
}

// encode returns body, which must become an object with a field, with a type added.
func encode(messageType string, body any) []byte {
	return append([]byte(`{"type":"`+messageType+`",`), marshal(body)[1:]...)
}

func marshal(body any) []byte {
	message, err := json.Marshal(body)
	if err != nil {
		panic(err) // the wire types hold nothing that JSON cannot
	}
	return message
}

func wirePoints(points []snake.Point) [][2]int {
	pairs := make([][2]int, len(points))
	for i, p := range points {
		pairs[i] = [2]int{p.X, p.Y}
	}
	return pairs
}

func (r *Room) wirePlayers() []wirePlayer {
	players := make([]wirePlayer, len(r.players))
	for i, p := range r.players {
		players[i] = wirePlayer{
			ID: p.id, Name: p.name, Color: p.color, Wins: p.wins, Bot: p.botName,
			Watching: p.watching, Queued: p.wantsSeat(), Away: p.away(),
		}
		if p.keyboardOf != nil {
			players[i].KeyboardOf = p.keyboardOf.id
		}
	}
	return players
}

func (r *Room) wirePhase() wirePhase {
	p := r.phase
	wire := wirePhase{Name: p.name, Round: p.round, LastTurn: p.lastTurn, Winner: p.winner, Reason: p.reason}
	if !p.until.IsZero() {
		wire.Ms = max(time.Until(p.until).Milliseconds(), 0)
	}
	for seat := range maxSeated {
		if p.awaiting&(1<<seat) != 0 {
			wire.Awaiting = append(wire.Awaiting, r.round.seats[seat].player.id)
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
	wire := &wireBoard{Width: b.Width, Height: b.Height, Settings: rd.settings, Turn: rd.game.Turn(), Food: wirePoints(b.Food)}
	for i, s := range b.Snakes {
		wire.Snakes = append(wire.Snakes, wireSnake{
			Player: rd.seats[i].player.id,
			Body:   wirePoints(s.Body),
			Score:  rd.game.Score(s.ID),
			Out:    rd.death(i),
		})
	}
	return wire
}

// death returns nil for a living snake.
func (rd *round) death(seat int) *wireDeath {
	s := rd.game.Board().Snakes[seat]
	if s.Alive() {
		return nil
	}
	death := &wireDeath{Player: rd.seats[seat].player.id, Cause: s.State.Cause}
	if culprit := rd.playerOf(s.State.By); culprit != nil {
		death.By = culprit.id
	}
	return death
}

// encodeTick describes the turn that led from before to the round's game.
func (rd *round) encodeTick(before game.Game) []byte {
	was, now := before.Board(), rd.game.Board()
	moves := make([]rune, len(now.Snakes))
	for i, s := range now.Snakes {
		moves[i] = '-'
		if was.Snakes[i].Alive() {
			heading, _ := s.Heading()
			moves[i] = rune(heading.String()[0])
		}
	}
	tick := wireTick{Turn: rd.game.Turn()}
	var eaten []snake.Point
	for _, event := range rd.game.Events() {
		if event.Ate {
			moves[event.Seat] = unicode.ToUpper(moves[event.Seat])
			eaten = append(eaten, event.At)
		}
		if death := rd.death(event.Seat); death != nil {
			tick.Out = append(tick.Out, death)
		}
	}
	for _, p := range now.Food {
		// Food can reappear on the very cell where snakes died eating it.
		if !slices.Contains(was.Food, p) || slices.Contains(eaten, p) {
			tick.Food = append(tick.Food, [2]int{p.X, p.Y})
		}
	}
	tick.Moves = string(moves)
	return marshal(tick)
}
