// Package gamefile reads and writes games and positions: Battlesnake's formats, and
// Coil's records and text boards. docs/files.md lists them.
//
// It tells files apart by their content, and opens none itself.
package gamefile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/coil-arena/coil/record"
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
	Game          string // the ID of the one to read, in a log of several
	// GuestBytes, unless 0, says that the file is a stranger's, and is the most that it may be unpacked.
	// The limits in limits.go then apply.
	GuestBytes int
	// PublicFaults passes the faults in a record through [fault.Public].
	PublicFaults bool
}

// Read reads a whole file, unless ctx ends first. Its errors start with the name and, where they can, a line.
func Read(ctx context.Context, name string, r io.Reader, hints Hints) (*File, error) {
	text, err := readText(r, cmp.Or(hints.GuestBytes, maxFileBytes))
	var file *File
	switch {
	case err != nil:
	case coilMark.Match(text):
		file, err = readCoil(ctx, text, hints)
	case hasJSON(text):
		file, err = readJSON(ctx, text, hints)
	default:
		file, _, err = readDrawing(text, hints)
	}
	if err == nil {
		err = hints.checkHeader(file)
	}
	if err != nil {
		return nil, inFile(name, err)
	}
	return file, nil
}

func (f *File) note(format string, args ...any) {
	if len(f.Notes) >= maxNotes {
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
