package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/coil-arena/coil/internal/lab/puzzles"
	"github.com/coil-arena/coil/snake"
)

func TestTwistsAreChosenPlayedAndReplayed(t *testing.T) {
	t.Parallel()
	p := desktop(t, startSite(t).URL+"/play/solo")
	p.click(`[name=twists][value=portals]`)
	p.await(`room.board.props.portals`)
	p.click(`[name=twists][value=darkness]`)
	p.click(`[name=apples][value="5"]`)
	p.await(`room.board.props.sight && room.board.food.length === 5 && room.waitsForKey`)
	p.awaitText("#twists-about", "leave by its twin")
	p.press(" ")
	p.awaitText("#verdict", "Score")
	p.awaitText("#replay-link", "Replay")
	const state = `JSON.stringify([%s.board.props, %[1]s.board.snakes[0].body])`
	last := eval[string](p, state, "room")
	p.do(chromedp.Navigate(eval[string](p, `$("#replay-link").href`) + "?turn=999"))
	p.await(state+` === %[2]q`, "replay", last)
	p.expect(`text("#setup").includes("portals, darkness") && !text("#review")`)
}

func TestAFriendsLinkBringsTheirSettingsAndTheirGhost(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	ann := desktop(t, s.openRoom("solo", `{"size":12,"tickMs":60,"apples":3,"twists":["walls"]}`))
	ann.awaitText("#replay-link", "Replay")
	ann.do(chromedp.Navigate(eval[string](ann, `$("#replay-link").href`)))
	ann.await(`replay?.record.end && text("#race")`)
	link := eval[string](ann, `$("#race").href`)

	bob := phone(t, link)
	bob.awaitText("#prompt", "ghost")
	bob.expect(`JSON.stringify((({ size, tickMs, apples, twists }) => [size, tickMs, apples, twists])(room.board.settings)) === '[12,60,3,["walls"]]'`)
	bob.press(" ")
	bob.awaitText("#verdict", "Hit the wall")
	bob.expect(`room.run.ghost.board.turn === Math.min(room.board.turn, %d) && text("#verdict").includes("ghost")`, eval[int](ann, `replay.record.lastTurn`))

	bob.do(chromedp.Navigate(s.URL + "/play/solo?ghost=gone"))
	bob.awaitText("#toast", "no ghost to race")
	bob.await(`room?.waitsForKey`)
}

func TestTheDailyChallengeHasThreeTriesAndThenPractice(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	p := desktop(t, s.URL)
	p.click(`a[href="/play/daily"]`)
	for _, left := range []string{"3 ranked tries", "2 ranked tries", "1 ranked try"} {
		p.awaitText("#daily-status", left)
		p.awaitText("#prompt", "of 3")
		p.press(" ")
		p.await(`room.board.turn > 0 && send({ type: "start" })`)
	}
	p.awaitText("#prompt", "Practice")
	auditor(t)(p, "the daily challenge")
	p.do(chromedp.Navigate(s.URL))
	p.awaitText("#today", "1 day")
	p.awaitText("#tagline", "Hello")
}

func TestAPuzzleIsSolvedByKeysAndItsRatingFollowsTheProfile(t *testing.T) {
	t.Parallel()
	audit, s, puzzle := auditor(t), startSite(t), puzzles.All()[0]
	keys := map[snake.Move]string{snake.North: kb.ArrowUp, snake.East: kb.ArrowRight, snake.South: kb.ArrowDown, snake.West: kb.ArrowLeft}
	p := desktop(t, s.URL+"/puzzles/"+puzzle.ID)
	p.awaitText("#task", "Trap it in")
	audit(p, "a puzzle")
	for _, move := range puzzle.Finish(nil) {
		p.press(keys[move])
	}
	p.awaitText("#task", "Solved!")
	p.awaitText("#change", "+")
	p.click("#next")
	p.click("#hint")
	p.awaitText("#status", "Go ")
	p.click("#solution")
	p.awaitText("#task", "the solution")
	rating := eval[string](p, `text("#rating")`)

	p.do(chromedp.Navigate(s.URL + "/you"))
	p.click("#name")
	p.press("Fern" + kb.Enter)
	p.await(`localStorage["coil.name"] === '"Fern"'`)
	p.click("#show-link")
	p.await(`$("#qr").naturalWidth`)
	audit(p, "the profile")
	link := eval[string](p, `$("#link").value`)

	other := phone(t, link[:len(link)-1])
	other.tap("#adopt")
	other.awaitText("#refusal", "wrong")
	other = phone(t, link)
	other.tap("#adopt")
	other.await(`text("#puzzle-rating") === %q && $("#name").value === "Fern" && !location.hash`, rating)
	other.do(chromedp.Navigate(s.URL + "/play/solo"))
	other.await(`room?.player(room.you).name === "Fern"`)
	if _, content := p.savedBy("#export"); !strings.Contains(string(content), puzzle.ID) {
		t.Errorf("the export is %s", content)
	}
}
