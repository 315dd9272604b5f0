package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// playWell steers this page's snake for food and away from bodies, on each tick of a board that wraps.
const playWell = `((apply) => (room.apply = (message, now) => {
	apply.call(room, message, now);
	const board = room.board, mine = room.mySnakes[0];
	if (message.type || mine.out) return;
	const [x, y] = mine.body[0], side = board.width;
	const cost = ([a, b]) => board.snakes.some((s) => s.body.some((p) => p[0] === a && p[1] === b)) ? 999
		: Math.min(...board.food.map(({cell}) => Math.abs(cell[0] - a) + Math.abs(cell[1] - b)));
	const ways = Object.entries({n: [x, (y + side - 1) %% side], s: [x, (y + 1) %% side], e: [(x + 1) %% side, y], w: [(x + side - 1) %% side, y]});
	send({type: "steer", dir: ways.sort((a, b) => cost(a[1]) - cost(b[1]))[0][0]});
}))(room.apply)`

func TestWinningAStageEarnsAStarAndOpensTheNext(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	p := desktop(t, s.URL)
	p.click(`a[href="/play/stage"]`)
	p.awaitText("#prompt", "Nap time")
	p.expect(`room.board.turn === 0 && $("#stages li:nth-child(2) button").disabled`)
	name := eval[string](p, `text("#own-name")`)

	p.expect(`send({type: "settings", settings: {roundSeconds: 4}}) && send({type: "start"})`)
	p.expect(playWell)
	for {
		p.await(`room.waitsForKey && room.board.settings.roundSeconds === 4`)
		p.press(p.heading("room.you").arrow())
		p.await(`text("#feats")`)
		if eval[bool](p, `room.phase.stars[0]`) {
			break
		}
		p.press(kb.Enter) // tries again
	}
	p.awaitText("#verdict", "Stage 1 won!")
	p.expect(`$("#feats .star").matches(".earned")`)
	p.press(kb.Enter)
	p.awaitText("#prompt", "Greedy guts")

	// Another visit goes on from there, under the same name.
	p.do(chromedp.Navigate(s.URL), chromedp.Navigate(s.URL+"/play/stage"))
	p.awaitText("#prompt", "Greedy guts")
	p.expect(`$("#stages .star").matches(".earned") && text("#own-name") === %q`, name)
}
