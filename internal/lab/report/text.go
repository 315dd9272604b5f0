package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/lab/runner"
	"github.com/coil-arena/coil/internal/lab/stats"
	"github.com/coil-arena/coil/internal/text/sanitize"
	"github.com/coil-arena/coil/snake"
)

// WriteText writes the report for people.
func (r *Report) WriteText(w io.Writer) error {
	s, table := r.Standings, tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	line := func(cells ...any) {
		texts := make([]string, len(cells))
		for i, cell := range cells {
			texts[i] = sanitize.Line(fmt.Sprint(cell))
		}
		fmt.Fprintln(table, strings.Join(texts, "\t"))
	}
	line(fmt.Sprintf("%s, %s: %v, seed %d", count(s.Games, "game"), count(s.Turns, "turn"), r.Setup, r.Seed))
	if s.Games > 0 {
		line()
		line("", "wins", "draws", "losses", "median", "p99", "max", "timeouts", "other faults")
		for i, b := range s.Bots {
			timeouts := b.Faults[battlesnake.Timeout]
			line(r.Bots[i].Name, b.Wins, b.Draws, b.Losses,
				millis(b.Latency.Quantile(0.5)), millis(b.Latency.Quantile(0.99)), millis(b.Latency.Max()), timeouts, b.Faults.Total()-timeouts)
		}
		line()
		r.writeDeaths(line)
		r.writeElo(line)
		for _, note := range r.notes() {
			line(note)
		}
	}
	line()
	line(r.Verdict())
	return table.Flush()
}

func (r *Report) writeDeaths(line func(...any)) {
	all := map[snake.Cause]int{}
	for _, b := range r.Standings.Bots {
		for cause, n := range b.Deaths {
			all[cause] += n
		}
	}
	if len(all) == 0 {
		return
	}
	causes := slices.SortedFunc(maps.Keys(all), func(a, b snake.Cause) int { return cmp.Or(all[b]-all[a], cmp.Compare(a, b)) })
	words := map[snake.Cause]string{
		snake.Starvation: "starved", snake.Hazard: "hazard", snake.OutOfBounds: "wall",
		snake.SelfCollision: "own body", snake.Collision: "other's body", snake.HeadToHead: "head-on",
	}
	row := []any{"deaths"}
	for _, cause := range causes {
		row = append(row, cmp.Or(words[cause], string(cause)))
	}
	line(row...)
	for i, b := range r.Standings.Bots {
		row = []any{r.Bots[i].Name}
		for _, cause := range causes {
			row = append(row, b.Deaths[cause])
		}
		line(row...)
	}
	line()
}

func (r *Report) writeElo(line func(...any)) {
	if r.Format == runner.InField {
		r.writePlaces(line)
		return
	}
	bots := r.Standings.Bots
	if len(bots) == 2 {
		line(fmt.Sprintf("%s against %s: %s", r.Bots[0].Name, r.Bots[1].Name, describeLead(bots[0].Sample)))
		line("Pairs that scored 0, ¼, ½, ¾ and 1: " + strings.Trim(fmt.Sprint(r.Standings.Pairs), "[]"))
		return
	}
	if r.Format != runner.Gauntlet {
		for _, i := range r.ranking() {
			line(r.Bots[i].Name+" against the rest", describeLead(bots[i].Sample))
		}
		line()
	}
	for a := range bots {
		for b := a + 1; b < len(bots); b++ {
			if versus := bots[a].Versus[b]; versus.Games() > 0 {
				line(r.Bots[a].Name+" against "+r.Bots[b].Name, tally(versus), describeLead(versus.Sample))
			}
		}
	}
}

func tally(s runner.Score) string { return fmt.Sprintf("+%d =%d -%d", s.Wins, s.Draws, s.Losses) }

// describeLead says in words what has no number.
func describeLead(s stats.Sample) string {
	elo, finite := s.Elo()
	margin, bounded := s.Margin()
	los, varied := s.LOS()
	switch {
	case s.Groups() == 0:
		return "too few games for an Elo"
	case !varied:
		return "level on every seed, so there is no likelihood of superiority"
	case !finite && s.Mean() > 0.5:
		return "a clean sweep, which has no finite Elo"
	case !finite:
		return "no point won, which has no finite Elo"
	case !bounded && (los == 0 || los == 1) && s.Verdict() == 0:
		return fmt.Sprintf("%+.1f Elo, with too few games for a margin", elo)
	}
	likelihood := fmt.Sprintf("%.1f%%", 100*los)
	likelihood = cmp.Or(map[string]string{"0.0%": "under 0.1%", "100.0%": "over 99.9%"}[likelihood], likelihood)
	if !bounded {
		return fmt.Sprintf("%+.1f Elo, with no finite margin, likelihood of superiority %s", elo, likelihood)
	}
	return fmt.Sprintf("%+.1f ± %.1f Elo, likelihood of superiority %s", elo, margin, likelihood)
}

// Standing is one short line, for showing progress.
func (r *Report) Standing() string {
	bots, shown := r.Standings.Bots, 0
	if len(bots) > 2 && r.Format != runner.Gauntlet && r.Format != runner.InField {
		shown = r.ranking()[0]
	}
	text := fmt.Sprintf("%.16s %s", r.Bots[shown].Name, tally(bots[shown].Score))
	if r.SPRT != nil {
		return sanitize.Line(fmt.Sprintf("%s, LLR %.2f", text, r.LLR(r.Standings)))
	}
	if margin, ok := bots[shown].Margin(); ok {
		elo, _ := bots[shown].Elo()
		text += fmt.Sprintf(", %+.0f ± %.0f Elo", elo, margin)
	}
	return sanitize.Line(text)
}

func millis(d time.Duration) string {
	digits := 0
	for limit := 100 * time.Millisecond; d < limit && digits < 3; limit /= 10 {
		digits++
	}
	return strconv.FormatFloat(inMillis(d), 'f', digits, 64) + " ms"
}

func inMillis(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
