// Package formats reads any game, position or test that Coil knows. It tells files apart by
// their content, and opens none itself. Each format has a package below this one.
package formats

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"iter"
	"regexp"

	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/formats/jsongame"
	"github.com/coil-arena/coil/internal/formats/jsonscan"
	"github.com/coil-arena/coil/internal/formats/textboard"
)

// Read reads a whole file, unless ctx ends first. Its errors start with the name and, where they can, a line.
func Read(ctx context.Context, name string, r io.Reader, hints gamefile.Hints) (*gamefile.File, error) {
	text, err := gamefile.ReadText(r, cmp.Or(hints.GuestBytes, gamefile.MaxFileBytes))
	var file *gamefile.File
	switch {
	case err != nil:
	case coilfile.Recognizes(text):
		file, err = coilfile.Read(ctx, text, hints)
	case hasJSON(text):
		file, err = jsongame.Read(ctx, text, hints)
	default:
		file, _, err = textboard.Read(text, hints)
	}
	if err == nil {
		err = hints.CheckHeader(file)
	}
	if err != nil {
		return nil, jsonscan.InFile(name, err)
	}
	return file, nil
}

// signOfATest also matches the likely typing errors, so that those are not passed over.
var signOfATest = regexp.MustCompile(`(?im)^\s*(ac+e?p|ref+us)\w*:|["'](state|expect\w*|accept\w*|allowed\w*)["']\s*:`)

// ReadTests yields the tests in a file. JSON may hold many, one after another, and
// an error in one of them does not hide the rest.
func ReadTests(name string, r io.Reader) iter.Seq2[gamefile.Test, error] {
	return func(yield func(gamefile.Test, error) bool) {
		text, err := gamefile.ReadText(r, gamefile.MaxFileBytes)
		switch {
		case err != nil:
			yield(gamefile.Test{}, otherFile{jsonscan.InFile(name, err)})
		case !signOfATest.Match(text):
			if _, err := Read(context.Background(), name, bytes.NewReader(text), gamefile.Hints{}); err != nil {
				yield(gamefile.Test{}, otherFile{err})
			} else {
				yield(gamefile.Test{}, jsonscan.InFile(name, gamefile.ErrOnlyAPosition))
			}
		case hasJSON(text):
			jsongame.ReadTests(name, text, yield)
		default:
			file, wanted, err := textboard.Read(text, gamefile.Hints{})
			yield(gamefile.NewTest(name, 1, file, wanted, err))
		}
	}
}

type otherFile struct{ error }

func (otherFile) Is(target error) bool { return target == gamefile.ErrOtherFile }

func hasJSON(text []byte) bool {
	if bytes.IndexByte(text, '{') < 0 {
		return false
	}
	for line := range bytes.Lines(text) {
		if bytes.IndexByte(line, '{') >= 0 && !textboard.IsFreeText(line) {
			return true
		}
	}
	return false
}
