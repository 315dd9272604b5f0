package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"
)

func (p page) rename(name string) {
	p.Helper()
	p.await(`text("#editors") && ($("[name=name]").select(), $("[name=name]").focus(), true)`)
	p.press(name + kb.Enter)
}

func TestTwoBrowsersPlayARoundAndChat(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	ann := desktop(t, s.URL)
	ann.click(`a[href="/play/party"]`)
	ann.rename("Ann")

	bob := desktop(t, s.URL)
	bob.click("#code")
	bob.press(strings.ToLower(eval[string](ann, `text("#invite-code")`)) + kb.Enter)
	bob.rename("Bob")
	bob.click(".palette summary")
	bob.click(`.colors [aria-label="Pink hearts"]`)
	ann.await(`text("#players").includes("Bob") && $('[aria-label="Pink hearts"]').disabled`)

	bob.say("good luck")
	ann.awaitText("#chat-log", "Bob good luck")
	ann.click(`[data-settings*='"points":false']`)
	ann.click("#more summary")
	ann.click(`[name=wins][value="1"]`)
	bob.await(`$('[name=wins][value="1"]').checked`)
	ann.click("#start")

	// The first to reach a wall loses. Going straight on, they would often draw and play again.
	bob.press(bob.heading("room.you").turned(1).arrow())
	ann.await(`room.phase.name === "over"`)
	winner, loser, name := ann, bob, "Ann"
	if !eval[bool](ann, `room.phase.winner === room.you`) {
		winner, loser, name = bob, ann, "Bob"
	}
	winner.awaitText("#verdict", "You win the match!")
	loser.awaitText("#verdict", name+" wins the match")
	loser.expect(`text("#podium li").includes(%q)`, name)

	ann.pressEnter()
	ann.press("gg" + kb.Enter)
	bob.awaitText("#chat-log", "Ann gg")
	bob.expect(`room.phase.name === "over"`)

	ann.click("#vote")
	bob.awaitText("#vote", "1 of 2 votes")
	bob.click("#vote")
	bob.await(`room.phase.name === "countdown" && room.phase.round === 1`)
}

func TestTheLinkToPlayBotsStartsAtOnce(t *testing.T) {
	p := desktop(t, startSite(t).URL+"/play/bots")
	p.await(`room?.board?.snakes.length === 4 && room.board.turn > 0 && location.pathname === "/r/" + room.code`)
}

func TestMarkupIsShownAndNotRun(t *testing.T) {
	t.Parallel()
	const name, message = `<img src=x onerror=a=1>`, `<script>a=1</script><b id=bold>&amp;</b>`
	ann, bob := pair(t, startSite(t).openRoom("friends", stepByStep))
	ann.rename(name)
	ann.say(message)
	bob.awaitText("#chat-log", name+" "+message)
	bob.awaitText("#players", name)
	bob.awaitText("#launch-hint", name)
	ann.click("#start")
	bob.await(`room.phase.awaiting && send({type: "steer", dir: "forward"})`)
	bob.awaitText("#caption", name)
	bob.expect(`!window.a && !$("#bold") && !$('img[src="x"]')`)
}

func TestMutingHidesAPersonAndLastsThroughAReload(t *testing.T) {
	t.Parallel()
	ann, bob := pair(t, startSite(t).openRoom("friends", `{}`))
	bob.say("noise")
	ann.awaitText("#chat-log", "noise")
	ann.click(`#players li:nth-child(2) [data-action=mute]`)
	ann.do(chromedp.Reload())
	ann.say("peace")
	ann.awaitText("#chat-log", "peace")
	ann.expect(`!text("#chat-log").includes("noise")`)
	ann.click(`#players li:nth-child(2) [data-action=mute]`)
	ann.awaitText("#chat-log", "noise")
}

func TestTypingNeverSteers(t *testing.T) {
	t.Parallel()
	ann, bob := pair(t, startSite(t).openRoom("friends", stepByStep))
	ann.click("#start")
	ann.await(`room.phase.awaiting?.length === 2`)
	ahead := ann.heading("room.you")

	ann.say("wasd qe, p." + kb.ArrowUp + kb.ArrowLeft + kb.ArrowDown + kb.ArrowRight)
	bob.awaitText("#chat-log", "wasd qe, p.")
	bob.expect(`room.phase.awaiting.length === 2`)
	ann.awaitText("#caption", "Press Esc to steer")

	ann.press(kb.Escape + ahead.turned(1).arrow())
	bob.press(bob.heading("room.you").arrow())
	ann.expectMove(1, ahead.turned(1))
}

func TestEnterInATextFieldGivesTheKeysBackToAMovingSnake(t *testing.T) {
	p := desktop(t, startSite(t).openRoom("bots", `{"tickMs":1000,"size":48}`))
	p.await(`room?.inPlay`)
	p.pressEnter()
	p.press("hi" + kb.Enter)
	p.awaitText("#chat-log", "hi")
	p.expect(`document.activeElement === $("#board")`)

	p.click("#profile-in-panel summary")
	p.rename("Zed")
	p.awaitText("#players", "Zed")
	p.expect(`document.activeElement === $("#board")`)
}

func TestARefusedNameIsPutBack(t *testing.T) {
	t.Parallel()
	p := desktop(t, startSite(t).openRoom("friends", `{}`))
	p.rename("You")
	p.awaitText("#toast", "The name You is taken")
	p.expect(`$("[name=name]").value === room.player(room.you).name && JSON.parse(localStorage["coil.name"]) === $("[name=name]").value`)
}

func TestTwoPeopleShareAKeyboard(t *testing.T) {
	t.Parallel()
	p := desktop(t, startSite(t).openRoom("friends", stepByStep))
	p.click("#share")
	p.click("#start")
	first, second := p.heading("room.you").turned(1), p.heading("room.partner.id").turned(-1)
	p.press(first.arrow() + second.wasd())
	p.expectMove(1, first)
	if got := p.heading("room.partner.id"); got != second {
		t.Errorf("the second snake went %s, want %s", got.letter(), second.letter())
	}
}

func TestAReloadGetsTheSameSnakeAndLeavesNoGhost(t *testing.T) {
	t.Parallel()
	ann, bob := pair(t, startSite(t).openRoom("friends", stepByStep))
	ann.click("#start")
	ann.await(`room.phase.name === "playing"`)
	const mySnake = `JSON.stringify([room.you, room.board.snakeOf(room.you).body])`
	before := eval[string](ann, mySnake)

	ann.do(chromedp.Reload())
	ann.await(`room?.board && %s === %q && room.isOwner`, mySnake, before)
	bob.await(`room.players.size === 2 && !text("#players").includes("Reconnecting")`)

	turn := ann.heading("room.you").turned(-1)
	ann.press(turn.arrow())
	bob.press(bob.heading("room.you").arrow())
	ann.expectMove(1, turn)
}

func TestADroppedConnectionSaysSoAndComesBack(t *testing.T) {
	s := startSite(t)
	p := desktop(t, s.openRoom("bots", stepByStep))
	p.await(`room?.board`)
	you := eval[int](p, `room.you`)

	s.setDown(true)
	p.awaitText("#connection", "Reconnecting")
	s.setDown(false)
	p.await(`room.phase.name === "paused" && text("#resume")`)
	p.expect(`!text("#connection") && room.you === %d && room.players.size === 4 && !room.mySnakes[0].out`, you)
}

func TestAKickedPlayerIsTold(t *testing.T) {
	t.Parallel()
	ann, bob := pair(t, startSite(t).openRoom("friends", `{}`))
	bob.expect(`![...document.querySelectorAll("[data-action=remove]")].some((button) => button.checkVisibility())`)
	ann.click(`#players li:nth-child(2) [data-action=remove]`)
	bob.awaitText("#farewell", "The owner removed you")
	ann.awaitText("#seats", "1 of 16")
}

func TestAnotherTakesOverFromAnOwnerWhoLeaves(t *testing.T) {
	t.Parallel()
	ann, bob := pair(t, startSite(t).openRoom("friends", `{}`))
	ann.click("[data-action=leave]")
	ann.awaitText("h1", "Snake is better")
	bob.await(`text("#start") && text("#seats") === "1 of 16"`)
	bob.awaitText("#chat-log", "now owns the room")
}

func TestTheExpertPlaysInARoomAtEachLevel(t *testing.T) {
	s := startSite(t)
	p := desktop(t, s.openRoom("friends", `{"ruleset":"standard","size":11,"tickMs":40,"turnSeconds":10}`))
	p.click("#watch")
	p.click("#own-bot")
	for _, level := range []string{"easy", "medium", "full"} {
		p.click(`[data-bot="expert:` + level + `"]`)
		p.awaitText("#players", "Bot, "+level+" expert")
	}
	p.click("#start")
	// A snake that nobody steers starts within ten cells of a wall.
	p.await(`room.board?.turn > 11 && !room.board.snakeOf(room.seated.at(-1).id).out`)
}

func TestAfterALongGameTheClientsBoardIsTheServers(t *testing.T) {
	const turns = 600
	s := startSite(t)
	link := s.openRoom("friends", `{"size":40,"tickMs":20,"wrap":true,"roundSeconds":0,"wins":20}`)
	p := desktop(t, link)
	p.click("#watch")
	p.click("#own-bot")
	for range 12 {
		p.click("[data-bot=simple]")
	}
	p.click("#start")
	p.await(`room.board?.turn >= %d && send({type: "pause"}) && room.phase.name === "paused"`, turns)

	client := eval[board](p, `{...room.board, food: room.board.food.map((food) => food.cell)}`)
	if diff := cmp.Diff(s.serverBoard(link), client); diff != "" {
		t.Errorf("(-server +client)\n%s", diff)
	}
	p.expect(`room.board.snakes.some((snake) => snake.out) && room.board.snakes.some((snake) => snake.score > 20)`)
}
