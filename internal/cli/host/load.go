package host

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/coil-arena/coil/internal/cli/command"
	"github.com/coil-arena/coil/internal/cli/load"
	"github.com/coil-arena/coil/internal/cli/terminal"
)

type loadCommand struct {
	players       int
	seconds       string
	arena, asJSON bool
}

func newLoadCommand() *cobra.Command {
	var c loadCommand
	cmd := &cobra.Command{
		Use:   "load URL",
		Short: "Play on your server as a crowd, to see how many it holds",
		Long: `Play on your server as a crowd, and report how late its ticks arrive.

The players speak the browser's protocol and steer for food, in rooms of 8 at 10 ticks a
second. The server stores their games and scores like any others, so give it a --data folder
that you can throw away.`,
		Example: `  coil load localhost:8080 --players 4000 --seconds 30
  coil load https://coil.example.com --players 500 --arena --json`,
		Args: command.Needs("the server's URL"),
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.IntVar(&c.players, "players", 400, "how many players to send")
	flags.StringVar(&c.seconds, "seconds", "20", "the `NUMBER` of seconds to measure for, once all are playing")
	flags.BoolVar(&c.arena, "arena", false, "play in the arena, and not in rooms")
	flags.BoolVar(&c.asJSON, "json", false, "print the report as JSON")
	return cmd
}

func (c *loadCommand) run(cmd *cobra.Command, args []string) error {
	const maxPlayers, maxSeconds = 60_000, 86_400 // one address has no more ports than that
	if c.players < 1 || c.players > maxPlayers {
		return fmt.Errorf("--players is %d, but must be from 1 to %d", c.players, maxPlayers)
	}
	seconds, _ := strconv.ParseFloat(strings.TrimSuffix(c.seconds, "s"), 64)
	if valid := seconds >= 1 && seconds <= maxSeconds; !valid {
		return fmt.Errorf("--seconds is %s, but must be a number from 1 to %d", c.seconds, maxSeconds)
	}
	go paceCollector(cmd.Context(), crowdHeadroom, func() int { return c.players })
	report, err := load.Run(cmd.Context(), load.Plan{
		URL: args[0], Players: c.players, Duration: time.Duration(seconds * float64(time.Second)), Arena: c.arena, Insistence: load.UsualInsistence,
		Began:   func() { terminal.Say(cmd.ErrOrStderr(), "Measuring for %v s…", seconds) },
		Joining: func(players int) { terminal.Say(cmd.ErrOrStderr(), "%d of %d players are in…", players, c.players) },
	})
	// What was measured before Ctrl-C is still worth having.
	switch {
	case err != nil && report.Seconds == 0:
	case c.asJSON:
		encoder := json.NewEncoder(cmd.OutOrStdout())
		encoder.SetIndent("", "  ")
		err = cmp.Or(err, encoder.Encode(report))
	default:
		printLoad(cmd.OutOrStdout(), report)
	}
	return err
}

func printLoad(out io.Writer, r load.Report) {
	terminal.Say(out, "Players      %d got in, %d turned away, %d dropped", r.Players, r.Refused, r.Dropped)
	for _, cause := range slices.Sorted(maps.Keys(r.Causes)) {
		terminal.Say(out, "             %d: %s", r.Causes[cause], cause)
	}
	if r.Rejoined > 0 {
		terminal.Say(out, "Rejoined     %d times, in %.0f ms at worst", r.Rejoined, r.RejoinMaxMs)
	}
	if r.Ticks > 0 {
		terminal.Say(out, "Measured     %.1f s", r.Seconds)
		terminal.Say(out, "Joining      %.1f ms at the 99th percentile", r.JoinP99Ms)
		terminal.Say(out, "Ticks late   %.1f ms at the median, %.1f at the 99th percentile, %.1f at worst", r.LateP50Ms, r.LateP99Ms, r.LateMaxMs)
		terminal.Say(out, "Each second  %.1f ticks and %.0f bytes to a player, %.1f keys from them", r.Ticks, r.Bytes, r.Keys)
	}
	switch {
	case r.Held():
		terminal.Say(out, "The server held this crowd: 99 ticks in 100 were under %d ms late.", load.SmoothMs)
	case r.Rejoined > 0 && r.Dropped == 0:
		terminal.Say(out, "Games moved or connections broke, and everyone got back in. Lateness includes those breaks.")
	case r.LateP99Ms >= load.SmoothMs:
		terminal.Say(out, "Ticks were too late for smooth play, which needs 99 in 100 under %d ms. The cause may also be this machine, or the network.", load.SmoothMs)
	case r.Dropped > 0:
		terminal.Say(out, "Not everyone could stay connected.")
	case r.Refused > 0:
		terminal.Say(out, "The server turned players away: it is at its --max-players, or its ticks ran late.")
	default:
		terminal.Say(out, "No tick came in that time; try more --seconds.")
	}
}
