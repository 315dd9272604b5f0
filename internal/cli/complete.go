package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/cli/author"
	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/host"
	"github.com/coil-arena/coil/rules"
)

// addCompletions has the shell offer the values of flags, which mean the same in every command that has them.
func addCompletions(cmd *cobra.Command) {
	var rulesets []string
	for _, ruleset := range rules.All() {
		rulesets = append(rulesets, ruleset.Name)
	}
	moves := []string{"up", "down", "left", "right"}
	choices := map[string][]string{
		"gametype": rulesets, "map": author.MapNames(), "bot": bot.Names(), "url": bot.Names(), "accept": moves, "refuse": moves,
		"format": {"jsonl", "gif", "coil"}, "log-format": host.LogFormats, "log-level": host.LogLevels,
	}
	var walk func(*cobra.Command)
	walk = func(cmd *cobra.Command) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if values, ok := choices[flag.Name]; ok {
				_ = cmd.RegisterFlagCompletionFunc(flag.Name, command.OneOf(values)) // it fails only for a flag that is not there
			}
		})
		for _, child := range cmd.Commands() {
			walk(child)
		}
	}
	walk(cmd)
}
