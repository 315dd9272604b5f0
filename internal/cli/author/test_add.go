package author

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/formats/textboard"
	"github.com/coil-arena/coil/snake"
)

type testAddCommand struct {
	snake, output  string
	accept, refuse []string
	hints          gamefile.Hints
}

func newTestAddCommand() *cobra.Command {
	var c testAddCommand
	cmd := &cobra.Command{
		Use:   "add GAME",
		Short: "Turn a moment of a game into a test",
		Long:  "Turn a moment of a game into a test. It is printed, and saved as a new file in tests/.",
		Example: `  coil test add game.jsonl --turn 87 --snake Mine --accept left
  coil test add game.jsonl --turn 87 --snake Mine --refuse up -o tests/trap.txt`,
		Args: command.Needs("the game's file"),
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Int("turn", 0, "the turn (default: the snake's last move)")
	flags.StringVar(&c.snake, "snake", "", "the `NAME` or ID of the snake to move; a game needs one")
	flags.StringArrayVar(&c.accept, "accept", nil, "the `MOVES` that pass, such as left or left,up")
	flags.StringArrayVar(&c.refuse, "refuse", nil, "the `MOVES` that fail")
	flags.StringVarP(&c.output, "output", "o", "tests/", "the `PATH` of a new file, or of a folder; - only prints it")
	hintFlags(flags, &c.hints)
	return cmd
}

func (c *testAddCommand) run(cmd *cobra.Command, args []string) error {
	wanted, err := c.wanted()
	if err != nil {
		return err
	}
	turn, err := chosenTurn(cmd, args[0])
	if err != nil {
		return err
	}
	file, err := readGame(cmd, args[0], c.hints)
	if err != nil {
		return err
	}
	name := cmp.Or(c.snake, SnakeInLink(args[0], file))
	if seats := file.First().Living(); name == "" && file.IsGame() && len(seats) > 1 {
		return fmt.Errorf("%s: say whose move it is with --snake: %s", args[0], strings.Join(file.Names(seats), ", "))
	}
	frame, seat, err := file.Moment(turn, name)
	if err != nil {
		return fmt.Errorf("%s: %w", args[0], err)
	}

	for _, move := range wanted.Moves() {
		if cause := file.Ruleset.Fatal(frame.Board, seat, move); cause != "" && wanted.Listed() {
			terminal.Say(cmd.ErrOrStderr(), "The test accepts %s, but that move dies at once (%s).", battlesnake.MoveName(move), cause)
		}
	}
	safe := file.Ruleset.AppendSafeMoves(nil, frame.Board, seat)
	if !wanted.Listed() && len(safe) > 0 && !slices.ContainsFunc(wanted.Moves(), func(move snake.Move) bool { return slices.Contains(safe, move) }) {
		terminal.Say(cmd.ErrOrStderr(), "The test refuses every move that lives, so only one that dies at once can pass.")
	}

	source := filepath.Base(args[0])
	switch {
	case args[0] == "-":
		source = "input"
	case isLink(args[0]):
		source, _, _ = strings.Cut(source, "?")
	}
	text := textboard.DrawTest(&file.Header, frame, seat, wanted, "From "+source)
	if c.output != "-" {
		stem, _, _ := strings.Cut(source, ".")
		path, err := c.save(text, fmt.Sprintf("%s-turn-%d", fileName(stem), frame.Turn))
		if err != nil {
			return command.FileError(err)
		}
		defer terminal.Say(cmd.ErrOrStderr(), "Saved as %s", path)
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return err
}

func (c *testAddCommand) wanted() (wanted gamefile.Wanted, err error) {
	for i, moves := range append(c.accept, c.refuse...) {
		if err := wanted.Add(i < len(c.accept), moves); err != nil {
			return wanted, err
		}
	}
	if !wanted.Given() {
		err = errors.New("say which moves are right, such as --accept left or --refuse up")
	}
	return wanted, err
}

var unfitForFileName = regexp.MustCompile(`[^\pL\pN_-]+`)

func fileName(text string) string {
	return fmt.Sprintf("%.60s", unfitForFileName.ReplaceAllString(text, "-"))
}

// save never replaces a file. In a folder it takes the first free name.
func (c *testAddCommand) save(text, stem string) (string, error) {
	info, err := os.Stat(c.output)
	isFolder := err == nil && info.IsDir() || strings.HasSuffix(filepath.ToSlash(c.output), "/")
	path := c.output
	if isFolder {
		path = filepath.Join(c.output, stem+".txt")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	for n := 2; ; n++ {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			_, err = io.WriteString(file, text)
			return path, errors.Join(err, file.Close())
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		if there, _ := os.ReadFile(path); string(there) == text {
			return path, nil
		}
		if !isFolder {
			return "", fmt.Errorf("%s exists already; remove it, or choose another name", path)
		}
		path = filepath.Join(c.output, fmt.Sprintf("%s-%d.txt", stem, n))
	}
}
