package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/coil-arena/coil/internal/live/arena"
	"github.com/coil-arena/coil/internal/server"
)

func startArena(t testing.TB, terms arena.Terms) *site {
	return startSiteOf(t, func(config *server.Config) { config.Arena = terms })
}

func TestTheArenaFromTheFrontPageToASecondLife(t *testing.T) {
	t.Parallel()
	audit, s := auditor(t), startArena(t, arena.Terms{Side: 30, Places: 9, Bots: 4})
	p := desktop(t, s.URL)
	p.click(`a[href="/arena"]`)
	p.awaitText("#leaders", "BOT")
	p.await(`view.camera.at && $("#ping").textContent.includes(" ms")`)
	p.await(`$("#minimap").getContext("2d").getImageData(0, 0, 288, 288).data.some(Boolean)`)

	// Going straight on ends at a wall or a bot, with the camera there too.
	p.awaitText("#ending", "Length")
	p.expect(`/^(Hit the wall|Ran into)/.test(text("#ending-title"))`)
	audit(p, "the arena, after a crash")
	p.click("#profile summary")
	p.click("#name")
	p.expect(`$("#name").select() ?? true`)
	p.press("<i>Ann</i>" + kb.Escape)
	p.click(`#colors label:nth-child(3)`)
	p.press(" ")
	p.await(`arena.lives === 2 && arena.name === "<i>Ann</i>" && arena.color === 2`)
	p.await(`arena.ending && text("#ending") && document.getAnimations().length === 0`)
	p.click("#name")
	p.expect(`$("#name").select() ?? true`)
	p.press("you" + kb.Enter)
	p.awaitText("#toast", "is taken")
	p.await(`!arena.playing && arena.mayStart(performance.now())`)
	p.press(kb.ArrowUp)
	p.await(`arena.lives === 3`)

	// A friend on a phone gets her words as text, and can mute her.
	friend := phone(t, s.URL+"/arena")
	friend.awaitText("#people", "2 people")
	p.pressEnter()
	p.press("<b>hi</b>" + kb.Enter)
	friend.awaitText("#unread", "1")
	friend.tap("#open-chat")
	friend.awaitText("#chat-log", "<i>Ann</i> <b>hi</b>")
	friend.awaitText("#ending", "Length")
	audit(friend, "the arena on a phone")
	friend.tap("#chat-log button")
	friend.await(`!text("#chat-log") && text("#unmute")`)
	friend.tap("#open-chat")
	friend.tap("#again")
	friend.await(`arena.lives === 2`)

	p.click("#leave")
	friend.awaitText("#people", "1 person")
}

// forage steers this page's snake for food, and starts it again after a crash.
const forage = `setInterval(() => {
	const head = arena.mine?.body[0];
	if (!head) return send({type: "play"});
	const away = ({cell}) => Math.abs(cell[0] - head[0]) + Math.abs(cell[1] - head[1]);
	const [x, y] = arena.viewport.food.toSorted((a, b) => away(a) - away(b))[0].cell;
	send({type: "steer", dir: x === head[0] ? (y < head[1] ? "n" : "s") : x < head[0] ? "w" : "e"});
}, 60)`

func TestAnArenaScoreIsKeptAndAFullArenaOpensAnother(t *testing.T) {
	t.Parallel()
	s := startArena(t, arena.Terms{Side: 30, Places: 1})
	p := desktop(t, s.URL+"/arena")
	p.expect(forage)
	p.await(`arena.best > 3`)
	second := phone(t, s.URL+"/arena")
	second.await(`arena?.number === 2 && location.search === "?n=2"`)

	name := eval[string](p, `arena.name`)
	p.click("#leave")
	p.await(`$("#demo") && (await (await fetch("/api/v1/snake/scores?settings=arena")).json()).today?.length`)
	p.do(chromedp.Navigate(s.URL + "/games?scores=arena"))
	p.awaitText("#today", name)
	p.awaitText("#tables", "The arena")
}

func TestAcrossAnOceanEveryoneInTheArenaSeesTheSame(t *testing.T) {
	t.Parallel()
	// This board is all in view from anywhere on it.
	s := startArena(t, arena.Terms{Side: 36, Places: 9, Bots: 8})
	pages := []page{desktop(t, s.URL+"/arena"), phone(t, s.acrossAnOcean(s.URL+"/arena"))}
	for _, p := range pages {
		p.await(`arena?.number`)
		p.expect(forage)
		p.expect(`((apply) => (window.seen = {}, arena.apply = (message, now) => {
			apply.call(arena, message, now);
			const {turn, snakes, food} = arena.viewport;
			if (!message.type) seen[turn] = JSON.stringify([snakes.map((s) => [s.name, s.body]), food.map((f) => String(f.cell)).sort(), message.out]);
		}))(arena.apply)`)
	}
	first := eval[int](pages[1], `Math.max(arena.viewport.turn, %d) + 10`, eval[int](pages[0], `arena.viewport.turn`))
	var histories [2][]string
	for i, p := range pages {
		p.await(`arena.viewport.turn > %d`, first+40)
		histories[i] = eval[[]string](p, `Array.from({length: 40}, (_, i) => seen[%d + i] ?? "")`, first)
	}
	if slices.Contains(histories[0], "") || !slices.Equal(histories[0], histories[1]) {
		t.Errorf("the near page saw\n%s\nand the far one\n%s", histories[0], histories[1])
	}
}

func TestAFullServerSaysSoAndLetsYouInWhenItCan(t *testing.T) {
	t.Parallel()
	s := startSiteOf(t, func(config *server.Config) { config.MaxPlayers = 1 })
	p := desktop(t, s.URL+"/play/friends")
	p.awaitText("#seats", "1 of 16")
	for _, path := range []string{"/arena", "/play/solo"} {
		next := phone(t, s.URL+path)
		next.awaitText("#farewell", "The server is full")
		p.click("#brand")
		next.await(`$("#board").checkVisibility() && !text("#farewell")`)
		p = next
	}
}

// BenchmarkArenaFrame times the drawing of a phone's frame, on boards of two sizes that are equally crowded.
func BenchmarkArenaFrame(b *testing.B) {
	for _, terms := range []arena.Terms{{Side: 120, Places: 1, Bots: 125}, {Side: 240, Places: 1, Bots: 500}, arena.UsualTerms} {
		b.Run(fmt.Sprintf("%d_snakes_on_%d", terms.Bots, terms.Side), func(b *testing.B) {
			p := phone(b, startArena(b, terms).URL+"/arena")
			p.await(`arena?.mine`)
			p.expect(forage)
			var frames []float64
			for b.Loop() {
				// Reading a pixel makes the browser finish the picture, which it would otherwise do later.
				frames = append(frames, eval[[]float64](p, `(async () => {
					const [pen, times] = [$("#board").getContext("2d"), []];
					while (times.length < 600) {
						await new Promise((done) => setTimeout(done, 40));
						pen.getImageData(0, 0, 1, 1);
						const began = performance.now();
						view.draw(arena, began);
						pen.getImageData(0, 0, 1, 1);
						times.push(performance.now() - began);
					}
					return times;
				})()`)...)
			}
			slices.Sort(frames)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(frames[len(frames)/2], "median-ms")
			b.ReportMetric(frames[len(frames)*99/100], "p99-ms")
		})
	}
}

func TestSpaceBoostsAndNothingCoversTheWayAheadOnAPhone(t *testing.T) {
	t.Parallel()
	s := startArena(t, arena.Terms{Side: 60, Places: 9, Bots: 3})
	p := phone(t, s.URL+"/arena")
	p.expect(forage)
	for _, size := range [][2]int64{{360, 640}, {640, 360}} {
		p.do(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateMobile, chromedp.EmulateTouch))
		p.await(`innerWidth === %d && arena.mine && arena.standings && [...document.querySelectorAll("#stage :is(.pane, button)")].every((pane) => {
			const box = pane.getBoundingClientRect(), board = $("#board").getBoundingClientRect(), lane = 20;
			const [x, y] = [board.x + board.width / 2, board.y + board.height / 2];
			return !box.width || (box.right < x - lane || box.left > x + lane) && (box.bottom < y - lane || box.top > y + lane);
		})`, size[0])
	}
	hold := func(kind string) string {
		return `document.body.dispatchEvent(new KeyboardEvent("` + kind + `", {key: " ", bubbles: true}))`
	}
	p.await(`arena.mine?.pace === 2 || (arena.mine?.body.length > 4 && (%s, %s), false)`, hold("keyup"), hold("keydown"))
}
