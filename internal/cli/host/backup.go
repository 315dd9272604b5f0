package host

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/store"
)

func newBackupCommand() *cobra.Command {
	var data dataFlags
	cmd := &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy a server's games, high scores and league, even while it runs",
		Long: `Copy a server's games, high scores and league to a new file, even while it runs.

To restore them, put that file in an empty folder as coil.db, and serve with --data.`,
		Example: "  coil backup coil-2026-12-25.db",
		Args:    command.Needs("the file to write"),
		PreRunE: command.FlagsFromEnvironment,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case data.database != "":
				return errors.New("coil backup copies only SQLite; use pg_dump for the database of --database or COIL_DATABASE")
			case data.folder == "":
				return errNoDataFolder
			case args[0] == "-":
				return errors.New("a backup needs a file, and cannot go to standard output")
			}
			if err := store.Backup(cmd.Context(), data.folder, args[0]); err != nil {
				return command.FileError(err)
			}
			terminal.Say(cmd.ErrOrStderr(), "Copied the data of %s to %s", data.folder, args[0])
			return nil
		},
	}
	data.register(cmd.Flags())
	cmd.Flags().Lookup("database").Hidden = true
	return cmd
}
