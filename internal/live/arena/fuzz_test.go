package arena

import (
	"strings"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/testkit/memtest"
)

// FuzzCommands has a line for each step: a digit for who acts, and then a message, or - to
// drop, + to come back, or . to let time pass. Nothing may panic, and what a client has been told
// must add up to its part of the board.
func FuzzCommands(f *testing.F) {
	f.Add(`0{"type":"steer","dir":"left","turn":3}
1{"type":"chat","text":"hello"}
0.
1{"type":"profile","name":"Bo","color":3}
1-
0{"type":"leave"}
0+
1+
1.
1{"type":"play"}`)
	f.Fuzz(func(t *testing.T, script string) {
		defer memtest.Watch(t, strings.Count(script, "\n")<<23, len(script))() // a line may play for seconds
		if strings.Count(script, "\n") > 40 {
			t.Skip("too slow")
		}
		inHub(t, Terms{Side: 60, Places: 9}, func(v *venue) {
			names := []string{"Ann", "Bob"}
			people := []*person{v.join(names[0]), v.join(names[1])}
			for line := range strings.Lines(script) {
				switch who, step := line[0]%2, strings.TrimSpace(line[1:]); step {
				case "-":
					people[who].client.Disconnect()
				case "+":
					people[who] = v.join(names[who])
				case ".":
					v.wait(2 * time.Second)
				default:
					people[who].send("%s", step)
				}
			}
			people = append(people, v.join("Cy"))
			v.wait(tickLength)
			for _, p := range people {
				if _, goodbye := p.mailbox.Read(); goodbye == nil {
					p.checkAgainstTheBoard()
				}
			}
		})
	})
}
