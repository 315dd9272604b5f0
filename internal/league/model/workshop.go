package model

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/coil-arena/coil/internal/players/sandbox"
	"github.com/coil-arena/coil/internal/text/sanitize"
)

// Author is somebody in the workshop, who is known by a guest's cookie.
type Author struct {
	ID        int64           `json:"id"`
	Name      string          `json:"name"`
	Draft     sandbox.Program `json:"draft,omitzero" doc:"Lists leave this out"`
	Passed    []string        `json:"passed" doc:"The IDs of lessons"`
	Error     string          `json:"error,omitempty" doc:"What stopped their latest run or check, if anything did"`
	ErrorLine int             `json:"errorLine,omitempty"`
	Bot       int64           `json:"bot,omitempty" doc:"Their bot in the league"`
	Entered   int             `json:"entered,omitempty" doc:"The version that it plays"`
	SeenAt    time.Time       `json:"seenAt"`
	Versions  []Version       `json:"versions,omitempty" doc:"The newest first. Lists leave this out"`
}

// Version is a program that its author has kept.
type Version struct {
	Number   int              `json:"number"`
	Language sandbox.Language `json:"language"`
	SavedAt  time.Time        `json:"savedAt"`
}

// Problem is a program's failure, with advice.
type Problem struct {
	sandbox.Failure
	Advice string `json:"advice"`
}

// NewRun asks for one game of a program.
type NewRun struct {
	sandbox.Program
	Rival   string `json:"rival,omitempty" maxLength:"20" example:"simple" doc:"random, simple, expert:easy or expert:medium. With no rival and no version, it plays alone"`
	Version int    `json:"version,omitempty" minimum:"1" doc:"One of the author's own, as the rival"`
	Brief   bool   `json:"brief,omitempty" doc:"Leave out what it was sent"`
}

// Run is a game that was played in the workshop. It is not stored.
type Run struct {
	Record      string            `json:"record,omitempty" doc:"In Coil's format, with what the program printed. It sits in seat 0"`
	Outcome     string            `json:"outcome" enum:"won,lost,draw,stopped,failed"`
	Turns       int               `json:"turns"`
	Printed     string            `json:"printed,omitempty" doc:"Before its first move"`
	LastPrinted string            `json:"lastPrinted,omitempty" doc:"On the board where it failed"`
	Sent        []json.RawMessage `json:"sent,omitempty" doc:"What move was given, by turn"`
	Problem     *Problem          `json:"problem,omitempty" doc:"The game stops at a program's first failure"`
}

// Check is how a program did in a lesson.
type Check struct {
	Passed  bool   `json:"passed"`
	Message string `json:"message"`
	Move    string `json:"move,omitempty" doc:"The wrong move that it made"`
	Run     *Run   `json:"run,omitempty" doc:"The board that it failed, or a game that it lost"`
}

// ClassCSV writes who has passed which of some lessons, by their IDs.
func ClassCSV(authors []Author, lessons []string) []byte {
	rows := [][]any{{"name", "passed"}}
	for _, id := range lessons {
		rows[0] = append(rows[0], id)
	}
	rows[0] = append(rows[0], "language", "latest_error", "bot_id", "last_seen")
	for _, a := range authors {
		row := []any{sanitize.Cell(a.Name), len(a.Passed)}
		for _, id := range lessons {
			row = append(row, slices.Contains(a.Passed, id))
		}
		var bot any = ""
		if a.Bot != 0 {
			bot = a.Bot
		}
		rows = append(rows, append(row, a.Draft.Language, sanitize.Cell(a.Error), bot, a.SeenAt.Format(time.RFC3339)))
	}
	return encodeCSV(rows)
}
