package gamefile

import (
	"cmp"
	"fmt"
	"math"

	"github.com/coil-arena/coil/internal/board/position"
	"github.com/coil-arena/coil/internal/formats/jsonsize"
	"github.com/coil-arena/coil/record"
)

const maxNotes = 8

// These hold only for a guest's file. A user's own, and whatever is stored, opens without them.
const (
	guestValueMemory  = 16 << 20 // for the lists of one JSON value
	guestRecordMemory = 64 << 20
	guestTurns        = 100_000
	GuestDrawingBytes = 1 << 20
)

// FromGuest reports whether the limits apply.
func (h Hints) FromGuest() bool { return h.GuestBytes > 0 }

// Decode refuses lists that are out of proportion to their text, before it takes memory for them.
func (h Hints) Decode(raw []byte, into any) error {
	most := math.MaxInt
	if h.FromGuest() {
		most = guestValueMemory
	}
	return jsonsize.Unmarshal(raw, into, jsonsize.Limit(raw, most))
}

// CheckFrame is called before a frame is added to a game, which is nil at the first.
func (h Hints) CheckFrame(game *record.Record, f record.Frame) error {
	switch {
	case !h.FromGuest():
		return nil
	case len(f.Seats) > MaxSeats:
		return fmt.Errorf(`it has %d snakes, over the limit of %d here; "coil view" opens it`, len(f.Seats), MaxSeats)
	case game != nil && f.Turn-game.First().Turn > guestTurns:
		return fmt.Errorf(`the game is too long to open here: it has over %d turns; "coil view" opens it`, guestTurns)
	case game != nil && game.Footprint() > guestRecordMemory:
		return fmt.Errorf(`the game is too long to open here: it takes over %d MB of memory; "coil view" opens it`, guestRecordMemory>>20)
	}
	for _, seat := range f.Seats {
		texts := []string{seat.Shout}
		if seat.Fault != nil {
			texts = append(texts, seat.Fault.Message, string(seat.Fault.Kind))
		}
		if err := checkTexts("a shout or a fault", texts...); err != nil {
			return err
		}
	}
	return position.CheckSize(f.Board)
}

// CheckHeader holds a guest's file to the limits on its texts.
func (h Hints) CheckHeader(f *File) error {
	if !h.FromGuest() {
		return nil
	}
	if len(f.Notes) > maxNotes {
		return fmt.Errorf("it has %d notes, over the limit of %d", len(f.Notes), maxNotes)
	}
	for _, p := range f.Players {
		if err := checkTexts("a snake's name, author or look", p.Name, p.Author, p.Look.Color, p.Look.Head, p.Look.Tail); err != nil {
			return err
		}
	}
	return cmp.Or(checkTexts("a note", f.Notes...), checkTexts("the game's ID, source, ruleset or map", f.ID, f.Source, f.Ruleset.Name, f.Map))
}

func checkTexts(what string, texts ...string) error {
	for _, text := range texts {
		if len(text) > position.MaxText {
			return fmt.Errorf("%s has %d bytes, over the limit of %d", what, len(text), position.MaxText)
		}
	}
	return nil
}

// MaxSeats bounds a game, each of whose turns costs a little for every seat.
const MaxSeats = 256

// MaxSnakes is the most that package rules can number, in 16 bits.
const MaxSnakes = 65_000
