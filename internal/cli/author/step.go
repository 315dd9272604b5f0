package author

import (
	"encoding/json"
	"io"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/formats/jsongame"
)

func newStepCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "step [FILE]",
		Short: "Play one turn for each line of JSON, and print the next board",
		Long: `Play one turn for each line of JSON, and print the next board.

A line is a Battlesnake /move request with "moves" added: a move for each snake's ID.
Nothing is spawned. Each answer is printed at once, so another program can use
Coil's rules over a pipe.`,
		Example: `  echo '{"board":{"width":3,"height":3,"snakes":[{"id":"a","health":90,"body":[{"x":1,"y":1}]}]},"moves":{"a":"up"}}' | coil step`,
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withInput(cmd, append(args, "-")[0], func(name string, r io.Reader) error {
				out, warned := json.NewEncoder(cmd.OutOrStdout()), false
				for step, err := range jsongame.Steps(name, r) {
					if err != nil {
						return err
					}
					if step.Strays > 0 && !warned {
						warned = true
						terminal.Say(cmd.ErrOrStderr(), "%s line %d: a move for a snake that is not on the board is ignored", name, step.Line)
					}
					if err := out.Encode(step.Outcome(step.Ruleset.Turn(step.Board, step.Moves))); err != nil {
						return err
					}
				}
				return nil
			})
		},
	}
}
