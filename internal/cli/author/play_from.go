package author

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/snake"
)

// resumedGame is the game of --from: its living snakes, under its rules. It puts the bots in the order of their seats.
func (c *playCommand) resumedGame(cmd *cobra.Command, bots []*players.Entrant) (*match.Game, error) {
	if sameFile(c.from, c.output) {
		return nil, fmt.Errorf("--output would replace %s, which --from reads; write to another file", c.from)
	}
	turn, err := chosenTurn(cmd, c.from)
	if err != nil {
		return nil, err
	}
	hints := gamefile.Hints{
		Width: given(&c.setupFlags, "width", c.size.Width, 0), Height: given(&c.setupFlags, "height", c.size.Height, 0),
		Ruleset: given(&c.setupFlags, "gametype", c.ruleset, ""), Game: c.game,
	}
	file, err := readGame(cmd, c.from, hints)
	if err != nil {
		return nil, err
	}
	g, err := c.resume(file, turn, hints, bots)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.from, err)
	}
	return g, nil
}

func (c *playCommand) resume(file *gamefile.File, turn int, hints gamefile.Hints, bots []*players.Entrant) (*match.Game, error) {
	frame, err := file.Turn(turn)
	if err != nil {
		return nil, err
	}
	b, names := frame.Board, file.Names(frame.Living())
	switch {
	case hints.Width != 0 && hints.Width != b.Width, hints.Height != 0 && hints.Height != b.Height:
		return nil, fmt.Errorf("the board is %d×%d, which -W and -H cannot change", b.Width, b.Height)
	case len(names) != len(bots):
		return nil, fmt.Errorf("give one -u for each snake that is alive on turn %d: that is %d (%s), not %d",
			frame.Turn, len(names), strings.Join(names, ", "), len(bots))
	}
	setup, err := c.setup(&file.Header)
	if err != nil {
		return nil, err
	}
	b.Snakes = slices.DeleteFunc(slices.Clone(b.Snakes), snake.Snake.Eliminated)
	copy(bots, c.seatByName(bots, names))
	return setup.NewGame(uint64(c.chosenSeed()), players.Seat(bots), game.WithPosition(b, frame.Turn))
}

// seatByName gives a bot the snake that it is named after, and deals the rest in
// order. A bot with no name takes its snake's.
func (c *playCommand) seatByName(bots []*players.Entrant, snakes []string) []*players.Entrant {
	seated := make([]*players.Entrant, len(bots))
	for i, name := range c.lineup.names.values {
		if seat := slices.Index(snakes, name); seat >= 0 && seated[seat] == nil {
			seated[seat] = bots[i]
		}
	}
	for i, b := range bots {
		if slices.Contains(seated, b) {
			continue
		}
		seat := slices.Index(seated, nil)
		if seated[seat] = b; i >= len(c.lineup.names.values) || c.lineup.names.values[i] == "" {
			b.Name = snakes[seat]
		}
	}
	return seated
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
