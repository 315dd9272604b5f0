package author

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/lab/runner"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/players/process"
)

var (
	// These flags are of one run, and are not stored.
	runFlags = []string{"url", "wait", "json", "csv", "out", "resume", "verbose", "config", "help"}
	// These are stored, and a later run may change them. Any other change would mix two kinds of game.
	adjustableFlags = []string{"games", "jobs", "sequential"}
)

// plan holds the flags that were given, and the seed even if it was not.
func (c *matchCommand) plan(series *runner.Series, bots []string) runner.Plan {
	plan := runner.Plan{Bots: bots, Flags: map[string][]string{}}
	c.flags.Visit(func(flag *pflag.Flag) {
		if !slices.Contains(runFlags, flag.Name) {
			plan.Flags[flag.Name] = valuesOf(flag)
		}
	})
	plan.Flags["seed"] = []string{strconv.FormatInt(series.Seed, 10)}
	return plan
}

func valuesOf(flag *pflag.Flag) []string {
	if list, ok := flag.Value.(interface{ GetSlice() []string }); ok {
		return list.GetSlice()
	}
	return []string{flag.Value.String()}
}

// restorePlan sets the flags as the series in --resume had them, and returns its bots.
// The first command line may be given again, with --resume added.
func (c *matchCommand) restorePlan(cmd *cobra.Command, bots []string) ([]string, error) {
	plan, err := runner.ReadPlan(c.resume)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s holds no series; start one with --out %[1]s", c.resume)
	case err != nil:
		return nil, command.FileError(err)
	case c.out != "" && !sameFile(c.out, c.resume):
		return nil, errors.New("--resume keeps its games in the same folder, so leave out --out")
	case len(bots) == 0:
		bots = plan.Bots
	case len(bots) != len(plan.Bots):
		return nil, fmt.Errorf("the series in %s is between %d bots, not %d", c.resume, len(plan.Bots), len(bots))
	case !slices.Equal(bots, plan.Bots):
		if err := checkOnlyMoved(plan.Bots, bots); err != nil {
			return nil, err
		}
		terminal.Say(cmd.ErrOrStderr(), "Taking these for the same bots as before, at new addresses.")
	}
	c.out = c.resume

	c.flags.Visit(func(flag *pflag.Flag) {
		stored, wasGiven := plan.Flags[flag.Name]
		if !wasGiven {
			stored = []string{flag.DefValue}
		}
		if !slices.Contains(runFlags, flag.Name) && !slices.Contains(adjustableFlags, flag.Name) && !slices.Equal(valuesOf(flag), stored) {
			err = fmt.Errorf("the series in %s has --%s %q, which cannot change; only --games, --jobs and --sequential can", c.resume, flag.Name, strings.Join(stored, ", "))
		}
	})
	for _, name := range slices.Sorted(maps.Keys(plan.Flags)) {
		if !c.flags.Changed(name) {
			for _, value := range plan.Flags[name] {
				err = errors.Join(err, c.flags.Set(name, value))
			}
		}
	}
	return bots, err
}

// checkOnlyMoved lets a bot come back at another URL, but not become another bot of the series.
func checkOnlyMoved(before, now []string) error {
	isURL := func(argument string) bool { return players.IsURL(argument) && !process.Names(argument) }
	for i, argument := range now {
		if argument != before[i] && (slices.Contains(before, argument) || !isURL(argument) || !isURL(before[i])) {
			return fmt.Errorf("the series is between %s, in that order; leave the bots out to carry it on", strings.Join(before, " and "))
		}
	}
	return nil
}
