// Package host has the commands for whoever runs a server.
package host

import "github.com/spf13/cobra"

// Commands returns them in the order of the help.
func Commands() []*cobra.Command {
	return []*cobra.Command{newServeCommand(), newWorkerCommand(), newBackupCommand(), newLoadCommand()}
}
