package record

import (
	"unsafe"

	"github.com/coil-arena/coil/internal/board/cells"
	"github.com/coil-arena/coil/snake"
)

const pointBytes = int(unsafe.Sizeof(snake.Point{}))

// Footprint returns about how many bytes of memory the record takes. Its file can be a thousand times smaller.
func (r *Record) Footprint() int { return r.bytes }

func (c change) footprint() int {
	bytes := int(unsafe.Sizeof(c))
	for _, edit := range []cells.Edit{c.food, c.hazards} {
		bytes += (len(edit.Added) + len(edit.Dropped)) * pointBytes
	}
	if c.props != nil { // most are shared, but a file can have others on every turn
		bytes += int(unsafe.Sizeof(*c.props)) + (len(c.props.Portals)+len(c.props.Poison))*pointBytes
	}
	for _, s := range c.snakes {
		bytes += int(unsafe.Sizeof(s)) + (len(s.head)+len(s.tail))*pointBytes + len(s.about.Shout) + len(s.about.Printed)
		if s.about.Fault != nil {
			bytes += len(s.about.Fault.Message)
		}
	}
	return bytes
}

func (f Frame) footprint() int {
	bytes := (len(f.Board.Food) + len(f.Board.Hazards)) * pointBytes
	for seat, s := range f.Board.Snakes {
		bytes += int(unsafe.Sizeof(s)+unsafe.Sizeof(Seat{})) + len(s.Body)*pointBytes + len(s.ID) + len(f.Seats[seat].Shout) + len(f.Seats[seat].Printed)
	}
	return bytes
}

func (h *Header) footprint() (bytes int) {
	for _, p := range h.Players {
		bytes += int(unsafe.Sizeof(p)) + len(p.Name) + len(p.Author) + len(p.Look.Color) + len(p.Look.Head) + len(p.Look.Tail)
	}
	return bytes
}
