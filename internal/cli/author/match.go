package author

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/internal/lab/runner"
	"github.com/coil-arena/coil/internal/lab/stats"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/players/process"
	"github.com/coil-arena/coil/match"
)

const maxJobs, usualMaxTurns = 1024, 2000

type matchCommand struct {
	setupFlags
	lineup                lineup
	games, jobs, maxTurns int
	roundRobin, gauntlet  bool
	field, from           []string
	sequential            bool
	sprt                  string
	wait                  time.Duration
	json, csv             bool
	out, resume           string
	onlyLosses            bool
}

func newMatchCommand() *cobra.Command {
	var c matchCommand
	cmd := &cobra.Command{
		Use:               "match BOT BOT...",
		ValidArgsFunction: completeBot,
		Short:             "Play a series, and say whether one bot is stronger",
		Long: `Play a series, and say whether one bot is stronger.

Give the bot under test first. Two bots play each seed twice, with seats swapped.
More bots rotate through the seats of one board, unless they are to meet in pairs.`,
		Example: `  coil match bot.py bot.py@HEAD
  coil match localhost:8000 localhost:8001 --games 1000
  coil match -n new localhost:8000 -n old localhost:8001 --sprt 0,10
  coil match localhost:8000 simple random --gauntlet --out games --only-losses
  coil match new.py old.py --field simple,simple,simple --sprt 0,20
  coil match --resume games`,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	c.lineup.register(flags)
	flags.IntVar(&c.games, "games", 100, "how many games to play in all; with --sprt, the most, and no limit unless given")
	flags.StringVar(&c.sprt, "sprt", "", "play until it is clear which of two leads in Elo the first bot has, as `LOW,HIGH`; exit 0 for HIGH, 1 for LOW")
	flags.IntVarP(&c.jobs, "jobs", "j", 0, "how many games to play at once (default: as many as give each bot a processor)")
	flags.BoolVarP(&c.sequential, "sequential", "s", false, "ask one bot after another, so that a game needs only one processor")
	flags.BoolVar(&c.roundRobin, "round-robin", false, "each bot meets each other, in pairs")
	flags.BoolVar(&c.gauntlet, "gauntlet", false, "the first bot meets each other, in pairs")
	flags.StringSliceVar(&c.field, "field", nil, "the two bots each play these `BOTS`, with commas between them, on the same seeds and seats")
	flags.StringArrayVar(&c.from, "from", nil, "start from the position in this `PATH`, or from each in a folder; may be repeated")
	c.register(flags)
	flags.IntVar(&c.maxTurns, "max-turns", usualMaxTurns, "the turn on which a game is drawn")
	waitFlag(flags, &c.wait)
	flags.BoolVar(&c.json, "json", false, "print the report as JSON")
	flags.BoolVar(&c.csv, "csv", false, "print a row for each game, and the report on standard error")
	flags.StringVar(&c.out, "out", "", "keep the games in this `DIR`, from which the series can be resumed")
	flags.BoolVar(&c.onlyLosses, "only-losses", false, "with --out, keep only the games that the first bot lost")
	flags.StringVar(&c.resume, "resume", "", "carry on the series in this `DIR`")
	return cmd
}

func (c *matchCommand) run(cmd *cobra.Command, bots []string) (err error) {
	bots = c.lineup.bots(bots)
	for _, list := range [][]string{bots, c.field} {
		for i := range list {
			if list[i], err = process.Pin(cmd.Context(), strings.TrimSpace(list[i])); err != nil {
				return err
			}
		}
	}
	switch {
	case c.resume != "":
		bots, err = c.restorePlan(cmd, bots)
	case c.out != "":
		err = runner.CheckUnused(c.out)
	}
	if err != nil {
		return err
	}
	series, err := c.series(cmd, bots)
	if err != nil {
		return err
	}
	c.noteDamage(cmd, series.Setup)
	return c.play(cmd, series, bots)
}

func (c *matchCommand) checkFlags(bots int) error {
	switch {
	case bots < 2:
		return errors.New("a match needs two bots or more, such as: coil match localhost:8000 simple")
	case c.games < 1, c.maxTurns < 1:
		return errors.New("--games and --max-turns must be at least 1")
	case c.flags.Changed("jobs") && (c.jobs < 1 || c.jobs > maxJobs):
		return fmt.Errorf("--jobs is %d, but must be from 1 to %d", c.jobs, maxJobs)
	case c.roundRobin && c.gauntlet:
		return errors.New("choose one of --round-robin and --gauntlet")
	case c.flags.Changed("field") && (bots != 2 || len(c.field) == 0 || c.roundRobin || c.gauntlet):
		return errors.New("--field compares two bots among others, with commas and no spaces: coil match NEW OLD --field simple,simple,simple")
	case c.json && c.csv:
		return errors.New("--json and --csv both go to standard output, so choose one; with --out, --resume prints the other afterwards")
	case c.onlyLosses && c.out == "":
		return errors.New("--only-losses needs a folder to keep them in: add --out DIR")
	case c.flags.Changed("sprt") && !strings.Contains(c.sprt, ","):
		return fmt.Errorf("--sprt is %q, but must be two leads in Elo with a comma and no space, such as --sprt 0,10", c.sprt)
	case c.flags.Changed("sprt") && bots != 2:
		return fmt.Errorf("--sprt compares two bots, not %d; for games of more snakes, give the others with --field BOT,BOT,BOT", bots)
	}
	return nil
}

func (c *matchCommand) series(cmd *cobra.Command, arguments []string) (s *runner.Series, err error) {
	if err := c.checkFlags(len(arguments)); err != nil {
		return nil, err
	}
	s = &runner.Series{Seed: c.chosenSeed(), Games: c.games, MaxTurns: c.maxTurns, Jobs: c.jobs, Sequential: c.sequential, KeepRecords: c.out != ""}
	if s.Setup, err = c.setup(nil); err != nil {
		return nil, err
	}
	if s.Openings, err = c.openings(cmd); err != nil {
		return nil, err
	}
	if len(s.Openings) > 0 {
		s.Setup = s.Openings[0].WithSize(s.Openings[0].Board.Width, s.Openings[0].Board.Height)
	}
	if s.Bots, err = parseBots(cmd, slices.Concat(arguments, c.rivals()), c.lineup.names.values); err != nil {
		return nil, err
	}
	for i, b := range s.Bots {
		if slices.ContainsFunc(s.Bots[:i], func(other *players.Entrant) bool { return other.Name == b.Name }) {
			return nil, fmt.Errorf("two bots are called %q, and the report could not tell them apart", b.Name)
		}
	}
	if c.flags.Changed("sprt") {
		if s.SPRT, err = ParseSPRT(c.sprt); err != nil {
			return nil, err
		}
		s.Games = given(&c.setupFlags, "games", c.games, 0)
	}
	seats := 2
	switch {
	case len(c.field) > 0:
		s.Format, seats = runner.InField, 1+len(c.field)
		for _, rival := range c.field {
			s.Field = append(s.Field, len(arguments)+slices.Index(c.rivals(), rival))
		}
	case c.roundRobin:
		s.Format = runner.RoundRobin
	case c.gauntlet:
		s.Format = runner.Gauntlet
	default:
		seats = len(s.Bots)
	}
	if s.Jobs == 0 {
		// Bots think at the same time as each other, and most likely on this machine.
		thinkers := len(slices.DeleteFunc(slices.Clone(s.Bots), func(b *players.Entrant) bool { return b.Pace == match.Instant }))
		if c.sequential {
			thinkers = 1
		}
		s.Jobs = max(runtime.GOMAXPROCS(0)/max(min(thinkers, seats), 1), 1)
	}
	return s, s.Check()
}

// ParseSPRT reads the value of --sprt.
func ParseSPRT(text string) (*stats.SPRT, error) {
	low, high, _ := strings.Cut(text, ",")
	elo0, err0 := strconv.ParseFloat(strings.TrimSpace(low), 64)
	elo1, err1 := strconv.ParseFloat(strings.TrimSpace(high), 64)
	if err0 == nil && err1 == nil && elo0 < elo1 && max(math.Abs(elo0), math.Abs(elo1)) <= 1000 {
		return &stats.SPRT{Elo0: elo0, Elo1: elo1}, nil
	}
	return nil, fmt.Errorf("--sprt is %q, but must be two leads in Elo within ±1000, the smaller first, such as 0,10", text)
}
