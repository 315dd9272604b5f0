package room

import (
	"testing"
	"time"
)

func TestKeysInsideOneTick(t *testing.T) {
	for name, c := range map[string]struct {
		keys []string
		want string
	}{
		"two quick keys make a U-turn, and neither is lost": {[]string{"n", "w"}, "enwww"},
		"a reversal is dropped":                             {[]string{"w"}, "eeeee"},
		"so is the reversal of a queued turn":               {[]string{"n", "s", "w"}, "enwww"},
		"a repeated key takes no place in the queue":        {[]string{"e", "e", "e", "e", "n", "n", "e"}, "eneee"},
		"two buttons turn from the queued heading":          {[]string{"left", "left", "right"}, "enwnn"},
		"only a few turns are queued":                       {[]string{"n", "e", "s", "e", "n", "e"}, "eneseee"},
	} {
		t.Run(name, func(t *testing.T) {
			inRoom(t, Friends, `{"wrap":true}`, func(t *table) {
				ann, _ := t.duel(openField)
				t.wait(countdownLength)
				ann.steer(c.keys...)
				t.wait(time.Duration(len(c.want)-1) * testTick)
				t.check("Ann's path", ann.path(0), c.want)
				t.check("Bob's path", ann.path(1), "eeeeeee"[:len(c.want)])
			})
		})
	}
}

func TestOnlyTheLastKeyOfACountdownCounts(t *testing.T) {
	inRoom(t, Friends, `{"wrap":true}`, func(t *table) {
		ann, _ := t.duel(openField)
		ann.steer("s", "e", "n", "w")
		t.wait(countdownLength + testTick)
		t.check("path", ann.path(0), "nn")
	})
}

func TestTwoPeopleShareAKeyboard(t *testing.T) {
	inRoom(t, Friends, `{"wrap":true}`, func(t *table) {
		ann := t.join("Ann")
		ann.send(`{"type":"share"}`)
		ann.send(`{"type":"share"}`)
		ann.checkError("already share")
		partner := ann.Players[1]
		t.check("keyboard", partner.KeyboardOf, ann.You)

		ann.send(`{"type":"start"}`)
		t.stage(openField, 0)
		bob := t.join("Bob")
		bob.send(`{"type":"steer","dir":"n","player":%d}`, partner.ID)
		bob.checkError("is not yours")
		ann.steer("n")
		ann.send(`{"type":"steer","dir":"s","player":%d}`, partner.ID)
		t.wait(countdownLength)
		t.check("moves", string(ann.ticks[0].Moves), "ns")

		ann.send(`{"type":"leave"}`)
		t.check("who is left", bob.names(), []string{"Bob"})
	})
}

func TestAKeySentAheadWaitsForItsTurnAndALateOneIsStillMade(t *testing.T) {
	inRoom(t, Friends, `{"wrap":true}`, func(t *table) {
		ann, bob := t.duel(openField)
		t.wait(countdownLength)
		ann.send(`{"type":"steer","dir":"n","turn":4}`)
		ann.send(`{"turn":1, "type":"steer", "dir":"e"}`)
		bob.send(`{"type":"steer","dir":"s","turn":1000000}`)
		t.wait(8 * testTick)
		t.check("paths", []string{ann.path(0), ann.path(1)}, []string{"eeeneeeee", "eeeeeeees"})
	})
}
