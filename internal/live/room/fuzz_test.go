package room

import (
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/testkit/memtest"
)

// FuzzCommands has a line for each step: a digit for who acts, and then a message, or - to
// drop, + to come back, or . to let time pass. Nothing may panic, and what a client has been told
// must add up to the room.
func FuzzCommands(f *testing.F) {
	for mode, script := range []string{
		`0{"type":"settings","settings":{"ruleset":"royale","map":"standard","size":8,"wins":1,"turnSeconds":0,"roundSeconds":60,"wrap":false,"hazardDamage":14,"tickMs":100}}
1{"type":"share"}
0{"type":"bot","bot":"random","name":"R"}
0{"type":"start"}
0.
1{"type":"steer","dir":"left","player":4,"turn":3}
2{"type":"watch"}
1-
0.
1+
0{"type":"remove","player":2}
0{"type":"stop"}`,
		`0{"type":"pause"}
1{"type":"chat","text":"hello"}
1{"type":"profile","name":"Bo","color":3,"player":2}
2{"type":"play"}
0{"type":"bot","bot":"http://bot.invalid"}
0{"type":"leave"}
1.`,
		`0{"type":"steer","dir":"n"}
0{"type":"pause"}
0{"type":"settings","settings":{"map":"arcade_maze"}}
0{"type":"resume"}
0.
0{"type":"start"}`,
	} {
		f.Add(uint8(mode), script)
	}
	f.Fuzz(func(t *testing.T, mode uint8, script string) {
		defer memtest.Watch(t, strings.Count(script, "\n")<<23, len(script))() // a line may play for seconds
		if strings.Count(script, "\n") > 40 || strings.Contains(strings.ToLower(script), "expert") {
			t.Skip("too slow; and on a fake clock, the expert's time never ends")
		}
		inRoom(t, []Mode{Friends, Bots, Solo}[mode%3], `{}`, func(t *table) {
			t.inside(func(r *Room) { r.gate.Guest = t.bots }) // so that no URL is ever dialled
			names := []string{"Ann", "Bob", "Cy"}
			people := []*person{t.join(names[0]), t.join(names[1]), t.join(names[2])}
			for line := range strings.Lines(script) {
				switch who, step := line[0]%3, strings.TrimSpace(line[1:]); step {
				case "-":
					people[who].drop()
				case "+":
					people[who] = t.joinAs(live.Guest{Token: names[who], Host: true})
				case ".":
					t.wait(2 * time.Second)
				default:
					people[who].send("%s", step)
				}
			}
			for _, p := range people {
				if !p.closed {
					p.checkAgainstSnapshot()
				}
			}
		})
	})
}

func FuzzRestore(f *testing.F) {
	sample, err := os.ReadFile("testdata/parked.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sample)
	f.Fuzz(func(t *testing.T, state []byte) {
		defer memtest.Watch(t, 32<<20, len(state))() // it plays for seconds
		if strings.Contains(strings.ToLower(string(state)), "expert") {
			t.Skip("on a fake clock, the expert's time never ends")
		}
		synctest.Test(t, func(t *testing.T) {
			tbl := newTable(t)
			defer tbl.hub.Close()
			if tbl.room, _ = tbl.hub.Restore("BCDFGHJKMN", state); tbl.room == nil {
				return
			}
			ann := tbl.join("Ann")
			if tbl.wait(4 * time.Second); !ann.closed {
				ann.checkAgainstSnapshot()
			}
		})
	})
}
