// Package command is what all commands share: exit statuses, arguments and the version.
package command

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// The exit statuses.
const (
	ExitFailed      = 1 // a bot failed a test, or a verdict went against it
	ExitBadUsage    = 2
	ExitInterrupted = 130
)

// ExitStatus ends a command that has already said why.
type ExitStatus int

func (s ExitStatus) Error() string { return "exit status " + strconv.Itoa(int(s)) }

// Needs refuses any other number of arguments, by what they are.
func Needs(what ...string) cobra.PositionalArgs {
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

// FlagsFromEnvironment gives each flag that is not on the command line the value
// of COIL_<FLAG>, if that is set.
func FlagsFromEnvironment(cmd *cobra.Command, _ []string) error {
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

// FileError drops the name of the system call.
func FileError(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: %w", failed.Path, failed.Err)
	}
	return err
}

// OneOf completes an argument from a list.
func OneOf(values []string) cobra.CompletionFunc {
	return cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
}
