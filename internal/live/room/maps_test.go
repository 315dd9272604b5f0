package room

import (
	"fmt"
	"testing"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/rules"
)

func (t *table) watchBots() *person {
	ann := t.join("Ann")
	ann.send(`{"type":"watch"}`)
	for range min(ann.Settings.Seats, 3) {
		ann.send(`{"type":"bot","bot":"simple"}`)
	}
	ann.send(`{"type":"start"}`)
	return ann
}

func TestTicksAddUpToTheServersBoardOnEveryMapAndRuleset(t *testing.T) {
	rulesets := rules.All()
	for i, m := range maps.All() {
		for _, r := range []rules.Ruleset{rulesets[i%len(rulesets)], rules.Classic()} {
			inRoom(t, Friends, fmt.Sprintf(`{"map":%q,"ruleset":%q,"size":11}`, m.Name(), r.Name), func(t *table) {
				ann := t.watchBots()
				t.wait(countdownLength)
				for range 4 {
					t.wait(15 * testTick)
					ann.checkAgainstSnapshot()
				}
				if len(ann.ticks) == 0 || t.Failed() {
					t.Fatalf("on %s under %s, after %d ticks", m.Name(), r.Name, len(ann.ticks))
				}
			})
		}
	}
}

func TestAMapSetsTheSeatsSizeAndDamage(t *testing.T) {
	inRoom(t, Friends, `{"map":"arcade_maze","ruleset":"wrapped"}`, func(t *table) {
		ann := t.watchBots()
		t.check("board", []any{ann.Board.Width, ann.Board.Height, ann.Settings.HazardDamage, ann.Settings.Wrap}, []any{19, 21, 100, true})
		for change, want := range map[string]string{
			`"map":"solo_maze"`: "the map solo_maze seats only 1, and there are 3 snakes here",
			`"map":"royal"`:     `did you mean "royale"?`,
			`"wrap":false`:      "wrap is a choice only in classic",
		} {
			ann.send(`{"type":"settings","settings":{%s}}`, change)
			ann.checkError(want)
		}
		for range 4 {
			ann.send(`{"type":"bot","bot":"random"}`)
		}
		ann.checkError("the map arcade_maze seats only 6")
	})
}

func TestACoiledSnakeFacesOpenGroundAndMayGoAnyWay(t *testing.T) {
	opposite := map[string]string{"n": "s", "s": "n", "e": "w", "w": "e"}
	inRoom(t, Friends, `{"ruleset":"standard"}`, func(t *table) {
		ann, bob := t.join("Ann"), t.join("Bob")
		ann.send(`{"type":"start"}`)
		annFaces, bobFaces, head := ann.Board.Snakes[0].Facing, ann.Board.Snakes[1].Facing, ann.Board.Snakes[0].Body[0]
		bob.steer(opposite[bobFaces])
		t.wait(countdownLength)
		t.check("first moves", string(ann.ticks[0].Moves), annFaces+opposite[bobFaces])
		if toWall := map[string]int{"n": head[1], "w": head[0], "s": 10 - head[1], "e": 10 - head[0]}[annFaces]; toWall < 5 {
			t.Errorf("Ann faced %s from %v", annFaces, head)
		}
	})
}

func TestUnderTheSoloRulesTheLastToGoOutWins(t *testing.T) {
	inRoom(t, Friends, `{"ruleset":"solo"}`, func(t *table) {
		ann, bob := t.duel(". . > A\n> B . .")
		t.wait(countdownLength + 2*testTick)
		t.check("phase", []any{ann.Phase.Name, ann.Phase.Winner}, []any{roundOver, bob.You})
	})
}

func TestEachLevelOfTheMazeIsCountedDown(t *testing.T) {
	inRoom(t, Friends, `{"map":"solo_maze","size":7}`, func(t *table) {
		ann := t.join("Ann")
		ann.send(`{"type":"watch"}`)
		// The simple bot would not follow food into a dead end.
		t.inside(func(r *Room) {
			r.add(&player{botKind: "expert", bot: match.Local("expert", bot.Expert{Nodes: 1000})})
		})
		ann.send(`{"type":"start"}`)
		for range 100 {
			if t.wait(testTick); ann.Board.Snakes[0].Score > 0 {
				break
			}
		}
		t.check("phase and length", []any{ann.Phase.Name, len(ann.Board.Snakes[0].Body)}, []any{countdown, 4})
	})
}
