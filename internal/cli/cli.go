// Package cli is the coil command. It puts the commands together, and turns their errors into
// an exit status. The work itself is done by other packages.
package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/coil-arena/coil/internal/cli/author"
	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/host"
	"github.com/coil-arena/coil/internal/cli/terminal"
)

// Main runs the process's command line, and exits.
func Main() {
	terminal.EnableEscapeCodes()
	os.Exit(Run(host.UntilSignal(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// Run carries out a command line, until done or until ctx ends, and returns the exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	ctx, end := command.WithEnd(ctx)
	defer end()
	err := checkDashes(root, args)
	if err == nil {
		err = root.ExecuteContext(ctx)
	}
	switch status, said := errors.AsType[command.ExitStatus](err); {
	case err == nil:
		return 0
	case said:
		return int(status)
	case errors.Is(err, context.Canceled):
		return command.ExitInterrupted
	}
	prefix := "coil: "
	for line := range strings.Lines(strings.TrimSpace(err.Error())) {
		terminal.Say(stderr, "%s%s", prefix, strings.TrimRightFunc(line, unicode.IsSpace))
		prefix = "  "
	}
	return command.ExitBadUsage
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
		Version:       command.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate(versionLine())
	root.Flags().Bool("version", false, "print Coil's version") // without Cobra's -v, which "play" has for something else
	root.SetFlagErrorFunc(explainFlag)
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
	addGroup("For a host:", host.Commands()...)
	addGroup("For a bot's author:", author.Commands()...)
	root.AddCommand(newVersionCommand())
	addCompletions(root)
	return root
}
