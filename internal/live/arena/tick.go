package arena

import (
	"github.com/coil-arena/coil/internal/board/letter"
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/snake"
)

// These types are the JSON of docs/protocol.md.

type wireTick struct {
	Turn    int           `json:"turn"`
	Gone    []int         `json:"gone,omitempty"`
	Moves   string        `json:"moves"`
	Out     []*live.Death `json:"out,omitempty"`
	Snakes  []wireSnake   `json:"snakes,omitempty"`
	View    []int         `json:"view,omitempty"`
	Cleared [][2]int      `json:"cleared,omitempty"`
	Food    [][2]int      `json:"food,omitempty"`
}

type wireSnake struct {
	ID      int    `json:"id"`
	Player  int    `json:"player"`
	Name    string `json:"name"`
	Color   int    `json:"color"`
	Wear    string `json:"wear,omitempty"`
	Bot     bool   `json:"bot,omitempty"`
	Head    [2]int `json:"head"`
	Body    string `json:"body"`
	Boosted bool   `json:"boosted,omitempty"`
	Safe    int    `json:"safe,omitempty"`
	Bounty  int    `json:"bounty,omitempty"`
}

// showTurn sends everyone their tick. What a client knows follows from its view alone,
// so all who go from one view to another get the same bytes.
func (a *arena) showTurn() {
	a.scene.span(a.lives)
	ticks := make(map[[2]view][]byte, len(a.session.Players))
	// All are encoded before any is sent, so that they arrive close together.
	due := make([][]byte, len(a.session.Players))
	for i, p := range a.session.Players {
		if !p.Connected() || !p.started {
			continue
		}
		from, to := p.seen, a.scene.viewFrom(p.camera)
		tick, encoded := ticks[[2]view{from, to}]
		if !encoded {
			tick = a.encodeTick(from, to)
			ticks[[2]view{from, to}] = tick
		}
		p.seen, due[i] = to, tick
	}
	for i, p := range a.session.Players {
		if due[i] != nil {
			p.Send(due[i])
		}
	}
}

func (a *arena) encodeTick(from, to view) []byte {
	tick := wireTick{Turn: a.game.Turn()}
	if from != to {
		tick.View = []int{to.Min.X, to.Min.Y, to.Max.X, to.Max.Y}
	}
	for _, l := range a.scene.left {
		if l.was.Overlaps(from) {
			tick.Gone = append(tick.Gone, l.id)
		}
	}
	moves := make([]byte, 0, 64)
	either := from.Union(to)
	for seat, span := range a.scene.spans {
		// This runs for every snake and every view, so it has to be quick.
		if span.Min.X >= either.Max.X || span.Max.X <= either.Min.X || span.Min.Y >= either.Max.Y || span.Max.Y <= either.Min.Y {
			continue
		}
		l := a.lives[seat]
		switch known, shown := l.was.Overlaps(from), l.death == nil && l.now.Overlaps(to); {
		case known && l.death != nil:
			moves, tick.Out = append(moves, l.move), append(tick.Out, l.death)
		case known && shown && l.boosted: // a letter cannot say that, so it is shown afresh
			tick.Gone, tick.Snakes = append(tick.Gone, l.id), append(tick.Snakes, l.wire())
		case known && shown:
			moves = append(moves, l.move)
		case known:
			tick.Gone = append(tick.Gone, l.id)
		case shown:
			tick.Snakes = append(tick.Snakes, l.wire())
		}
	}
	for corner, r := range a.scene.regionsIn(to) {
		if corner.In(from) {
			tick.Cleared, tick.Food = append(tick.Cleared, r.cleared...), append(tick.Food, r.laid...)
		} else {
			tick.Food = append(tick.Food, r.food...)
		}
	}
	tick.Moves = string(moves)
	return live.Marshal(tick)
}

func (l *life) wire() wireSnake {
	body := l.snake.Body
	steps := make([]byte, len(body)-1)
	for i := range steps {
		way, _ := snake.Snake{Body: []snake.Point{body[i+1], body[i]}}.Heading()
		steps[i] = letter.Of(way, false)
	}
	return wireSnake{
		ID: l.id, Player: l.player.ID, Name: l.name, Color: l.color, Wear: l.player.Wear, Bot: l.player.isBot(),
		Head: [2]int{body[0].X, body[0].Y}, Body: string(steps),
		Boosted: l.boosted, Safe: l.safeTurns, Bounty: l.player.bounty(),
	}
}
