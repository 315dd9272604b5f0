package room

import (
	"slices"
	"strconv"
	"sync"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/board/cells"
	"github.com/coil-arena/coil/internal/board/letter"
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// wireTick has no "type": it is nearly all of the traffic, and that would add half again.
type wireTick struct {
	Turn    int           `json:"turn"`
	Moves   live.Letters  `json:"moves"`
	Health  [][2]int      `json:"health,omitempty"`
	Food    [][2]int      `json:"food,omitempty"`
	Hazards [][3]int      `json:"hazards,omitempty"`
	Out     []*live.Death `json:"out,omitempty"`
	Points  [][2]int      `json:"points,omitempty"`
}

// hunger is the health that an ordinary move costs. A tick gives only the exceptions.
func hunger(r rules.Ruleset) int {
	if r.Classic || r.Constrictor {
		return 0
	}
	return 1
}

// tickDraft is memory for making a tick. Rooms share a few, which stay in the processor's cache.
type tickDraft struct {
	tick             wireTick
	eaten            []snake.Point
	old, meals, left cells.Set
	plain            []byte
	batch            live.Batch
}

var tickDrafts = sync.Pool{New: func() any { return new(tickDraft) }}

// encodeTick describes the turn that led from before to the round's game, in the draft's memory.
// What a tick cannot say, such as a maze's next level, goes as a whole board.
func (rd *round) encodeTick(d *tickDraft, before game.Game) []byte {
	was, now, tick := before.Board(), rd.game.Board(), &d.tick
	*tick, d.eaten = wireTick{
		Turn: rd.game.Turn(), Hazards: changedHazards(was.Hazards, now), Moves: tick.Moves[:0], Health: tick.Health[:0], Food: tick.Food[:0],
	}, d.eaten[:0]
	cost := hunger(rd.game.Ruleset())
	for seat := range now.Snakes {
		s, old := &now.Snakes[seat], &was.Snakes[seat]
		if old.Eliminated() {
			tick.Moves = append(tick.Moves, letter.None)
			continue
		}
		heading, _ := s.Heading()
		grew := len(s.Body) > len(old.Body)
		tick.Moves = append(tick.Moves, letter.Of(heading.From(snake.North), grew))
		if s.Health != old.Health-cost {
			tick.Health = append(tick.Health, [2]int{seat, s.Health})
		}
		if rd.settings.Points && rd.game.Points(s.ID) != before.Points(s.ID) {
			tick.Points = append(tick.Points, [2]int{seat, rd.game.Points(s.ID)})
		}
		if s.Eliminated() {
			tick.Out = append(tick.Out, rd.death(seat))
		}
		if slices.Contains(was.Food, s.Body[0]) && rd.game.Score(s.ID) > before.Score(s.ID) {
			d.eaten = append(d.eaten, s.Body[0])
		}
	}
	fled := d.noteFood(&was, &now)
	if props := rd.game.Props(); props != nil && (fled || props != before.Props() || anyJumped(was, now)) {
		return live.Encode("board", map[string]any{"board": rd.wireBoard(), "next": true})
	}
	if fled || anyCarriedOff(was, now) {
		return live.Encode("board", map[string]any{"board": rd.wireBoard()})
	}
	// Most ticks have only moves, and need no reflection.
	if len(tick.Health)+len(tick.Food)+len(tick.Hazards)+len(tick.Out)+len(tick.Points) == 0 {
		d.plain = strconv.AppendInt(append(d.plain[:0], `{"turn":`...), int64(tick.Turn), 10)
		d.plain = append(append(append(d.plain, `,"moves":"`...), tick.Moves...), `"}`...)
		return d.plain
	}
	d.batch.Reset()
	return d.batch.Marshal(tick)
}

// noteFood adds the new food to the tick, and reports whether any has gone without being eaten.
func (d *tickDraft) noteFood(was, now *rules.Board) (fled bool) {
	if len(d.eaten) == 0 && slices.Equal(was.Food, now.Food) {
		return false
	}
	d.old.Reset(was, was.Food)
	d.meals.Reset(was, d.eaten)
	d.left.Reset(now, now.Food)
	for _, p := range now.Food {
		// Food can reappear on the very cell where snakes died eating it.
		if !d.old.Has(p) || d.meals.Has(p) {
			d.tick.Food = append(d.tick.Food, [2]int{p.X, p.Y})
		}
	}
	for _, p := range was.Food {
		fled = fled || !d.left.Has(p) && !d.meals.Has(p)
	}
	return fled
}

// anyCarriedOff reports whether the map has put a snake somewhere else.
func anyCarriedOff(was, now rules.Board) bool {
	for seat, s := range now.Snakes {
		if s.Alive() && was.Snakes[seat].Alive() && s.Body[1] != was.Snakes[seat].Body[0] {
			return true
		}
	}
	return false
}

// changedHazards returns x, y and the new number of layers, for each cell that differs.
func changedHazards(was []snake.Point, now rules.Board) (changed [][3]int) {
	if slices.Equal(was, now.Hazards) {
		return nil
	}
	layers := make([][2]int32, now.Width*now.Height)
	for side, hazards := range [][]snake.Point{was, now.Hazards} {
		for _, p := range hazards {
			if now.Contains(p) {
				layers[p.Y*now.Width+p.X][side]++
			}
		}
	}
	for cell, count := range layers {
		if count[0] != count[1] {
			changed = append(changed, [3]int{cell % now.Width, cell / now.Width, int(count[1])})
		}
	}
	return changed
}
