package room

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/coil-arena/coil/internal/testkit/seeded"
)

func TestABadMessageIsExplainedToItsSenderAlone(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		ann, bob := t.join("Ann"), t.join("Bob")
		before := bob.view
		for message, want := range map[string]string{
			``:                                 "must be one JSON object",
			`hello`:                            "must be one JSON object",
			`["ping"]`:                         "must be one JSON object",
			`{"type":"ping"} {"type":"ping"}`:  "must be one JSON object",
			`null`:                             `unknown message type ""`,
			`{"type":"stear"}`:                 `did you mean "steer"?`,
			`{"type":"steer","dir":"up"}`:      `dir is "up", but must be n, e, s, w, left, right or forward`,
			`{"type":"steer","dir":1}`:         `the field "dir" cannot be a JSON number`,
			`{"type":"chat","txet":"hi"}`:      `unknown field "txet"`,
			`{"type":"chat"}`:                  "the message is empty",
			`{"type":"remove","player":99}`:    "there is no player 99",
			`{"type":"remove","player":1}`:     "cannot remove yourself",
			`{"type":"bot","bot":"clever"}`:    "choose from random, simple",
			`{"type":"bot","bot":"expert:9s"}`: `unknown bot "expert:9s"`,
			`{"type":"profile","color":16}`:    "color is 16, but must be from 0 to 15",

			`{"type":"settings","settings":{"wins":5,"tickMs":0}}`: "tickMs is 0, but must be from 20 to 1000",
			`{"type":"settings","settings":{"size":-4}}`:           "size is -4, but must be 0 or from 6 to 48",
		} {
			ann.send("%s", message)
			ann.checkError(want)
		}
		t.check("Bob's room", bob.view, before)
		t.check("Bob's errors and Ann's goodbye", []any{bob.errors, ann.goodbye}, []any{[]string{}, ""})
	})
}

// TestChangesAddUpToTheSnapshot has people do anything, in any order.
func TestChangesAddUpToTheSnapshot(t *testing.T) {
	commands := []string{
		`{"type":"start"}`, `{"type":"stop"}`, `{"type":"pause"}`, `{"type":"resume"}`, `{"type":"leave"}`,
		`{"type":"share"}`, `{"type":"watch"}`, `{"type":"play"}`, `{"type":"bot","bot":"simple"}`,
		`{"type":"remove","player":2}`, `{"type":"remove","player":4}`, `{"type":"steer","dir":"left"}`,
		`{"type":"profile","name":"Zed","color":9}`, `{"type":"chat","text":"hi"}`,
		`{"type":"settings","settings":{"wrap":true,"wins":1}}`, `{"type":"settings","settings":{"turnSeconds":1}}`,
		"join", "join", "join", "drop", "wait", "wait", "wait",
	}
	type step struct{ who, what, tenths int }
	anyStep := rapid.Custom(func(t *rapid.T) step {
		return step{rapid.IntRange(0, 2).Draw(t, "who"), rapid.IntRange(0, len(commands)-1).Draw(t, "what"), rapid.IntRange(1, 120).Draw(t, "tenths")}
	})
	seeded.Check(t, func(rt *rapid.T) {
		mode := rapid.SampledFrom([]Mode{Friends, Bots, Solo}).Draw(rt, "mode")
		steps := rapid.SliceOfN(anyStep, 20, 40).Draw(rt, "steps")
		inRoom(t, mode, `{}`, func(t *table) {
			names := []string{"Ann", "Bob", "Cy"}
			people := []*person{t.join(names[0]), t.join(names[1]), t.join(names[2])}
			for _, s := range steps {
				switch command := commands[s.what]; command {
				case "join":
					people[s.who] = t.join(names[s.who])
				case "drop":
					people[s.who].drop()
				case "wait":
					t.wait(time.Duration(s.tenths) * testTick)
				default:
					people[s.who].send("%s", command)
				}
				if p := people[s.who]; !p.closed {
					p.checkAgainstSnapshot()
				}
			}
		})
		if t.Failed() {
			rt.FailNow()
		}
	})
}
