package cli

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/internal/cli/command"
)

func versionLine() string {
	return fmt.Sprintf("coil %s (%s, %s/%s)\n", command.Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print Coil's version",
		Example: "  coil version",
		Args:    command.Needs(),
		Run:     func(cmd *cobra.Command, _ []string) { fmt.Fprint(cmd.OutOrStdout(), versionLine()) },
	}
}
