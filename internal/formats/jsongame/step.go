package jsongame

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/formats/jsonscan"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// Step is a board with the moves to play on it: one line of coil step's input.
type Step struct {
	Line    int
	Ruleset rules.Ruleset
	Turn    int
	Board   rules.Board
	Moves   []snake.Move // by seat
	// Strays counts the moves that are for no snake on the board.
	Strays int
}

// Steps yields each step as soon as it has arrived, so that a program can hold a
// conversation over a pipe. It stops after an error.
func Steps(name string, r io.Reader) iter.Seq2[Step, error] {
	return func(yield func(Step, error) bool) {
		text, err := gamefile.OpenText(r)
		if err != nil {
			yield(Step{}, jsonscan.InFile(name, err))
			return
		}
		var pending bytes.Buffer // what the decoder has read past its last value
		limited := &io.LimitedReader{R: text}
		decoder := json.NewDecoder(io.TeeReader(limited, &pending))
		for line := 1; ; {
			limited.N = gamefile.MaxFileBytes
			from := decoder.InputOffset()
			var step Step
			switch err = decoder.Decode(new(jsonscan.Skipped)); {
			case limited.N == 0:
				err = &jsonscan.LineError{Line: line, Err: gamefile.TooLarge(gamefile.MaxFileBytes)}
			case errors.Is(err, io.EOF):
				return
			case err != nil:
				err = trimmed(pending.Bytes(), line).SyntaxError(err)
			default:
				v := trimmed(pending.Next(int(decoder.InputOffset()-from)), line)
				step, err = readStep(v.Raw)
				step.Line, line, err = v.Line, v.Line+jsonscan.Newlines(v.Raw), v.Locate(err)
			}
			if err != nil {
				yield(Step{}, jsonscan.InFile(name, err))
				return
			}
			if !yield(step, nil) {
				return
			}
		}
	}
}

func trimmed(text []byte, line int) jsonscan.Value {
	raw := bytes.TrimLeft(text, " \t\r\n")
	return jsonscan.Value{Raw: raw, Line: line + jsonscan.Newlines(text[:len(text)-len(raw)])}
}

func readStep(raw []byte) (step Step, err error) {
	var line struct {
		looseRequest
		Moves map[string]string `json:"moves"`
	}
	if err := (gamefile.Hints{}).Decode(raw, &line); err != nil {
		return step, err
	}
	if line.Board == nil {
		return step, errors.New(`there is no "board"`)
	}
	header, err := line.Game.header("")
	if err != nil {
		return step, err
	}
	step.Ruleset, step.Turn, step.Strays = header.Ruleset, line.Turn.or(0), len(line.Moves)
	if step.Board, err = line.Board.board(); err != nil {
		return step, err
	}
	step.Moves = make([]snake.Move, len(step.Board.Snakes))
	for seat, s := range step.Board.Snakes {
		name, given := line.Moves[s.ID]
		if given {
			step.Strays--
		}
		if step.Moves[seat], err = battlesnake.ParseMove(name); err != nil && name != "" {
			return step, fmt.Errorf("for snake %.60q, %w", s.ID, err)
		}
	}
	return step, gamefile.CheckBoard(step.Board)
}

// Outcome is a line of coil step's output.
type Outcome struct {
	Turn  int `json:"turn"`
	Board struct {
		Width   int                 `json:"width"`
		Height  int                 `json:"height"`
		Food    []battlesnake.Point `json:"food"`
		Hazards []battlesnake.Point `json:"hazards"`
		Snakes  []survivor          `json:"snakes"`
	} `json:"board"`
	Eliminated []elimination `json:"eliminated"`
}

type survivor struct {
	ID     string              `json:"id"`
	Health int                 `json:"health"`
	Body   []battlesnake.Point `json:"body"`
}

type elimination struct {
	ID    string      `json:"id"`
	Cause snake.Cause `json:"cause"`
	By    string      `json:"by"`
}

// Outcome describes the board that the step led to.
func (s Step) Outcome(after rules.Board) Outcome {
	o := Outcome{Turn: s.Turn + 1, Eliminated: []elimination{}}
	o.Board.Width, o.Board.Height, o.Board.Snakes = after.Width, after.Height, []survivor{}
	o.Board.Food, o.Board.Hazards = battlesnake.Points(after.Food, after.Height), battlesnake.Points(after.Hazards, after.Height)
	for seat, now := range after.Snakes {
		switch {
		case now.Alive():
			o.Board.Snakes = append(o.Board.Snakes, survivor{now.ID, now.Health, battlesnake.Points(now.Body, after.Height)})
		case s.Board.Snakes[seat].Alive():
			o.Eliminated = append(o.Eliminated, elimination{now.ID, now.State.Cause, now.State.By})
		}
	}
	return o
}
