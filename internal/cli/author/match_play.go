package author

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/lab/report"
	"github.com/coil-arena/coil/internal/lab/runner"
)

// play runs a series, and reports on it however it ends.
func (c *matchCommand) play(cmd *cobra.Command, series *runner.Series, arguments []string) error {
	standings := series.NewStandings()
	r := &report.Report{Series: series, Standings: standings}
	addRow := func(runner.Outcome) error { return nil }
	if c.csv {
		addRow = report.NewCSV(cmd.OutOrStdout(), series.Bots).Add
	}
	// A new series leaves no folder if a bot is down. An old one that is finished needs no bot.
	if c.resume == "" {
		if err := greet(cmd, series.Bots, c.wait); err != nil {
			return err
		}
	}
	var folder *runner.Folder
	if c.out != "" {
		var err error
		folder, err = series.OpenFolder(c.out, c.plan(series, arguments), func(o runner.Outcome) error {
			standings.Add(o)
			return addRow(o)
		})
		if err != nil {
			return command.FileError(err)
		}
		defer folder.Close()
	}
	if c.resume != "" && !series.Finished(standings) {
		if err := greet(cmd, series.Bots, c.wait); err != nil {
			return err
		}
	}

	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(series.Processors(runtime.GOMAXPROCS(0))))
	progress := terminal.StartProgress(cmd.ErrOrStderr(), r)
	err := series.Run(cmd.Context(), standings, func(o runner.Outcome) error {
		progress.Add(o)
		if folder != nil {
			if err := folder.Add(o, !c.onlyLosses || o.Lost(0)); err != nil {
				return command.FileError(err)
			}
		}
		return addRow(o)
	})
	progress.Clear()
	r.Replay = c.replayCommand(series, standings.FirstLoss, slices.Concat(arguments, c.rivals()))
	return c.conclude(cmd, r, err)
}

func (c *matchCommand) conclude(cmd *cobra.Command, r *report.Report, stopped error) error {
	var err error
	switch {
	case c.json:
		if err = r.WriteJSON(cmd.OutOrStdout()); r.TimeoutWarning() != "" {
			terminal.Say(cmd.ErrOrStderr(), "%s", r.TimeoutWarning())
		}
	case c.csv:
		err = r.WriteText(cmd.ErrOrStderr())
	default:
		err = r.WriteText(cmd.OutOrStdout())
	}

	carryOn := "A series that is started with --out DIR can be carried on."
	if c.out != "" {
		carryOn = "To carry on: coil match --resume " + shellWord(c.out)
	}
	switch {
	case errors.Is(stopped, context.Canceled):
		terminal.Say(cmd.ErrOrStderr(), "Interrupted. %s", carryOn)
		return command.ExitStatus(command.ExitInterrupted)
	case stopped != nil:
		return fmt.Errorf("%w\nThe series has stopped, and the report has only the games before that.\n%s", stopped, carryOn)
	case err == nil && r.SPRT != nil && r.SPRTResult() != "passed":
		return command.ExitStatus(command.ExitFailed)
	}
	return err
}

// replayCommand shows a kept game, or else plays it again, which repeats it if the bots are deterministic.
func (c *matchCommand) replayCommand(series *runner.Series, game *runner.Fixture, arguments []string) string {
	switch {
	case game == nil:
		return ""
	case c.out != "":
		return "coil view " + shellWord(runner.GamePath(c.out, game.Number))
	}
	words := []string{"coil", "play", "--browser", "--seed", strconv.FormatInt(game.Seed, 10)}
	ruleFlags := pflag.NewFlagSet("", pflag.ContinueOnError)
	new(setupFlags).register(ruleFlags)
	ruleFlags.VisitAll(func(flag *pflag.Flag) {
		if flag.Name != "seed" && c.flags.Changed(flag.Name) {
			words = append(words, "--"+flag.Name, shellWord(c.flags.Lookup(flag.Name).Value.String()))
		}
	})
	if len(series.Openings) > 0 {
		words = append(words, "--from", shellWord(series.Openings[game.Opening].Name))
	}
	for _, i := range game.Bots {
		if len(c.lineup.names.values) > 0 {
			words = append(words, "-n", shellWord(series.Bots[i].Name))
		}
		words = append(words, "-u", shellWord(arguments[i]))
	}
	return strings.Join(words, " ")
}

var safeInShell = regexp.MustCompile(`^[\w./:@%+=,-]+$`)

func shellWord(word string) string {
	if safeInShell.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
