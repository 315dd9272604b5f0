package author

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/formats/animation"
	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/formats/jsongame"
	"github.com/coil-arena/coil/internal/text/spell"
)

var (
	exportFormats = []string{"jsonl", "gif", "coil"}
	textEndings   = []string{"", "json", "ndjson", "log", "txt"}
)

func endingOf(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

type exportCommand struct {
	format, output string
	span           animation.Span
	hints          gamefile.Hints
}

func newExportCommand() *cobra.Command {
	var c exportCommand
	cmd := &cobra.Command{
		Use:   "export GAME",
		Short: "Write a game as the official JSON lines, or as an animated GIF",
		Long: `Write a game as the official CLI's JSON lines, as an animated GIF, or as Coil's own small record.

GAME is any file that "coil view" opens, or the link of a game on a Coil server.`,
		Example: `  coil export game.jsonl -o game.gif
  coil export game.jsonl -o ending.gif --from 280
  coil export http://127.0.0.1:8080/watch/ID > game.jsonl`,
		Args: command.Needs("the game's file or link"),
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&c.output, "output", "o", "-", "the `FILE` to write; - is standard output")
	flags.StringVarP(&c.format, "format", "f", "", "jsonl, gif or coil (default: by the file's ending; with none, jsonl)")
	flags.IntVar(&c.span.From, "from", 0, fmt.Sprintf("a GIF's first `TURN` (default: the first, or %d before the last)", animation.MaxTurns))
	flags.IntVar(&c.span.To, "to", 0, "a GIF's last `TURN` (default: the last)")
	hintFlags(flags, &c.hints)
	return cmd
}

func (c *exportCommand) run(cmd *cobra.Command, args []string) error {
	if err := c.settle(cmd, args[0]); err != nil {
		return err
	}
	file, err := readGame(cmd, args[0], c.hints)
	if err != nil {
		return err
	}
	write, err := c.prepare(cmd, file)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", args[0], err)
	case c.output == "-":
		return write(cmd.OutOrStdout())
	}
	out, err := os.Create(c.output)
	if err != nil {
		return command.FileError(err)
	}
	if err = errors.Join(write(out), out.Close()); err != nil {
		// Part of a file would pass for the whole.
		if info, _ := os.Lstat(c.output); info != nil && info.Mode().IsRegular() {
			_ = os.Remove(c.output)
		}
	}
	return command.FileError(err)
}

// settle fills in the defaults, and refuses flags that do not go together.
func (c *exportCommand) settle(cmd *cobra.Command, input string) error {
	ending := endingOf(c.output)
	if slices.Contains(textEndings, ending) {
		ending = "jsonl"
	}
	c.format = cmp.Or(c.format, ending)
	switch hasSpan := cmd.Flags().Changed("from") || cmd.Flags().Changed("to"); {
	case !slices.Contains(exportFormats, c.format) && c.format == ending:
		return fmt.Errorf("%s: Coil writes no such file; end its name in .jsonl, .gif or .coil, or give --format", c.output)
	case !slices.Contains(exportFormats, c.format):
		return spell.Unknown("format", c.format, exportFormats)
	case hasSpan && c.format != "gif":
		return errors.New("--from and --to are only for a GIF")
	case min(c.span.From, c.span.To) < 0:
		return errors.New("--from and --to cannot be negative")
	case sameFile(input, c.output):
		return fmt.Errorf("--output would replace %s; write to another file", input)
	case c.output == "-" && c.format != "jsonl" && terminal.IsTerminal(cmd.OutOrStdout()):
		return fmt.Errorf("that is not text; name a file, as in -o game.%s", c.format)
	}
	for flag, turn := range map[string]*int{"from": &c.span.From, "to": &c.span.To} {
		if !cmd.Flags().Changed(flag) {
			*turn = animation.Unset
		}
	}
	return nil
}

// prepare does all that can fail before the output is opened, so that a mistake replaces no file.
func (c *exportCommand) prepare(cmd *cobra.Command, file *gamefile.File) (write func(io.Writer) error, err error) {
	var content bytes.Buffer
	write = func(w io.Writer) error {
		_, err := content.WriteTo(w)
		return err
	}
	switch c.format {
	case "jsonl":
		return func(w io.Writer) error { return jsongame.WriteLog(w, file.Record) }, jsongame.FitsLog(file.Record)
	case "coil":
		content.Write(coilfile.Pack(coilfile.Encode(file)))
		return write, nil
	}
	span, err := c.span.Within(file.Record)
	if err != nil {
		return nil, err
	}
	if span.To-span.From == animation.MaxTurns && (c.span.From == animation.Unset || c.span.To == animation.Unset) {
		terminal.Say(cmd.ErrOrStderr(), "A GIF has at most %d turns, so this one has %d to %d; --from and --to choose others.", animation.MaxTurns, span.From, span.To)
	}
	return write, animation.Write(cmd.Context(), &content, file.Record, span)
}
