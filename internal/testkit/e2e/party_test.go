package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"
)

func TestAPartyOnATVWithAControllerAcrossAnOcean(t *testing.T) {
	t.Parallel()
	audit, s := auditor(t), startSite(t)
	link := s.openRoom("party", `{"size":14,"tickMs":100,"roundSeconds":8}`)
	tv := desktop(t, link)
	tv.click("[data-bot=hard]")
	tv.click("#tv-switch")
	tv.await(`room.player(room.you).watching`)

	p := phone(t, s.acrossAnOcean(link))
	p.tap("#controller")
	p.tap("#start")
	way := p.heading("room.you").turned(1)
	p.tap("#d-pad [data-steer=" + way.letter() + "]")
	p.await(`room.mySnakes[0].since`) // it has crashed, and is back
	p.expect(`!$("#board").checkVisibility()`)
	tv.expect(`$("#board").clientHeight > 0.9 * innerHeight && $("#tv-scores").children.length === 2`)

	for _, screen := range []page{tv, p} {
		screen.await(`$("#podium").children.length === 2 && text("#feats").includes("Most") && room.saved.game`)
	}
	seen := eval[board](p, `({...room.board, food: room.board.food.map((food) => food.cell)})`)
	if diff := cmp.Diff(s.serverBoard(link), seen); diff != "" {
		t.Errorf("the phone differs from the server:\n%s", diff)
	}
	audit(tv, "a party on a TV")
	audit(p, "a podium on a phone")
	end := eval[string](tv, `JSON.stringify(room.board.snakes.map(({body, points = 0}) => [body, points]))`)
	p.tap("#vote")
	p.await(`room.running`)

	p.do(chromedp.Navigate(eval[string](p, `$("#last-replay").href`)))
	p.await(`replay?.record.end && (replay.seek(1e9, 0), JSON.stringify(replay.frame.snakes.map(({body, points = 0}) => [body, points])) === %q)`, end)
}

func TestTwoGamepadsSteerTwoSnakes(t *testing.T) {
	t.Parallel()
	p := desktop(t, startSite(t).openRoom("party", `{"turnSeconds":60,"tickMs":50}`))
	p.await(`room?.settings`)
	p.expect(`(window.pads = [0, 1].map(() => ({buttons: Array.from({length: 16}, () => ({})), axes: [0, 0]})), navigator.getGamepads = () => [null, ...pads])`)
	p.expect(`pads[1].buttons[0].pressed = true`)
	p.await(`room.partner && (pads[0].buttons[9].pressed = true)`)
	first, second := p.heading("room.you").turned(1), p.heading("room.partner.id").turned(-1)
	p.expect(`(pads[0].buttons[%d].pressed = true, pads[1].axes = %s)`, [4]int{12, 15, 13, 14}[first], [4]string{"[0, -1]", "[1, 0]", "[0, 1]", "[-1, 0]"}[second])
	p.expectMove(1, first)
	if got := p.heading("room.partner.id"); got != second {
		t.Errorf("the second snake went %s, want %s", got.letter(), second.letter())
	}
}

func TestALobbyIsPlainAndItsChatAndSettingsStayInReach(t *testing.T) {
	t.Parallel()
	link := startSite(t).openRoom("party", `{"turnSeconds":60,"tickMs":50}`)
	p := phone(t, link)
	p.await(`text("#invite-code")`)
	p.expect(`[...document.querySelectorAll("main :is(button, input, select, summary)")].filter((e) => e.checkVisibility()).length <= 20`)
	friend := desktop(t, link)
	friend.say("hello")
	p.awaitText("#toast", "hello")

	p.tap("#start")
	p.tap("#open-panel")
	p.tap("#mute-chat")
	p.say("my own words")
	p.await(`text("#chat-log").includes("my own words") && !text("#chat-log").includes("hello")`)
	p.tap("#chat-input")
	p.press("half a")
	p.expect(`send({type: "start"})`)
	p.await(`room.phase.name === "countdown"`)
	for _, size := range [][2]int64{{375, 553}, {640, 360}} {
		p.do(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateMobile, chromedp.EmulateTouch))
		p.await(`innerHeight === %d && $("#players").clientHeight > 80 && $("#chat-input").checkVisibility()`, size[1])
	}
	p.tap("#settings-in-panel summary")
	p.tap(`[data-settings*='"teams":true']`)
	friend.await(`room.settings.teams`)
}

func TestTheFrontPageFitsAPhoneWithLargeText(t *testing.T) {
	t.Parallel()
	s, _ := startLeagueSite(t)
	p := phone(t, s.URL)
	p.expect(`(document.documentElement.style.fontSize = "200%%") && document.documentElement.scrollWidth <= 360`)
}
