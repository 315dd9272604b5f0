package arena

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/testkit/livetest"
	"github.com/coil-arena/coil/snake"
)

var withoutBots = Terms{Side: 240, Places: 500}

// TestTicksAddUpToWhatIsInView has people do anything among bots, on a board whose last regions are cut short.
func TestTicksAddUpToWhatIsInView(t *testing.T) {
	inHub(t, Terms{Side: 100, Places: 9, Bots: 50}, func(v *venue) {
		chance := rand.New(rand.NewPCG(1, 2))
		names := []string{"Ann", "Bob", "Cy"}
		people := []*person{v.join(names[0]), v.join(names[1]), v.join(names[2])}
		deaths := 0
		for range 600 {
			who := chance.IntN(len(people))
			switch p, roll := people[who], chance.IntN(100); {
			case roll < 2:
				p.send(`{"type":"leave"}`)
				fallthrough
			case roll < 4:
				people[who] = v.join(names[who])
			case roll < 12:
				p.send(`{"type":"boost","on":%t}`, roll < 10)
			case roll < 30:
				p.send(`{"type":"play"}`)
			case roll < 60:
				p.steer([]string{"left", "right"}[roll%2])
			}
			v.wait(tickLength)
			for _, p := range people {
				p.checkAgainstTheBoard()
				if deaths, p.deaths = deaths+len(p.deaths), nil; p.own() != nil {
					head := p.own().Cells[0]
					around := image.Rect(head[0], head[1], head[0]+1, head[1]+1).Inset(-viewMargin).Intersect(image.Rect(0, 0, 100, 100))
					v.check("whether all around the head is in view", around.In(p.view), true)
				}
			}
		}
		v.check("whether there were crashes to see", deaths > 10, true)
	})
}

func TestACrashLeavesFoodAndAScoreAndAKeyBringsYouBack(t *testing.T) {
	inHub(t, withoutBots, func(v *venue) {
		v.join("Ann")
		v.join("Bob")
		v.wait(tickLength)
		v.stage(heading(snake.East, 50, 50, 5), heading(snake.South, 52, 52, 9))
		ann, bob := v.join("Ann"), v.join("Bob")
		v.wait(2 * tickLength)
		crash := []live.Death{{Player: ann.You, Cause: snake.Collision, By: bob.You}}
		v.check("what both saw", [][]live.Death{ann.deaths, bob.deaths}, [][]live.Death{crash, crash})
		v.check("food", bob.food, map[[2]int]bool{{51, 50}: true, {50, 50}: true, {49, 50}: true, {48, 50}: true})
		v.check("scores", v.kept, []Score{{Token: "Ann", Name: "Ann", Length: 5}})

		v.wait(time.Second)
		v.check("whether she watches on, without a snake", []any{ann.own() == nil, ann.turn, ann.Rank}, []any{true, bob.turn, 0})
		v.check("whether a reload would start her", v.join("Ann").Playing, false)
		ann = v.join("Ann")
		ann.send(`{"type":"profile","name":"Annie","color":4}`)
		ann.send(`{"type":"play"}`)
		ann.send(`{"type":"play"}`)
		v.wait(time.Second + tickLength)
		v.check("her new snake", []any{ann.own().Name, ann.own().Color, len(ann.own().Cells)}, []any{"Annie", 4, 3})
		v.check("the scoreboard", []any{ann.Rank, ann.Snakes, ann.People, ann.Leaders[0].Name, ann.Leaders[0].Length}, []any{2, 2, 2, "Bob", 9})

		v.hub.Close(false)
		v.check("scores once the server has stopped", v.kept[1:], []Score{{Token: "Bob", Name: "Bob", Length: 9}})
	})
}

func TestQuickKeysAreMadeOneATick(t *testing.T) {
	inHub(t, withoutBots, func(v *venue) {
		v.join("Ann")
		v.stage(heading(snake.East, 50, 50, 3))
		ann := v.join("Ann")
		v.wait(tickLength)
		ann.steer("w", "n", "w", "right")
		v.wait(4 * tickLength)
		v.check("path", ann.path, "nwnn")
	})
}

func TestATickDependsOnlyOnWhatIsInView(t *testing.T) {
	bytesAmong := func(others int) (bytes int) {
		inHub(t, withoutBots, func(v *venue) {
			v.join("Ann")
			bodies := [][]snake.Point{heading(snake.East, 20, 20, 3)}
			for i := range others {
				v.hub.Join(live.Guest{Token: fmt.Sprint(i)}, 0, new(livetest.Mailbox))
				bodies = append(bodies, heading(snake.East, 100, 100+i, 20))
			}
			v.wait(time.Second + 2*tickLength)
			v.stage(bodies...)
			ann := v.join("Ann")
			v.wait(3 * time.Second)
			bytes = ann.bytes
			v.check("snakes on the scoreboard", ann.Snakes, 1+others)
		})
		return bytes
	}
	if alone, inACrowd := bytesAmong(0), bytesAmong(50); alone == 0 || alone != inACrowd {
		t.Errorf("%d bytes alone, and %d with a crowd far away", alone, inACrowd)
	}
}

func TestBotsFillInAndGiveWay(t *testing.T) {
	inHub(t, Terms{Side: 60, Places: 9, Bots: 4}, func(v *venue) {
		bots := func() (count int) {
			v.inside(func(a *arena) { count = a.spareBots() + max(a.terms.Bots-len(a.session.Players), 0) })
			return count
		}
		ann := v.join("Ann")
		ann.circle(15 * time.Second)
		v.check("bots beside one person", bots(), 3)
		for _, leader := range ann.Leaders {
			v.check("whether "+leader.Name+" is marked as a bot", leader.Bot, leader.Player != ann.You)
		}
		for _, name := range []string{"Bob", "Cy", "Di"} {
			v.join(name)
		}
		v.wait(10 * time.Second)
		v.check("bots beside four", bots(), 0)
	})
}

func TestABadMessageIsExplained(t *testing.T) {
	inHub(t, withoutBots, func(v *venue) {
		ann := v.join("Ann")
		v.join("Bob")
		for message, want := range map[string]string{
			`hello`:                           "must be one JSON object",
			`{"type":"plya"}`:                 `did you mean "play"?`,
			`{"type":"start"}`:                `unknown message type "start"`,
			`{"type":"steer","dir":"up"}`:     `dir is "up"`,
			`{"type":"chat","text":" "}`:      "the message is empty",
			`{"type":"profile","color":16}`:   "color is 16",
			`{"type":"profile","name":"bob"}`: "the name bob is taken",
			`{"type":"profile","name":"You"}`: "the name You is taken",
		} {
			ann.send("%s", message)
			ann.checkError(want)
		}
		v.check("her name", ann.Name, "Ann")
		v.check("a name that is taken", v.joinAs(live.Guest{Token: "2", Name: " ann ", Color: 99}, 0).Name, "ann 2")
		v.joinAs(live.Guest{Token: "3", Name: strings.Repeat("é", 25)}, 0).checkError("at most 24")
	})
}

func TestChatReachesEveryoneAndIsRationedForTheWholeArena(t *testing.T) {
	inHub(t, withoutBots, func(v *venue) {
		var last *person
		for i := range chatBurst + 1 {
			last = v.join(fmt.Sprint("P", i))
			last.send(`{"type":"chat","text":"hello"}`)
		}
		last.checkError("many people are chatting")
		v.check("lines", len(v.people[0].Chat), chatBurst)
		v.check("what a newcomer reads", v.join("Ann").Chat, v.people[0].Chat)
	})
}

// The harness's client knows nothing of boosts, as a client of an earlier release does not.
func TestABoostIsHeldAndEveryClientFollowsIt(t *testing.T) {
	inHub(t, withoutBots, func(v *venue) {
		v.join("Ann")
		v.stage(heading(snake.East, 50, 50, 9))
		ann := v.join("Ann")
		v.wait(tickLength)
		x := ann.own().Cells[0][0]
		ann.send(`{"type":"boost","on":true}`)
		v.wait(4 * tickLength)
		ann.checkAgainstTheBoard()
		v.check("cells gone, length and food", []any{ann.own().Cells[0][0] - x, len(ann.own().Cells), len(ann.food), ann.own().Boosted}, []any{8, 7, 2, true})
		ann.send(`{"type":"boost"}`)
		v.wait(tickLength)
		v.check("cells gone after letting go", ann.own().Cells[0][0]-x, 9)
	})
}

func TestAFewLargeBotsCarryABounty(t *testing.T) {
	inHub(t, Terms{Side: 140, Places: 9, Bots: 2*botsPerBounty + 1}, func(v *venue) {
		ann := v.join("Ann")
		v.wait(time.Second)
		wanted := slices.DeleteFunc(ann.Leaders, func(l wireLeader) bool { return l.Bounty == 0 })
		v.check("whether one or two of the leaders do", len(wanted) == 1 || len(wanted) == 2, true)
	})
}
