// Package author has the commands for a bot's author.
package author

import "github.com/spf13/cobra"

// Commands returns them in the order of the help.
func Commands() []*cobra.Command {
	return []*cobra.Command{
		newInitCommand(), newPlayCommand(), newMatchCommand(), newRateCommand(), newConnectCommand(), newTestCommand(), newViewCommand(), newReviewCommand(),
		newExportCommand(), newMoveCommand(), newStepCommand(), newMapCommand(), newBotCommand(),
	}
}
