package coilfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/board/cells"
	"github.com/coil-arena/coil/internal/board/letter"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/formats/jsonscan"
	"github.com/coil-arena/coil/internal/players/fault"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// A few bytes can stand for a turn of a huge board, so a file's size bounds nothing.
const (
	maxMoves = 1_000_000   // by all snakes, each turn counting for at least one
	maxCells = 500_000_000 // in all frames

	maxTwists, maxProps = 16, 32
)

var coilMark = regexp.MustCompile(`^\s*\{\s*"coil"\s*:`)

// coilReader puts the lines of Coil's own format together into a game.
type coilReader struct {
	gamefile.File
	hints        gamefile.Hints
	header       *coilHeader
	frame        record.Frame
	ended        bool
	moves, cells int
}

// Read reads a record, even one that was cut short.
func Read(ctx context.Context, text []byte, hints gamefile.Hints) (*gamefile.File, error) {
	r := coilReader{File: gamefile.File{You: record.Nobody}, hints: hints}
	for v, err := range jsonscan.Objects(text) {
		if at, ok := errors.AsType[*jsonscan.LineError](err); ok && errors.Is(at.Err, jsonscan.ErrCut) && r.Record != nil {
			break
		}
		if err == nil {
			err = v.Locate(r.read(v.Raw))
		}
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
	}
	switch {
	case r.Record == nil:
		return nil, errors.New("the record is cut short before its first turn")
	case !r.ended:
		r.Note("the file is cut short after turn %d: it has no result", r.Last().Turn)
	}
	return &r.File, nil
}

func (r *coilReader) read(raw []byte) error {
	if r.header == nil {
		return r.readHeader(raw)
	}
	if r.ended || coilMark.Match(raw) {
		return errors.New("a second game starts here; give each game a file of its own")
	}
	var line coilLine
	if err := r.hints.Decode(raw, &line); err != nil {
		return err
	}
	if line.End != nil {
		return r.readEnd(line.End)
	}
	return r.readTurn(&line)
}

func (r *coilReader) readHeader(raw []byte) error {
	// The version comes first, as a newer header need not fit this one's types.
	var h coilHeader
	err := r.hints.Decode(raw, &h)
	switch {
	case h.Version > FormatVersion:
		return fmt.Errorf("the record is of format version %d, but this Coil reads only up to version %d; use a newer Coil", h.Version, FormatVersion)
	case err != nil:
		return err
	case h.Version < 1:
		return fmt.Errorf("there is no format version %d", h.Version)
	case h.FirstTurn < 0 || h.FirstTurn > maxCells:
		return fmt.Errorf("the first turn cannot be %d", h.FirstTurn)
	case h.You != nil && (*h.You < 0 || *h.You >= len(h.Players)):
		return fmt.Errorf(`"you" is seat %d, but there are %d players`, *h.You, len(h.Players))
	case len(h.Twists) > maxTwists:
		return fmt.Errorf("it has %d twists, over the limit of %d", len(h.Twists), maxTwists)
	case len(h.Players) > gamefile.MaxSnakes:
		return fmt.Errorf("it has %d snakes, over the limit of %d", len(h.Players), gamefile.MaxSnakes)
	}
	if r.header, r.Notes = &h, h.Notes; h.You != nil {
		r.You = *h.You
	}
	r.frame = record.Frame{Turn: h.FirstTurn - 1, Board: rules.Board{Width: h.Width, Height: h.Height}}
	for _, p := range h.Players {
		r.frame.Board.Snakes = append(r.frame.Board.Snakes, snake.Snake{ID: p.ID})
	}
	r.frame.Seats = make([]record.Seat, len(h.Players))
	return gamefile.CheckSize(r.frame.Board)
}

func (r *coilReader) gameHeader() (header record.Header, err error) {
	h := r.header
	header = record.Header{
		Party: h.Party, Twists: h.Twists, ID: h.ID, Source: h.Source, Map: h.Map, Seed: h.Seed, Timeout: time.Duration(h.TimeoutMs) * time.Millisecond,
		Ruleset:  rules.Ruleset{Name: h.Ruleset, Wrap: h.Wrap, Solo: h.Solo, Royale: h.Royale, Constrictor: h.Constrictor, Classic: h.Classic},
		Settings: maps.Settings{MinimumFood: h.MinimumFood, FoodSpawnChance: h.FoodSpawnChance, ShrinkEveryNTurns: h.ShrinkEveryNTurns},
	}
	if r.hints.Ruleset != "" {
		header.Ruleset, err = rules.Named(r.hints.Ruleset)
	}
	header.Ruleset.HazardDamage = h.HazardDamage
	for _, p := range h.Players {
		header.Players = append(header.Players, record.Player{
			Name: p.Name, Author: p.Author, Skin: p.Skin, Person: p.Person, Team: p.Team,
			Look: battlesnake.Customizations{Color: p.Color, Head: p.Head, Tail: p.Tail},
		})
	}
	return header, err
}

func (r *coilReader) readTurn(line *coilLine) (err error) {
	f, seats := r.frame, len(r.frame.Seats)
	if len(line.Moves) > seats || len(line.Ms) > seats {
		return fmt.Errorf("the turn has more moves than the game's %d snakes", seats)
	}
	f.Turn, f.Board.Snakes, f.Seats = f.Turn+1, slices.Clone(f.Board.Snakes), make([]record.Seat, seats)
	for seat, was := range r.frame.Seats {
		f.Seats[seat] = record.Seat{OutOn: was.OutOn, Guessed: was.Guessed, Points: was.Points}
	}
	for seat, ms := range line.Ms {
		f.Seats[seat].Latency = time.Duration(ms) * time.Millisecond
	}
	if f.Board.Food, err = line.Food.apply(f.Board.Food); err != nil {
		return fmt.Errorf("the food %w", err)
	}
	if f.Board.Hazards, err = line.Hazards.apply(f.Board.Hazards); err != nil {
		return fmt.Errorf("the list of hazards %w", err)
	}
	if err := errors.Join(r.setProps(&f, line.Props), r.move(&f, line.Moves), r.amend(&f, line.Snakes)); err != nil {
		return err
	}
	if err := r.checkFrame(f); err != nil {
		return err
	}
	if r.frame = f; r.Record != nil {
		r.Add(f)
		return nil
	}
	header, err := r.gameHeader()
	r.Record = record.New(header, f)
	return err
}

func (r *coilReader) setProps(f *record.Frame, given *coilProps) error {
	if given == nil || len(r.header.Twists) == 0 {
		return nil
	}
	f.Props = &game.Props{Portals: pointsOf(given.Portals), Poison: pointsOf(given.Poison), Sight: given.Sight}
	all := slices.Concat(f.Props.Portals, f.Props.Poison)
	if len(all) > maxProps || slices.ContainsFunc(all, func(p snake.Point) bool { return !f.Board.Contains(p) }) {
		return fmt.Errorf("portals and poison must be on the board, and at most %d", maxProps)
	}
	return nil
}

func (r *coilReader) move(f *record.Frame, letters string) error {
	for seat, given := range []byte(letters) {
		move, grows, ok := letter.Parse(given)
		switch s := &f.Board.Snakes[seat]; {
		case given == letter.None:
		case !ok:
			return fmt.Errorf("%q is not a move; expected one of %s, or %c", given, letter.All, letter.None)
		case s.Eliminated() || len(s.Body) == 0:
			return fmt.Errorf("snake %.60q moves, but is not on the board", s.ID)
		default:
			s.Body = r.header.appendMoved(make([]snake.Point, 0, len(s.Body)+1), s.Body, move, grows)
			s.Health -= r.header.Hunger
		}
	}
	return nil
}

func (r *coilReader) amend(f *record.Frame, snakes []coilSnake) error {
	for _, given := range snakes {
		if given.Seat < 0 || given.Seat >= len(f.Seats) {
			return fmt.Errorf("there is no seat %d", given.Seat)
		}
		s, about := &f.Board.Snakes[given.Seat], &f.Seats[given.Seat]
		if about.Shout, about.Printed = given.Shout, given.Printed; given.Health != nil {
			s.Health = *given.Health
		}
		if given.Body != nil {
			s.Body = pointsOf(*given.Body)
		}
		if r.header.Party {
			about.Points = cmp.Or(given.Points, about.Points)
			if given.Back {
				s.State, about.OutOn = snake.State{}, 0
			}
		}
		if given := given.Fault; given != nil {
			about.Fault = &battlesnake.Fault{Kind: given.Kind, Message: given.Message, Status: given.Status}
			if r.hints.PublicFaults {
				about.Fault = fault.Public(about.Fault)
			}
		}
		if out := given.Out; out != nil && s.Alive() {
			s.State, about.OutOn, about.Guessed = snake.State{Cause: out.Cause, By: out.By}, out.Turn, out.Guessed
		}
	}
	return nil
}

func (e *coilEdit) apply(list []snake.Point) ([]snake.Point, error) {
	if e == nil {
		return list, nil
	}
	previous := int32(-1)
	for _, i := range e.Drop {
		if i <= previous || int(i) >= len(list) {
			return nil, fmt.Errorf("has %d cells, so it cannot drop index %d here", len(list), i)
		}
		previous = i
	}
	return cells.Edit{Dropped: e.Drop, Added: pointsOf(e.Add)}.Apply(list), nil
}

func (r *coilReader) checkFrame(f record.Frame) error {
	b := f.Board
	r.moves += max(len(f.Living()), 1)
	r.cells += len(b.Food) + len(b.Hazards)
	for _, s := range b.Snakes {
		r.cells += 16 + len(s.Body)
	}
	switch {
	case r.moves > maxMoves || r.cells > maxCells:
		return fmt.Errorf("the game is too long: the limit is %d moves, and fewer on a crowded board", maxMoves)
	case r.Record != nil && len(b.Snakes) > gamefile.MaxSeats:
		return fmt.Errorf("the game has %d snakes, over the limit of %d", len(b.Snakes), gamefile.MaxSeats)
	case slices.ContainsFunc(b.Hazards, func(p snake.Point) bool { return !b.Contains(p) }):
		return errors.New("a hazard is off the board")
	}
	if err := r.hints.CheckFrame(r.Record, f); err != nil {
		return err
	}
	return r.Settle(b, gamefile.MarkPlainlyDead)
}

func (r *coilReader) readEnd(end *coilEnd) error {
	switch r.ended = true; {
	case r.Record == nil:
		return errors.New("the record ends before its first turn")
	case end.Stopped:
	case end.Winner == nil:
		r.Result = &record.Result{Winner: record.Nobody, Draw: end.Draw}
	case *end.Winner < 0 || *end.Winner >= len(r.Players):
		return fmt.Errorf("the winner is seat %d, but there are %d players", *end.Winner, len(r.Players))
	default:
		r.Result = &record.Result{Winner: *end.Winner}
	}
	return nil
}

// Recognizes reports whether a text starts as a record does.
func Recognizes(text []byte) bool { return coilMark.Match(text) }
