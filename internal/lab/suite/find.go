package suite

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coil-arena/coil/internal/formats"
	"github.com/coil-arena/coil/internal/formats/gamefile"
)

// In a folder, a file with any other extension is no loss if it cannot be read: it may be a README.
var testExtensions = []string{".txt", ".json", ".jsonl", ".move", ".gz"}

// found is a test, or the reason that a file gave none.
type found struct {
	name  string
	test  gamefile.Test
	err   error
	stray bool // the file is not meant as a test
}

// find looks through folders in the order of names, and passes over hidden files.
func (s *Suite) find(paths []string) iter.Seq[found] {
	return func(yield func(found) bool) {
		for _, path := range paths {
			if path == "-" && !readTests("standard input", s.Stdin, true, yield) || path != "-" && !visit(path, true, yield) {
				return
			}
		}
	}
}

// visit reports whether to go on. A path is named if the user gave it.
func visit(path string, named bool, yield func(found) bool) bool {
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case info.IsDir():
		// A link to a folder could lead in a circle.
		if link, _ := os.Readlink(path); link != "" && !named {
			return true
		}
		var entries []fs.DirEntry
		entries, err = os.ReadDir(path)
		for _, entry := range entries {
			if !strings.HasPrefix(entry.Name(), ".") && !visit(filepath.Join(path, entry.Name()), false, yield) {
				return false
			}
		}
	case named || info.Mode().IsRegular():
		var file *os.File
		if file, err = os.Open(path); err == nil {
			defer file.Close()
			return readTests(path, file, named, yield)
		}
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return yield(found{name: path, err: fmt.Errorf("%s: %w", path, failed.Err)})
	}
	return true
}

func readTests(path string, r io.Reader, named bool, yield func(found) bool) bool {
	hasTestExtension := slices.Contains(testExtensions, strings.ToLower(filepath.Ext(path)))
	seen, lastLine := 0, 0
	for test, err := range formats.ReadTests(path, r) {
		stray := errors.Is(err, gamefile.ErrOnlyAPosition) || errors.Is(err, gamefile.ErrOtherFile) && !hasTestExtension
		f := found{name: path, test: test, err: err, stray: stray && !named}
		switch {
		case seen == 0:
		case test.Line == lastLine:
			f.name = fmt.Sprintf("%s#%d", path, seen+1)
		default:
			f.name = fmt.Sprintf("%s:%d", path, test.Line)
		}
		if seen, lastLine = seen+1, test.Line; !yield(f) {
			return false
		}
	}
	return true
}
