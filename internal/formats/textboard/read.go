// Package textboard reads and writes a position as a drawing with settings, which may be a test.
package textboard

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/formats/jsonscan"
	"github.com/coil-arena/coil/internal/text/spell"
	"github.com/coil-arena/coil/match"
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

// textBoard is a text board with its settings, such as "turn: 87".
type textBoard struct {
	ruleset, gameMap string
	numbers          map[string]int
	wrap             *bool
	you              string
	wanted           gamefile.Wanted
	settings         map[string]int // the line of each
	rows             string         // the rest of the text
}

var errUnknownKind = errors.New("this is neither JSON nor a text board")

// Read also returns the moves that the board wants, if it is a test.
func Read(text []byte, hints gamefile.Hints) (*gamefile.File, gamefile.Wanted, error) {
	d := textBoard{numbers: map[string]int{}, settings: map[string]int{}}
	err := d.readSettings(text, map[bool]int{false: maxDrawingBytes, true: gamefile.GuestDrawingBytes}[hints.FromGuest()])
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
		err = &jsonscan.LineError{Line: line, Err: err}
	}
	if b.Width == 1 && b.Height == 1 { // any word in capitals would pass for a head
		err = &jsonscan.LineError{Line: firstRow, Err: errUnknownKind}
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
				return &jsonscan.LineError{Line: number, Err: err}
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
	switch key {
	case "ruleset":
		d.ruleset = value
		_, err = rules.Named(value)
	case "map":
		d.gameMap = value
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
		if !slices.Contains(numberSettings, key) {
			return spell.Unknown("setting", key, append([]string{"ruleset", "wrap", "map", "you", "accept", "refuse"}, numberSettings...))
		}
		n, err := strconv.ParseFloat(value, 64)
		if err != nil || n != math.Trunc(n) || math.Abs(n) > math.MaxInt32 || key == "turn" && n < 0 {
			return fmt.Errorf("%s cannot be %.20q", key, value)
		}
		d.numbers[key] = int(n)
	}
	return err
}

var numberSettings = []string{"foodSpawnChance", "hazardDamagePerTurn", "minimumFood", "shrinkEveryNTurns", "timeout", "turn"}

func (d *textBoard) header(rulesetHint string) (record.Header, error) {
	usual, err := match.NamedSetup(cmp.Or(rulesetHint, d.ruleset), "")
	h := record.Header{Source: "custom", Ruleset: usual.Ruleset, Map: cmp.Or(d.gameMap, usual.Map.Name()), Settings: usual.Settings}
	h.Timeout = cmp.Or(time.Duration(max(d.numbers["timeout"], 0))*time.Millisecond, usual.Timeout)
	for key, field := range map[string]*int{
		"hazardDamagePerTurn": &h.Ruleset.HazardDamage, "foodSpawnChance": &h.Settings.FoodSpawnChance,
		"minimumFood": &h.Settings.MinimumFood, "shrinkEveryNTurns": &h.Settings.ShrinkEveryNTurns,
	} {
		if n, given := d.numbers[key]; given {
			*field = n
		}
	}
	return h, err
}

func (d *textBoard) file(b rules.Board, hints gamefile.Hints) (*gamefile.File, error) {
	header, err := d.header(hints.Ruleset)
	f := &gamefile.File{You: slices.IndexFunc(b.Snakes, snake.Snake.Alive)}
	frame := record.Frame{Turn: d.numbers["turn"], Board: b, Seats: make([]record.Seat, len(b.Snakes))}
	if err = cmp.Or(err, hints.CheckFrame(nil, frame)); err != nil {
		return nil, err
	}
	if err := f.Settle(b, gamefile.MarkPlainlyDead); err != nil {
		return nil, err
	}
	if d.wrap != nil && hints.Ruleset == "" {
		if !header.Ruleset.Classic && *d.wrap != header.Ruleset.Wrap {
			return nil, &jsonscan.LineError{Line: d.settings["wrap"], Err: errors.New(`wrap is a choice only in classic; otherwise name a ruleset that wraps, such as "ruleset: wrapped"`)}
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
	if f.You, err = f.SeatNamed(d.you); err != nil {
		// It may be the letter of a snake that has a name. Marking that one finds its seat.
		marked, _ := rules.ParseBoard(d.rows + "\n" + d.you + `: id="\x00"`)
		if f.You = slices.IndexFunc(marked.Snakes, func(s snake.Snake) bool { return s.ID == "\x00" }); f.You < 0 || len(marked.Snakes) != len(b.Snakes) {
			return nil, &jsonscan.LineError{Line: d.settings["you"], Err: err}
		}
	}
	return f, nil
}

// IsFreeText reports whether a line of a text board may quote anything, even JSON.
func IsFreeText(line []byte) bool { return freeTextLine.Match(line) }
