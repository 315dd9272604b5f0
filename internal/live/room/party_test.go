package room

import (
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/live"
)

// The harness's client knows nothing of snakes that come back, as a client of an earlier release does not.
func TestAPartyAddsUpOnScreensAndInItsRecord(t *testing.T) {
	for _, settings := range []string{`{"size":14}`, `{"teams":true,"map":"hz_islands_bridges_lg"}`, `{"ruleset":"standard"}`} {
		inRoom(t, Party, settings, func(t *table) {
			ann := t.join("Ann")
			for _, level := range []string{"easy", "normal", "hard"} {
				ann.send(`{"type":"bot","bot":%q}`, level)
			}
			ann.send(`{"type":"start"}`)
			t.join("Early")
			t.wait(countdownLength)
			var late *person
			for second := range partySeconds {
				if second == 20 {
					late = t.join("Late")
				}
				t.wait(time.Second)
				ann.checkAgainstSnapshot()
			}
			t.check("the end", []any{ann.Phase.Name, ann.Phase.Reason, ann.Board.Turn, ann.errors}, []any{over, endTime, 900, []string{}})
			// A crowded board may have no safe place at first.
			t.check("the last snake's player", ann.Board.Snakes[len(ann.Board.Snakes)-1].Player, late.You)
			if len(ann.Phase.Awards) < 2 {
				t.Errorf("the awards are %+v", ann.Phase.Awards)
			}

			file, returns := t.kept(), 0
			last := file.First()
			for f := range file.From(1) {
				if last.Board.Snakes[0].Eliminated() && f.Board.Snakes[0].Alive() {
					returns++
				}
				last = f
			}
			t.check("whether she came back again and again", file.Party && returns > 5, true)
			for seat, s := range ann.Board.Snakes {
				t.check("a snake in the record", []any{live.Cells(last.Board.Snakes[seat].Body), last.Seats[seat].Points, file.Players[seat].Team}, []any{s.Body, s.Points, s.Team})
			}
		})
	}
}

func TestMostOfThePlayersVoteARematchIn(t *testing.T) {
	inRoom(t, Party, `{"roundSeconds":1}`, func(t *table) {
		tv, ann, bob, cy := t.join("TV"), t.join("Ann"), t.join("Bob"), t.join("Cy")
		ann.send(`{"type":"start"}`)
		ann.checkError("only the room's owner")
		tv.send(`{"type":"watch"}`)
		ann.send(`{"type":"start"}`)
		bob.send(`{"type":"rematch"}`)
		bob.checkError("is over")
		t.wait(countdownLength + time.Second)
		tv.send(`{"type":"rematch"}`)
		tv.checkError("take a seat")
		bob.send(`{"type":"rematch"}`)
		bob.send(`{"type":"rematch"}`)
		t.check("after one vote of three", []any{cy.Phase.Name, cy.Players[2].Voted}, []any{over, true})
		cy.send(`{"type":"rematch"}`)
		t.check("after two", []any{ann.Phase.Name, ann.Players[2].Voted}, []any{countdown, false})
	})
}

func TestLastSnakeStandingInAPartyHasBreaksOfThreeSeconds(t *testing.T) {
	inRoom(t, Party, `{"points":false}`, func(t *table) {
		ann, _ := t.duel(headingForWalls)
		t.wait(countdownLength + 2*testTick)
		t.check("the phase", ann.Phase.Name, roundOver)
		t.wait(3 * time.Second)
		t.check("the next round", []any{ann.Phase.Name, ann.Phase.Round}, []any{playing, 2})
	})
}

func TestASettingOfAnotherModeIsRefused(t *testing.T) {
	for _, c := range []struct {
		mode           Mode
		settings, want string
	}{
		{Friends, `{"points":true}`, `only in the mode "party"`},
		{Party, `{"stage":2}`, `only in the mode "stage"`},
		{Party, `{"waitForKey":true}`, `only in the modes "solo", `},
		{Party, `{"points":false,"teams":true}`, "switch points on"},
		{Party, `{"roundSeconds":0}`, "needs a time limit"},
		{Stage, `{"stage":13}`, "stage is 13, but must be from 1 to 12"},
	} {
		inRoom(t, c.mode, `{}`, func(t *table) {
			ann := t.join("Ann")
			ann.send(`{"type":"settings","settings":%s}`, c.settings)
			ann.checkError(c.want)
		})
	}
}

func TestAScreenThatWatchesDoesNotKeepTheRoomFromItsPlayers(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		ann, tv, bob := t.join("Ann"), t.join("TV"), t.join("Bob")
		tv.send(`{"type":"watch"}`)
		ann.send(`{"type":"leave"}`)
		t.check("the owner", tv.Owner, bob.You)
		bob.send(`{"type":"leave"}`)
		t.check("the owner of an empty room", tv.Owner, tv.You)
		cy := t.join("Cy")
		t.check("the owner once somebody plays", tv.Owner, cy.You)
	})
}
