package arena

import (
	"image"
	"iter"

	"github.com/coil-arena/coil/internal/board/cells"
	"github.com/coil-arena/coil/snake"
)

// The board is cut into square regions. A client sees its camera's, and two more each way.
const (
	regionSide = 12
	viewMargin = 2 * regionSide
)

// view is the cells that a client sees: whole regions, or none.
type view = image.Rectangle

// scene is what clients need of the latest turn, beyond the living snakes.
type scene struct {
	board   image.Rectangle
	columns int
	regions []region
	left    []*life
	spans   []image.Rectangle // around each snake, before and after its move
	edit    cells.Edit
}

type region struct{ food, laid, cleared [][2]int }

func newScene(side int) scene {
	columns := (side + regionSide - 1) / regionSide
	return scene{board: image.Rect(0, 0, side, side), columns: columns, regions: make([]region, columns*columns)}
}

func (s *scene) viewFrom(camera snake.Point) view {
	// A head that hit the wall is off the board.
	x, y := min(max(camera.X, 0), s.board.Dx()-1), min(max(camera.Y, 0), s.board.Dy()-1)
	corner := image.Pt(x, y).Div(regionSide).Mul(regionSide)
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(regionSide, regionSide))}.Inset(-viewMargin).Intersect(s.board)
}

func (s *scene) regionAt(x, y int) *region { return &s.regions[y/regionSide*s.columns+x/regionSide] }

// regionsIn yields each region with its top left cell.
func (s *scene) regionsIn(v view) iter.Seq2[image.Point, *region] {
	return func(yield func(image.Point, *region) bool) {
		for y := v.Min.Y; y < v.Max.Y; y += regionSide {
			for x := v.Min.X; x < v.Max.X; x += regionSide {
				if !yield(image.Pt(x, y), s.regionAt(x, y)) {
					return
				}
			}
		}
	}
}

func (s *scene) span(lives []*life) {
	s.spans = s.spans[:0]
	for _, l := range lives {
		s.spans = append(s.spans, l.was.Union(l.now))
	}
}

// layFood sorts the food, and the changes to it, by region.
func (s *scene) layFood(was, now []snake.Point) {
	for i, r := range s.regions {
		s.regions[i] = region{food: r.food[:0], laid: r.laid[:0], cleared: r.cleared[:0]}
	}
	for _, p := range now {
		r := s.regionAt(p.X, p.Y)
		r.food = append(r.food, [2]int{p.X, p.Y})
	}
	edit := &s.edit
	edit.Reset(was, now)
	for _, p := range edit.Added {
		r := s.regionAt(p.X, p.Y)
		r.laid = append(r.laid, [2]int{p.X, p.Y})
	}
	for _, i := range edit.Dropped {
		r := s.regionAt(was[i].X, was[i].Y)
		r.cleared = append(r.cleared, [2]int{was[i].X, was[i].Y})
	}
}
