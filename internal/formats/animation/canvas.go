package animation

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/coil-arena/coil/internal/board/cells"
	"github.com/coil-arena/coil/internal/text/sanitize"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// In pixels.
const (
	boardSide  = 400 // about
	leastWidth = 300
	margin     = 8
	lineHeight = 22

	mostNames = 8
)

// canvas is a heading, the board, and the snakes' names in two columns.
type canvas struct {
	*image.RGBA
	game        *record.Record
	board       image.Rectangle
	cell        int
	face        font.Face
	snakeColors []color.RGBA
}

func newCanvas(game *record.Record) (*canvas, error) {
	typeface, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return nil, err
	}
	b := game.First().Board
	c := &canvas{game: game, cell: min(max(boardSide/max(b.Width, b.Height), 2), 48), snakeColors: colorsOf(game.Players)}
	width := max(b.Width*c.cell+2*margin, leastWidth)
	c.board = image.Rect(0, 0, b.Width*c.cell, b.Height*c.cell).Add(image.Pt((width-b.Width*c.cell)/2, lineHeight+margin))
	nameLines := (min(len(game.Players), mostNames) + 1) / 2
	c.RGBA = image.NewRGBA(image.Rect(0, 0, width, c.board.Max.Y+nameLines*lineHeight+margin))
	c.face, err = opentype.NewFace(typeface, &opentype.FaceOptions{Size: 14, DPI: 72})
	return c, err
}

func (c *canvas) draw(f record.Frame) {
	c.fill(c.Rect, paper)
	// However deep a stack is, it is drawn once.
	hazards, meals := cells.Of(&f.Board, f.Board.Hazards), cells.Of(&f.Board, f.Board.Food)
	for y := range f.Board.Height {
		for x := range f.Board.Width {
			p, tile := snake.Point{X: x, Y: y}, tileAt(x, y)
			if hazards.Has(p) {
				tile = mix(tile, hazard, hazardDepth)
			}
			if c.fill(c.cellAt(p), tile); meals.Has(p) {
				c.stroke(c.centre(p), c.centre(p), 0.28*float64(c.cell), food, c.board)
			}
		}
	}
	if f.Props != nil {
		for _, p := range f.Props.Portals {
			c.stroke(c.centre(p), c.centre(p), 0.48*float64(c.cell), ink, c.board)
			c.stroke(c.centre(p), c.centre(p), 0.32*float64(c.cell), white, c.board)
		}
		for _, p := range f.Props.Poison {
			c.stroke(c.centre(p), c.centre(p), 0.28*float64(c.cell), ink, c.board)
			c.stroke(c.centre(p), c.centre(p), 0.1*float64(c.cell), white, c.board)
		}
	}
	for seat, s := range f.Board.Snakes {
		if s.Alive() {
			c.drawSnake(s, c.snakeColors[seat])
		} else if f.Seats[seat].OutOn == f.Turn {
			c.drawSnake(s, mix(c.snakeColors[seat], lightTile, 0.5))
		}
	}
	c.drawWords(f)
}

func tileAt(x, y int) color.RGBA { return []color.RGBA{darkTile, lightTile}[(x+y)%2] }

func (c *canvas) drawSnake(s snake.Snake, body color.RGBA) {
	cell := float64(c.cell)
	// The outline goes under the whole body, so that no joint shows.
	for layer, tint := range []color.RGBA{mix(body, ink, 0.5), body} {
		drawn := map[[2]snake.Point]bool{}
		for i, part := range s.Body {
			next := s.Body[min(i+1, len(s.Body)-1)]
			if dx, dy := next.X-part.X, next.Y-part.Y; dx*dx+dy*dy > 1 {
				next = part // it wraps
			}
			if drawn[[2]snake.Point{part, next}] {
				continue
			}
			drawn[[2]snake.Point{part, next}] = true
			c.stroke(c.centre(part), c.centre(next), (0.4-0.06*float64(layer))*cell, tint, c.board)
		}
	}
	if len(s.Body) == 0 {
		return
	}
	heading, _ := s.Heading()
	ahead := snake.Point{}.Step(heading.From(snake.Forward))
	way := complex(float64(ahead.X), float64(ahead.Y)) * complex(cell, 0)
	for _, side := range []complex128{0.17i, -0.17i} {
		eye := c.centre(s.Body[0]) + way*(0.08+side)
		c.stroke(eye, eye, 0.13*cell, white, c.board)
		c.stroke(eye+way*0.04, eye+way*0.04, 0.07*cell, ink, c.board)
	}
}

func (c *canvas) drawWords(f record.Frame) {
	heading := fmt.Sprintf("Turn %d", f.Turn)
	switch result := c.game.Result; {
	case result == nil || f.Turn < c.game.Last().Turn:
	case result.Draw:
		heading += " · A draw"
	case result.Winner != record.Nobody:
		heading += " · " + c.nameOf(result.Winner) + " wins"
	}
	c.write(heading, margin, 0, ink)

	for seat, s := range f.Board.Snakes[:min(len(f.Board.Snakes), mostNames)] {
		x, y, tint := margin+seat%2*c.Rect.Dx()/2, c.board.Max.Y+seat/2*lineHeight, ink
		if s.Eliminated() {
			tint = mix(ink, white, 0.5)
		}
		dot := complex(float64(x+6), float64(y+lineHeight-7))
		c.stroke(dot, dot, 6, c.snakeColors[seat], c.Rect)
		c.write(fmt.Sprintf("%s  %d", c.nameOf(seat), len(s.Body)), x+18, y, tint)
	}
}

// nameOf shortens a name until it fits its column beside a length.
func (c *canvas) nameOf(seat int) string {
	name := []rune(fmt.Sprintf("%.40s", sanitize.Line(c.game.Players[seat].Name)))
	for room := fixed.I(c.Rect.Dx()/2 - 60); font.MeasureString(c.face, string(name)) > room && len(name) > 2; {
		name = append(name[:len(name)-2], '…')
	}
	return string(name)
}

func (c *canvas) write(text string, x, top int, tint color.RGBA) {
	pen := font.Drawer{Dst: c.RGBA, Src: image.NewUniform(tint), Face: c.face, Dot: fixed.P(x, top+lineHeight-2)}
	pen.DrawString(text)
}

func (c *canvas) cellAt(p snake.Point) image.Rectangle {
	return image.Rect(p.X*c.cell, p.Y*c.cell, (p.X+1)*c.cell, (p.Y+1)*c.cell).Add(c.board.Min)
}

// centre is a complex number, so that turning a vector is a product.
func (c *canvas) centre(p snake.Point) complex128 {
	corner, half := c.cellAt(p).Min, float64(c.cell)/2
	return complex(float64(corner.X)+half, float64(corner.Y)+half)
}

func (c *canvas) fill(area image.Rectangle, tint color.RGBA) {
	draw.Draw(c.RGBA, area, image.NewUniform(tint), image.Point{}, draw.Src)
}

// stroke draws a level or upright line with round ends and smooth edges, within an area.
func (c *canvas) stroke(from, to complex128, radius float64, tint color.RGBA, within image.Rectangle) {
	left, right := min(real(from), real(to)), max(real(from), real(to))
	top, bottom := min(imag(from), imag(to)), max(imag(from), imag(to))
	area := image.Rect(int(left-radius-1), int(top-radius-1), int(right+radius+1), int(bottom+radius+1)).Intersect(within)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			dx, dy := max(left-float64(x)-0.5, float64(x)+0.5-right, 0), max(top-float64(y)-0.5, float64(y)+0.5-bottom, 0)
			if cover := min(radius+0.5-math.Sqrt(dx*dx+dy*dy), 1); cover > 0 {
				c.SetRGBA(x, y, mix(c.RGBAAt(x, y), tint, cover))
			}
		}
	}
}
