package gamefile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/coil-arena/coil/internal/record"
	"github.com/coil-arena/coil/internal/spell"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// The largest board, with a deep stack of hazards on every cell, is far smaller.
const maxDrawingBytes = 8 << 20

var (
	// Lines of a drawing that may quote anything: a comment, or facts about a snake.
	freeTextLine = regexp.MustCompile(`^\s*(//|you:|[A-Z]+:\s*(id|health|length|out|by|body)=)`)
	settingLine  = regexp.MustCompile(`^([a-z]+):\s*(.*)$`)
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

// drawing is a text board with its settings, such as "turn: 87".
type drawing struct {
	game     looseGame
	turn     number
	you      string
	settings map[string]int // the line of each
}

func readDrawing(text []byte, hints Hints) (*File, error) {
	if len(text) > maxDrawingBytes {
		return nil, fmt.Errorf("it has no JSON, and is over the limit of %d MB for a text board", maxDrawingBytes>>20)
	}
	d := drawing{game: looseGame{Ruleset: &looseRuleset{}}, settings: map[string]int{}}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n")
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if setting := settingLine.FindStringSubmatch(line); setting != nil {
			if err := d.set(setting[1], setting[2], i+1); err != nil {
				return nil, &lineError{i + 1, err}
			}
		} else if !strings.HasPrefix(line, "//") {
			continue
		}
		lines[i] = "" // blank, so that the lines below keep their numbers
	}
	b, err := rules.ParseBoard(strings.Join(lines, "\n"))
	if err != nil {
		if at := errorLine.FindStringSubmatch(err.Error()); at != nil {
			line, _ := strconv.Atoi(at[1])
			return nil, &lineError{line, errors.New(at[2])}
		}
		return nil, err
	}
	return d.file(b, hints)
}

func (d *drawing) set(key, value string, line int) error {
	if d.settings[key] != 0 {
		return fmt.Errorf("%s was given already, in line %d; a file holds one board", key, d.settings[key])
	}
	d.settings[key] = line
	switch key {
	case "ruleset":
		d.game.Ruleset.Name = word(value)
		_, err := rules.Named(value)
		return err
	case "map":
		d.game.Map = word(value)
	case "you":
		d.you = value
	case "damage":
		return setNumber(&d.game.Ruleset.DamagePerTurn, key, value, -1e9)
	case "turn":
		return setNumber(&d.turn, key, value, 0)
	default:
		return spell.Unknown("setting", key, []string{"turn", "ruleset", "map", "damage", "you"})
	}
	return nil
}

func setNumber(n *number, key, value string, least int) error {
	if n.UnmarshalJSON([]byte(value)) != nil || !n.set || n.or(0) < least {
		return fmt.Errorf("%s cannot be %.20q", key, value)
	}
	return nil
}

func (d *drawing) file(b rules.Board, hints Hints) (*File, error) {
	header, err := d.game.header(hints.Ruleset)
	f := &File{You: slices.IndexFunc(b.Snakes, snake.Snake.Alive)}
	if err = cmp.Or(err, f.settle(b)); err != nil {
		return nil, err
	}
	for _, s := range b.Snakes {
		header.Players = append(header.Players, record.Player{Name: s.ID})
	}
	f.Record = record.New(header, record.Frame{Turn: d.turn.or(0), Board: b, Seats: make([]record.Seat, len(b.Snakes))})
	if d.you != "" {
		if f.You, err = f.seatNamed(d.you); err != nil {
			return nil, &lineError{d.settings["you"], err}
		}
	}
	return f, nil
}

// Draw returns a frame as a text board that [Read] opens. Snakes go by their names,
// and those that are out are not drawn.
func Draw(h *record.Header, f record.Frame) string {
	var text strings.Builder
	fmt.Fprintf(&text, "turn: %d\n", f.Turn)
	if h.Ruleset.Name != "standard" {
		fmt.Fprintf(&text, "ruleset: %s\n", h.Ruleset.Name)
	}
	if h.Map != "standard" {
		fmt.Fprintf(&text, "map: %s\n", h.Map)
	}
	if h.Ruleset.HazardDamage != rules.Standard().HazardDamage {
		fmt.Fprintf(&text, "damage: %d\n", h.Ruleset.HazardDamage)
	}
	b, names := f.Board, map[string]string{}
	for seat, p := range record.Distinct(h.Players) {
		names[b.Snakes[seat].ID] = p.Name
	}
	b.Snakes = slices.Clone(b.Snakes)
	for seat := range b.Snakes {
		s := &b.Snakes[seat]
		if s.ID, s.State.By = names[s.ID], names[s.State.By]; s.Eliminated() {
			s.Body = nil
		}
	}
	return text.String() + b.String()
}
