package author

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/lab/runner"
	"github.com/coil-arena/coil/snake"
)

// rivals returns the bots of --field, each once.
func (c *matchCommand) rivals() (rivals []string) {
	for _, rival := range c.field {
		if !slices.Contains(rivals, rival) {
			rivals = append(rivals, rival)
		}
	}
	return rivals
}

// openings reads the positions of --from. Of a game it takes the last turn with a move to make.
func (c *matchCommand) openings(cmd *cobra.Command) (openings []runner.Opening, err error) {
	for _, given := range c.from {
		paths := []string{given}
		if isFolder(given) {
			if paths, err = filesIn(given, ".txt", ".json", ".jsonl", ".coil"); err != nil {
				return nil, err
			}
		}
		for _, path := range paths {
			o, err := c.opening(cmd, path)
			if err != nil {
				return nil, err
			}
			openings = append(openings, o)
		}
	}
	return openings, nil
}

func (c *matchCommand) opening(cmd *cobra.Command, path string) (o runner.Opening, err error) {
	file, err := readGame(cmd, path, gamefile.Hints{Ruleset: given(&c.setupFlags, "gametype", c.ruleset, "")})
	if err != nil {
		return o, err
	}
	frame, err := file.Turn(gamefile.AnyTurn)
	if err == nil {
		o.Setup, err = c.setup(&file.Header)
	}
	if err != nil {
		return o, fmt.Errorf("%s: %w", path, err)
	}
	o.Name, o.Board, o.Turn = path, frame.Board, frame.Turn
	o.Board.Snakes = slices.DeleteFunc(slices.Clone(o.Board.Snakes), snake.Snake.Eliminated)
	return o, nil
}
