package gamefile

import (
	"errors"

	"github.com/coil-arena/coil/internal/formats/jsonscan"
	"github.com/coil-arena/coil/record"
)

// Test is a position, and the moves that are right in it.
type Test struct {
	Line   int // where it starts in its file
	Header record.Header
	Frame  record.Frame
	Seat   int
	Wanted Wanted
}

// These errors are of files that show no sign of being meant as tests.
var (
	ErrOnlyAPosition = errors.New(`it has no moves to accept or refuse`)
	ErrOtherFile     = errors.New("it is no test")
)

// NewTest makes a test of a file that has just been read, or puts its error in the file.
func NewTest(name string, line int, file *File, wanted Wanted, err error) (Test, error) {
	t := Test{Line: line, Wanted: wanted}
	if err != nil {
		return t, jsonscan.InFile(name, err)
	}
	t.Header = file.Header
	if t.Frame, t.Seat, err = file.Moment(AnyTurn, ""); err != nil {
		return t, jsonscan.InFile(name, &jsonscan.LineError{Line: line, Err: err})
	}
	return t, nil
}
