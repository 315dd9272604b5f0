// Package report words the results of a series: for people, as JSON and as CSV.
//
// It plays nothing and computes no statistics of its own.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/coil-arena/coil/internal/lab/runner"
	"github.com/coil-arena/coil/internal/lab/stats"
)

// Report is a series as far as it has been played.
type Report struct {
	*runner.Series
	Standings *runner.Standings
	// Replay is a command that shows the first bot's first loss, or "".
	Replay string
}

// Verdict is the sentence that the report ends in.
func (r *Report) Verdict() string {
	games := count(r.Standings.Games, "game")
	switch i := r.broken(); {
	case i >= 0:
		return fmt.Sprintf("nothing is shown: %s gave no valid move in %d of its games", r.Bots[i].Name, r.Standings.Bots[i].Mute)
	case r.SPRT != nil:
		return r.sequentialVerdict(games)
	case r.Format == runner.InField:
		return r.fieldVerdict(games)
	case r.Format == runner.Gauntlet && len(r.Bots) > 2:
		return r.gauntletVerdict(games)
	}
	for i, b := range r.Standings.Bots {
		beaten := 0
		for _, versus := range b.Versus {
			beaten += max(versus.Verdict(), 0)
		}
		if beaten == len(r.Bots)-1 {
			return r.Bots[i].Name + map[bool]string{true: " is stronger", false: " is the strongest"}[beaten == 1]
		}
	}
	if len(r.Bots) > 2 && slices.ContainsFunc(r.Standings.Bots, func(b runner.BotStanding) bool { return b.Verdict() != 0 }) {
		return "no bot was shown to be the strongest in " + games
	}
	return "no difference shown in " + games
}

// broken returns a bot that sat out over a tenth of its games, which proves nothing about its rivals, or -1.
func (r *Report) broken() int {
	return slices.IndexFunc(r.Standings.Bots, func(b runner.BotStanding) bool { return 10*b.Mute > b.Games() })
}

// SPRTResult is "passed", "failed" or "unsettled".
func (r *Report) SPRTResult() string {
	if r.broken() >= 0 {
		return "unsettled"
	}
	return []string{"failed", "unsettled", "passed"}[1+stats.Decision(r.LLR(r.Standings))]
}

func (r *Report) sequentialVerdict(games string) string {
	first, lead := r.Bots[0].Name, r.Standings.Bots[0].Verdict()
	if r.Format == runner.InField {
		lead = r.Standings.Paired.Verdict()
	}
	switch decision := stats.Decision(r.LLR(r.Standings)); {
	case decision > 0 && (r.SPRT.Elo0 >= 0 || lead > 0):
		return first + " is stronger"
	case decision > 0:
		return fmt.Sprintf("%s is not weaker by %g Elo", first, -r.SPRT.Elo0)
	case decision == 0:
		return "the test was not settled in " + games
	case r.SPRT.Elo1 > 0 && lead >= 0:
		return fmt.Sprintf("%s is not stronger by %g Elo", first, r.SPRT.Elo1)
	}
	return first + " is weaker"
}

func (r *Report) gauntletVerdict(games string) string {
	rivals := map[int][]string{}
	for i, versus := range r.Standings.Bots[0].Versus {
		rivals[versus.Verdict()] = append(rivals[versus.Verdict()], r.Bots[i].Name)
	}
	var claims []string
	for verdict, word := range []string{0: "stronger", 2: "weaker"} {
		if names := rivals[1-verdict]; word != "" && names != nil {
			claims = append(claims, word+" than "+strings.Join(names, " and "))
		}
	}
	if claims == nil {
		return "no difference shown in " + games
	}
	return r.Bots[0].Name + " is " + strings.Join(claims, ", and ")
}

// ranking returns the bots from the best mean score down.
func (r *Report) ranking() []int {
	order := make([]int, len(r.Bots))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(r.Standings.Bots[b].Mean(), r.Standings.Bots[a].Mean()) })
	return order
}

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
