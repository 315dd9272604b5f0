package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (p page) dropSample(name string) {
	p.Helper()
	content, err := os.ReadFile("../../formats/testdata/" + name)
	p.must(nil, err)
	p.drop(name, content)
	p.await(`replay?.record.end`)
}

func TestAReviewOpensOnTheViewersOwnMoveAndFitsAPhone(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	p := phone(t, s.URL+"/games")
	p.dropSample("lost-before-a-bot.coil")
	p.tap("#start-review")
	p.awaitText("#moment-title", "by Cedar (you)")
	p.awaitText("#moment-why", "Find the better move")
	p.await(`replay.turn === 10 && $("#board").getBoundingClientRect().top >= 0 && $("#quiz").getBoundingClientRect().bottom <= innerHeight`)
	p.press(kb.ArrowRight)
	p.awaitText("#moment-why", "either")
	p.tap(eval[string](p, "`#quiz [value=${replay.moment.better}]`"))
	p.awaitText("#moment-why", "You found it!")

	// Every moment is reached, even two on one turn.
	p.expect(`replay.review.moments.push({ ...replay.review.moments[0], seat: 1 }) && replay.review.moments.sort((a, b) => a.turn - b.turn)`)
	p.press("n")
	p.await(`replay.turn === 10 && replay.moment.seat === 1`)
	if link := p.copiedBy("[data-tool=link]"); !strings.HasSuffix(link, "?turn=10&seat=1") {
		t.Errorf("the link is %s", link)
	}

	p.do(chromedp.Navigate(eval[string](p, `location.origin + location.pathname`) + "?turn=10"))
	p.tap("#test-box summary")
	p.await(`String([...document.querySelectorAll(".fatal input")].map((box) => [box.value, box.checked])) === "left,false,right,false"`)

	stranger := desktop(t, eval[string](p, `location.href`))
	stranger.awaitText("#snakes", "Cedar")
	stranger.expect(`!text("main").includes("(you)")`)

	p.do(chromedp.Navigate(s.URL + "/games"))
	p.dropSample("wall-crash.coil")
	p.do(chromedp.Navigate(s.URL + "/games?list=mine"))
	p.await(`/Hazel. drew with .Moss., ahead of .Cedar/.test(text("#games li:last-child"))`)
	p.dropSample("lost-before-a-bot.coil")
	p.do(chromedp.Navigate(s.URL + "/games?list=mine"))
	p.awaitText("#games li:first-child", "Hazel")
}

func TestOnceItsCommandHasEndedAPageOffersOnlyTheReplay(t *testing.T) {
	t.Parallel()
	link, feed := startViewer(t, shortGame(t))
	feed.Close(nil)
	p := desktop(t, link)
	p.awaitText("#share", "Copy link")
	p.expect(`window.fetch = () => Promise.reject(new Error("gone"))`)
	p.awaitText("#offline", "Coil has exited")
	p.expect(`![...document.querySelectorAll("[data-tool], #start-review, #ask")].some((tool) => tool.checkVisibility())`)
}

func TestACutOffAddressOfTicTacToeIsExplained(t *testing.T) {
	t.Parallel()
	desktop(t, startSite(t).URL+"/tictactoe?m=4x,0").awaitText("main", "cannot be played")
}

func TestALogOfTwoGamesAsksWhichToOpen(t *testing.T) {
	t.Parallel()
	request := `{"game":{"id":"g1","ruleset":{"name":"standard"},"timeout":500},"turn":0,"board":{"width":3,"height":3,"snakes":[{"id":"a","health":9,"body":[{"x":0,"y":0}]}]},"you":{"id":"a"}}` + "\n"
	p := desktop(t, startSite(t).URL+"/games")
	p.drop("two.jsonl", []byte(request+strings.Replace(request, "g1", "g2", 1)))
	p.awaitText("#opener-status", "a second game starts here")
	p.expect(`!text("#opener-status").includes("--") && $("#opener-game").checkVisibility() && $("#opener-games").options[1].value === "g2"`)
	p.click("#opener [type=submit]")
	p.await(`replay?.record.end`)
}
