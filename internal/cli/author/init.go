package author

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/text/spell"
)

//go:embed starters
var starters embed.FS

type starter struct {
	files map[string]string // from their names in starters
	bot   string
}

var languages = map[string]starter{
	"python":     {map[string]string{"bot.py": "bot.py"}, "bot.py"},
	"javascript": {map[string]string{"bot.js": "bot.js"}, "bot.js"},
	"go":         {map[string]string{"main.go": "main.go.txt", "go.mod": "go.mod.txt"}, "run:go run ."},
}

var nicknames = map[string]string{"py": "python", "python3": "python", "js": "javascript", "node": "javascript", "golang": "go"}

func newInitCommand() *cobra.Command {
	names := slices.Sorted(maps.Keys(languages))
	return &cobra.Command{
		Use:       "init LANGUAGE",
		Short:     "Write a first bot, a test and a CI recipe into this folder",
		Long:      "Write a first bot, a test and a CI recipe into this folder. LANGUAGE is one of " + strings.Join(names, ", ") + ".",
		Example:   "  coil init python",
		Args:      command.Needs("the language (python, javascript or go)"),
		ValidArgs: names,
		RunE: func(cmd *cobra.Command, args []string) error {
			typed := strings.ToLower(args[0])
			s, ok := languages[cmp.Or(nicknames[typed], typed)]
			if !ok {
				return spell.Unknown("language", args[0], names)
			}
			return command.FileError(s.write(cmd.OutOrStdout()))
		},
	}
}

// write replaces no file. It leaves a test or a recipe that is there, and writes nothing if the bot is.
func (s starter) write(out io.Writer) error {
	for name := range s.files {
		if _, err := os.Lstat(name); err == nil {
			return fmt.Errorf("%s is there already, so nothing was written; try an empty folder", name)
		}
	}
	files := map[string]string{"tests/corner.txt": "corner.txt", ".github/workflows/bot.yml": "workflow.yml"}
	maps.Copy(files, s.files)
	bot := shellWord(s.bot)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if _, err := os.Lstat(name); err == nil {
			continue
		}
		text, err := starters.ReadFile("starters/" + files[name])
		if err = cmp.Or(err, os.MkdirAll(filepath.Dir(name), 0o777)); err != nil { //nolint:gosec // the umask decides
			return err
		}
		if err := os.WriteFile(name, bytes.ReplaceAll(text, []byte("$BOT"), []byte(bot)), 0o666); err != nil { //nolint:gosec // as above
			return err
		}
		terminal.Say(out, "Wrote %s", name)
	}
	_, err := fmt.Fprintf(out, "\nNow try:\n  coil play %s simple --browser\n  coil test --bot %[1]s tests\n", bot)
	return err
}
