package coilfile

import (
	"github.com/coil-arena/coil/internal/formats/jsonscan"
	"github.com/coil-arena/coil/record"
)

// Decoder reads what an [Encoder] writes, while that is still writing.
type Decoder struct{ reader coilReader }

// Add reads some whole lines, and returns the game so far: nil before its first turn.
func (d *Decoder) Add(lines []byte) (*record.Record, error) {
	for v, err := range jsonscan.Objects(lines) {
		if err == nil {
			err = d.reader.read(v.Raw)
		}
		if err != nil {
			return nil, err
		}
	}
	return d.reader.Record, nil
}
