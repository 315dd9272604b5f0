package author

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

type moveCommand struct {
	bot, snake string
	hints      gamefile.Hints
	timeout    milliseconds
	wait       time.Duration
	asJSON     bool
}

func newMoveCommand() *cobra.Command {
	var c moveCommand
	cmd := &cobra.Command{
		Use:   "move --bot BOT FILE",
		Short: "Ask a bot for its move in a saved position",
		Long: `Ask a bot for its move in a saved position, and print up, down, left or right.

FILE is a /move request, a log of coil play or of the official CLI, a test case,
an export of the official engine, or a text board. - is standard input.`,
		Example: `  coil move --bot localhost:8000 request.json
  coil move --bot simple --turn 87 --snake Maple game.jsonl`,
		Args: command.Needs("the file"),
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&c.bot, "bot", "", botHelp)
	flags.Int("turn", 0, "the turn of a game (default: the snake's last move)")
	flags.StringVar(&c.snake, "snake", "", "the `NAME` or ID of the snake to move (default: the file's own)")
	flags.VarP(&c.timeout, "timeout", "t", "time for the answer (default: the file's, or 500)")
	flags.BoolVar(&c.asJSON, "json", false, "print the move as JSON, with its shout and latency, and how the expert sees the position")
	waitFlag(flags, &c.wait)
	hintFlags(flags, &c.hints)
	return cmd
}

func (c *moveCommand) run(cmd *cobra.Command, args []string) error {
	if c.bot == "" {
		return errNoBot
	}
	bots, err := parseBots(cmd, []string{c.bot}, nil)
	if err != nil {
		return err
	}
	turn, err := chosenTurn(cmd, args[0])
	if err != nil {
		return err
	}
	file, err := readGame(cmd, args[0], c.hints)
	if err != nil {
		return err
	}
	// A log that this bot played in has a snake of its name, unless it was given another.
	name := cmp.Or(c.snake, SnakeInLink(args[0], file))
	if named := func(p record.Player) bool { return p.Name == bots[0].Name }; name == "" && file.IsGame() && slices.ContainsFunc(file.Players, named) {
		name = bots[0].Name
	}
	frame, seat, err := file.Moment(turn, name)
	if err != nil {
		return fmt.Errorf("%s: %w", args[0], err)
	}
	if isGame := file.IsGame(); isGame && turn == gamefile.AnyTurn || c.snake == "" && (isGame || seat != file.You) {
		terminal.Say(cmd.ErrOrStderr(), "%s: moving %s on turn %d; --snake and --turn choose another", args[0], file.Players[seat].Name, frame.Turn)
	}
	if err := greet(cmd, bots, c.wait); err != nil {
		return err
	}

	move, answer := bots[0].AskOnce(cmd.Context(), file.Header, frame, seat, time.Duration(c.timeout))
	for line := range strings.Lines(answer.Printed) {
		terminal.Say(cmd.ErrOrStderr(), "%s", strings.TrimRight(line, "\r\n"))
	}
	switch {
	case cmd.Context().Err() != nil:
		return cmd.Context().Err()
	case answer.Fault != nil:
		terminal.Say(cmd.ErrOrStderr(), "coil: %s %s", bots[0].Address, answer.Fault.Message)
		return command.ExitStatus(command.ExitFailed)
	case c.asJSON:
		return json.NewEncoder(cmd.OutOrStdout()).Encode(describeMove(cmd.Context(), match.Turn{Header: &file.Header, Frame: frame, Seat: seat}, move, answer))
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), battlesnake.MoveName(move))
	return err
}

// opinionNodes is a search that takes a fraction of a second, and repeats.
const opinionNodes = 200_000

type jsonMove struct {
	Move      string  `json:"move"`
	Shout     string  `json:"shout"`
	LatencyMs float64 `json:"latency_ms"`
	Expert    struct {
		Move    string  `json:"move"`
		Score   float64 `json:"score"`
		WinsIn  int     `json:"wins_in,omitempty"`
		LosesIn int     `json:"loses_in,omitempty"`
	} `json:"expert"`
}

func describeMove(ctx context.Context, t match.Turn, move snake.Move, answer record.Seat) jsonMove {
	out := jsonMove{Move: battlesnake.MoveName(move), Shout: answer.Shout, LatencyMs: float64(answer.Latency.Microseconds()) / 1000}
	opinion := bot.Expert{Nodes: opinionNodes}.Analyze(ctx, t.Position())
	out.Expert.Move, out.Expert.Score = battlesnake.MoveName(opinion.Move), math.Round(1000*opinion.Chance)/1000
	out.Expert.WinsIn, out.Expert.LosesIn = opinion.WinsIn, opinion.LosesIn
	return out
}
