package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/coil-arena/coil/internal/lab/lessons"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/players/sandbox"
)

const inEditor = `$("#source").value`

func joinWorkshop(t *testing.T, s *site, name string, language sandbox.Language) page {
	t.Helper()
	if err := language.Check(); err != nil {
		missing(t, err.Error())
	}
	p := visit(t, s.URL, chromedp.EmulateViewport(1366, 657))
	p.click(`a[href="/workshop"]`)
	p.click("#join [value=" + string(language) + "]")
	p.fill("#join [name=name]", name+kb.Enter)
	p.awaitText("#lesson-title", "turn back")
	return p
}

// aboveMarker puts the caret where a lesson's rule goes.
func (p page) aboveMarker() {
	p.Helper()
	p.click("#source")
	p.expect(`($("#source").selectionStart = $("#source").selectionEnd = %s.search(/\n.*Add your rules/)) > 0`, inEditor)
}

func TestAClassFromAnEmptyServerToATournament(t *testing.T) {
	t.Parallel()
	s, part := startLeagueSite(t)
	audit, ctx := auditor(t), t.Context()
	early := phone(t, s.URL+"/workshop")
	early.awaitText("#refusal", "has not opened the workshop")
	teacher := desktop(t, s.URL+"/host?token=secret")
	teacher.click(`.bar a[href="/league"]`)
	teacher.click(`a[href="/workshop/class"]`)
	teacher.click("#switch")
	teacher.awaitText("#state", "http://lan.example/workshop")
	if err := part.Ladders.Change(ctx, model.Caller{Host: true}, 1, model.LadderChange{Paused: new(true)}); err != nil {
		t.Fatal(err)
	}

	p := joinWorkshop(t, s, "<b>Fern</b>", sandbox.Python)
	p.click("#run")
	p.awaitText("#outcome", "on turn")
	p.await(`text("#output").includes("'up': 0")`)
	p.click("[value=sent]")
	p.await(`JSON.parse(text("#output")).you.name === "<b>Fern</b>"`)

	// A beginner's mistake is pointed out, is seen by the teacher, and can be undone.
	starter := eval[string](p, inEditor)
	p.aboveMarker()
	p.press(kb.Tab + "if cell == me.body[1]:")
	p.pressEnter()
	p.press("points -= 1000")
	p.expect(`%s.includes("\n    if cell == me.body[1]:\n        points -= 1000\n")`, inEditor)
	p.do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(kb.ModifierCtrl), func(key *input.DispatchKeyEventParams) { key.Text = "" }))
	p.awaitText("#problem", `write me["body"]`)
	p.expect(`text(".line.wrong").includes("me.body") && text("#problem-line") === "Line 13"`)
	audit(p, "the workshop")
	p.awaitText("#saved", "Saved")
	teacher.awaitText("#class", "line 13: AttributeError")
	teacher.click("#class .who button")
	teacher.awaitText(".line.wrong", "me.body")
	audit(teacher, "a pupil's code")
	teacher.press(kb.Escape)
	p.click("#problem-line")
	p.await(`(document.execCommand("undo"), %s === %q)`, inEditor, starter)

	for i, l := range lessons.All()[:len(lessons.All())-1] {
		p.awaitText("#lesson-title", l.Title)
		p.click("#check")
		p.awaitText("#verdict", "Not yet")
		p.expect(`$("#board").checkVisibility() && text("#answer").includes("it went")`)
		p.click("#solution summary")
		p.aboveMarker()
		p.expect(`document.execCommand("insertText", false, "\n" + text("#solution-text"))`)
		p.click("#check")
		p.await(`document.querySelectorAll("#steps .passed").length === %d`, i+1)
		p.click("#next-lesson")
	}
	p.awaitText("#saved", "Saved")
	p.do(chromedp.Reload())
	p.awaitText("#lesson-title", "Beat Simple")
	p.expect(`%s.includes("found.append") && document.documentElement.scrollHeight <= innerHeight`, inEditor)
	p.click("#enter")
	p.awaitText("#entered", "plays version 1")
	teacher.await(`text("#class").split("✓").length === 10 && text("#class").includes("Entered")`)

	other := joinWorkshop(t, s, "Moss", sandbox.JavaScript)
	other.click("#enter")
	other.awaitText("#entered", "plays version 1")
	other.expect(`($("#rival").value = "simple") && (window.open = () => null)`)
	other.click("#series")
	other.awaitText("#outcome", "of 20 against Simple. Review")
	other.click("#losses button")
	other.awaitText("#moments", "Moss")
	other.do(chromedp.Navigate(s.URL + "/workshop"))
	other.await(`text("#lesson-title") && (window.open = () => null)`)
	other.click("#play-it")
	other.click("#start")
	other.await(`room.board?.turn > 2 && room.board.snakes[0].body.some((cell, i, body) => i && cell[1] === body[i - 1][1] + 1)`) // it goes up

	for _, name := range []string{"Ash", "Bay", "Cob"} {
		if _, _, err := part.Bots.Enter(ctx, model.Caller{}, model.NewBot{Name: name, Language: sandbox.JavaScript, Source: "const move = () => 'left'"}); err != nil {
			t.Fatal(err)
		}
	}
	teacher.do(chromedp.Navigate(s.URL + "/league"))
	teacher.click(`details:has(#new-tournament) summary`)
	teacher.click(`#new-tournament [value=heats]`)
	teacher.fill(`#new-tournament [name=bestOf]`, "1")
	teacher.fill(`#new-tournament [name=name]`, "Cup"+kb.Enter)
	teacher.awaitText("#table-title", "5 entrants")
	teacher.expect(`window.confirm = () => true`)
	teacher.click("#start")
	teacher.awaitText("#status", "ready to watch")
	teacher.click("#projector")
	teacher.awaitText("#banner", "Press Play")
	teacher.expect(`document.querySelectorAll("#versus .contender").length === 3`)
	teacher.await(`text("#banner").includes("is the champion") || $("#skip").click()`)
	teacher.expect(`text("#banner h2").includes("Fern")`)
}
