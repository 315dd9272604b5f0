package author

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/rules"
)

func newMapCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "map", Short: "List the maps, or describe some", Example: "  coil map list\n  coil map info arcade_maze", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newMapInfoCommand(), &cobra.Command{
		Use: "list", Short: "Print the name of every map", Example: "  coil map list", Args: command.Needs(),
		Run: func(cmd *cobra.Command, _ []string) { fmt.Fprintln(cmd.OutOrStdout(), strings.Join(MapNames(), "\n")) },
	})
	return cmd
}

// MapNames are for completion.
func MapNames() (names []string) {
	for _, m := range maps.All() {
		names = append(names, m.Name())
	}
	return names
}

func newMapInfoCommand() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:       "info NAME...",
		Short:     "Say what a map does, and the sizes and snakes that it takes",
		Example:   "  coil map info arcade_maze",
		ValidArgs: MapNames(),
		RunE: func(cmd *cobra.Command, names []string) error {
			if all {
				names = MapNames()
			}
			if len(names) == 0 {
				return errors.New(`name a map, or give --all; "coil map list" has their names`)
			}
			var text strings.Builder
			for _, name := range names {
				m, err := maps.Named(name)
				if err != nil {
					return err
				}
				describeMap(&text, m)
			}
			_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.TrimSpace(text.String()))
			return err
		},
	}
	cmd.Flags().BoolVarP(&all, "all", "a", false, "describe every map")
	return cmd
}

// describeMap labels its lines as the official CLI does, for scripts that read them.
func describeMap(out io.Writer, m maps.Map) {
	sizes := strings.Trim(fmt.Sprint(m.Sizes()), "[]")
	if sizes == "" {
		sizes = fmt.Sprintf("any from 3x3 to %dx%[1]d", rules.MaxSide)
	}
	fmt.Fprintf(out, "Name: %s\nDescription: %s\nMin Players: 1\nMax Players: %d\nBoard Sizes (WxH): %s\n",
		m.Name(), m.Description(), m.MaxSnakes(), sizes)

	size := match.NewSetup(rules.Standard(), m).Size
	if b := game.New(game.WithMap(m), game.WithSize(size.Width, size.Height)).Start().Board(); len(b.Hazards) > 0 {
		b.Food = nil
		fmt.Fprintf(out, "Hazards at the start, on %v:\n%v", size, b)
	}
	fmt.Fprintln(out)
}
