package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/spf13/pflag"

	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/store"
)

// dataFlags say where games are stored.
type dataFlags struct{ folder, database string }

func (d *dataFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&d.folder, "data", usualDataFolder(), "the `DIR` that games, high scores and the league are stored in")
	flags.StringVar(&d.database, "database", "", "the `URL` of a Postgres database, to use in place of --data")
}

func (d *dataFlags) open(ctx context.Context) (s *store.Store, err error) {
	switch {
	case d.database != "":
		if s, err = store.OpenPostgres(ctx, d.database); err != nil {
			err = fmt.Errorf("--database: %w", err)
		}
	case d.folder == "":
		err = errNoDataFolder
	default:
		if s, err = store.OpenFolder(ctx, d.folder); err != nil {
			err = fmt.Errorf("--data: %w", command.FileError(err))
		}
	}
	return s, err
}

var errNoDataFolder = errors.New("there is no home folder to store games in; name a folder with --data")

// usualDataFolder returns "" for a user with no home.
func usualDataFolder() string {
	home, _ := os.UserHomeDir()
	under := func(folders ...string) string {
		if home == "" {
			return ""
		}
		return filepath.Join(home, filepath.Join(folders...))
	}
	base := cmp.Or(os.Getenv("XDG_DATA_HOME"), under(".local", "share"))
	switch runtime.GOOS {
	case "windows":
		base = os.Getenv("LocalAppData")
	case "darwin":
		base = under("Library", "Application Support")
	}
	if base == "" {
		return ""
	}
	return filepath.Join(base, "coil")
}
