// Package gamefile is what all the formats share: a game or a test as it was read, and the limits
// and checks that each reader applies. It knows no format.
package gamefile

import (
	"fmt"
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

// Note adds a note, unless the file has that one or enough already.
func (f *File) Note(format string, args ...any) {
	if len(f.Notes) >= maxNotes {
		return
	}
	if note := fmt.Sprintf(format, args...); !slices.Contains(f.Notes, note) {
		f.Notes = append(f.Notes, note)
	}
}

// NeedsHint is the error for a file that can be read once a hint is given.
type NeedsHint struct {
	// Hint is "width", for both sides, or "game".
	Hint string
	// Cause suits any reader, and Remedy names the command line's flags.
	Cause, Remedy string
	// Choices are some of the values that the hint may have.
	Choices []string
}

func (e *NeedsHint) Error() string { return e.Cause + e.Remedy }
