package author

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/coil-arena/coil/bot"
)

// lineup is the bots of a command line, given bare or with --url, and their names.
type lineup struct{ urls, names placedList }

// placedList is a flag that is given many times, and notes how many bots came before each.
type placedList struct {
	values []string
	places []int
	before func() int
}

func (l *placedList) Set(value string) error {
	l.values, l.places = append(l.values, value), append(l.places, l.before())
	return nil
}

func (l *placedList) String() string     { return strings.Join(l.values, ",") }
func (l *placedList) Type() string       { return "stringArray" }
func (l *placedList) GetSlice() []string { return l.values }

func (l *lineup) register(flags *pflag.FlagSet) {
	l.urls.before = func() int { return flags.NArg() + len(l.urls.values) }
	l.names.before = l.urls.before
	flags.VarP(&l.urls, "url", "u", botHelp+"; -u may be left out")
	flags.VarP(&l.names, "name", "n", "a bot's `NAME`, paired with the bots in order")
}

// bots returns them in the order in which they were typed. If only some bare ones have a name before
// them, it moves the names to those.
func (l *lineup) bots(bare []string) []string {
	bots, names := slices.Clone(bare), &l.names
	for i, url := range l.urls.values {
		bots = slices.Insert(bots, l.urls.places[i], url)
	}
	places := slices.Compact(slices.Clone(names.places))
	if len(bare) == 0 || len(places) == 0 || len(places) < len(names.values) || slices.Max(places) >= len(bots) {
		return bots
	}
	moved := make([]string, slices.Max(places)+1)
	for i, place := range places {
		moved[place] = names.values[i]
	}
	names.values = moved
	return bots
}

func completeBot(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return bot.Names(), cobra.ShellCompDirectiveDefault
}
