package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// doubleClick lets the page change between the two clicks, as it does under a real hand.
func (p page) doubleClick(selector, changed string) {
	p.Helper()
	x, y := p.centre(selector)
	p.do(chromedp.MouseClickXY(x, y))
	p.await("%s", changed)
	p.expect(`document.elementFromPoint(%f, %f).closest("li button")`, x, y)
	p.expect(`document.addEventListener("click", () => (window.clickedAgain = true), true) ?? true`)
	p.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	p.expect(`!window.clickedAgain`)
}

func TestADoubleClickActsOnOneRow(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	p := desktop(t, s.URL+"/host?token=secret")
	p.do(chromedp.Navigate(s.URL + "/host"))
	p.click("details:has(#ban-addresses) summary")
	for _, address := range []string{"192.0.2.1", "192.0.2.2"} {
		p.fill("#ban-addresses input", address+kb.Enter)
		p.awaitText("#bans", address)
	}
	p.doubleClick("#bans button", `$("#bans").children.length === 1`)
	p.click("#bans button")
	p.awaitText("#no-bans", "Nobody")

	p.do(chromedp.Navigate(s.openRoom("friends", stepByStep)))
	// Outside a list, every click counts.
	x, y := p.centre("[data-bot]")
	p.do(chromedp.MouseClickXY(x, y))
	p.awaitText("#seats", "2 of 16")
	x, y = p.centre("[data-bot]")
	p.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	p.awaitText("#seats", "3 of 16")
	p.doubleClick("#players li:nth-child(2) [data-action=remove]", `room.players.size === 2`)
}
