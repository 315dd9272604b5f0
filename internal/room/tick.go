package room

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/coil-arena/coil/game"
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
	tick := wireTick{Turn: rd.game.Turn(), Hazards: changedHazards(was.Hazards, now.Hazards)}
	moves := make([]byte, 0, maxSeated)
	for seat, s := range now.Snakes {
		old := was.Snakes[seat]
		if old.Eliminated() {
			moves = append(moves, '-')
			continue
		}
		heading, _ := s.Heading()
		moves = append(moves, live.Letter(heading.From(snake.North), len(s.Body) > len(old.Body)))
		if s.Health != old.Health-hunger(rd.game.Ruleset()) {
			tick.Health = append(tick.Health, [2]int{seat, s.Health})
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
	for _, p := range now.Food {
		// Food can reappear on the very cell where snakes died eating it.
		if !slices.Contains(was.Food, p) || slices.Contains(eaten, p) {
			tick.Food = append(tick.Food, [2]int{p.X, p.Y})
		}
	}
	fled := func(p snake.Point) bool { return !slices.Contains(now.Food, p) && !slices.Contains(eaten, p) }
	if anyCarriedOff(was, now) || slices.ContainsFunc(was.Food, fled) {
		return live.Encode("board", map[string]any{"board": rd.wireBoard()})
	}
	// Most ticks have only moves, and need no reflection.
	if len(tick.Health)+len(tick.Food)+len(tick.Hazards)+len(tick.Out) == 0 {
		message := strconv.AppendInt(append(make([]byte, 0, 48), `{"turn":`...), int64(tick.Turn), 10)
		return append(append(append(message, `,"moves":"`...), moves...), `"}`...)
	}
	tick.Moves = string(moves)
	return live.Marshal(tick)
}

// anyCarriedOff reports whether the map has put a snake somewhere else.
func anyCarriedOff(was, now rules.Board) bool {
	for seat, s := range now.Snakes {
		if s.Alive() && s.Body[1] != was.Snakes[seat].Body[0] {
			return true
		}
	}
	return false
}

// changedHazards returns x, y and the new number of layers, for each cell that differs.
func changedHazards(was, now []snake.Point) (changed [][3]int) {
	if slices.Equal(was, now) {
		return nil
	}
	layers := map[snake.Point][2]int{}
	for side, hazards := range [][]snake.Point{was, now} {
		for _, p := range hazards {
			count := layers[p]
			count[side]++
			layers[p] = count
		}
	}
	for p, count := range layers {
		if count[0] != count[1] {
			changed = append(changed, [3]int{p.X, p.Y, count[1]})
		}
	}
	slices.SortFunc(changed, func(a, b [3]int) int { return cmp.Or(a[1]-b[1], a[0]-b[0]) })
	return changed
}
