// Package suite runs saved positions as tests of a bot.
//
// It finds the files, asks the bot and judges its answers. It knows no rule, and no
// file format but JUnit's.
package suite

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/players/fault"
	"github.com/coil-arena/coil/snake"
)

// Suite is a bot, and how to test it.
type Suite struct {
	Bot     *players.Entrant
	Repeat  int           // how often to ask about each position
	Timeout time.Duration // 0 for each file's own
	Stdin   io.Reader     // what the path "-" reads
}

// Status is how a test came out.
type Status string

// A file is skipped if it was only found in a folder, and is not meant as a test.
const (
	Passed  Status = "ok"
	Failed  Status = "FAIL"
	Broken  Status = "BROKEN"
	Skipped Status = "skip"
)

// Result is of one test, or of a file that gave none.
type Result struct {
	Name   string
	Status Status
	// Message says in a line why it did not pass, or what is odd about a pass, and Picture shows a failure on the board.
	Message, Picture string
	Took             time.Duration
}

// Run hands each the result of every test under the paths. An error is that of ctx,
// or says that the bot has gone down.
func (s *Suite) Run(ctx context.Context, paths []string, each func(Result)) error {
	for found := range s.find(paths) {
		result := Result{Name: found.name, Status: Broken}
		switch {
		case found.err == nil:
			var err error
			if result, err = s.try(ctx, found.name, found.test); err != nil {
				return err
			}
		case found.stray:
			result.Status = Skipped
			fallthrough
		default:
			result.Message = found.err.Error()
		}
		each(result)
	}
	return ctx.Err()
}

func (s *Suite) try(ctx context.Context, name string, test gamefile.Test) (Result, error) {
	began, wanted := time.Now(), test.Wanted.Moves()
	var played []snake.Move // each wrong one once
	var firstFault *battlesnake.Fault
	wrong := 0
	for try := range s.Repeat {
		// Each try is a game of its own, so that a bot cannot answer from memory.
		test.Header.ID, test.Header.Seed = "", uint64(try)
		move, answer := s.Bot.AskOnce(ctx, test.Header, test.Frame, test.Seat, s.Timeout)
		if answer.Fault != nil && (fault.IsDown(answer.Fault) || answer.Fault.Kind == battlesnake.Timeout) {
			if err := s.Bot.Probe(ctx); err != nil {
				return Result{}, fmt.Errorf("the bot went down at %s: %s %w", name, s.Bot.Address, err)
			}
		}
		switch {
		case ctx.Err() != nil:
			return Result{}, ctx.Err()
		case answer.Fault != nil:
			firstFault = cmp.Or(firstFault, answer.Fault)
		case slices.Contains(wanted, move):
			continue
		case !slices.Contains(played, move):
			played = append(played, move)
		}
		wrong++
	}
	result := Result{Name: name, Status: Passed, Took: time.Since(began)}
	if !test.Wanted.Given() {
		result.Message = "any valid move passes"
	}
	if wrong > 0 {
		result.Status, result.Picture = Failed, picture(test, played)
		result.Message = s.describe(wrong, played, test.Wanted, firstFault)
	}
	return result, nil
}

func (s *Suite) describe(wrong int, played []snake.Move, wanted gamefile.Wanted, firstFault *battlesnake.Fault) string {
	var parts []string
	if s.Repeat > 1 {
		parts = append(parts, fmt.Sprintf("wrong in %d of %d tries", wrong, s.Repeat))
	}
	if played != nil {
		parts = append(parts, "played "+strings.Join(gamefile.MoveNames(played), " and "))
	}
	if firstFault != nil {
		parts = append(parts, firstFault.Message)
	}
	return strings.Join(append(parts, "wanted "+wanted.String()), "; ")
}
