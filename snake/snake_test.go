package snake

import (
	"fmt"
	"slices"
	"testing"
)

func withBody(parts ...Point) Snake { return Snake{Health: 100, Body: parts} }

func TestBodies(t *testing.T) {
	one := Spawn(Point{2, 5})
	stacked := withBody(Point{1, 1}, Point{1, 1}, Point{1, 1})
	straight := withBody(Point{1, 0}, Point{1, 1}, Point{1, 2})
	out := straight
	out.State = State{Cause: Collision, By: "b"}

	for _, c := range []struct {
		name string
		got  Snake
		want string
	}{
		{"spawn", Spawn(Point{4, 4}), "[(4,4)]"},
		{"move west", one.Move(West), "[(1,5)]"},
		{"move east", one.Move(East), "[(3,5)]"},
		{"move north", one.Move(North), "[(2,4)]"},
		{"move south", one.Move(South), "[(2,6)]"},
		{"extend west", one.Extend(West), "[(1,5) (2,5)]"},
		{"extend east", one.Extend(East), "[(3,5) (2,5)]"},
		{"extend north", one.Extend(North), "[(2,4) (2,5)]"},
		{"extend south", one.Extend(South), "[(2,6) (2,5)]"},
		{"extend twice, then move", one.Extend(South).Extend(South).Move(West), "[(1,7) (2,7) (2,6)]"},
		{"feed", straight.Feed(100), "[(1,0) (1,1) (1,2) (1,2)]"},
		{"grow", straight.Grow(), "[(1,0) (1,1) (1,2) (1,2)]"},
		{"unstack", stacked.Move(North), "[(1,0) (1,1) (1,1)]"},
		{"no move is forward", stacked.Move(East).Move(0), "[(3,1) (2,1) (1,1)]"},
		{"an invalid move is forward", stacked.Move(East).Move(99), "[(3,1) (2,1) (1,1)]"},
		{"relative moves", stacked.Move(East).Move(Left).Move(Right), "[(3,0) (2,0) (2,1)]"},
		{"relative with no last move is north", stacked.Move(Right), "[(1,0) (1,1) (1,1)]"},
		{"eliminated does not move", out.Move(East), "[(1,0) (1,1) (1,2)]"},
		{"eliminated does not extend", out.Extend(East), "[(1,0) (1,1) (1,2)]"},
		{"empty stays empty", Snake{}.Move(East).Extend(East).Grow(), "[]"},
	} {
		if got := fmt.Sprint(c.got.Body); got != c.want {
			t.Errorf("%s: body is %s, want %s", c.name, got, c.want)
		}
	}
}

func TestHealth(t *testing.T) {
	hungry := Snake{Health: 98, Body: []Point{{1, 0}, {1, 1}, {1, 2}}}
	got := []int{
		hungry.Feed(100).Health,
		hungry.Grow().Health,
		withBody(Point{1, 1}, Point{1, 1}, Point{1, 1}).Hurt().Health,
		Snake{}.Hurt().Health,
	}
	if want := []int{100, 98, 99, 0}; !slices.Equal(got, want) {
		t.Errorf("health is %v, want %v", got, want)
	}
}

func TestStep(t *testing.T) {
	s := withBody(Point{2, 1}, Point{1, 1}, Point{1, 1})
	for move, want := range map[Move]Point{
		North: {2, 0}, Left: {2, 0},
		East: {3, 1}, Forward: {3, 1},
		South: {2, 2}, Right: {2, 2},
		West: {1, 1}, Backward: {1, 1},
	} {
		if got, ok := s.Step(move); !ok || got != want {
			t.Errorf("Step(%v) = %v, %v; want %v", move, got, ok, want)
		}
	}
	if p, ok := withBody(Point{1, 1}, Point{1, 1}, Point{1, 1}).Step(Forward); ok {
		t.Errorf("a stacked snake steps forward to %v", p)
	}
	if p, ok := (Snake{}).Step(South); ok {
		t.Errorf("an empty snake steps to %v", p)
	}
}

func TestHead(t *testing.T) {
	if p, ok := withBody(Point{2, 1}, Point{1, 1}).Head(); !ok || p != (Point{2, 1}) {
		t.Errorf("Head() = %v, %v", p, ok)
	}
	if p, ok := (Snake{}).Head(); ok {
		t.Errorf("an empty snake has its head at %v", p)
	}
}

func TestHeadingAcrossAWrappedEdge(t *testing.T) {
	for want, s := range map[Move]Snake{
		East:  withBody(Point{0, 3}, Point{6, 3}),
		West:  withBody(Point{6, 3}, Point{0, 3}),
		South: withBody(Point{3, 0}, Point{3, 6}),
		North: withBody(Point{3, 6}, Point{3, 0}),
	} {
		if got, _ := s.Heading(); got != want {
			t.Errorf("%v is heading %v, want %v", s.Body, got, want)
		}
	}
}

func TestAliveJudgesNothing(t *testing.T) {
	if s := (Snake{}); !s.Alive() || s.Eliminated() {
		t.Error("a snake with the zero State is out")
	}
	if s := (Snake{Health: 100, State: State{Cause: Hazard}}); s.Alive() || !s.Eliminated() {
		t.Error("a snake with a cause is alive")
	}
}

func TestSpareCapacityIsNeverWritten(t *testing.T) {
	parts := []Point{{1, 0}, {1, 1}, {9, 9}}
	s := withBody(parts[:2]...)
	_, _, _ = s.Grow(), s.Extend(East), s.Move(East)
	if want := []Point{{1, 0}, {1, 1}, {9, 9}}; !slices.Equal(parts, want) {
		t.Errorf("the array under the body became %v", parts)
	}
}
