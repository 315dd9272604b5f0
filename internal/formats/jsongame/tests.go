package jsongame

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/formats/jsonscan"
)

// ReadTests yields each case. An error in one does not hide the rest.
func ReadTests(name string, text []byte, yield func(gamefile.Test, error) bool) {
	var r *reader
	line, found := 0, false
	for v, err := range jsonscan.Objects(fromPython(text)) {
		if r == nil {
			r, line = newReader(context.Background(), gamefile.Hints{}), v.Line
		}
		if err == nil {
			err = v.Locate(r.read(v))
		}
		var wanted gamefile.Wanted
		switch {
		case err != nil:
		case r.Record == nil: // the request is still to come
			continue
		case r.wanted == nil:
			err = &jsonscan.LineError{Line: line, Err: errors.New(`this case has no list of "expected", "acceptedMoves" or "allowed_moves"`)}
		default:
			wanted, err = wantedIn(r.wanted)
			if err = cmp.Or(r.finish(), err); err != nil {
				err = &jsonscan.LineError{Line: line, Err: err}
			}
		}
		if !yield(gamefile.NewTest(name, line, &r.File, wanted, err)) {
			return
		}
		r, found = nil, true
	}
	switch {
	case r != nil && r.wanted != nil:
		yield(gamefile.NewTest(name, line, nil, gamefile.Wanted{}, &jsonscan.LineError{Line: line, Err: errors.New("these moves have no request to go with them")}))
	case !found:
		yield(gamefile.NewTest(name, line, nil, gamefile.Wanted{}, errNoPosition))
	}
}

// wantedIn reads a community test case's list. One with no move in it, such as
// [null], is of a snake that is lost whatever it does, so any move passes.
func wantedIn(list json.RawMessage) (w gamefile.Wanted, err error) {
	names := make([]string, 1)
	if json.Unmarshal(list, &names[0]) != nil && json.Unmarshal(list, &names) != nil {
		return w, fmt.Errorf(`the moves to accept are %.40s, but must be a list such as ["up"]`, list)
	}
	if text := strings.TrimSpace(strings.Join(names, " ")); text != "" {
		err = w.Add(true, text)
	}
	return w, err
}
