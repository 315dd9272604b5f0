package author

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/formats"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/rules"
)

// withInput calls read with a file, a server's game, or for "-" standard input. Ctrl-C
// returns at once, even while read is waiting for a terminal.
func withInput(cmd *cobra.Command, path string, read func(name string, r io.Reader) error) error {
	name, input := "standard input", cmd.InOrStdin()
	if path != "-" {
		file, err := open(cmd.Context(), path)
		if err != nil {
			return command.FileError(err)
		}
		defer file.Close()
		name, input = path, file
	}
	done := make(chan error, 1)
	go func() { done <- read(name, input) }()
	select {
	case err := <-done:
		return command.FileError(err)
	case <-cmd.Context().Done():
		return cmd.Context().Err()
	}
}

func open(ctx context.Context, path string) (io.ReadCloser, error) {
	if isLink(path) {
		return fetchGame(ctx, path)
	}
	return os.Open(path)
}

// readGame reads a game or position, and passes on what was odd about it.
func readGame(cmd *cobra.Command, path string, hints gamefile.Hints) (*gamefile.File, error) {
	if _, err := rules.Named(hints.Ruleset); hints.Ruleset != "" && err != nil {
		return nil, err
	}
	var file *gamefile.File
	err := withInput(cmd, path, func(name string, r io.Reader) (err error) {
		file, err = formats.Read(cmd.Context(), name, r, hints)
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, note := range file.Notes {
		terminal.Say(cmd.ErrOrStderr(), "%s: %s", path, note)
	}
	return file, nil
}

func hintFlags(flags *pflag.FlagSet, hints *gamefile.Hints) {
	flags.IntVarP(&hints.Width, "width", "W", 0, "the board's width, for a file that has none")
	flags.IntVarP(&hints.Height, "height", "H", 0, "the board's height, for a file that has none")
	flags.StringVarP(&hints.Ruleset, "gametype", "g", "", "the `RULESET`, in place of the file's")
	gameFlag(flags, &hints.Game)
}

func gameFlag(flags *pflag.FlagSet, id *string) {
	flags.StringVar(id, "game", "", "the `ID` of the game to read, in a log of several")
}

// chosenTurn returns the --turn flag's value, or else the turn in a game's link, or gamefile.AnyTurn.
func chosenTurn(cmd *cobra.Command, path string) (int, error) {
	turn, err := cmd.Flags().GetInt("turn")
	switch {
	case !cmd.Flags().Changed("turn"):
		if linked, ok := inLink(path, "turn"); ok {
			return linked, nil
		}
		return gamefile.AnyTurn, nil
	case turn < 0:
		return 0, fmt.Errorf("--turn is %d, but turns count from 0", turn)
	}
	return turn, err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// filesIn lists the files of a folder that have one of the extensions, and fails if there are none.
func filesIn(dir string, extensions ...string) (paths []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() && name[0] != '.' && name != "series.json" && slices.Contains(extensions, strings.ToLower(filepath.Ext(name))) {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("%s has no file that ends in %s", dir, strings.Join(extensions, " or "))
	}
	return paths, command.FileError(err)
}
