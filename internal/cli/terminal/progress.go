package terminal

import (
	"fmt"
	"io"
	"math"
	"os"
	"time"

	"github.com/rivo/uniseg"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/coil-arena/coil/internal/lab/report"
	"github.com/coil-arena/coil/internal/lab/runner"
	"github.com/coil-arena/coil/internal/lab/stats"
	"github.com/coil-arena/coil/internal/players/fault"
)

const (
	barInterval  = 100 * time.Millisecond
	lineInterval = 10 * time.Second
	barSteps     = 1000
	barCells     = 8
)

// Progress shows a series' standing: as a bar on a terminal, and otherwise as a line
// for each tenth of the games, or every few seconds if that is sooner.
type Progress struct {
	out          io.Writer
	report       *report.Report
	bar          *progressbar.ProgressBar // nil if out is no terminal
	began, shown time.Time
	before       int            // games that an earlier run played
	told         []fault.Counts // by bot
}

// StartProgress shows that a series is waiting for its first game.
func StartProgress(out io.Writer, r *report.Report) *Progress {
	p := &Progress{out: out, report: r, began: time.Now(), shown: time.Now(), before: r.Standings.Games, told: make([]fault.Counts, len(r.Bots))}
	if IsTerminal(out) {
		p.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(out), progressbar.OptionSetWidth(barCells),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
			progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionUseANSICodes(true))
		p.bar.Describe(p.fit("waiting for the first game"))
	}
	return p
}

// Add counts a game, and tells of each bot's first fault of a kind.
func (p *Progress) Add(o runner.Outcome) {
	for seat, fared := range o.Seats {
		for _, first := range fared.FirstFaults {
			if i := o.Bots[seat]; p.told[i].Add(first) {
				p.Clear()
				Say(p.out, "Game %d: %s %s.", o.Number, p.report.Bots[i].Name, first.Message)
			}
		}
	}
	games, tenth := p.report.Standings.Games, p.report.Games/10
	switch quiet := time.Since(p.shown); {
	case p.bar != nil && quiet >= barInterval:
		// The last step would finish the bar, which a sequential test may yet outrun.
		_ = p.bar.Set(min(barSteps*games/p.expected(), barSteps-1)) // a bar that fails to draw harms nothing
		p.bar.Describe(p.fit(p.describe()))
	case p.bar == nil && (quiet >= lineInterval || p.report.Games > 0 && games%max(tenth, 1) == 0):
		fmt.Fprintln(p.out, p.describe())
	default:
		return
	}
	p.shown = time.Now()
}

// fit cuts a description to the terminal, because a line that wraps cannot be redrawn.
func (p *Progress) fit(text string) string {
	const around = len("100% ||  ") + 2
	width, _, err := term.GetSize(int(p.out.(*os.File).Fd()))
	if err != nil || width == 0 {
		width = 80
	}
	letters := []rune(text)
	for len(letters) > 0 && uniseg.StringWidth(string(letters)) > width-barCells-around {
		letters = letters[:len(letters)-1]
	}
	return string(letters)
}

// describe puts first what a narrow terminal should keep.
func (p *Progress) describe() string {
	r := p.report
	played, left := fmt.Sprint("game ", r.Standings.Games), ""
	if r.Games > 0 {
		played += fmt.Sprint("/", r.Games)
	}
	if togo := p.expected() - r.Standings.Games; togo > 0 {
		each := time.Since(p.began) / time.Duration(r.Standings.Games-p.before)
		left = fmt.Sprintf(", %v left", (each * time.Duration(togo)).Round(time.Second))
	}
	return fmt.Sprintf("%s%s: %s", played, left, r.Standing())
}

// expected guesses the length of a sequential test from how fast its LLR has moved so far.
func (p *Progress) expected() int {
	r := p.report
	if r.SPRT == nil {
		return r.Games
	}
	share := min(max(math.Abs(r.SPRT.LLR(r.Standings.Pairs))/stats.Bound, 0.01), 1)
	guess := int(float64(r.Standings.Games) / share)
	if r.Games > 0 {
		return min(guess, r.Games)
	}
	return guess
}

// Clear takes the bar away, so that a line can be printed.
func (p *Progress) Clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
