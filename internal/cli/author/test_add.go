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
	"github.com/coil-arena/coil/internal/expert/review"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/formats/textboard"
	"github.com/coil-arena/coil/internal/lab/losses"
	"github.com/coil-arena/coil/record"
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
		Example: `  coil test add game.jsonl --snake Mine
  coil test add game.jsonl --turn 87 --snake Mine --accept left
  coil test add game.jsonl --turn 87 --snake Mine --refuse up -o tests/trap.txt`,
		Args: command.Needs("the game's file"),
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Int("turn", 0, "the turn (default: the one that a review finds decisive, or else the snake's last)")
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
	if turn == gamefile.AnyTurn && file.IsGame() && !file.Party && len(file.Twists) == 0 {
		if frame, err = decidingTurn(cmd, file, frame, seat, &wanted); err != nil {
			return err
		}
	}
	if !wanted.Given() {
		return errors.New("say which moves are right, such as --accept left or --refuse up")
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

	source := sourceName(args[0])
	text := textboard.DrawTest(&file.Header, frame, seat, wanted, "From "+source)
	if c.output != "-" {
		path, err := saveTest(c.output, text, testName(source, frame.Turn))
		if err != nil {
			return command.FileError(err)
		}
		defer terminal.Say(cmd.ErrOrStderr(), "Saved as %s", path)
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return err
}

// decidingTurn returns the turn on which a review finds that a snake lost, or else the frame that it
// is given. If no moves are wanted yet, it adds the review's.
func decidingTurn(cmd *cobra.Command, file *gamefile.File, frame record.Frame, seat int, wanted *gamefile.Wanted) (record.Frame, error) {
	r, err := review.Run(cmd.Context(), file.Record, review.Options{})
	if err != nil {
		return frame, err
	}
	m := losses.Deciding(r, seat)
	if m == nil || len(m.Accept) == 0 {
		return frame, nil
	}
	terminal.Say(cmd.ErrOrStderr(), "Turn %d decided it; --turn chooses another. %s", m.Turn, m.Why)
	if frame, _ = file.At(m.Turn); !wanted.Given() {
		err = wanted.Add(true, strings.Join(m.Accept, ","))
	}
	return frame, err
}

func (c *testAddCommand) wanted() (wanted gamefile.Wanted, err error) {
	for i, moves := range append(c.accept, c.refuse...) {
		if err := wanted.Add(i < len(c.accept), moves); err != nil {
			return wanted, err
		}
	}
	return wanted, nil
}

var unfitForFileName = regexp.MustCompile(`[^\pL\pN_-]+`)

func sourceName(path string) string {
	switch source := filepath.Base(path); {
	case path == "-":
		return "input"
	case isLink(path):
		source, _, _ = strings.Cut(source, "?")
		return source
	default:
		return source
	}
}

func testName(source string, turn int) string {
	stem, _, _ := strings.Cut(source, ".")
	return fmt.Sprintf("%.60s-turn-%d", unfitForFileName.ReplaceAllString(stem, "-"), turn)
}

// saveTest never replaces a file. In a folder it takes the first free name.
func saveTest(output, text, stem string) (string, error) {
	inFolder := isFolder(output) || strings.HasSuffix(filepath.ToSlash(output), "/")
	path := output
	if inFolder {
		path = filepath.Join(output, stem+".txt")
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
		if !inFolder {
			return "", fmt.Errorf("%s exists already; remove it, or choose another name", path)
		}
		path = filepath.Join(output, fmt.Sprintf("%s-%d.txt", stem, n))
	}
}
