package terminal

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

var (
	hexColor = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)
	// From the 256-colour palette, chosen to show on dark and light terminals.
	spareColors = []int{33, 208, 129, 178, 205, 37, 70, 130, 63, 29, 174, 103, 161, 39, 142, 97}
)

// colors paints the cells of a drawn board. A bot's colour reaches the terminal only
// as three numbers.
func colors(h *record.Header, b rules.Board) func(snake.Point, string) string {
	styles := map[snake.Point]string{}
	for _, p := range b.Food {
		styles[p] = "1;31"
	}
	for seat, s := range b.Snakes {
		for _, p := range s.Body {
			if s.Alive() {
				styles[p] = "1;" + colorOf(h.Players, seat)
			}
		}
	}
	for _, p := range b.Hazards {
		styles[p] = cmp.Or(styles[p], "35")
	}
	return func(p snake.Point, cell string) string {
		return "\x1b[" + cmp.Or(styles[p], "2") + "m" + cell + "\x1b[0m"
	}
}

// colorOf is the bot's own colour, unless that is no colour or an earlier seat has it.
func colorOf(players []record.Player, seat int) string {
	color := players[seat].Look.Color
	if !hexColor.MatchString(color) || slices.ContainsFunc(players[:seat], func(p record.Player) bool { return p.Look.Color == color }) {
		return fmt.Sprintf("38;5;%d", spareColors[(seat+1)%len(spareColors)])
	}
	rgb, _ := strconv.ParseUint(color[1:], 16, 32)
	return fmt.Sprintf("38;2;%d;%d;%d", rgb>>16, rgb>>8&255, rgb&255)
}
