package textboard

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coil-arena/coil/internal/board/drawing"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/text/sanitize"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// Draw returns a frame as the two parts of a text board that [Read] opens. Snakes go by their names,
// and those that are out are not drawn. It has only the settings that the next turn depends on.
func Draw(h *record.Header, f record.Frame) (settings string, board drawing.Drawing) {
	brief, usual := *h, match.NewSetup(h.Ruleset, maps.Standard())
	brief.Timeout, brief.Settings = usual.Timeout, usual.Settings
	return drawSettings(&brief, f.Turn), drawing.Of(drawing.Board(byName(h, f.Board)))
}

// DrawTest returns a text board that [ReadTests] opens.
func DrawTest(h *record.Header, f record.Frame, you int, wanted gamefile.Wanted, comment string) string {
	b := byName(h, f.Board)
	name := b.Snakes[you].ID
	b.Snakes = slices.DeleteFunc(b.Snakes, snake.Snake.Eliminated)
	return fmt.Sprintf("// %s\n%syou: %s\n%s\n%v", sanitize.Line(comment), drawSettings(h, f.Turn), quoteIfOdd(name), wanted.Lines(), b)
}

// drawSettings leaves out what is usual.
func drawSettings(h *record.Header, turn int) string {
	var text strings.Builder
	write := func(key string, value, usual any) {
		if value != usual {
			fmt.Fprintf(&text, "%s: %v\n", key, value)
		}
	}
	usual := match.NewSetup(h.Ruleset, maps.Standard())
	write("turn", turn, nil)
	write("ruleset", h.Ruleset.Name, "standard")
	write("wrap", h.Ruleset.Classic && h.Ruleset.Wrap, false)
	write("map", quoteIfOdd(h.Map), "standard")
	write("timeout", h.Timeout.Milliseconds(), usual.Timeout.Milliseconds())
	write("hazardDamagePerTurn", h.Ruleset.HazardDamage, usual.Ruleset.HazardDamage)
	write("foodSpawnChance", h.Settings.FoodSpawnChance, usual.Settings.FoodSpawnChance)
	write("minimumFood", h.Settings.MinimumFood, usual.Settings.MinimumFood)
	write("shrinkEveryNTurns", h.Settings.ShrinkEveryNTurns, usual.Settings.ShrinkEveryNTurns)
	return text.String()
}

func quoteIfOdd(text string) string {
	if quoted := strconv.Quote(text); quoted[1:len(quoted)-1] != strings.TrimSpace(text) || strings.ContainsAny(text, "'`") {
		return quoted
	}
	return text
}

func byName(h *record.Header, b rules.Board) rules.Board {
	given, names := make([]string, len(h.Players)), map[string]string{}
	for seat, p := range h.Players {
		given[seat] = p.Name
	}
	for seat, name := range sanitize.Distinct(given) {
		names[b.Snakes[seat].ID] = name
	}
	b.Snakes = slices.Clone(b.Snakes)
	for seat := range b.Snakes {
		s := &b.Snakes[seat]
		if s.ID, s.State.By = names[s.ID], names[s.State.By]; s.Eliminated() {
			s.Body = nil
		}
	}
	return b
}
