package gamefile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/coil-arena/coil/internal/text/spell"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// The largest board, with a deep stack of hazards on every cell, is far smaller.
const maxDrawingBytes = 8 << 20

var (
	// Lines of a drawing that may quote anything: a comment, or facts about a snake.
	freeTextLine = regexp.MustCompile(`^\s*(//|you:|map:|[A-Z]+:\s*(id|health|length|out|by|body)=)`)
	settingLine  = regexp.MustCompile(`^([A-Z]?[a-z][A-Za-z]*):\s*(.*)$`)
	errorLine    = regexp.MustCompile(`(?s)^line (\d+): (.*)$`)
)

func hasJSON(text []byte) bool {
	if bytes.IndexByte(text, '{') < 0 {
		return false
	}
	for line := range bytes.Lines(text) {
		if bytes.IndexByte(line, '{') >= 0 && !freeTextLine.Match(line) {
			return true
		}
	}
	return false
}

// textBoard is a text board with its settings, such as "turn: 87".
type textBoard struct {
	game     looseGame
	turn     number
	wrap     *bool
	you      string
	wanted   Wanted
	settings map[string]int // the line of each
	rows     string         // the rest of the text
}

var errUnknownKind = errors.New("this is neither JSON nor a text board")

func readDrawing(text []byte, hints Hints) (*File, Wanted, error) {
	d := textBoard{game: looseGame{Ruleset: &looseRuleset{}}, settings: map[string]int{}}
	err := d.readSettings(text, map[bool]int{false: maxDrawingBytes, true: guestDrawingBytes}[hints.fromGuest()])
	if err != nil {
		return nil, d.wanted, err
	}
	b, err := rules.ParseBoard(d.rows)
	firstRow := 1 + strings.Count(d.rows[:len(d.rows)-len(strings.TrimLeft(d.rows, "\n"))], "\n")
	if at := errorLine.FindStringSubmatch(fmt.Sprint(err)); at != nil {
		line, _ := strconv.Atoi(at[1])
		if err = errors.New(at[2]); line == firstRow && len(d.settings) == 0 {
			err = fmt.Errorf("%w: %w", errUnknownKind, err)
		}
		err = &lineError{line, err}
	}
	if b.Width == 1 && b.Height == 1 { // any word in capitals would pass for a head
		err = &lineError{firstRow, errUnknownKind}
	}
	if err != nil {
		return nil, d.wanted, err
	}
	file, err := d.file(b, hints)
	return file, d.wanted, err
}

func (d *textBoard) readSettings(text []byte, limit int) error {
	if len(text) > limit {
		return fmt.Errorf("it has no JSON, and is over the limit of %d MB for a text board", limit>>20)
	}
	var rows strings.Builder
	number := 0
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))) {
		line, number = strings.TrimSpace(line), number+1
		if setting := settingLine.FindStringSubmatch(line); setting != nil {
			if err := d.set(setting[1], setting[2], number); err != nil {
				return &lineError{number, err}
			}
		} else if !strings.HasPrefix(line, "//") {
			rows.WriteString(line)
		}
		rows.WriteByte('\n') // so that the lines below keep their numbers
	}
	d.rows = rows.String()
	return nil
}

func (d *textBoard) set(key, value string, line int) (err error) {
	if d.settings[key] != 0 {
		return fmt.Errorf("%s was given already, in line %d; a file holds one board", key, d.settings[key])
	}
	d.settings[key] = line
	if unquoted, err := strconv.Unquote(value); err == nil {
		value = unquoted
	}
	r := d.game.Ruleset
	numbers := map[string]*number{
		"turn": &d.turn, "timeout": &d.game.Timeout, "hazardDamagePerTurn": &r.HazardDamagePerTurn,
		"foodSpawnChance": &r.FoodSpawnChance, "minimumFood": &r.MinimumFood, "shrinkEveryNTurns": &r.ShrinkEveryNTurns,
	}
	switch n := numbers[key]; key {
	case "ruleset":
		r.Name = word(value)
		_, err = rules.Named(value)
	case "map":
		d.game.Map = word(value)
	case "wrap":
		if value != "true" && value != "false" {
			return fmt.Errorf("wrap is %.20q, but must be true or false", value)
		}
		d.wrap = new(value == "true")
	case "you":
		d.you = value
	case "accept", "refuse":
		err = d.wanted.Add(key == "accept", value)
	default:
		if n == nil {
			return spell.Unknown("setting", key, append([]string{"ruleset", "wrap", "map", "you", "accept", "refuse"}, slices.Sorted(maps.Keys(numbers))...))
		}
		if n.UnmarshalJSON([]byte(value)) != nil || !n.set || d.turn.or(0) < 0 {
			return fmt.Errorf("%s cannot be %.20q", key, value)
		}
	}
	return err
}

func (d *textBoard) file(b rules.Board, hints Hints) (*File, error) {
	header, err := d.game.header(hints.Ruleset)
	f := &File{You: slices.IndexFunc(b.Snakes, snake.Snake.Alive)}
	frame := record.Frame{Turn: d.turn.or(0), Board: b, Seats: make([]record.Seat, len(b.Snakes))}
	if err = cmp.Or(err, hints.checkFrame(nil, frame)); err != nil {
		return nil, err
	}
	if err := f.settle(b, markPlainlyDead); err != nil {
		return nil, err
	}
	if d.wrap != nil && hints.Ruleset == "" {
		if !header.Ruleset.Classic && *d.wrap != header.Ruleset.Wrap {
			return nil, &lineError{d.settings["wrap"], errors.New(`wrap is a choice only in classic; otherwise name a ruleset that wraps, such as "ruleset: wrapped"`)}
		}
		header.Ruleset.Wrap = *d.wrap
	}
	for _, s := range b.Snakes {
		header.Players = append(header.Players, record.Player{Name: s.ID})
	}
	f.Record = record.New(header, frame)
	if d.you == "" {
		return f, nil
	}
	if f.You, err = f.seatNamed(d.you); err != nil {
		// It may be the letter of a snake that has a name. Marking that one finds its seat.
		marked, _ := rules.ParseBoard(d.rows + "\n" + d.you + `: id="\x00"`)
		if f.You = slices.IndexFunc(marked.Snakes, func(s snake.Snake) bool { return s.ID == "\x00" }); f.You < 0 || len(marked.Snakes) != len(b.Snakes) {
			return nil, &lineError{d.settings["you"], err}
		}
	}
	return f, nil
}
