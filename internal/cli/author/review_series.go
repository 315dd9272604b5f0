package author

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/expert/review"
	"github.com/coil-arena/coil/internal/formats"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/formats/textboard"
	"github.com/coil-arena/coil/internal/lab/losses"
	"github.com/coil-arena/coil/internal/lab/runner"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
)

const examplesShown = 3

// reviewFolder reviews the games that one snake lost, as many at once as there are processors.
func (c *reviewCommand) reviewFolder(cmd *cobra.Command, dir string) error {
	paths, err := filesIn(dir, ".jsonl", ".coil")
	if err != nil {
		return err
	}
	name, err := c.snakeIn(cmd, dir, paths)
	if err != nil {
		return err
	}
	var mu sync.Mutex
	var lost []losses.Loss
	played, done, progress := 0, 0, reviewProgress(cmd.ErrOrStderr())
	var reviewing errgroup.Group
	reviewing.SetLimit(runtime.GOMAXPROCS(0))
	for _, path := range paths {
		reviewing.Go(func() error {
			loss, playedIn, err := c.reviewLoss(cmd.Context(), path, name)
			mu.Lock()
			defer mu.Unlock()
			if err != nil && cmd.Context().Err() == nil {
				terminal.Say(cmd.ErrOrStderr(), "%v", command.FileError(err))
			}
			if done++; loss != nil {
				lost = append(lost, *loss)
			}
			if playedIn {
				played++
			}
			progress(float64(done) / float64(len(paths)))
			return err
		})
	}
	failed := reviewing.Wait()
	switch {
	case cmd.Context().Err() != nil:
		return cmd.Context().Err()
	case played == 0:
		return fmt.Errorf("no game in %s has a snake called %q", dir, name)
	case c.asJSON:
		err = json.NewEncoder(cmd.OutOrStdout()).Encode(map[string]any{"snake": name, "games": played, "lost": len(lost), "causes": losses.Sort(lost)})
	default:
		terminal.Say(cmd.OutOrStdout(), "%s lost %d of the %d games in %s.", name, len(lost), played, dir)
		printCauses(cmd.OutOrStdout(), losses.Sort(lost))
	}
	if c.saveTests != "" {
		terminal.Say(cmd.ErrOrStderr(), "Tests in %s: %d from these games.", c.saveTests, len(slices.DeleteFunc(lost, func(l losses.Loss) bool { return !makesATest(l.Moment) })))
	}
	if err == nil && failed != nil {
		return command.ExitStatus(command.ExitBadUsage)
	}
	return err
}

// snakeIn returns the name that --snake gives, or else that of a series' first bot.
func (c *reviewCommand) snakeIn(cmd *cobra.Command, dir string, paths []string) (string, error) {
	if c.snake != "" {
		return c.snake, nil
	}
	results, _ := runner.ReadResults(dir) // any folder of games will do
	for _, o := range results {
		if seat, path := slices.Index(o.Bots, 0), runner.GamePath(dir, o.Number); seat >= 0 && slices.Contains(paths, path) {
			if file, err := readQuietly(cmd.Context(), path, c.hints); err == nil && seat < len(file.Players) {
				return file.Players[seat].Name, nil
			}
		}
	}
	file, err := readGame(cmd, paths[0], c.hints)
	if err != nil {
		return "", err
	}
	return "", fmt.Errorf("say whose losses to review with --snake, such as one of: %s", strings.Join(file.Names(file.First().Living()), ", "))
}

func readQuietly(ctx context.Context, path string, hints gamefile.Hints) (*gamefile.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return formats.Read(ctx, path, file, hints)
}

// reviewLoss returns no loss for a game that the snake did not play, or did not lose.
func (c *reviewCommand) reviewLoss(ctx context.Context, path, name string) (_ *losses.Loss, played bool, err error) {
	file, err := readQuietly(ctx, path, c.hints)
	if err != nil {
		return nil, false, err
	}
	seat := slices.IndexFunc(file.Players, func(p record.Player) bool { return strings.EqualFold(p.Name, name) })
	if seat < 0 {
		return nil, false, nil
	}
	if _, places := match.Judge(file.Ruleset, file.Last(), match.SurvivorsDraw); file.Last().Board.Snakes[seat].Alive() || places[seat] == 1 && len(places) > 1 {
		return nil, true, nil
	}
	r, err := review.Run(ctx, file.Record, review.Options{Effort: c.effort})
	if err != nil {
		return nil, true, fmt.Errorf("%s: %w", path, err)
	}
	loss := losses.Of(path, file.Record, r, seat)
	return &loss, true, c.saveTest(path, file, loss.Moment)
}

func makesATest(m *review.Moment) bool { return m != nil && len(m.Accept) > 0 && m.Fault == "" }

func (c *reviewCommand) saveTest(path string, file *gamefile.File, m *review.Moment) error {
	if c.saveTests == "" || !makesATest(m) {
		return nil
	}
	var wanted gamefile.Wanted
	if err := wanted.Add(true, strings.Join(m.Accept, ",")); err != nil {
		return err
	}
	frame, _ := file.At(m.Turn)
	source := sourceName(path)
	_, err := saveTest(c.saveTests+"/", textboard.DrawTest(&file.Header, frame, m.Seat, wanted, "From "+source), testName(source, m.Turn))
	return err
}

func printCauses(out io.Writer, groups []losses.Group) {
	for _, g := range groups {
		terminal.Say(out, "")
		terminal.Say(out, "%d: it %s", len(g.Losses), g.Cause)
		for _, l := range g.Losses[:min(len(g.Losses), examplesShown)] {
			if l.Moment == nil {
				terminal.Say(out, "  %s: it went out on turn %d.", l.Game, l.Out)
			} else {
				terminal.Say(out, "  %s, turn %d: %s", l.Game, l.Moment.Turn, l.Moment.Why)
			}
		}
	}
}
