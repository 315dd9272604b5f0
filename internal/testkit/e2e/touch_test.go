package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
)

func TestSwipesAndButtonsSteerAndNothingScrolls(t *testing.T) {
	p := phone(t, startSite(t).openRoom("solo", stepByStep))
	ahead := p.heading("room.you")
	// With something to scroll to, a swipe that the page did not keep would show.
	p.expect(`Object.assign(document.body.style, {height: "auto", minHeight: "300vh", overflow: "visible"})`)

	for turn := 1; turn <= 4; turn++ {
		ahead = ahead.turned(1)
		offset := [4][2]float64{{0, -90}, {90, 0}, {0, 90}, {-90, 0}}[ahead]
		p.centre("#board")
		scrolled := eval[float64](p, `scrollY`)
		p.swipe("#board", offset[0], offset[1])
		p.expectMove(turn, ahead)
		p.expect(`scrollY === %v`, scrolled)
	}
	p.tap("[data-steer=left]")
	p.expectMove(5, ahead.turned(-1))
	p.tap("[data-steer=forward]")
	p.expectMove(6, ahead.turned(-1))
	p.tap("[data-steer=right]")
	p.expectMove(7, ahead)
	p.await(`room.phase.awaiting && room.board.turn === 7`)
}

func TestARoomFitsASmallPhoneAndIsSharp(t *testing.T) {
	const fitsAcross = `document.documentElement.scrollWidth <= 360 && innerWidth === 360`
	p := phone(t, startSite(t).URL)
	p.expect(fitsAcross)
	p.tap(`a[href="/play/party"]`)
	p.await(`room?.settings && send({type: "settings", settings: {...%s, points: false}})`, stepByStep)
	p.rename("WWWWWWWWWWWWWWWWWWWWWWWW")
	for range 15 {
		p.expect(`send({type: "bot", bot: "random"})`)
	}
	p.awaitText("#seats", "16 of 16")
	p.expect(fitsAcross)

	p.tap("#start")
	p.await(`$("#board").clientWidth > 280 && $("#board").width === 2 * $("#board").clientWidth`)
	p.expect(fitsAcross + ` && $("#pad").getBoundingClientRect().bottom <= 640`)

	p.tap("#open-panel")
	const chatInReach = `$("#chat-input").checkVisibility() && $("#chat-input").getBoundingClientRect().bottom <= innerHeight`
	p.await(chatInReach)
	p.do(chromedp.EmulateViewport(640, 360, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.await(`innerWidth === 640 && ` + chatInReach)
	p.say("from a phone")
	p.awaitText("#chat-log", "from a phone")

	p.tap("#close-panel")
	p.await(`$("#board").clientWidth > 280 && $("#time").getBoundingClientRect().right < $("#board").getBoundingClientRect().left`)
}
