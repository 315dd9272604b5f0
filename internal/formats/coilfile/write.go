package coilfile

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"io"
	"slices"
	"sync"

	"github.com/coil-arena/coil/internal/board/cells"
	"github.com/coil-arena/coil/internal/board/letter"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// Encoder writes a game in Coil's own format, a line at a time. After an error it writes
// nothing more, and End returns that error.
type Encoder struct {
	header coilHeader
	out    io.Writer
	lines  *json.Encoder
	last   record.Frame
	err    error
}

// NewEncoder writes the header of a file's game, and none of its frames.
func NewEncoder(w io.Writer, f *gamefile.File) *Encoder {
	e := &Encoder{header: headerOf(f), out: w, lines: json.NewEncoder(w)}
	e.lines.SetEscapeHTML(false)
	seats := len(f.Players)
	e.last = record.Frame{Board: rules.Board{Snakes: make([]snake.Snake, seats)}, Seats: make([]record.Seat, seats)}
	e.write(&e.header)
	return e
}

// Write writes a whole file's lines, unless ctx ends first.
func Write(ctx context.Context, w io.Writer, f *gamefile.File) error {
	e := NewEncoder(w, f)
	for frame := range f.From(0) {
		if e.Add(frame); e.err != nil || ctx.Err() != nil {
			return cmp.Or(e.err, ctx.Err())
		}
	}
	return e.End(f.Result)
}

// Encode returns a whole file's lines.
func Encode(f *gamefile.File) []byte {
	var lines bytes.Buffer
	_ = Write(context.Background(), &lines, f) // a buffer takes everything
	return lines.Bytes()
}

// A compressor's tables are a megabyte, which would take longer to clear than a game to pack.
var packers = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

// Pack compresses lines, as they are stored.
func Pack(lines []byte) []byte {
	var packed bytes.Buffer
	packer := packers.Get().(*gzip.Writer)
	defer packers.Put(packer)
	packer.Reset(&packed)
	_, _ = packer.Write(lines) // a buffer takes everything
	_ = packer.Close()
	return packed.Bytes()
}

func headerOf(f *gamefile.File) coilHeader {
	first, r := f.First(), f.Ruleset
	h := coilHeader{
		Version: 1, Party: f.Party, ID: f.ID, Source: f.Source, Seed: f.Seed, TimeoutMs: f.Timeout.Milliseconds(),
		Width: first.Board.Width, Height: first.Board.Height, FirstTurn: first.Turn,
		Ruleset: r.Name, HazardDamage: r.HazardDamage, Wrap: r.Wrap, Solo: r.Solo, Royale: r.Royale, Constrictor: r.Constrictor, Classic: r.Classic,
		Map: f.Map, MinimumFood: f.Settings.MinimumFood, FoodSpawnChance: f.Settings.FoodSpawnChance, ShrinkEveryNTurns: f.Settings.ShrinkEveryNTurns,
		DoublesTail: !r.Classic, Players: []coilPlayer{}, Notes: f.Notes,
	}
	if f.Party {
		h.Version = 2
	}
	if h.Twists = f.Twists; len(f.Twists) > 0 {
		h.Version = 3
	}
	if !r.Classic && !r.Constrictor {
		h.Hunger = 1
	}
	if f.You != record.Nobody {
		h.You = &f.You
	}
	for seat, p := range f.Players {
		h.Players = append(h.Players, coilPlayer{
			ID: first.Board.Snakes[seat].ID, Name: p.Name, Author: p.Author,
			Color: p.Look.Color, Head: p.Look.Head, Tail: p.Look.Tail, Skin: p.Skin, Person: p.Person, Team: p.Team,
		})
	}
	return h
}

// draft is memory for making a line, so that a live game's turn leaves no garbage.
type draft struct {
	line struct {
		Moves letters `json:"moves,omitempty"`
		coilLine
	}
	edit          cells.Edit
	food, hazards coilEdit
	body          []snake.Point
	plain         []byte
}

var drafts = sync.Pool{New: func() any { return new(draft) }}

// letters are a string in JSON.
type letters []byte

func (l *letters) MarshalText() ([]byte, error) { return *l, nil }

// Add writes a frame: the game's first, and then each of the others. The frame must stay as it is
// until the next has been added.
func (e *Encoder) Add(f record.Frame) {
	d := drafts.Get().(*draft)
	defer drafts.Put(d)
	line := &d.line
	line.Moves, line.coilLine = line.Moves[:0], coilLine{
		Food: d.editOf(&d.food, e.last.Board.Food, f.Board.Food), Hazards: d.editOf(&d.hazards, e.last.Board.Hazards, f.Board.Hazards),
		Snakes: line.Snakes[:0], Ms: line.Ms[:0],
	}
	for seat := range f.Seats {
		move, rest := e.describe(d, &f, seat)
		if line.Moves = append(line.Moves, move); rest != (coilSnake{Seat: seat}) {
			line.Snakes = append(line.Snakes, rest)
		}
		if ms := f.Seats[seat].Latency.Milliseconds(); ms != 0 {
			line.Ms = append(append(line.Ms, make([]int64, seat-len(line.Ms))...), ms)
		}
	}
	if p := f.Props; p != nil && p != e.last.Props {
		line.Props = &coilProps{pairsOf(p.Portals), pairsOf(p.Poison), p.Sight}
	}
	line.Moves, e.last = bytes.TrimRight(line.Moves, string(letter.None)), f
	// Most lines of a room's game have only moves, and need no reflection.
	if e.err == nil && len(line.Moves) > 0 && line.Food == nil && line.Hazards == nil && line.Props == nil && len(line.Snakes)+len(line.Ms) == 0 {
		d.plain = append(append(append(d.plain[:0], `{"moves":"`...), line.Moves...), "\"}\n"...)
		_, e.err = e.out.Write(d.plain)
		return
	}
	e.write(line)
}

// describe returns a snake's move, and whatever else has to be said of it.
func (e *Encoder) describe(d *draft, f *record.Frame, seat int) (move byte, rest coilSnake) {
	was, now, about := &e.last.Board.Snakes[seat], &f.Board.Snakes[seat], f.Seats[seat]
	rest = coilSnake{Seat: seat, Shout: about.Shout, Printed: about.Printed}
	health := was.Health
	if move = e.moveBetween(d, was, now); move != letter.None {
		health -= e.header.Hunger
	} else if !slices.Equal(was.Body, now.Body) {
		rest.Body = new(pairsOf(now.Body))
	}
	if now.Health != health {
		rest.Health = &now.Health
	}
	if fault := about.Fault; fault != nil {
		rest.Fault = &coilFault{Kind: fault.Kind, Message: fault.Message, Status: fault.Status}
	}
	if rest.Back = was.Eliminated() && now.Alive(); about.Points != e.last.Seats[seat].Points {
		rest.Points = about.Points
	}
	if now.Eliminated() && was.Alive() {
		rest.Out = &coilOut{Cause: now.State.Cause, By: now.State.By, Turn: about.OutOn, Guessed: about.Guessed}
	}
	return move, rest
}

// moveBetween returns the letter of the move that gives the new body, or [letter.None].
func (e *Encoder) moveBetween(d *draft, was, now *snake.Snake) byte {
	grown := len(now.Body) - len(was.Body)
	if was.Eliminated() || len(was.Body) == 0 || grown < 0 || grown > 1 {
		return letter.None
	}
	for _, move := range snake.Directions() {
		if d.body = e.header.appendMoved(d.body[:0], was.Body[:1], move, false); d.body[0] != now.Body[0] {
			continue
		}
		if d.body = e.header.appendMoved(d.body[:0], was.Body, move, grown == 1); slices.Equal(d.body, now.Body) {
			return letter.Of(move, grown == 1)
		}
	}
	return letter.None
}

// editOf fills in an edit and returns it, unless nothing has changed.
func (d *draft) editOf(edit *coilEdit, from, to []snake.Point) *coilEdit {
	if slices.Equal(from, to) {
		return nil
	}
	d.edit.Reset(from, to)
	edit.Drop, edit.Add = append(edit.Drop[:0], d.edit.Dropped...), edit.Add[:0]
	for _, p := range d.edit.Added {
		edit.Add = append(edit.Add, [2]int{p.X, p.Y})
	}
	return edit
}

// End writes the last line. The result is nil for a game that stopped without one.
func (e *Encoder) End(result *record.Result) error {
	end := coilEnd{Stopped: result == nil}
	if result = cmp.Or(result, &record.Result{Winner: record.Nobody}); result.Winner != record.Nobody {
		end.Winner = &result.Winner
	}
	end.Draw = result.Draw
	e.write(&coilLine{End: &end})
	return e.err
}

func (e *Encoder) write(line any) {
	if e.err == nil {
		e.err = e.lines.Encode(line)
	}
}

// Fork returns an encoder that goes on from here to another writer, and leaves this one as it is.
func (e *Encoder) Fork(w io.Writer) *Encoder {
	fork := &Encoder{header: e.header, out: w, lines: json.NewEncoder(w), last: e.last}
	fork.lines.SetEscapeHTML(false)
	return fork
}
