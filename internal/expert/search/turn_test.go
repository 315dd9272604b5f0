package search

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/coil-arena/coil/internal/testkit/seeded"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func TestTurnsAgreeWithRules(t *testing.T) {
	sc, turns, narrow := new(scene), map[string]int{}, 0
	seeded.Check(t, func(t *rapid.T) {
		for range 30 {
			p, chance := anyPosition(t, rapid.SampledFrom([]int{4, 7, 12, maxSide}).Draw(t, "side"), rapid.SampledFrom([]int{2, 4, maxSnakes}).Draw(t, "snakes"))
			var now, next state
			sc.load(&p, &now)
			for b := p.Board; now.alive != 0 && now.ply < 40; now = next {
				m, bySeat := likelyMoves(sc, &now, chance)
				sc.play(&next, &now, m)
				before := b
				b = p.Ruleset.Turn(b, bySeat)
				if fault := sc.differs(&next, b); fault != "" {
					t.Fatalf("%s differs under %+v after %v on\n%v", fault, p.Ruleset, bySeat, before)
				}
				turns[p.Ruleset.Name]++
				narrow += int(oneIf(sc.narrow))
			}
		}
	})
	for _, r := range rules.All() {
		if turns[r.Name] < 500 || narrow < 500 {
			t.Errorf("only %d turns were %s, and %d narrow", turns[r.Name], r.Name, narrow)
		}
	}
}

// differs names the first part of a state that is not as on the board.
func (sc *scene) differs(st *state, b rules.Board) string {
	var blocked, food set
	for i, seat := range sc.seats {
		want, got := b.Snakes[seat], st.snakes[i]
		switch {
		case want.Alive() != st.alive.has(i):
			return "who lives"
		case !want.Alive():
			continue
		case want.Health != int(got.health):
			return "health"
		case len(want.Body) != int(got.length):
			return "length"
		case sc.cellOf(want.Body[0]) != got.head:
			return "head"
		}
		for _, part := range want.Body[:len(want.Body)-1] {
			blocked.add(sc.cellOf(part))
		}
	}
	for _, at := range b.Food {
		food.add(sc.cellOf(at))
	}
	for c := range sc.cells(&sc.all) {
		if blocked.has(c) != st.blocked.has(c) {
			return "what is blocked"
		}
		if food.has(c) != st.food.has(c) {
			return "food"
		}
	}
	return ""
}

func TestExitsAreTheMovesThatALoneSnakeSurvives(t *testing.T) {
	sc := new(scene)
	seeded.Check(t, func(t *rapid.T) {
		p, _ := anyPosition(t, 6, 1)
		if len(p.Board.Snakes[0].Body) == 1 {
			return // it would die of eating
		}
		var root state
		sc.load(&p, &root)
		for d, move := range snake.Directions() {
			survives := p.Ruleset.Turn(p.Board, []snake.Move{move}).Snakes[0].Alive()
			if open := sc.exits(&root, 0)&(1<<d) != 0; open != survives {
				t.Fatalf("%v is open: %v, under %+v on\n%v", move, open, p.Ruleset, p.Board)
			}
		}
	})
}
