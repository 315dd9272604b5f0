package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestSoloFromTheFrontPage(t *testing.T) {
	t.Parallel()
	p := desktop(t, startSite(t).URL)
	p.click(`a[href="/play/solo"]`)
	p.awaitText("#prompt", "Press an arrow key to start")
	p.press(p.heading("room.you").arrow())
	p.awaitText("#verdict", "Hit the wall")
	p.expect(`room.board.turn > 5 && room.board.width === 16 && document.activeElement === $("#again")`)

	p.click("#more summary")
	p.click(`[name=size][value="10"]`)
	p.click(`[name=wrap][value="true"]`)
	p.await(`room.board.width === 10 && room.board.settings.wrap && room.waitsForKey`)
	p.press(p.heading("room.you").turned(1).arrow())
	p.await(`text("#time") !== "0:00" && room.settings.wrap`)

	p.press(" ")
	p.awaitText("#verdict", "Paused")
	turn := eval[int](p, `room.board.turn`)
	p.do(chromedp.Reload())
	p.awaitText("#verdict", "Paused")
	p.expect(`room.board.turn === %d`, turn)
	p.press(kb.Enter)
	p.awaitText("#prompt", "to go on")
	p.press(p.heading("room.you").arrow())
	p.await(`room.board.turn > %d`, turn)

	// A button that was clicked leaves Space to the game.
	p.click("#sound")
	p.press(" ")
	p.awaitText("#verdict", "Paused")
	p.expect(`$("#sound").ariaPressed === "true"`)
}

func TestEatingScoresAndTheScoreIsKeptButRankedOnlyInRealTime(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	const settings = `{"turnSeconds":60,"wrap":true,"size":8,"tickMs":50,"roundSeconds":1}` // 20 turns
	p := desktop(t, s.openRoom("solo", settings))
	turn := 1
	for ; eval[int](p, `room?.board?.snakes[0].score ?? 0`) == 0; turn++ {
		// Go on until level with the food, then turn: with wrapping, either way reaches it.
		ahead := p.heading("room.you")
		if eval[bool](p, `room.board.food[0].cell[%d] === room.board.snakes[0].body[0][%[1]d]`, 1-ahead%2) {
			ahead = ahead.turned(1)
		}
		p.press(ahead.wasd())
		p.expectMove(turn, ahead)
	}
	p.expect(`text("#score") === "1" && text("#best") === "1" && room.board.snakes[0].body.length === 4`)

	// It chases its tail until time is up. New food on its way ends the game sooner.
	for ; eval[bool](p, `room.phase.name !== "over"`); turn++ {
		p.press(p.heading("room.you").turned(1).wasd())
		p.await(`room.board.turn === %d && (room.phase.name === "over" || room.board.turn < 20 && !room.board.snakes[0].out)`, turn)
	}
	p.awaitText("#verdict", "New best score!")
	p.awaitText("#verdict", "Not ranked, as it was turn-based")
	best := eval[string](p, `text("#score")`)
	p.do(chromedp.Navigate(s.openRoom("solo", settings)))
	p.await(`text("#score") === "0" && text("#best") === %q`, best)

	// With so many apples on so small a board, going straight on soon meets one.
	p.do(chromedp.Navigate(s.openRoom("solo", `{"size":6,"apples":5,"tickMs":20,"waitForKey":true}`)))
	p.await(`room?.waitsForKey ? !send({ type: "steer", dir: "forward" }) :
		room?.saved.game && (room.board.snakes[0].score > 0 || (room.saved = {}, !send({ type: "start" })))`)
	p.awaitText("#scores-link", "No. 1 of all time")
	score := eval[string](p, `text("#score")`)
	p.do(chromedp.Navigate(eval[string](p, `$("#scores-link").href`)))
	p.await(`text("#today b") === %q && text("#all-time b") === %[1]q && text("#today small") === "you"`, score)
	p.await(`$("#today a").pathname === $("#games a")?.pathname`)
}

func TestTwoQuickKeysMakeAUTurnAndTheEyesTurnAtOnce(t *testing.T) {
	p := desktop(t, startSite(t).openRoom("solo", `{"tickMs":1000,"wrap":true}`))
	p.await(`room?.board?.turn > 0`)
	ahead := p.heading("room.you")
	// This listener runs in the key's own event, before any answer could arrive.
	p.expect(`!addEventListener("keydown", () => (window.gazes = (window.gazes ?? "") + room.gaze(room.board.snakes[0])))`)

	p.press(ahead.turned(1).arrow() + ahead.turned(2).arrow())
	p.expect(`gazes === %q`, ahead.turned(1).letter()+ahead.turned(2).letter())
	p.await(`(await import("/static/shared/model/direction.js")).headingOf(room.board.snakes[0].body) === %q`, ahead.turned(2).letter())
	p.expect(`!room.board.snakes[0].out`)
}

func TestATabThatSleptDoesNotFastForward(t *testing.T) {
	p := desktop(t, startSite(t).openRoom("solo", `{"tickMs":50,"wrap":true,"size":48}`))
	p.await(`room?.board?.turn > 0`)
	// Ticks pile up while the page's thread is held, as they do in a frozen tab.
	lags := eval[[]float64](p, `new Promise((resolve) => {
		const wakeAt = room.board.turn + 25, lags = [];
		for (const end = performance.now() + 1500; performance.now() < end; );
		(function frame() {
			lags.push(room.board.motion.lag(performance.now()));
			room.board.turn > wakeAt + 10 ? resolve(lags) : requestAnimationFrame(frame);
		})();
	})`)
	for _, lag := range lags {
		if lag > 3 {
			t.Fatalf("the picture had %.1f turns to race through", lag)
		}
	}
}

func TestHidingTheTabPausesASoloGame(t *testing.T) {
	p := desktop(t, startSite(t).openRoom("solo", `{"wrap":true}`))
	p.await(`room?.board?.turn > 0`)
	p.expect(`Object.defineProperty(document, "hidden", {value: true}).dispatchEvent(new Event("visibilitychange"))`)
	p.awaitText("#verdict", "Paused")
}
