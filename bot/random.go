package bot

import (
	"context"

	"github.com/coil-arena/coil/snake"
)

// Random plays any move that does not hit a wall or a body, all equally often.
type Random struct{}

// Move goes forward when every move hits something.
func (Random) Move(_ context.Context, p Position) snake.Move {
	if !p.playable() {
		return snake.Forward
	}
	var memory scratch
	f := newField(&p, &memory)
	for _, direction := range p.shuffledDirections() {
		if f.open(f.step(p.Board.Snakes[p.Seat].Body[0], direction)) {
			return direction
		}
	}
	return snake.Forward
}
