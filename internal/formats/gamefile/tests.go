package gamefile

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"regexp"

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

// signOfATest also matches the likely typing errors, so that those are not passed over.
var signOfATest = regexp.MustCompile(`(?im)^\s*(ac+e?p|ref+us)\w*:|["'](state|expect\w*|accept\w*|allowed\w*)["']\s*:`)

// ReadTests yields the tests in a file. JSON may hold many, one after another, and
// an error in one of them does not hide the rest.
func ReadTests(name string, r io.Reader) iter.Seq2[Test, error] {
	return func(yield func(Test, error) bool) {
		text, err := readText(r, maxFileBytes)
		switch {
		case err != nil:
			yield(Test{}, otherFile{inFile(name, err)})
		case !signOfATest.Match(text):
			if _, err := Read(context.Background(), name, bytes.NewReader(text), Hints{}); err != nil {
				yield(Test{}, otherFile{err})
			} else {
				yield(Test{}, inFile(name, ErrOnlyAPosition))
			}
		case hasJSON(text):
			jsonTests(name, fromPython(text), yield)
		default:
			file, wanted, err := readDrawing(text, Hints{})
			yield(newTest(name, 1, file, wanted, err))
		}
	}
}

type otherFile struct{ error }

func (otherFile) Is(target error) bool { return target == ErrOtherFile }

func newTest(name string, line int, file *File, wanted Wanted, err error) (Test, error) {
	t := Test{Line: line, Wanted: wanted}
	if err != nil {
		return t, inFile(name, err)
	}
	t.Header = file.Header
	if t.Frame, t.Seat, err = file.Moment(AnyTurn, ""); err != nil {
		return t, inFile(name, &lineError{line, err})
	}
	return t, nil
}

func jsonTests(name string, text []byte, yield func(Test, error) bool) {
	var r *reader
	line, found := 0, false
	for v, err := range objects(text) {
		if r == nil {
			r, line = newReader(context.Background(), Hints{}), v.line
		}
		if err == nil {
			err = v.locate(r.read(v))
		}
		var wanted Wanted
		switch {
		case err != nil:
		case r.Record == nil: // the request is still to come
			continue
		case r.wanted == nil:
			err = &lineError{line, errors.New(`this case has no list of "expected", "acceptedMoves" or "allowed_moves"`)}
		default:
			wanted, err = wantedIn(r.wanted)
			if err = cmp.Or(r.finish(), err); err != nil {
				err = &lineError{line, err}
			}
		}
		if !yield(newTest(name, line, &r.File, wanted, err)) {
			return
		}
		r, found = nil, true
	}
	switch {
	case r != nil && r.wanted != nil:
		yield(newTest(name, line, nil, Wanted{}, &lineError{line, errors.New("these moves have no request to go with them")}))
	case !found:
		yield(newTest(name, line, nil, Wanted{}, errNoPosition))
	}
}
