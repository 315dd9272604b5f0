package e2e

import (
	"os"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// auditor returns a check of a screen by axe-core, in both themes.
func auditor(t *testing.T) func(p page, screen string) {
	axe, err := os.ReadFile("../../../node_modules/axe-core/axe.min.js")
	if err != nil {
		t.Run("audit", func(t *testing.T) { missing(t, "axe-core was not found; run npm ci") })
		return func(page, string) {}
	}
	return func(p page, screen string) {
		t.Helper()
		p.must(chromedp.Run(p.ctx, chromedp.Evaluate[bool](string(axe)+";true")))
		p.await(`document.getAnimations().length === 0`)
		for _, scheme := range []string{"light", "dark"} {
			p.prefer("prefers-color-scheme", scheme)
			for _, violation := range eval[[]string](p, `(await axe.run()).violations.flatMap((v) =>
				v.nodes.map((node) => v.id + " at " + node.target + ": " + node.failureSummary))`) {
				t.Errorf("%s, %s: %s", screen, scheme, violation)
			}
		}
	}
}

func TestEveryScreenPassesAxe(t *testing.T) {
	t.Parallel()
	audit, s := auditor(t), startSite(t)
	p := desktop(t, s.URL)
	audit(p, "front page")
	p.do(chromedp.Navigate(s.URL + "/r/NOSUCH"))
	p.awaitText("h1", "Room not found")
	audit(p, "unknown room")
	p.do(chromedp.Navigate(s.URL + "/play/solo"))
	p.await(`room?.waitsForKey`)
	p.press(" ")
	p.awaitText("#verdict", "Hit the wall")
	p.click("#more summary")
	audit(p, "solo, game over")
	p.do(chromedp.Navigate(s.openRoom("stage", `{"roundSeconds":1,"waitForKey":true}`)))
	p.await(`room?.waitsForKey`)
	p.press(" ")
	p.awaitText("#feats", "Win")
	audit(p, "the end of a stage")

	for query, settled := range map[string]string{"m=0x,3o,1x,4o&hints=1": "Win in 1", "m=0x,3o,1x,4o,2x": "You win", "m=9x": "cannot be played"} {
		p.do(chromedp.Navigate(s.URL + "/tictactoe?" + query))
		p.awaitText("main", settled)
		audit(p, "tic-tac-toe, "+query)
	}

	viewer, feed := startViewer(t, shortGame(t))
	feed.Close(nil)
	p.do(chromedp.Navigate(viewer))
	p.awaitText("#outcome", "stops here")
	p.click("#start-review")
	p.awaitText("#moment", "Fault")
	p.expect(`document.querySelectorAll("details").forEach((box) => (box.open = true)) ?? true`)
	p.awaitText("#request", "ruleset")
	audit(p, "a reviewed game")
	p.do(chromedp.Navigate(s.URL + "/games"))
	p.awaitText("#games", "alone")
	audit(p, "the list of games")
	p.click("[data-opener]")
	audit(p, "opening a file")

	link := s.openRoom("friends", stepByStep)
	p.do(chromedp.Navigate(link))
	p.click("#share")
	guest := phone(t, link)
	guest.say("hello")
	p.awaitText("#chat-log", "hello")
	p.click("#own-bot")
	audit(p, "lobby")
	audit(guest, "lobby on a phone")

	p.click("#start")
	p.click("#profile-in-panel summary")
	guest.await(`room.phase.name === "playing"`)
	audit(p, "game")
	audit(guest, "game on a phone")
	guest.tap("#open-panel")
	guest.awaitText("#chat-log", "hello")
	audit(guest, "chat on a phone")
	p.click(`#players li:nth-child(3) [data-action=remove]`)
	guest.awaitText("#farewell", "removed")
	audit(guest, "farewell")
	p.click(`#removed button`)
	p.awaitText("#toast", "can come back")
	guest.tap("#rejoin")
	guest.await(`room?.connection === "connected" && !room.goodbye`)
}

// tabTo presses Tab until the focus is on an element.
func (p page) tabTo(selector string) {
	p.Helper()
	p.await(`$(%q)?.checkVisibility() && !$(%[1]q).disabled`, selector)
	for range 40 {
		if p.press(kb.Tab); eval[bool](p, `document.activeElement.matches(%q)`, selector) {
			return
		}
	}
	p.Fatalf("Tab never reaches %s", selector)
}

func TestMenusWorkByKeyboardAlone(t *testing.T) {
	p := desktop(t, startSite(t).URL)
	p.tabTo(`a[href="/play/party"]`)
	p.press(kb.Enter)
	p.tabTo(`.palette summary`)
	p.press(kb.Enter)
	p.tabTo(`.colors input`)
	p.press(kb.ArrowRight)
	p.await(`room.player(room.you).color === 1`)
	p.tabTo(`#more summary`)
	p.press(kb.Enter)
	p.tabTo(`[name=tickMs]`)
	p.press(kb.ArrowLeft)
	p.await(`room.settings.tickMs === 190`)
	p.tabTo(`[data-bot=normal]`)
	p.press(kb.Enter)
	p.tabTo("#start")
	p.press(kb.Enter)
	p.await(`room.running`)
	p.press(" ")
	p.tabTo("#to-lobby")
	p.press(kb.Enter)
	p.await(`text("#lobby") && document.activeElement === $("#start")`)
}

func TestThemeAndSoundSwitchesAreRemembered(t *testing.T) {
	t.Parallel()
	p := desktop(t, startSite(t).URL)
	p.prefer("prefers-color-scheme", "light")
	const background = `getComputedStyle(document.body).backgroundColor`
	light := eval[string](p, background)
	p.click("#theme")
	p.click("#sound")
	p.do(chromedp.Reload())
	p.await(`%s !== %q && $("#sound").ariaPressed === "true"`, background, light)
}

func TestSoundsPlayUnlessMuted(t *testing.T) {
	s := startSite(t)
	p := desktop(t, s.openRoom("solo", `{"tickMs":20}`))
	p.expect(`OscillatorNode.prototype.start = new Proxy(OscillatorNode.prototype.start, {
		apply: (...call) => ((window.notes = (window.notes ?? 0) + 1), Reflect.apply(...call)),
	})`)
	playOneGame := func() int {
		p.awaitText("#verdict", "Hit the wall")
		p.expect(`(window.notes = 0, window.last = room.board)`)
		p.press("r")
		p.await(`room.board !== last && room.phase.name === "over"`)
		return eval[int](p, `notes`)
	}
	if playOneGame() == 0 {
		t.Error("a game made no sound")
	}
	p.click("#sound")
	if notes := playOneGame(); notes != 0 {
		t.Errorf("a muted game played %d notes", notes)
	}
}

func TestReducedMotionStillsTheFrontPage(t *testing.T) {
	p := desktop(t, startSite(t).URL)
	const changesIn30Frames = `(async () => {
		const pictures = new Set();
		for (let i = 0; i < 30; i++) {
			await new Promise(requestAnimationFrame);
			if (i %% 10 === 9) pictures.add($("#demo").toDataURL());
		}
		return pictures.size > 1;
	})()`
	p.await("await " + changesIn30Frames)
	p.prefer("prefers-reduced-motion", "reduce")
	p.await("!await " + changesIn30Frames)
}
