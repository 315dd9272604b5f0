package jsongame

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"io"

	"github.com/coil-arena/coil/record"
)

// Log writes a game as the official CLI's JSON lines. It writes each line whole and
// at once, so the file opens however the game is stopped.
type Log struct {
	header  *record.Header
	encoder *json.Encoder
}

// NewLog writes the first line.
func NewLog(w io.Writer, h *record.Header) (*Log, error) {
	l := &Log{header: h, encoder: json.NewEncoder(w)}
	return l, l.encoder.Encode(h.Game())
}

// FitsLog returns an error for a record that no log can hold.
func FitsLog(r *record.Record) error {
	if len(r.Players) == 0 {
		return errors.New(`it has no snake, and each line of a log needs one as "you"`)
	}
	return nil
}

// WriteLog writes a whole record that [FitsLog].
func WriteLog(w io.Writer, r *record.Record) error {
	buffered := bufio.NewWriter(w)
	log, err := NewLog(buffered, &r.Header)
	for frame := range r.From(0) {
		if err != nil {
			break
		}
		err = log.Add(frame)
	}
	if err == nil && r.Result != nil {
		err = log.Finish(r.Last(), *r.Result)
	}
	return cmp.Or(err, buffered.Flush())
}

// Add writes a turn. Its "you" is a snake that has just gone out, if there is one,
// because only "you" can show a reader a fatal move.
func (l *Log) Add(f record.Frame) error {
	you := 0
	if living := f.Living(); len(living) > 0 {
		you = living[0]
	}
	for seat, s := range f.Board.Snakes {
		if s.Eliminated() && f.Seats[seat].OutOn == f.Turn {
			you = seat
		}
	}
	return l.encoder.Encode(l.header.Request(f, you))
}

// Finish writes the result of a game that ended with f.
func (l *Log) Finish(f record.Frame, result record.Result) error {
	line := struct {
		WinnerID   string `json:"winnerId"`
		WinnerName string `json:"winnerName"`
		IsDraw     bool   `json:"isDraw"`
	}{IsDraw: result.Draw}
	if seat := result.Winner; seat != record.Nobody {
		line.WinnerID, line.WinnerName = f.Board.Snakes[seat].ID, l.header.Players[seat].Name
	}
	return l.encoder.Encode(line)
}
