package load

import (
	"errors"
	"image"
	"slices"

	"github.com/coil-arena/coil/internal/board/letter"
	"github.com/coil-arena/coil/internal/live/crowdbot"
	"github.com/coil-arena/coil/snake"
)

// sight is how many steps away a player goes for food.
const sight = 10

// board is as much of a game as steering needs.
type board struct {
	snakes []figure
	food   []snake.Point
	field  crowdbot.Field
}

type figure struct {
	id, player int
	body       []snake.Point // nil once it is out
}

type death struct{ Player int }

func pointsOf(cells [][2]int) []snake.Point {
	points := make([]snake.Point, len(cells))
	for i, cell := range cells {
		points[i] = snake.Point{X: cell[0], Y: cell[1]}
	}
	return points
}

func (b *board) move(letters string, out []death) error {
	if len(letters) != len(b.snakes) {
		return errors.New("a tick has not one move for each snake")
	}
	for i := range b.snakes {
		s := &b.snakes[i]
		if slices.Contains(out, death{s.player}) {
			s.body = nil
		}
		if s.body == nil {
			continue
		}
		way, grew, _ := letter.Parse(letters[i])
		if s.body = slices.Insert(s.body, 0, s.body[0].Step(way)); !grew {
			s.body = s.body[:len(s.body)-1]
		} else {
			b.clear(s.body[0])
		}
	}
	return nil
}

func (b *board) clear(food snake.Point) {
	b.food = slices.DeleteFunc(b.food, func(p snake.Point) bool { return p == food })
}

// survey readies the field for steering. All outside the area counts as wall.
func (b *board) survey(area image.Rectangle) {
	b.field.Clear(snake.Point{X: area.Min.X, Y: area.Min.Y}, area.Dx(), area.Dy())
	b.field.AddFood(b.food)
	for _, s := range b.snakes {
		if s.body != nil {
			b.field.AddSnake(s.body)
		}
	}
}

// steer presses a key if the snake of that player should turn.
func (b *board) steer(p *player, id int) {
	for _, s := range b.snakes {
		if heading, moving := (snake.Snake{Body: s.body}).Heading(); s.player == id && moving {
			if way := b.field.Steer(s.body[0], heading, sight); way != heading {
				p.press(way)
			}
		}
	}
}
