package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const marks = `[...$("#grid").querySelectorAll("button")].map((cell) => cell.dataset.mark || ".").join("")`

func cell(n int) string { return fmt.Sprintf("#grid button:nth-of-type(%d)", n+1) }

// awaitMarks waits until the board matches a pattern, with no request under way.
func (p page) awaitMarks(pattern string) {
	p.Helper()
	p.await(`/^%s$/.test(%s) && /turn|win|draw/.test(text("#status"))`, pattern, marks)
}

func TestTicTacToeByMouseFromTheFrontPage(t *testing.T) {
	t.Parallel()
	p := desktop(t, startSite(t).URL)
	p.click(`a[href="/tictactoe"]`)
	p.awaitMarks(`\.{9}`)
	p.click(`[value=expert]`)
	p.click(cell(0))
	p.awaitMarks(`x\.\.\.o\.\.\.\.`)
	p.awaitText("#requests", "GET /api/v1/game/ExpertMove?m=0x")
	p.awaitText("#requests", `{"move":"4o", "cell":4`)

	p.click(cell(4))
	p.click(cell(1))
	p.awaitMarks(`xxo\.o\.\.\.\.`)
	p.click(cell(8))
	p.awaitText("#status", "O wins")
	p.expect(`[...document.querySelectorAll(".won .number")].map((n) => n.textContent).join("") === "246"`)
	p.expect(`location.search === "?m=0x,4o,1x,2o,8x,6o&level=expert&side=x"`)

	p.click("#undo")
	p.awaitMarks(`xxo\.o\.\.\.\.`)
	p.click("#new-game")
	p.awaitMarks(`\.{9}`)
	p.expect(`!history.back()`)
	p.awaitMarks(`xxo\.o\.\.\.\.`)
}

func TestASharedTicTacToeGameOpensWithItsHints(t *testing.T) {
	t.Parallel()
	p := phone(t, startSite(t).URL+"/tictactoe?m=0X,3o&m=1x,4o&level=random&hints=1")
	p.awaitMarks(`xx\.oo\.\.\.\.`)
	p.expect(`[...document.querySelectorAll(".forecast")].map((hint) => hint.textContent).join() === ",,Win in 1,,,Draw,Loss in 2,Loss in 2,Loss in 2"`)
	p.expect(`$("[value=random]").checked && document.documentElement.scrollWidth <= 360`)
	p.tap("[name=hints]")
	p.await(`!text("#grid").includes("Win")`)
	p.tap(cell(2))
	p.awaitText("#status", "You win!")
	p.do(chromedp.Reload())
	p.awaitMarks(`xxxoo\.\.\.\.`)

	p.do(chromedp.EmulateViewport(640, 360, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.await(`(scrollTo(0, 0), ["#grid", "#undo"].every((part) => $(part).getBoundingClientRect().bottom <= 360))`)
}

func TestTicTacToeByKeyboardAndAsO(t *testing.T) {
	t.Parallel()
	p := desktop(t, startSite(t).URL+"/tictactoe?level=expert")
	p.awaitMarks(`\.{9}`)
	p.press(kb.ArrowDown) // the first arrow only enters the board, at its centre
	p.press(kb.ArrowUp + kb.ArrowRight + kb.Enter)
	p.awaitMarks(`\.\.x\.o\.\.\.\.`)
	p.press("5")
	p.awaitMarks(`\.\.x\.ox\.\.o`)

	p.tabTo("[name=side]")
	p.press(kb.ArrowRight)
	p.awaitMarks(`\.*x\.*`)
	p.expect(`$("#undo").ariaDisabled === "true" && location.search.endsWith("side=o")`)
}

func TestTicTacToeExplainsABadAddressAndOutlastsAnOutage(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	p := desktop(t, s.URL+"/tictactoe?m=4x,<b id=bold>'&level=expert")
	p.awaitText("#trouble", `move 2, "<b id=bold>'"`)
	p.expect(`!$("#bold") && !text("#retry") && $("#requests pre").textContent.split("\n")[0].split("'").length === 3`)
	p.click("#new-game")
	p.awaitMarks(`\.{9}`)

	s.setDown(true)
	p.click(cell(0))
	p.awaitText("#trouble", "did not answer")
	s.setDown(false)
	p.click("#retry")
	p.awaitMarks(`x\.\.\.o\.\.\.\.`)
}
