package terminal

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/formats/textboard"
	"github.com/coil-arena/coil/internal/players/fault"
	"github.com/coil-arena/coil/internal/text/sanitize"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

// Commentary is what coil play prints. Boards go to out, and all else to log.
type Commentary struct {
	Draw, Color, Verbose bool

	out, log io.Writer
	header   *record.Header
	faults   []fault.Counts // by seat
	first    int            // turn
	counting bool           // the terminal's last line is a turn counter
}

// Begin names the game and its players.
func (c *Commentary) Begin(cmd *cobra.Command, g *match.Game) {
	c.out, c.log, c.header = cmd.OutOrStdout(), cmd.ErrOrStderr(), &g.Header
	c.faults, c.first = make([]fault.Counts, len(g.Players)), g.Start.Turn()
	b := g.Start.Board()
	setup := match.Setup{Ruleset: g.Start.Ruleset(), Map: g.Start.Map(), Size: maps.Size{Width: b.Width, Height: b.Height}}
	c.say("Playing %v, with seed %d.", setup, int64(g.Header.Seed))
	for seat, p := range g.Players {
		b := p.Profile()
		if url := b.Address; url == b.Name || url != "" && strings.HasSuffix(strings.TrimSuffix(url, "/"), "//"+b.Name) {
			c.say("  %c  %s", 'A'+seat, b.Name)
		} else {
			c.say("  %c  %s (%s)", 'A'+seat, b.Name, cmp.Or(url, "built in"))
		}
	}
}

func (c *Commentary) say(format string, args ...any) {
	if c.counting {
		fmt.Fprint(c.log, "\r\x1b[K")
		c.counting = false
	}
	Say(c.log, format, args...)
}

// Turn tells of faults, and draws the board if that was asked for.
func (c *Commentary) Turn(f record.Frame) error {
	// A frame has the answers to the turn before it.
	for seat, answer := range f.Seats {
		name, s := c.header.Players[seat].Name, f.Board.Snakes[seat]
		newFault := c.faults[seat].Add(answer.Fault)
		if newFault || c.Draw || c.Verbose {
			for line := range strings.Lines(answer.Printed) {
				c.say("Turn %d: %s | %s", f.Turn-1, name, strings.TrimRight(line, "\r\n"))
			}
		}
		switch {
		case newFault || c.Verbose && answer.Fault != nil:
			c.say("Turn %d: %s %s. It repeats its last move.", f.Turn-1, name, answer.Fault.Message)
		case c.Verbose && f.Turn > c.first && (s.Alive() || answer.OutOn == f.Turn):
			heading, _ := s.Heading()
			c.say("Turn %d: %s moved %s in %d ms%s", f.Turn-1, name, battlesnake.MoveName(heading), answer.Latency.Milliseconds(), shouted(answer))
		}
	}
	if c.Draw {
		return c.drawBoard(f)
	}
	if IsTerminal(c.log) {
		fmt.Fprintf(c.log, "\rTurn %d, %d alive\x1b[K", f.Turn, len(f.Living()))
		c.counting = true
	}
	return nil
}

func shouted(answer record.Seat) string {
	if answer.Shout == "" {
		return ""
	}
	return fmt.Sprintf(" and shouted %q", answer.Shout)
}

func (c *Commentary) drawBoard(f record.Frame) error {
	settings, board := textboard.Draw(c.header, f)
	var style func(snake.Point, string) string
	if c.Color {
		style = colors(c.header, f.Board)
	}
	var text strings.Builder
	text.WriteString(settings + board.Text(style))
	for seat, answer := range f.Seats {
		if answer.Shout != "" {
			fmt.Fprintf(&text, "// %s shouts %q\n", sanitize.Line(c.header.Players[seat].Name), answer.Shout)
		}
	}
	_, err := fmt.Fprintln(c.out, text.String())
	return err
}

// End finishes with the official CLI's line, which scripts read. Its number counts turn 0.
func (c *Commentary) End(last record.Frame, result *record.Result, output string) {
	var out []int
	for seat, s := range last.Board.Snakes {
		if s.Eliminated() {
			out = append(out, seat)
		}
	}
	slices.SortStableFunc(out, func(a, b int) int { return last.Seats[a].OutOn - last.Seats[b].OutOn })
	for _, seat := range out {
		c.say("%s died on turn %d: %s.", c.header.Players[seat].Name, last.Seats[seat].OutOn, describeDeath(c.header, last, seat))
	}
	for seat, faults := range c.faults {
		if len(faults) > 0 {
			c.say("%s had %v.", c.header.Players[seat].Name, faults)
		}
	}
	if output != "" && output != "-" {
		c.say("Wrote the game to %s.", output)
	}
	switch turns := last.Turn + 1; {
	case result == nil:
		c.say("Game interrupted on turn %d.", last.Turn)
	case result.Draw:
		c.say("Game completed after %d turns. It was a draw.", turns)
	case result.Winner != record.Nobody:
		c.say("Game completed after %d turns. %s was the winner.", turns, c.header.Players[result.Winner].Name)
	default:
		c.say("Game completed after %d turns.", turns)
	}
}

func describeDeath(h *record.Header, f record.Frame, seat int) string {
	state, other := f.Board.Snakes[seat].State, "another snake"
	if i := slices.IndexFunc(f.Board.Snakes, func(s snake.Snake) bool { return s.ID == state.By }); i >= 0 {
		other = h.Players[i].Name
	}
	return fmt.Sprintf("%s (%s)", map[snake.Cause]string{
		snake.Starvation:    "it starved",
		snake.Hazard:        "a hazard took its last health",
		snake.OutOfBounds:   "it hit the wall",
		snake.SelfCollision: "it ran into itself",
		snake.Collision:     "it ran into " + other,
		snake.HeadToHead:    "it met " + other + " head-on",
	}[state.Cause], state.Cause)
}
