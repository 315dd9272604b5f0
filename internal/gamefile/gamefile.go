// Package gamefile reads and writes games and positions: Battlesnake's formats, and
// Coil's records and text boards. docs/files.md lists them.
//
// It tells files apart by their content, and opens none itself.
package gamefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/coil-arena/coil/internal/record"
)

// File is a saved game, or a position, which is a game of one frame.
type File struct {
	*record.Record
	// You is the seat that the file is about, or record.Nobody.
	You int
	// Notes say what was odd about the file, and how it was read.
	Notes []string
}

// Of returns a game as a file that is about no snake in particular.
func Of(game *record.Record) *File { return &File{Record: game, You: record.Nobody} }

// Hints supply what a file lacks. Zero values supply nothing.
type Hints struct {
	Width, Height int
	Ruleset       string // replaces the file's
	// MaxBytes, unless 0, is a lower limit than the usual one on the unpacked file.
	MaxBytes int
	// MaxMemory, unless 0, bounds the bytes that a record may take once it is read. Only that kind of file can take much more than its size.
	MaxMemory int
}

// Read reads a whole file. Its errors start with the name and, where they can, a line.
func Read(name string, r io.Reader, hints Hints) (*File, error) {
	text, err := readText(r, cmp.Or(hints.MaxBytes, maxFileBytes))
	var file *File
	switch {
	case err != nil:
	case coilMark.Match(text):
		file, err = readCoil(text, hints)
	case hasJSON(text):
		file, err = readJSON(text, hints)
	default:
		file, _, err = readDrawing(text, hints)
	}
	if err != nil {
		return nil, inFile(name, err)
	}
	return file, nil
}

func (f *File) note(format string, args ...any) {
	const enough = 8
	if len(f.Notes) >= enough {
		return
	}
	if note := fmt.Sprintf(format, args...); !slices.Contains(f.Notes, note) {
		f.Notes = append(f.Notes, note)
	}
}

// lineError is an error at a line of a file.
type lineError struct {
	line int
	err  error
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.err) }

func (e *lineError) Unwrap() error { return e.err }

func inFile(name string, err error) error {
	if _, ok := errors.AsType[*lineError](err); ok {
		return fmt.Errorf("%s %w", name, err)
	}
	return fmt.Errorf("%s: %w", name, err)
}
