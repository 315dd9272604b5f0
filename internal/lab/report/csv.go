package report

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/lab/runner"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/text/sanitize"
	"github.com/coil-arena/coil/record"
)

// CSV writes a row for each game, as soon as it is added.
type CSV struct {
	out     *csv.Writer
	names   []string
	started bool
}

// NewCSV writes nothing until the first game.
func NewCSV(w io.Writer, bots []*players.Entrant) *CSV {
	c := &CSV{out: csv.NewWriter(w)}
	for _, b := range bots {
		c.names = append(c.names, sanitize.Cell(b.Name))
	}
	return c
}

// Add writes a game's row.
func (c *CSV) Add(o runner.Outcome) error {
	header, winner := []string{"game", "seed", "turns", "winner"}, ""
	if o.Winner != record.Nobody {
		winner = c.names[o.Bots[o.Winner]]
	}
	row := []string{strconv.Itoa(o.Number), strconv.FormatInt(o.Seed, 10), strconv.Itoa(o.Turns), winner}
	for seat, fared := range o.Seats {
		for _, column := range []string{"bot", "death", "death_turn", "timeouts", "other_faults"} {
			header = append(header, fmt.Sprintf("seat%d_%s", seat+1, column))
		}
		outOn, timeouts := "", fared.Faults[battlesnake.Timeout]
		if fared.Cause != "" {
			outOn = strconv.Itoa(fared.OutOn)
		}
		row = append(row, c.names[o.Bots[seat]], string(fared.Cause), outOn, strconv.Itoa(timeouts), strconv.Itoa(fared.Faults.Total()-timeouts))
	}
	rows := [][]string{row}
	if !c.started {
		rows, c.started = [][]string{header, row}, true
	}
	return c.out.WriteAll(rows)
}
