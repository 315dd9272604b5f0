// Package gamefile reads every kind of game and position that the coil command does, and writes
// Coil's own record. docs/authors/files.md lists the kinds.
package gamefile

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/coil-arena/coil/internal/formats"
	"github.com/coil-arena/coil/internal/formats/coilfile"

	internal "github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/record"
)

// File is a saved game, or a position, which is a game of one frame.
type File struct {
	*record.Record
	// You is the seat that the file is about, or [record.Nobody].
	You int
	// Notes say what was odd about the file, and how it was read.
	Notes []string
}

// Hints supply what a file lacks. Zero values supply nothing.
type Hints struct {
	Width, Height int
	// Ruleset is a name, which replaces the file's.
	Ruleset string
	// Game is the ID of the one to read, in a log of several.
	Game string
}

// Read tells the kind of file by its content. Its errors start with the name and, where they can, a line.
func Read(ctx context.Context, name string, r io.Reader, hints Hints) (File, error) {
	file, err := formats.Read(ctx, name, r, internal.Hints{Width: hints.Width, Height: hints.Height, Ruleset: hints.Ruleset, Game: hints.Game})
	if err != nil {
		return File{}, err
	}
	return File{Record: file.Record, You: file.You, Notes: file.Notes}, nil
}

// Write writes a game as a .coil file.
func Write(w io.Writer, game *record.Record) error {
	if game == nil || game.Last().Board.Width == 0 {
		return errors.New("the record has no frame; make it with record.New")
	}
	if snakes := len(game.Last().Board.Snakes); snakes != len(game.Players) {
		return fmt.Errorf("the record's header has %d players for %d snakes", len(game.Players), snakes)
	}
	_, err := w.Write(coilfile.Pack(coilfile.Encode(internal.Of(game))))
	return err
}
