package crowdbot

import (
	"testing"

	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func TestSteering(t *testing.T) {
	for name, c := range map[string]struct {
		picture string
		want    snake.Move
	}{
		"straight on while that nears the food": {`
			. . . . . . .
			. . . . . . .
			> > A . . . .
			. . . . . . .
			. . . * . . .`, snake.East},
		"a turn once it does not": {`
			. . . . . . .
			. . . . . . .
			. > > A . . .
			. . . . . . .
			. . . * . . .`, snake.South},
		"food out of sight is no reason to turn": {`
			. . . . . . .
			. . > > A . .
			. . . . . . .
			. . . . . . .
			* . . . . . .`, snake.East},
		"along a wall": {`
			. . . . > > A
			. . . . . . .
			. . . . . . .
			. . . . . . .
			. . . . . . .`, snake.South},
		"not next to another head": {`
			. . . . . . .
			. . . . . . .
			. . . . . . .
			. . . . . . .
			> > A * B < <`, snake.North},
		"not into a dead end, even for food": {`
			. . . . v . .
			. . . . v . .
			. . . . v . .
			. . . . v . .
			. . . . v . .
			. . . . A * .`, snake.West},
	} {
		b, err := rules.ParseBoard(c.picture)
		if err != nil {
			t.Fatal(name, err)
		}
		var f Field
		f.Clear(snake.Point{}, b.Width, b.Height)
		f.AddFood(b.Food)
		for _, s := range b.Snakes {
			f.AddSnake(s.Body)
		}
		heading, _ := b.Snakes[0].Heading()
		// Twice, as looking must leave the field as it was.
		for range 2 {
			if got := f.Steer(b.Snakes[0].Body[0], heading, 4); got != c.want {
				t.Errorf("%s: got %v, want %v", name, got, c.want)
			}
		}
	}
}

func TestADriverNoticesATurnOnlyAfterItsReactionTime(t *testing.T) {
	const turned, straight = `
		. . . . . . . .
		. > > > > v . .
		. . > > A B . .
		. . . . . . . .
		. . . . . . . .`, `
		. . . . . v . .
		. . . . . v . .
		. . > > A B . .
		. . . . . . . .
		. . . . . . . .`
	for _, c := range []struct {
		picture  string
		pace     int
		reaction uint8
		crashes  bool
	}{{turned, 1, 0, false}, {turned, 1, 2, true}, {straight, 1, 2, false}, {straight, 2, 2, true}} {
		b, err := rules.ParseBoard(c.picture)
		if err != nil {
			t.Fatal(err)
		}
		var f Field
		f.Clear(snake.Point{}, b.Width, b.Height)
		f.AddSnake(b.Snakes[0].Body)
		f.AddMover(b.Snakes[1].Body, c.pace)
		if move := f.Drive(b.Snakes[0], Driver{Reaction: c.reaction}); (move == snake.East) != c.crashes {
			t.Errorf("it went %v in %+v", move, c)
		}
	}
}
