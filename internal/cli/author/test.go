package author

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/lab/suite"
)

type testCommand struct {
	bot, junit string
	repeat     int
	timeout    milliseconds
	wait       time.Duration
}

func newTestCommand() *cobra.Command {
	var c testCommand
	cmd := &cobra.Command{
		Use:   "test --bot BOT PATH...",
		Short: "Check a bot's moves in saved positions",
		Long: `Check a bot's moves in saved positions.

A PATH is a file, or a folder to look through. A test is a text board with a line such as
"accept: left up" or "refuse: down", or a case of the {"state","expected"} or .move formats.`,
		Example: `  coil test --bot localhost:8000 tests/
  coil test --bot localhost:8000 --repeat 20 --junit results.xml tests/`,
		Args: cobra.ArbitraryArgs,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&c.bot, "bot", "", botHelp)
	flags.IntVar(&c.repeat, "repeat", 1, "ask `N` times about each position, to catch a bot that is only sometimes wrong")
	flags.StringVar(&c.junit, "junit", "", "also write the results to this `FILE`, as JUnit XML")
	flags.VarP(&c.timeout, "timeout", "t", "time for each answer (default: the file's, or 500)")
	waitFlag(flags, &c.wait)
	cmd.AddCommand(newTestAddCommand())
	return cmd
}

func (c *testCommand) run(cmd *cobra.Command, paths []string) error {
	switch {
	case c.bot == "":
		return errNoBot
	case len(paths) == 0:
		return errors.New("name the files or folders to run, such as tests/")
	case c.repeat < 1:
		return fmt.Errorf("--repeat is %d, but must be at least 1", c.repeat)
	}
	bots, err := parseBots(cmd, []string{c.bot}, nil)
	if err != nil {
		return err
	}
	if err := greet(cmd, bots, c.wait); err != nil {
		// An older file must not pass for this run's.
		return errors.Join(err, c.writeJUnit(bots[0].Name, []suite.Result{{Name: "the bot", Status: suite.Broken, Message: err.Error()}}))
	}

	s := suite.Suite{Bot: bots[0], Repeat: c.repeat, Timeout: time.Duration(c.timeout), Stdin: cmd.InOrStdin()}
	var results []suite.Result
	count := map[suite.Status]int{}
	stopped := s.Run(cmd.Context(), paths, func(r suite.Result) {
		results = append(results, r)
		count[r.Status]++
		printResult(cmd.OutOrStdout(), r)
	})
	summary := fmt.Sprintf("%d passed, %d failed", count[suite.Passed], count[suite.Failed])
	if count[suite.Broken] > 0 {
		summary += fmt.Sprintf(", %d broken", count[suite.Broken])
	}
	if count[suite.Skipped] > 0 {
		summary += fmt.Sprintf(", %d skipped", count[suite.Skipped])
	}
	terminal.Say(cmd.OutOrStdout(), "%s", summary)
	if stopped != nil {
		// So that CI does not take a run that was cut short for a pass.
		results = append(results, suite.Result{Name: "the rest", Status: suite.Broken, Message: stopped.Error()})
	}

	switch err := errors.Join(stopped, c.writeJUnit(bots[0].Name, results)); {
	case err != nil:
		return err
	case count[suite.Failed] > 0:
		return command.ExitStatus(command.ExitFailed)
	case count[suite.Broken] > 0:
		return command.ExitStatus(command.ExitBadUsage)
	case count[suite.Passed] == 0:
		return fmt.Errorf("there is no test in %s", strings.Join(paths, ", "))
	}
	return nil
}

func printResult(out io.Writer, r suite.Result) {
	switch {
	case r.Status == suite.Passed && r.Message == "":
		terminal.Say(out, "%-6s %s", r.Status, r.Name)
	case r.Status == suite.Passed, r.Status == suite.Failed:
		terminal.Say(out, "%-6s %s: %s", r.Status, r.Name, r.Message)
		for line := range strings.Lines(r.Picture) {
			terminal.Say(out, "       %s", strings.TrimSuffix(line, "\n"))
		}
	default:
		terminal.Say(out, "%-6s %s", r.Status, r.Message) // which starts with the name
	}
}

func (c *testCommand) writeJUnit(botName string, results []suite.Result) error {
	if c.junit == "" {
		return nil
	}
	file, err := os.Create(c.junit)
	if err != nil {
		return command.FileError(err)
	}
	return command.FileError(errors.Join(suite.WriteJUnit(file, botName, results), file.Close()))
}
