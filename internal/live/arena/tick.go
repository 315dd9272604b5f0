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
	Moves   live.Letters  `json:"moves"`
	Out     []*live.Death `json:"out,omitempty"`
	Snakes  []wireSnake   `json:"snakes,omitempty"`
	View    []int         `json:"view,omitempty"`
	Cleared [][2]int      `json:"cleared,omitempty"`
	Food    [][2]int      `json:"food,omitempty"`
}

type wireSnake struct {
	ID      int          `json:"id"`
	Player  int          `json:"player"`
	Name    string       `json:"name"`
	Color   int          `json:"color"`
	Wear    string       `json:"wear,omitempty"`
	Bot     bool         `json:"bot,omitempty"`
	Head    [2]int       `json:"head"`
	Body    live.Letters `json:"body"`
	Boosted bool         `json:"boosted,omitempty"`
	Safe    int          `json:"safe,omitempty"`
	Bounty  int          `json:"bounty,omitempty"`
}

// tickDraft is memory that each turn's ticks are made in.
type tickDraft struct {
	tick    wireTick
	steps   live.Letters // of the tick's snakes
	batch   live.Batch
	encoded map[[2]view][]byte
}

// showTurn sends everyone their tick. What a client knows follows from its view alone,
// so all who go from one view to another get the same bytes.
func (a *arena) showTurn() {
	a.scene.span(a.lives)
	d := &a.ticks
	if clear(d.encoded); d.encoded == nil {
		d.encoded = map[[2]view][]byte{}
	}
	d.batch.Reset()
	// All are encoded before any is sent, so that they arrive close together.
	for _, p := range a.session.Players {
		if p.due = nil; !p.Connected() || !p.started {
			continue
		}
		views := [2]view{p.seen, a.scene.viewFrom(p.camera)}
		if p.seen, p.due = views[1], d.encoded[views]; p.due == nil {
			p.due = a.encodeTick(views[0], views[1])
			d.encoded[views] = p.due
		}
	}
	for _, p := range a.session.Players {
		if p.due != nil {
			p.Send(p.due)
		}
	}
}

func (a *arena) encodeTick(from, to view) []byte {
	d, tick := &a.ticks, &a.ticks.tick
	*tick, d.steps = wireTick{
		Turn: a.game.Turn(), Gone: tick.Gone[:0], Moves: tick.Moves[:0], Out: tick.Out[:0], Snakes: tick.Snakes[:0],
		View: tick.View[:0], Cleared: tick.Cleared[:0], Food: tick.Food[:0],
	}, d.steps[:0]
	if from != to {
		tick.View = append(tick.View, to.Min.X, to.Min.Y, to.Max.X, to.Max.Y)
	}
	for _, l := range a.scene.left {
		if l.was.Overlaps(from) {
			tick.Gone = append(tick.Gone, l.id)
		}
	}
	either := from.Union(to)
	for seat, span := range a.scene.spans {
		// This runs for every snake and every view, so it has to be quick.
		if span.Min.X >= either.Max.X || span.Max.X <= either.Min.X || span.Min.Y >= either.Max.Y || span.Max.Y <= either.Min.Y {
			continue
		}
		l := a.lives[seat]
		switch known, shown := l.was.Overlaps(from), l.death == nil && l.now.Overlaps(to); {
		case known && l.death != nil:
			tick.Moves, tick.Out = append(tick.Moves, l.move), append(tick.Out, l.death)
		case known && shown && l.boosted: // a letter cannot say that, so it is shown afresh
			tick.Gone, tick.Snakes = append(tick.Gone, l.id), append(tick.Snakes, d.wire(l))
		case known && shown:
			tick.Moves = append(tick.Moves, l.move)
		case known:
			tick.Gone = append(tick.Gone, l.id)
		case shown:
			tick.Snakes = append(tick.Snakes, d.wire(l))
		}
	}
	for corner, r := range a.scene.regionsIn(to) {
		if corner.In(from) {
			tick.Cleared, tick.Food = append(tick.Cleared, r.cleared...), append(tick.Food, r.laid...)
		} else {
			tick.Food = append(tick.Food, r.food...)
		}
	}
	return d.batch.Marshal(tick)
}

func (d *tickDraft) wire(l *life) wireSnake {
	body, start := l.snake.Body, len(d.steps)
	for i := range len(body) - 1 {
		way, _ := snake.Snake{Body: []snake.Point{body[i+1], body[i]}}.Heading()
		d.steps = append(d.steps, letter.Of(way, false))
	}
	return wireSnake{
		ID: l.id, Player: l.player.ID, Name: l.name, Color: l.color, Wear: l.player.Wear, Bot: l.player.isBot(),
		Head: [2]int{body[0].X, body[0].Y}, Body: d.steps[start:],
		Boosted: l.boosted, Safe: l.safeTurns, Bounty: l.player.bounty(),
	}
}
