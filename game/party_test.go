package game

import (
	"slices"
	"testing"
	"time"

	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

const second = 10 // turns

// ambush has B run into A on the first turn, while C eats.
const ambush = `
	. . . . . . . . . . . .
	. . . . . . . . . . . .
	. . > > > A . . . . . .
	. . . . B . . . . . . .
	. . . . ^ . . . . . . .
	. . . . ^ . . . . . . .
	. . . . . . . . . . . .
	. . . . . . . . . . . .
	> > C * . . . . . . . .
	. . . . . . . . . . . .`

func pointsOf(g Game) (points []int) {
	for _, s := range g.Board().Snakes {
		points = append(points, g.Points(s.ID))
	}
	return points
}

func TestWhatAPartyPays(t *testing.T) {
	ids := idsOf(parse(t, ambush))
	leading := from(t, ambush, Party(time.Minute))
	leading.tallies[1].points = 3
	for name, c := range map[string]struct {
		game   Game
		points []int
		leader string
	}{
		"a kill and an apple": {from(t, ambush, Party(time.Minute)), []int{5, 0, 1}, ids[0]},
		"the last 15 seconds": {from(t, ambush, Party(15*time.Second)), []int{10, 0, 2}, ids[0]},
		"just before them":    {from(t, ambush, Party(15100*time.Millisecond)), []int{5, 0, 1}, ids[0]},
		"the leader":          {leading, []int{10, 3, 1}, ids[0]},
		"a team-mate":         {from(t, ambush, Party(time.Minute, ids[:2], ids[2:])), []int{0, 0, 1}, ids[2]},
	} {
		before := pointsOf(c.game)
		g := c.game.Update()
		if leader, _ := g.Leader(); !slices.Equal(pointsOf(g), c.points) || leader != c.leader || !slices.Equal(pointsOf(c.game), before) {
			t.Errorf("%s: got %v led by %q, want %v led by %q", name, pointsOf(g), leader, c.points, c.leader)
		}
	}
}

func idsOf(b rules.Board) (ids []string) {
	for _, s := range b.Snakes {
		ids = append(ids, s.ID)
	}
	return ids
}

func TestInAPartyTheDeadAreFoodAndComeBackUnlessTheyLeave(t *testing.T) {
	circle := func(g Game, turns int) Game {
		for range turns {
			g = g.Update(snake.Left, snake.Left, snake.Left)
		}
		return g
	}
	crashed := from(t, ambush, Party(5*time.Second), WithSize(24, 24)).Update()
	if want := []snake.Point{at(4, 3), at(4, 4)}; !slices.Equal(crashed.Board().Food, want) {
		t.Errorf("the food is %v, want %v", crashed.Board().Food, want)
	}
	if circle(crashed, 2*second-1).Board().Snakes[1].Alive() || circle(crashed, 2*second).Board().Snakes[1].Eliminated() {
		t.Error("it is not back after just 2 seconds")
	}
	left := crashed.Leave(crashed.Board().Snakes[1].ID)
	if circle(left, 3*second).Board().Snakes[1].Alive() || left.Over() || !left.Leave(left.Board().Snakes[0].ID).Over() {
		t.Error("one who left is back, or the party ends at the wrong time")
	}
	if circle(crashed, 5*second-2).Over() || !circle(crashed, 5*second-1).Over() {
		t.Error("it does not end when its time is up")
	}
}

func TestASnakeThatComesBackHasAClearWay(t *testing.T) {
	g, returns := New(Party(time.Minute), WithSize(24, 24), WithPlayers("a", "b", "c", "d", "e", "f"), WithSeed(1)).Start(), 0
	for !g.Over() {
		was := g.Board()
		g = g.Update()
		for seat, s := range g.Board().Snakes {
			if s.Eliminated() || was.Snakes[seat].Alive() {
				continue
			}
			returns++
			for range 6 {
				s = s.Move(snake.Forward)
				taken := func(other snake.Snake) bool { return other.Alive() && slices.Contains(other.Body, s.Body[0]) }
				if !was.Contains(s.Body[0]) || slices.ContainsFunc(g.Board().Snakes, taken) {
					t.Fatalf("seat %d came back on\n%v", seat, g.Board())
				}
			}
		}
	}
	if returns < 50 {
		t.Errorf("only %d came back", returns)
	}
}
