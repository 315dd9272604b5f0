package author

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/expert/review"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/lab/losses"
)

const maxEffort = 100

type reviewCommand struct {
	asJSON           bool
	effort           int
	snake, saveTests string
	hints            gamefile.Hints
}

func newReviewCommand() *cobra.Command {
	var c reviewCommand
	cmd := &cobra.Command{
		Use:   "review GAME|DIR",
		Short: "Show where a game was lost, or why a series was",
		Long: `Show where a game was lost, by running the expert's search over it.

GAME is any file that "coil view" opens, or the link of a game on a Coil server.
For a DIR, such as that of "coil match --out", it groups one bot's losses by their cause.
"Proven" is a forced result, given no new food or hazards. The rest is estimated.`,
		Example: `  coil review game.jsonl
  coil review --json --effort 10 game.jsonl
  coil review games --save-tests tests`,
		Args: command.Needs("the game's file or link"),
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.BoolVar(&c.asJSON, "json", false, "print the review as JSON")
	flags.IntVar(&c.effort, "effort", 1, "search `N` times as long")
	flags.StringVar(&c.snake, "snake", "", "the `NAME` of the snake whose losses count (default: a series' first bot)")
	flags.StringVar(&c.saveTests, "save-tests", "", "write each decisive mistake as a test, into this `DIR`")
	hintFlags(flags, &c.hints)
	return cmd
}

func (c *reviewCommand) run(cmd *cobra.Command, args []string) error {
	if c.effort < 1 || c.effort > maxEffort {
		return fmt.Errorf("--effort is %d, but must be from 1 to %d", c.effort, maxEffort)
	}
	if isFolder(args[0]) {
		return c.reviewFolder(cmd, args[0])
	}
	file, err := readGame(cmd, args[0], c.hints)
	if err != nil {
		return err
	}
	if !file.IsGame() {
		terminal.Say(cmd.ErrOrStderr(), `%s: it is one position, with no move to review; "coil move --bot expert" says what to play there`, args[0])
	}
	result, err := review.Run(cmd.Context(), file.Record, review.Options{Effort: c.effort, Progress: reviewProgress(cmd.ErrOrStderr())})
	for seat := 0; err == nil && seat < len(file.Players); seat++ {
		if c.snake == "" || strings.EqualFold(c.snake, file.Players[seat].Name) {
			err = command.FileError(c.saveTest(args[0], file, losses.Deciding(result, seat)))
		}
	}
	switch {
	case err != nil:
		return err
	case c.asJSON:
		return json.NewEncoder(cmd.OutOrStdout()).Encode(result)
	case file.IsGame():
		printReview(cmd.OutOrStdout(), file, result)
	}
	return nil
}

// reviewProgress draws a bar on a terminal, and elsewhere prints a line at each quarter.
func reviewProgress(out io.Writer) func(done float64) {
	if terminal.IsTerminal(out) {
		bar := progressbar.NewOptions(100, progressbar.OptionSetWriter(out), progressbar.OptionSetDescription("Reviewing"),
			progressbar.OptionClearOnFinish(), progressbar.OptionSetPredictTime(false))
		return func(done float64) { _ = bar.Set(int(100 * done)) }
	}
	told := 0
	return func(done float64) {
		if quarters := int(4 * done); quarters > told && quarters < 4 {
			told = quarters
			terminal.Say(out, "Reviewing: %d%%", 25*quarters)
		}
	}
}

func printReview(out io.Writer, file *gamefile.File, r *review.Review) {
	switch {
	case r.Winner != "":
		terminal.Say(out, "%s won on turn %d.", r.Winner, r.Turns)
	case file.Result == nil:
		terminal.Say(out, "The game stops on turn %d, with no result.", r.Turns)
	case file.Result.Draw:
		terminal.Say(out, "A draw on turn %d.", r.Turns)
	default:
		terminal.Say(out, "The game ended on turn %d.", r.Turns)
	}
	if len(r.Snakes) > 1 {
		terminal.Say(out, "")
		terminal.Say(out, "Estimated chance of winning, turns %d to %d:", r.FirstTurn, r.Turns)
		for seat, name := range r.Snakes {
			terminal.Say(out, "  %s  %s", sparkline(r.Chances[seat]), name)
		}
	}
	moments := slices.Concat(r.Mistakes, r.Guesses)
	slices.SortStableFunc(moments, func(a, b review.Moment) int { return cmp.Compare(a.Turn, b.Turn) })
	for _, m := range moments {
		printMoment(out, r, m)
	}
	terminal.Say(out, "")
	if len(moments) == 0 {
		terminal.Say(out, "No single move was found to have decided it.")
	}
	for _, loss := range r.Losses {
		if loss.From < loss.Out {
			terminal.Say(out, "%s was lost from turn %d (%s), and went out on turn %d.", loss.Snake, loss.From, map[bool]string{true: "proven", false: "estimated"}[loss.Proven], loss.Out)
		} else {
			terminal.Say(out, "%s went out on turn %d.", loss.Snake, loss.Out)
		}
		if luck := loss.BadLuck; luck != nil {
			terminal.Say(out, "  %s", luck.Why)
			printLine(out, r, luck.Line)
		}
	}
}

func printMoment(out io.Writer, r *review.Review, m review.Moment) {
	label := map[review.Kind]string{
		review.Blunder: "Blunder (proven)", review.MissedWin: "Missed win (proven)", review.Mistake: "Mistake (estimated)", review.Guess: "Guess",
	}[m.Kind]
	if m.Decisive {
		label += ", and decisive"
	}
	did := "played " + m.Played
	if m.Fault != "" {
		did = "had a fault, and went " + m.Played
	}
	terminal.Say(out, "")
	terminal.Say(out, "Turn %d: %s %s. %s.", m.Turn, m.Snake, did, label)
	terminal.Say(out, "  %s", m.Why)
	printLine(out, r, m.PlayedLine)
	printLine(out, r, m.BetterLine)
}

func printLine(out io.Writer, r *review.Review, line review.Line) {
	for _, path := range line.Paths {
		if line.Proven && len(path.Moves) > 1 {
			terminal.Say(out, "    %s: %s%s", r.Snakes[path.Seat], strings.Join(path.Moves, " "), map[bool]string{true: " (out)"}[path.Out])
		}
	}
}

func sparkline(percents []int) string {
	const width = 60
	bars := []rune("_▁▂▃▄▅▆▇█")
	line := make([]rune, min(len(percents), width))
	for i := range line {
		line[i] = bars[(percents[i*(len(percents)-1)/max(len(line)-1, 1)]*(len(bars)-1)+50)/100]
	}
	return string(line)
}
