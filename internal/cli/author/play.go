package author

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
)

type playCommand struct {
	setupFlags
	lineup             lineup
	sequential         bool
	delay, duration    milliseconds
	wait               time.Duration
	from, game, output string
	browser            bool
	viewer             viewerFlags
	commentary         terminal.Commentary
}

func newPlayCommand() *cobra.Command {
	var c playCommand
	cmd := &cobra.Command{
		Use:   "play BOT...",
		Short: "Play one game between Battlesnake bots",
		Long:  "Play one game between Battlesnake bots. It takes every flag of \"battlesnake play\".",
		Example: `  coil play bot.py simple --browser
  coil play -u localhost:8000 -u simple -v
  coil play -n new -u localhost:8000 -n old -u localhost:8001 -g wrapped -o game.jsonl
  coil play -u localhost:8000 -u simple -m arcade_maze --browser
  coil play -u localhost:8000 -u simple --from game.jsonl --turn 80`,
		ValidArgsFunction: completeBot,
		RunE:              c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	c.lineup.register(flags)
	c.register(flags)
	flags.StringVar(&c.from, "from", "", "start at the position in this `FILE`")
	flags.Int("turn", 0, "with --from, the turn to start at (default: the last with a move to make)")
	gameFlag(flags, &c.game)
	waitFlag(flags, &c.wait)
	flags.BoolVarP(&c.sequential, "sequential", "s", false, "ask one bot after another, not all at once")
	flags.VarP(&c.delay, "delay", "d", "a pause after each turn")
	flags.VarP(&c.duration, "duration", "D", "the least time that a turn takes")
	flags.StringVarP(&c.output, "output", "o", "", "write the game to this `FILE` as JSON lines, or if it ends in .coil as a record, replacing it; - is standard output")
	flags.BoolVarP(&c.commentary.Draw, "viewmap", "v", false, "draw the board on each turn, and show what bots print")
	flags.BoolVarP(&c.commentary.Color, "color", "c", false, "draw it in colour")
	flags.BoolVar(&c.browser, "browser", false, "show the game live in the browser")
	c.viewer.register(flags)
	flags.BoolVar(&c.commentary.Verbose, "verbose", false, "log every answer")
	flags.String("config", "", "accepted, as by the official CLI, and changes no setting")
	return cmd
}

func (c *playCommand) run(cmd *cobra.Command, args []string) error {
	ctx := cmd.Context()
	g, err := c.prepare(cmd, c.lineup.bots(args))
	if err != nil {
		return err
	}
	first := record.First(g.Start)
	var show *liveShow
	if c.browser {
		if show, err = c.viewer.showLive(cmd, record.New(g.Header, first)); err != nil {
			return err
		}
		defer show.stop()
	}
	// Opened last, so that a game that cannot start leaves an earlier file as it was.
	log, err := createLog(cmd, c.output, &g.Header, first)
	if err != nil {
		return err
	}

	c.commentary.Begin(cmd, g)
	last := first
	watch := func(f record.Frame) error {
		if last = f; show != nil && f.Turn > first.Turn {
			show.feed.Add(f)
		}
		return errors.Join(log.add(f), c.commentary.Turn(f))
	}
	if err = watch(first); err == nil {
		_, err = g.Play(ctx, paced(ctx, g, time.Duration(c.duration), time.Duration(c.delay), watch))
	}
	var result *record.Result
	if err == nil {
		judged, _ := match.Judge(g.Header.Ruleset, last, match.SurvivorsDraw)
		result = &judged
	}
	if errors.Is(err, context.Canceled) {
		err = nil
	}
	if err = errors.Join(err, log.close(last, result)); err != nil {
		return err
	}

	c.commentary.End(last, result, c.output)
	if show != nil {
		show.finish(ctx, result)
	}
	if result == nil {
		return command.ExitStatus(command.ExitInterrupted)
	}
	return nil
}

// paced has each turn take at least some time before it is shown, and pauses after it.
func paced(ctx context.Context, g *match.Game, least, pause time.Duration, watch func(record.Frame) error) func(record.Frame) error {
	began := time.Now()
	return func(f record.Frame) error {
		if !overload.Sleep(ctx, least-time.Since(began)) {
			return ctx.Err()
		}
		err := watch(f)
		if err == nil && !g.Header.Ruleset.Over(f.Board) {
			overload.Sleep(ctx, pause) // the next turn notices an interruption
		}
		began = time.Now()
		return err
	}
}

// prepare checks everything that it can before it troubles a bot.
func (c *playCommand) prepare(cmd *cobra.Command, arguments []string) (*match.Game, error) {
	switch {
	case len(arguments) == 0:
		return nil, errors.New("give at least one bot, such as: coil play bot.py simple")
	case c.from == "" && cmd.Flags().Changed("turn"):
		return nil, errors.New("--turn needs a game to take it from: add --from FILE")
	}
	bots, err := parseBots(cmd, arguments, c.lineup.names.values)
	if err != nil {
		return nil, err
	}
	newGame := c.newGame
	if c.from != "" {
		newGame = c.resumedGame
	}
	g, err := newGame(cmd, bots)
	if err != nil {
		return nil, err
	}
	if err := greet(cmd, bots, c.wait); err != nil {
		return nil, err
	}
	for seat, b := range bots {
		g.Header.Players[seat] = b.Player
	}
	g.Sequential = c.sequential
	return g, nil
}

func (c *playCommand) newGame(cmd *cobra.Command, bots []*players.Entrant) (*match.Game, error) {
	setup, err := c.setup(nil)
	if err != nil {
		return nil, err
	}
	c.noteDamage(cmd, setup)
	return setup.NewGame(uint64(c.chosenSeed()), players.Seat(bots))
}
