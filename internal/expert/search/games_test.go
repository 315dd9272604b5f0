package search

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func drawn(t testing.TB, ruleset rules.Ruleset, picture string) Position {
	t.Helper()
	b, err := rules.ParseBoard(picture)
	if err != nil {
		t.Fatal(err)
	}
	return Position{Board: b, Ruleset: ruleset}
}

// anyPosition is crowded, hungry and hazardous, so that rare turns are common.
func anyPosition(t *rapid.T, maxSide, mostSnakes int) (Position, *rand.Rand) {
	chance := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	r := rapid.SampledFrom(rules.All()).Draw(t, "ruleset")
	r.Wrap = r.Wrap || r.Classic && chance.IntN(2) == 0
	r.HazardDamage = []int{14, 14, 0, -20, 45, 100, 40_000}[chance.IntN(7)]
	b := rules.Board{Width: 1 + chance.IntN(maxSide), Height: 1 + chance.IntN(maxSide)}
	anywhere := func() snake.Point { return snake.Point{X: chance.IntN(b.Width), Y: chance.IntN(b.Height)} }
	taken := map[snake.Point]bool{}
	for seat := range 1 + chance.IntN(mostSnakes) {
		var body []snake.Point
		for at, left := anywhere(), 1+chance.IntN(12); left > 0 && b.Contains(at) && !taken[at]; left-- {
			body, taken[at] = append(body, at), true
			at = r.Step(b, at, snake.Directions()[chance.IntN(4)])
		}
		if body != nil {
			body = append(body, slices.Repeat(body[len(body)-1:], max(chance.IntN(5)-2, 0))...)
			b.Snakes = append(b.Snakes, snake.Snake{ID: strconv.Itoa(seat), Health: []int{1, 2, 5, 16, 60, 100, 100}[chance.IntN(7)], Body: body})
		}
	}
	for range chance.IntN(b.Width*b.Height/3 + 1) {
		if at := anywhere(); !taken[at] {
			b.Food, taken[at] = append(b.Food, at), true
		}
	}
	for range chance.IntN(2) * chance.IntN(b.Width*b.Height) {
		b.Hazards = append(b.Hazards, anywhere())
	}
	return Position{Board: b, Ruleset: r, Seat: chance.IntN(len(b.Snakes))}, chance
}

// likelyMoves are mostly ones that the snakes survive.
func likelyMoves(sc *scene, st *state, chance *rand.Rand) (m moves, bySeat []snake.Move) {
	bySeat = make([]snake.Move, slices.Max(sc.seats)+1)
	for i, seat := range sc.seats {
		d := direction(chance.IntN(4))
		for tries := 0; tries < 6 && st.alive.has(i) && sc.exits(st, i)&(1<<d) == 0; tries++ {
			d = direction(chance.IntN(4))
		}
		m, bySeat[seat] = m|moveOf(i, d), d.move()
	}
	return m, bySeat
}
