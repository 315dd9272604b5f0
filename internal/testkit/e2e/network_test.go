package e2e

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// playBy calls a function of testdata/network.js.
func playBy[T any](p page, call string) T {
	p.Helper()
	script, err := os.ReadFile("testdata/network.js")
	p.must(nil, err)
	p.await(`room?.board || arena?.mine`)
	return eval[T](p, `(async () => {%s; return %s})()`, strings.ReplaceAll(string(script), "export ", ""), call)
}

// farGames open a game that a snake can go round in, across an ocean.
var farGames = map[string]func(*site) string{
	"room": func(s *site) string {
		return s.acrossAnOcean(s.openRoom("solo", `{"size":48,"tickMs":100,"wrap":true}`))
	},
	"arena": func(s *site) string { return s.acrossAnOcean(s.URL + "/arena") },
}

func TestAcrossAnOceanAKeyShowsOnTheNextFrameAndNoneIsLost(t *testing.T) {
	for name, open := range farGames {
		t.Run(name, func(t *testing.T) {
			p := phone(t, open(startSite(t)))
			turns := playBy[[]struct {
				Keys, Shown, Made string
				Stalled           bool
			}](p, "uTurns(8)")
			for _, turn := range turns {
				// After a stall, the snake may have turned already.
				if turn.Made != turn.Keys || !turn.Stalled && turn.Shown != turn.Keys[1:] {
					t.Errorf("got %+v", turn)
				}
			}
			p.await(`parseInt($("#ping-ms").textContent) >= %d`, 2*(oceanDelay-oceanJitter).Milliseconds())
		})
	}
}

func TestAcrossAnOceanEveryoneInARoomEndsUpWithTheServersVerdict(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	link := s.openRoom("friends", `{"size":10,"tickMs":60,"wins":1}`)
	near := desktop(t, link)
	near.awaitText("#seats", "1 of 16")
	far := phone(t, s.acrossAnOcean(link))
	far.awaitText("#seats", "2 of 16")
	// Until it hears of the end, the far page goes on turning a snake that may be dead.
	far.expect(`setInterval(() => $("[data-steer=left]").dispatchEvent(new PointerEvent("pointerdown", {bubbles: true})), 150)`)
	far.await(`$("#ping-ms").textContent && document.documentElement.scrollWidth === 360`)
	near.click("#start")
	for _, p := range []page{near, far} {
		p.await(`room.phase.name === "over"`)
	}
	truth := s.serverBoard(link)
	for _, p := range []page{near, far} {
		seen := eval[board](p, `({...room.board, food: room.board.food.map((food) => food.cell)})`)
		if diff := cmp.Diff(truth, seen); diff != "" {
			t.Errorf("a page differs from the server:\n%s", diff)
		}
		p.await(`text("#verdict")`)
	}
}

// BenchmarkMotion reports how evenly snakes glide across an ocean, with 100% for one cell a tick, and
// whether they turn where they were seen to.
func BenchmarkMotion(b *testing.B) {
	for name, open := range farGames {
		b.Run(name, func(b *testing.B) {
			var speeds []float64
			keys, onTheSpot := 0, 0
			for b.Loop() {
				seen := playBy[struct{ Speeds, Misses []float64 }](phone(b, open(startSite(b))), "circle(45)")
				speeds, keys = append(speeds, seen.Speeds...), keys+len(seen.Misses)
				onTheSpot += len(slices.DeleteFunc(seen.Misses, func(cells float64) bool { return cells != 0 }))
			}
			slices.Sort(speeds)
			halting, _ := slices.BinarySearch(speeds, 0.5)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(len(speeds)), "frames")
			b.ReportMetric(float64(keys), "keys")
			b.ReportMetric(float64(onTheSpot), "keys-on-the-spot")
			b.ReportMetric(float64(halting), "halting-frames")
			b.ReportMetric(100*speeds[len(speeds)/100], "p1-%")
			b.ReportMetric(100*speeds[len(speeds)*99/100], "p99-%")
		})
	}
}
