package author

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/lab/rating"
	"github.com/coil-arena/coil/internal/lab/runner"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/rules"
)

// rateBatch is how many games are played before the opponent is chosen again.
const rateBatch = 20

type rateCommand struct {
	games   int
	seed    int64
	timeout milliseconds
	wait    time.Duration
	asJSON  bool
}

func newRateCommand() *cobra.Command {
	c := rateCommand{timeout: milliseconds(500 * time.Millisecond)}
	cmd := &cobra.Command{
		Use:   "rate BOT",
		Short: "Rate a bot, on a scale where simple is 1000",
		Long: `Rate a bot in standard duels, on a scale where simple is 1000.

It plays the built-in opponents that are nearest to it. They do not depend on this computer's speed.`,
		Example:           "  coil rate bot.py\n  coil rate localhost:8000 --games 1000 --json",
		Args:              command.Needs("the bot"),
		ValidArgsFunction: completeBot,
		RunE:              c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.IntVar(&c.games, "games", 200, "how many games to play; four times as many halve the margin")
	flags.Int64VarP(&c.seed, "seed", "r", 0, "the seed of all chance (default: a new one)")
	flags.VarP(&c.timeout, "timeout", "t", "time for each answer")
	waitFlag(flags, &c.wait)
	flags.BoolVar(&c.asJSON, "json", false, "print the rating as JSON")
	return cmd
}

func (c *rateCommand) run(cmd *cobra.Command, args []string) error {
	if c.games < 2 {
		return fmt.Errorf("--games is %d, but must be at least 2", c.games)
	}
	if !cmd.Flags().Changed("seed") {
		c.seed = rand.Int64N(1e9)
	}
	bots, err := parseBots(cmd, args, nil)
	if err != nil {
		return err
	}
	if err := greet(cmd, bots, c.wait); err != nil {
		return err
	}
	var tally rating.Tally
	faults := 0
	for tally.Games() < c.games {
		opponent := tally.Next()
		fared, err := c.playBatch(cmd, bots[0], opponent.Name, tally.Games())
		if err != nil {
			return err
		}
		tally.Add(opponent, fared.Games(), float64(fared.Wins)+float64(fared.Draws)/2)
		faults += fared.Faults.Total()
		terminal.Say(cmd.ErrOrStderr(), "+%d =%d -%d against %s (%.0f)", fared.Wins, fared.Draws, fared.Losses, opponent.Name, opponent.Rating)
	}
	return c.report(cmd, bots[0].Name, tally, faults)
}

func (c *rateCommand) playBatch(cmd *cobra.Command, b *players.Entrant, opponent string, played int) (runner.BotStanding, error) {
	rival, err := players.Parse(opponent, players.Options{})
	if err != nil {
		return runner.BotStanding{}, err
	}
	s := runner.Series{
		Setup: match.NewSetup(rules.Standard(), maps.Standard()), Bots: []*players.Entrant{b, rival}, Sequential: true,
		Seed: c.seed + int64(played), Games: min(rateBatch, c.games-played), MaxTurns: usualMaxTurns, Jobs: runtime.GOMAXPROCS(0),
	}
	s.Timeout = cmp.Or(time.Duration(c.timeout), s.Timeout)
	standings := s.NewStandings()
	if err := s.Run(cmd.Context(), standings, func(runner.Outcome) error { return nil }); err != nil {
		return runner.BotStanding{}, err
	}
	if standings.Bots[0].Mute == s.Games {
		return runner.BotStanding{}, fmt.Errorf(`%s gave no valid move in %d games; "coil play" shows why`, b.Name, s.Games)
	}
	return standings.Bots[0], nil
}

func (c *rateCommand) report(cmd *cobra.Command, name string, tally rating.Tally, faults int) error {
	elo, margin := tally.Estimate()
	if faults > 0 {
		terminal.Say(cmd.ErrOrStderr(), "%s had %d timeouts or other faults, which may have cost it games.", name, faults)
	}
	if top := rating.Scale[len(rating.Scale)-1]; elo > top.Rating+rating.MostGap {
		terminal.Say(cmd.ErrOrStderr(), "That is well above the strongest opponent, at %.0f, so it is a rough figure.", top.Rating)
	}
	if c.asJSON {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(struct {
			Name   string  `json:"name"`
			Rating float64 `json:"rating"`
			Margin float64 `json:"margin"`
			Games  int     `json:"games"`
			Faults int     `json:"faults"`
		}{name, math.Round(elo), math.Round(margin), tally.Games(), faults})
	}
	terminal.Say(cmd.OutOrStdout(), "%s is rated %.0f ± %.0f after %d games. simple is 1000.", name, elo, margin, tally.Games())
	return nil
}
