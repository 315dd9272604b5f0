package game

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func at(x, y int) snake.Point { return snake.Point{X: x, Y: y} }

func parse(t testing.TB, picture string) rules.Board {
	t.Helper()
	b, err := rules.ParseBoard(picture)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// from starts a game at a picture, on the map that adds no food.
func from(t *testing.T, picture string, options ...Option) Game {
	t.Helper()
	empty, err := maps.Named("empty")
	if err != nil {
		t.Fatal(err)
	}
	return New(append([]Option{WithBoard(parse(t, picture)), WithMap(empty)}, options...)...).Start()
}

func checkBoard(t *testing.T, g Game, picture string) {
	t.Helper()
	if want := parse(t, picture); g.Err() != nil || g.Board().String() != want.String() {
		t.Errorf("got %v and\n%vwant\n%v", g.Err(), g.Board(), want)
	}
}

func TestANewGameIsEmpty(t *testing.T) {
	g := New()
	if want := (rules.Board{Width: 8, Height: 8}); g.Board().String() != want.String() {
		t.Errorf("got\n%v", g.Board())
	}
	if g.Score("1") != 0 || g.Elapsed() != 0 || g.Over() || g.Err() != nil || g.Events() != nil || g.Ruleset() != rules.Classic() {
		t.Errorf("got %+v", g)
	}
}

func TestPlacingOneThingKeepsEverythingElse(t *testing.T) {
	g := New(WithSize(4, 2)).PlaceFood(at(0, 0)).PlaceSnake(at(1, 0)).PlaceFood(at(3, 1)).PlaceSnake(at(0, 1))
	const want = `
		* A < <
		B < < *
		A: id=1
		B: id=2`
	checkBoard(t, g, want)
	checkBoard(t, g.Start(), want)
}

func TestMistakesAreErrorsThatChangeNothing(t *testing.T) {
	g := New(WithPlayers("a")).PlaceSnake(at(2, 2)).PlaceFood(at(0, 0))
	for want, bad := range map[string]Game{
		"cannot place a snake at (-1,3): (-1,3) is off the 8×8 board": g.PlaceSnake(at(-1, 3)),
		"cannot place a snake at (0,2): (2,2) is taken":               g.PlaceSnake(at(0, 2)),
		"cannot place food: (0,8) is off the 8×8 board":               g.PlaceFood(at(0, 8)),
		"cannot place food: (0,0) is taken":                           g.PlaceFood(at(0, 0)),
		"cannot place food: (4,2) is taken":                           g.PlaceFood(at(4, 2)),
		`"a" is already playing`:                                      g.Join("a"),
		`"b" is not in the game`:                                      g.Leave("b"),
	} {
		bad = bad.PlaceFood(at(7, 7)).PlaceSnake(at(0, 5)).Join("c").Leave("a").Start().Update()
		if err := bad.Err(); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
		if bad.Board().String() != g.Board().String() {
			t.Errorf("after %q the board is\n%v", want, bad.Board())
		}
	}
}

func TestBadOptionsAreErrors(t *testing.T) {
	for want, options := range map[string][]Option{
		"the board is -1×5, but each side must be from 1 to 255":  {WithSize(-1, 5)},
		"the board is 5×256, but each side must be from 1 to 255": {WithSize(5, 256)},
		"the tick is 0s, but must be positive":                    {WithTick(0)},
		`two snakes have the ID "a"`:                              {WithPlayers("a", "a")},
		`snake "a" has no body`:                                   {WithBoard(parse(t, ".\nA: body="))},
		"(2,0) is off the 2×1 board":                              {WithBoard(parse(t, "> > A")), WithSize(2, 1)},
		"the map is the zero Map; get one from package maps":      {WithMap(maps.Map{})},
		`no room for snake "z" on the 2×2 board`:                  {WithSize(2, 2)},
	} {
		if err := New(options...).Join("z").Update().Err(); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestStartSeatsThePlayers(t *testing.T) {
	b := New(WithSize(11, 11), WithPlayers("a", "b")).Start().Board()
	if len(b.Snakes) != 2 || b.Snakes[0].ID != "a" || b.Snakes[1].ID != "b" || len(b.Food) != 3 {
		t.Errorf("got\n%v", b)
	}
}

func TestScoreTimeAndEvents(t *testing.T) {
	g := from(t, `
		> A * . * B <
		. . . . . . .
		> C . . . . .`, WithTick(250*time.Millisecond)).Update()
	want := []Event{{Seat: 0, ID: "a", At: at(2, 0), Ate: true}, {Seat: 1, ID: "b", At: at(4, 0), Ate: true}}
	if !slices.Equal(g.Events(), want) {
		t.Errorf("got %v, want %v", g.Events(), want)
	}

	quiet := g.Update(snake.South, snake.South)
	if quiet.Events() != nil || quiet.Score("a") != 1 || quiet.Score("c") != 0 || quiet.Elapsed() != 500*time.Millisecond {
		t.Errorf("got %+v", quiet)
	}

	crash := g.Update()
	want = []Event{
		{Seat: 0, ID: "a", At: at(3, 0), State: snake.State{Cause: snake.HeadToHead, By: "b"}},
		{Seat: 1, ID: "b", At: at(3, 0), State: snake.State{Cause: snake.HeadToHead, By: "a"}},
	}
	if !slices.Equal(crash.Events(), want) {
		t.Errorf("got %v, want %v", crash.Events(), want)
	}
	if winner, _ := crash.Leader(); !crash.Over() || winner != "c" {
		t.Errorf("over is %v and the winner %q, on the deciding turn", crash.Over(), winner)
	}
	if crash.Update().Turn() != crash.Turn() || crash.Join("d").Err() == nil || crash.PlaceFood(at(0, 0)).Err() == nil {
		t.Error("a finished game went on")
	}
}

func TestConstrictorScoresFoodAndNotGrowth(t *testing.T) {
	constrictor, _ := rules.Named("constrictor")
	if g := from(t, `> A * . .`, WithRuleset(constrictor)).Update().Update(); g.Score("a") != 1 {
		t.Errorf("score is %d", g.Score("a"))
	}
}

func TestAGameBegunAloneEndsWhenNoSnakeLives(t *testing.T) {
	g := from(t, `> A .`).Update()
	if g.Over() {
		t.Error("over while the snake lives")
	}
	if _, won := g.Update().Leader(); !g.Update().Over() || won {
		t.Error("a wall should end it, with no winner")
	}
	if g = New().Join("a").Start().Join("b").Leave("b"); g.Over() || g.Err() != nil {
		t.Errorf("over is %v and the error %v after a visitor left", g.Over(), g.Err())
	}
}

func TestFillingTheBoardWins(t *testing.T) {
	g := New(WithBoard(parse(t, `
		> > v
		. * A`))).Update(snake.West).Update(snake.West)
	if winner, _ := g.Leader(); !g.Over() || winner != "a" || g.Score("a") != 2 {
		t.Errorf("over is %v and the winner %q in\n%v", g.Over(), winner, g.Board())
	}
}

func TestEqualSnakesHaveNoLeader(t *testing.T) {
	if leader, ok := from(t, `> A . > B C`).Leader(); ok {
		t.Errorf("%q leads", leader)
	}
}

func TestLeavingForfeits(t *testing.T) {
	g := from(t, `> A . > B`).Leave("a")
	checkBoard(t, g, `
		. . . > B
		A: out=forfeit body=(1,0)(0,0)`)
	if winner, _ := g.Leader(); !g.Over() || winner != "b" {
		t.Errorf("over is %v and the winner %q", g.Over(), winner)
	}
}

func TestAnEndlessGameTurnsBodiesIntoFood(t *testing.T) {
	g := from(t, `
		> > A . . .
		. > > B . .`, Endless()).Update(snake.South)
	checkBoard(t, g, `
		. * * . . .
		. . > > B .
		A: out=snake-collision by=b body=(2,1)(2,0)(1,0)`)
	g = g.Leave("a").Leave("b").Update()
	checkBoard(t, g, `
		. * * . . .
		. . * * * .`)
	if g.Over() {
		t.Error("an endless game is over")
	}
}

func TestRejoiningKeepsTheSeatAndClearsTheScore(t *testing.T) {
	g := New(Endless(), WithPlayers("a")).PlaceSnake(at(1, 0)).PlaceFood(at(0, 0)).Update().Update()
	if g.Score("a") != 1 || g.Board().Snakes[0].Alive() {
		t.Fatalf("score %d in\n%v", g.Score("a"), g.Board())
	}
	if g = g.Join("a"); g.Score("a") != 0 || len(g.Board().Snakes) != 1 || g.Board().Snakes[0].Eliminated() {
		t.Errorf("score %d in\n%v", g.Score("a"), g.Board())
	}
}

func TestNobodyJoinsInFrontOfASnakeOrFacingAWall(t *testing.T) {
	for seed := range uint64(200) {
		r := rules.Classic()
		r.Wrap = seed%2 == 0
		g := New(WithSize(24, 24), WithSeed(seed), WithRuleset(r))
		for i := range 16 {
			g = g.Join(strconv.Itoa(i))
		}
		start := g.Start()
		for range 6 {
			g = g.Update()
		}
		if g.Err() != nil || slices.ContainsFunc(g.Board().Snakes, snake.Snake.Eliminated) {
			t.Fatalf("error %v; six moves straight on from\n%vled to\n%v", g.Err(), start.Board(), g.Board())
		}
	}
}

func TestSnakesJoinWellApartWhereThereIsSpace(t *testing.T) {
	for seed := range uint64(200) {
		b := New(WithSize(16, 16), WithSeed(seed)).Join("a").Join("b").Board()
		a, other := b.Snakes[0].Body[0], b.Snakes[1].Body[0]
		if max(a.X-other.X, other.X-a.X, a.Y-other.Y, other.Y-a.Y) <= 2 {
			t.Fatalf("too close:\n%v", b)
		}
	}
}

func TestJoinVariesPlaceAndHeading(t *testing.T) {
	places, headings := map[snake.Point]bool{}, map[snake.Move]int{}
	for seed := range uint64(400) {
		s := New(WithSize(16, 16), WithSeed(seed)).Join("a").Board().Snakes[0]
		heading, _ := s.Heading()
		places[s.Body[0]] = true
		headings[heading]++
	}
	for _, direction := range snake.Directions() {
		if headings[direction] < 70 || len(places) < 120 {
			t.Fatalf("%d places, headings %v", len(places), headings)
		}
	}
}

// The generator and the order of its draws are part of what a seed promises.
func TestASeedGivesTheSameGameOnEveryMachine(t *testing.T) {
	b := New(WithSize(11, 11), WithSeed(42), WithRuleset(rules.Standard()), WithPlayers("a", "b")).Start().Board()
	if got, want := fmt.Sprint(b.Snakes[0].Body[0], b.Snakes[1].Body[0], b.Food), "(1,5) (5,1) [(5,5) (0,6) (4,0)]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRemainsDriveOutTheOldestFood(t *testing.T) {
	g := New(Endless(), WithSize(30, 30)).Start()
	for range 200 {
		g = g.Join("a")
		body := g.Board().Snakes[0].Body
		if g = g.Leave("a"); !slices.Equal(g.Board().Food[len(g.Board().Food)-3:], body) {
			t.Fatalf("%v did not turn into food in\n%v", body, g.Board())
		}
	}
	if food := len(g.Board().Food); g.Err() != nil || food != leastRemains {
		t.Errorf("%d food, and %v", food, g.Err())
	}
}

func TestAVastBoardGivesALongRunToStartWith(t *testing.T) {
	g := New(Endless(), WithSize(120, 120), WithSeed(1)).Start()
	for id := range 30 {
		g = g.Join(strconv.Itoa(id))
		s := g.Board().Snakes[id]
		for range 20 {
			if s = s.Move(snake.Forward); !g.Board().Contains(s.Body[0]) {
				t.Fatalf("snake %d faces a wall in\n%v", id, g.Board())
			}
		}
	}
}
