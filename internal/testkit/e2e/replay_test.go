package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image/gif"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/cli"
	"github.com/coil-arena/coil/internal/formats/engine"
	"github.com/coil-arena/coil/internal/formats/jsongame"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// botGame is played by simple bots, up to a turn.
func botGame(mapName string, ruleset rules.Ruleset, side, snakes, turns int) *record.Record {
	m, _ := maps.Named(mapName)
	ids, players := make([]string, snakes), make([]record.Player, snakes)
	for seat := range ids {
		ids[seat] = fmt.Sprint("s", seat)
		players[seat].Name = ids[seat]
	}
	g := game.New(game.WithSize(side, side), game.WithMap(m), game.WithRuleset(ruleset), game.WithPlayers(ids...)).Start()
	r := record.New(record.Describe("g", g, 5e8, players), record.First(g))
	for moves := make([]snake.Move, snakes); !g.Over() && g.Turn() < turns; {
		for seat := range moves {
			moves[seat] = bot.Simple{}.Move(context.Background(), bot.View(g, seat))
		}
		g = g.Update(moves...)
		r.Add(r.Last().Next(g.Board(), make([]record.Seat, snakes)))
	}
	return r
}

func logOf(t *testing.T, r *record.Record) []byte {
	var log bytes.Buffer
	if err := jsongame.WriteLog(&log, r); err != nil {
		t.Fatal(err)
	}
	return log.Bytes()
}

func TestAGamePlayedHereIsReplayedReviewedAndBecomesATest(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	p := desktop(t, s.openRoom("solo", `{"tickMs":20,"size":8}`))
	p.await(`room?.board`)
	p.expect(`send({ type: "steer", dir: "forward" })`)
	p.awaitText("#replay-link", "Replay")
	last, link := eval[int](p, `room.board.turn`), eval[string](p, `$("#replay-link").href`)

	other := phone(t, s.URL+"/games?list=mine")
	other.awaitText("#games-status", "appear here")
	other.tap("[name=list][value=recent]")
	other.await(`$("#games a")?.href === %q`, link)
	p.do(chromedp.Navigate(s.URL + "/games?list=mine"))

	p.click("#games a")
	p.click("#start-review")
	p.click("#show-me")
	p.awaitText("#moment", "hits the wall")
	p.await(`location.search === "?turn=%d" && text("#moment-proof").startsWith("Proven")`, last-1)
	name, test := p.savedBy("[data-tool=lesson]")

	path := filepath.Join(t.TempDir(), name)
	p.must(nil, os.WriteFile(path, test, 0o600))
	var report strings.Builder
	if status := cli.Run(t.Context(), []string{"test", "--bot", "expert:1000nodes", path}, nil, &report, &report); status != 0 || !strings.Contains(report.String(), "1 passed") {
		t.Errorf("status %d:\n%s\n%s", status, &report, test)
	}
	p.do(chromedp.Reload())
	p.awaitText("#moment", "Blunder")
}

func TestAnImportedGameIsSteppedInspectedAndExported(t *testing.T) {
	t.Parallel()
	s, played := startSite(t), botGame("standard", rules.Standard(), 11, 2, 30)
	played.Players[1].Name = `it's $(echo x) ü!` + markup
	log := logOf(t, played)
	p := desktop(t, s.URL+"/host?token=secret")
	p.drop("game.jsonl", log[:len(log)-100])
	p.awaitText("#notes", "cut short")

	p.press(kb.End + "+")
	p.await(`text("#turn") === "29" && text("#outcome") === "The record stops here" && $("#speed").value === "2"`)
	p.press(kb.Home + kb.ArrowRight + kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft)
	p.expect(`$("#seat").focus() ?? true`)
	p.press(kb.End)
	p.await(`location.search === "?turn=2&seat=1"`)
	p.do(chromedp.Reload())
	p.await(`replay?.turn === 2 && !replay.playing && $("#seat").value === "1"`)

	p.await(`parseFloat($("#board").style.width) > 0`) // it gets its size when it is first drawn
	x, y := p.centre("#board")
	cell := eval[float64](p, `$("#board").clientWidth / 11`)
	p.do(chromedp.MouseClickXY(x+2*cell, y-3*cell))
	p.awaitText("#pointer", "(7, 8)")

	frame, _ := played.At(2)
	want, _ := json.Marshal(played.Request(frame, 1))
	p.click("#request-box summary")
	p.awaitText("#request", `"turn": 2`)
	if got := p.copiedBy("[data-tool=json]"); !eval[bool](p, `JSON.stringify(%s) === JSON.stringify(%s)`, got, want) {
		t.Errorf("copied %s", got)
	}
	p.click("#ask-url")
	p.press(s.URL + "/bots/expert" + kb.Enter)
	p.awaitText("#asked", "It now answers")
	// A function in curl's place shows what a shell makes of the command.
	command := `curl() { printf '%s\n%s' "$1" "$5"; }; ` + p.copiedBy("[data-tool=curl]")
	sent, err := exec.CommandContext(t.Context(), "sh", "-c", command).Output()
	if url, body, _ := strings.Cut(string(sent), "\n"); err != nil || url != s.URL+"/bots/expert/move" || !eval[bool](p, `JSON.stringify(%s) === JSON.stringify(%s)`, body, want) {
		t.Errorf("%v: %s", err, sent)
	}

	if _, got := p.savedBy("[data-tool=jsonl]"); bytes.Count(got, []byte("\n")) != 31 || !bytes.HasPrefix(log, got) {
		t.Errorf("the log is\n%s", got)
	}
	name, picture := p.savedBy("[data-tool=gif]")
	if film, err := gif.DecodeAll(bytes.NewReader(picture)); err != nil || len(film.Image) != 30 || !strings.HasSuffix(name, ".gif") {
		t.Error(name, err)
	}
	p.expect(`!$("main img")`)
}

func TestAnEnginesExportIsReviewedAndATurnIsEditedAndPlayedOn(t *testing.T) {
	t.Parallel()
	lost := shortGame(t)
	result, _ := match.Judge(lost.Ruleset, lost.Last(), match.LongestWins)
	lost.Result = &result
	var frames []engine.Frame
	for frame := range lost.From(0) {
		frames = append(frames, engine.NewEngineFrame(&lost.Header, frame))
	}
	export, _ := json.Marshal(map[string]any{"game": engine.NewEngineGame(lost, true), "frames": frames})
	p := phone(t, startSite(t).URL+"/games")
	p.drop("export.json", export)
	p.await(`replay`)
	p.tap("#start-review")
	p.awaitText("#moment-title", "Fault by Bob")
	p.awaitText("#answer", "Fault: timed out. It went right.")
	p.expect(`text("#turn") === "2" && $("#bands").children.length === 2 && $("#dots .blunder") && document.documentElement.scrollWidth <= innerWidth`)
	// The move that was played is a red arrow, which stops short of the wall, with a cross there.
	p.await(`(({ width, height }, pen) => String(pen.getImageData(width * 6.15 / 7, height * 2.5 / 3, 1, 1).data))(
		$("#board"), $("#board").getContext("2d")) === "220,38,38,255"`)
	p.expect(`(({ width, height }, pen) => String(pen.getImageData(width * 6.79 / 7, height * 2.37 / 3, 1, 1).data))(
		$("#board"), $("#board").getContext("2d")) === "185,28,28,255"`)
	p.tap("#lines .better")
	p.awaitText("#moment-proof", "Estimated")
	// Controls that were only tapped leave the keys to the replay.
	p.tap("[data-action=first]")
	p.press(" ")
	p.await(`replay.turn === 3`)
	p.press("p")
	p.tap("#lines .better")
	p.press(kb.ArrowLeft)
	p.await(`replay.turn === 1`)
	p.press("n")

	p.tap("#board-box summary")
	board := p.copiedBy("[data-tool=board]")
	p.paste(strings.Replace(board, "health=98", "health=7", 1))
	p.tap("#opener [type=submit]")
	p.awaitText("#snakes", "Health 7")
	p.tap("#play-box summary")
	p.tap("[data-tool=play]")
	p.await(`room?.phase.name === "playing" && room.board.turn === 2 && String(room.mySnakes[0].body[0]) === "6,2"`)
	p.tap("[data-steer=left]")
	p.await(`room.board.turn === 3 && String(room.mySnakes[0].body[0]) === "6,1" && room.board.snakes[1].health === 6`)
}

func TestThePagesFramesAreTheServers(t *testing.T) {
	t.Parallel()
	wrapped, _ := rules.Named("wrapped_constrictor")
	p := desktop(t, "about:blank")
	for _, played := range []*record.Record{
		botGame("snail_mode", rules.Standard(), 11, 4, 80), botGame("solo_maze", rules.Standard(), 11, 1, 80),
		botGame("standard", wrapped, 7, 3, 80), botGame("hz_hazard_pits", rules.Classic(), 11, 2, 80),
	} {
		link, feed := startViewer(t, played)
		feed.Close(nil)
		p.do(chromedp.Navigate(link))
		p.await(`replay?.record.end`)
		got := eval[[]string](p, `Array.from({ length: replay.record.lastTurn + 1 }, (_, turn) => replay.record.frameAt(turn)).map(({ snakes, food, hazards }) =>
			[...snakes.map((s) => [s.health, s.out?.cause ?? "", s.body]), food, hazards].flat(3).join(" "))`)
		for turn, frame := range slices.Collect(played.From(0)) {
			var want []string
			add := func(cells []snake.Point) {
				for _, c := range cells {
					want = append(want, fmt.Sprint(c.X, c.Y))
				}
			}
			for _, s := range frame.Board.Snakes {
				want = append(want, fmt.Sprint(s.Health), string(s.State.Cause))
				add(s.Body)
			}
			add(slices.Concat(frame.Board.Food, frame.Board.Hazards))
			if got[turn] != strings.Join(want, " ") {
				t.Fatalf("%s, turn %d: got\n%s\nwant\n%s", played.Map, turn, got[turn], want)
			}
		}
	}
}

// BenchmarkSeek jumps about a long game by the slider. A seek ends when the page is laid out
// and the board is drawn.
func BenchmarkSeek(b *testing.B) {
	played := botGame("standard", rules.Ruleset{Name: "classic", Classic: true, Wrap: true, Solo: true}, 48, 4, 5000)
	if played.Last().Turn != 5000 {
		b.Fatalf("the game ended on turn %d", played.Last().Turn)
	}
	link, feed := startViewer(b, played)
	feed.Close(nil)
	p := desktop(b, link)
	p.await(`replay?.record.end`)
	var took []float64
	for b.Loop() {
		took = append(took, eval[[]float64](p, `await (async () => {
			const { drawReplay } = await import("/static/watch/view/replay.js");
			const took = [];
			for (let i = 0; i < 200; i++) {
				await new Promise(requestAnimationFrame);
				const began = performance.now();
				$("#seek").value = Math.floor(Math.random() * 5001);
				$("#seek").dispatchEvent(new Event("input"));
				drawReplay(replay, began);
				document.body.offsetHeight;
				took.push(performance.now() - began);
			}
			return took;
		})()`)...)
	}
	slices.Sort(took)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took[len(took)/2], "median-ms")
	b.ReportMetric(took[len(took)*99/100], "p99-ms")
}
