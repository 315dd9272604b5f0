package room

import (
	"slices"
	"strconv"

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
	Moves   string        `json:"moves"`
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

// encodeTick describes the turn that led from before to the round's game. What a
// tick cannot say, such as a maze's next level, goes as a whole board.
func (rd *round) encodeTick(before game.Game) []byte {
	was, now := before.Board(), rd.game.Board()
	tick := wireTick{Turn: rd.game.Turn(), Hazards: changedHazards(was.Hazards, now)}
	moves := make([]byte, 0, maxSeated)
	for seat, s := range now.Snakes {
		old := was.Snakes[seat]
		if old.Eliminated() {
			moves = append(moves, letter.None)
			continue
		}
		heading, _ := s.Heading()
		moves = append(moves, letter.Of(heading.From(snake.North), len(s.Body) > len(old.Body)))
		if s.Health != old.Health-hunger(rd.game.Ruleset()) {
			tick.Health = append(tick.Health, [2]int{seat, s.Health})
		}
		if rd.settings.Points && rd.game.Points(s.ID) != before.Points(s.ID) {
			tick.Points = append(tick.Points, [2]int{seat, rd.game.Points(s.ID)})
		}
		if death := rd.death(seat); death != nil {
			tick.Out = append(tick.Out, death)
		}
	}
	var eaten []snake.Point
	for _, event := range rd.game.Events() {
		if event.Ate {
			eaten = append(eaten, event.At)
		}
	}
	var fled bool
	tick.Food, fled = changedFood(&was, &now, eaten)
	if props := rd.game.Props(); props != nil && (fled || props != before.Props() || anyJumped(was, now)) {
		return live.Encode("board", map[string]any{"board": rd.wireBoard(), "next": true})
	}
	if fled || anyCarriedOff(was, now) {
		return live.Encode("board", map[string]any{"board": rd.wireBoard()})
	}
	// Most ticks have only moves, and need no reflection.
	if len(tick.Health)+len(tick.Food)+len(tick.Hazards)+len(tick.Out)+len(tick.Points) == 0 {
		message := strconv.AppendInt(append(make([]byte, 0, 48), `{"turn":`...), int64(tick.Turn), 10)
		return append(append(append(message, `,"moves":"`...), moves...), `"}`...)
	}
	tick.Moves = string(moves)
	return live.Marshal(tick)
}

// changedFood returns the new food, and whether any has gone without being eaten.
func changedFood(was, now *rules.Board, eaten []snake.Point) (added [][2]int, fled bool) {
	if len(eaten) == 0 && slices.Equal(was.Food, now.Food) {
		return nil, false
	}
	old, meals, left := cells.Of(was, was.Food), cells.Of(was, eaten), cells.Of(now, now.Food)
	for _, p := range now.Food {
		// Food can reappear on the very cell where snakes died eating it.
		if !old.Has(p) || meals.Has(p) {
			added = append(added, [2]int{p.X, p.Y})
		}
	}
	for _, p := range was.Food {
		fled = fled || !left.Has(p) && !meals.Has(p)
	}
	return added, fled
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
