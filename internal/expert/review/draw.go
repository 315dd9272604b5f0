package review

import "github.com/coil-arena/coil/battlesnake"

// guessedTurns is as much of an estimated line as is worth showing.
const guessedTurns = 5

// draw plays a line under the rules, so that whoever shows it needs none.
func (p position) draw(l line, proven bool) Line {
	if !proven {
		l = l[:min(len(l), guessedTurns)]
	}
	drawn := Line{Proven: proven, Paths: []Path{}}
	head := func(seat int) battlesnake.Point {
		return battlesnake.Points(p.board.Snakes[seat].Body[:1], p.board.Height)[0]
	}
	for _, seat := range p.rivals(-1) {
		drawn.Paths = append(drawn.Paths, Path{Seat: seat, Moves: []string{}, Cells: []battlesnake.Point{head(seat)}})
	}
	for _, moves := range l {
		before := p
		p = p.after(moves)
		for i := range drawn.Paths {
			if path := &drawn.Paths[i]; !path.Out {
				heading, _ := before.board.Snakes[path.Seat].Heading()
				path.Moves = append(path.Moves, name(moves[path.Seat].From(heading)))
				path.Cells, path.Out = append(path.Cells, head(path.Seat)), p.out(path.Seat)
			}
		}
	}
	return drawn
}
