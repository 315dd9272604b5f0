package report

import (
	"fmt"
	"slices"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/lab/runner"
	"github.com/coil-arena/coil/internal/lab/stats"
)

// looksDecided reports whether some pairing has a figure that promises more than the verdict grants.
func (r *Report) looksDecided() bool {
	return slices.ContainsFunc(r.Standings.Bots, func(b runner.BotStanding) bool {
		return slices.ContainsFunc(b.Versus, func(s runner.Score) bool {
			los, _ := s.LOS()
			return los >= 0.975 && s.Verdict() == 0
		})
	})
}

// notes are what a reader should know before trusting the figures.
func (r *Report) notes() (notes []string) {
	s := r.Standings
	if r.SPRT != nil {
		notes = append(notes, fmt.Sprintf("Sequential test of %g Elo against %g: LLR %.2f, and it ends at ±%.2f",
			r.SPRT.Elo1, r.SPRT.Elo0, r.LLR(r.Standings), stats.Bound))
	}
	if r.SPRT == nil && r.looksDecided() {
		notes = append(notes, "So few games overstate the likelihood, and luck could give this lead. Play more to be sure.")
	}
	if s.Limited > 0 {
		notes = append(notes, fmt.Sprintf("Drawn at the limit of %d turns: %s. --max-turns sets it.", r.MaxTurns, count(s.Limited, "game")))
	}
	for i, b := range s.Bots {
		if b.Faults.Total() > b.Faults[battlesnake.Timeout] {
			notes = append(notes, fmt.Sprintf("%s had %v.", r.Bots[i].Name, b.Faults))
		}
	}
	if s.Faulty > 0 {
		notes = append(notes, fmt.Sprintf("Faults other than timeouts may have decided %s.", count(s.Faulty, "game")))
	}
	if warning := r.TimeoutWarning(); warning != "" {
		notes = append(notes, warning)
	}
	if r.Replay != "" {
		notes = append(notes, fmt.Sprintf("To replay the first game that %s lost: %s", r.Bots[0].Name, r.Replay))
	}
	return notes
}

// TimeoutWarning is "" unless timeouts may have decided games.
func (r *Report) TimeoutWarning() string {
	if r.Standings.Tainted == 0 {
		return ""
	}
	advice := fmt.Sprintf("Try fewer jobs, such as --jobs %d, or a longer --timeout.", r.Jobs/2)
	if r.Jobs == 1 {
		advice = "There cannot be fewer jobs than --jobs 1, so try a longer --timeout."
	}
	return fmt.Sprintf("Timeouts may have decided %s. %s", count(r.Standings.Tainted, "game"), advice)
}
