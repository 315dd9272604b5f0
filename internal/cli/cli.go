// Package cli is the coil command: flags, output and exit status. The work itself
// is done by other packages.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/coil-arena/coil/internal/text/sanitize"
)

const (
	exitFailed      = 1 // a bot failed a test, or a verdict went against it
	exitBadUsage    = 2
	exitInterrupted = 130
)

// exitStatus ends a command that has already said why.
type exitStatus int

func (s exitStatus) Error() string { return "exit status " + strconv.Itoa(int(s)) }

// Main runs the process's command line, and exits.
func Main() {
	enableEscapeCodes()
	os.Exit(Run(untilSignal(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// Run carries out a command line, until done or until ctx ends, and returns the exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	err := root.ExecuteContext(ctx)
	switch status, said := errors.AsType[exitStatus](err); {
	case err == nil:
		return 0
	case said:
		return int(status)
	case errors.Is(err, context.Canceled):
		return exitInterrupted
	}
	prefix := "coil: "
	for line := range strings.Lines(strings.TrimSpace(err.Error())) {
		say(stderr, "%s%s", prefix, strings.TrimSpace(line))
		prefix = "  "
	}
	return exitBadUsage
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "coil",
		Short: "Coil is a snake arena",
		Long:  "Coil is a snake arena: for people in the browser, and for Battlesnake bots.",
		Example: `  coil serve                                        # play in the browser
  coil play -u localhost:8000 -u expert --browser   # watch your bot play
  coil match localhost:8000 localhost:8001          # which of two is stronger?
  source <(coil completion bash)                    # let Tab complete; also zsh, fish, powershell`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate(versionLine())
	root.Flags().Bool("version", false, "print Coil's version") // without Cobra's -v, which "play" has for something else
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %q", err, cmd.CommandPath()+" --help")
	})
	// The official CLI takes these before any command.
	root.PersistentFlags().Bool("verbose", false, "")
	root.PersistentFlags().String("config", "", "")
	root.PersistentFlags().VisitAll(func(flag *pflag.Flag) { flag.Hidden = true })

	addGroup := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = title
		}
		root.AddCommand(commands...)
	}
	addGroup("For a host:", newServeCommand(), newWorkerCommand(), newBackupCommand(), newLoadCommand())
	addGroup("For a bot's author:",
		newPlayCommand(), newMatchCommand(), newTestCommand(), newViewCommand(), newReviewCommand(),
		newExportCommand(), newMoveCommand(), newStepCommand(), newMapCommand(), newBotCommand(),
	)
	root.AddCommand(newVersionCommand())
	addCompletions(root)
	return root
}

// say prints one line, in which users' text cannot act on the terminal.
func say(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, sanitize.Line(fmt.Sprintf(format, args...)))
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// needs refuses any other number of arguments, by what they are.
func needs(what ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch help := cmd.CommandPath() + " --help"; {
		case len(args) < len(what):
			return fmt.Errorf("%s is missing; see %q", what[len(args)], help)
		case len(args) > len(what):
			return fmt.Errorf("unexpected argument %q; see %q", args[len(what)], help)
		}
		return nil
	}
}

// flagsFromEnvironment gives each flag that is not on the command line the value
// of COIL_<FLAG>, if that is set.
func flagsFromEnvironment(cmd *cobra.Command, _ []string) error {
	var errs []error
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		variable := "COIL_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if value := os.Getenv(variable); value != "" && !flag.Changed {
			if err := flag.Value.Set(value); err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", variable, err))
			}
		}
	})
	return errors.Join(errs...)
}
