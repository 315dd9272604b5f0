package room

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/live/daily"
)

func TestAClientAndTheRecordKeepUpWithEveryTwist(t *testing.T) {
	for _, twists := range []string{`["portals"]`, `["walls","flip"]`, `["poison","restless"]`, `["darkness","portals","flip"]`} {
		inRoom(t, Solo, fmt.Sprintf(`{"size":10,"wrap":true,"apples":5,"roundSeconds":15,"twists":%s}`, twists), func(t *table) {
			ann, chance := t.join("Ann"), rand.New(rand.NewPCG(1, 2))
			t.check("the apples", len(ann.Board.Food), 5)
			for ann.Phase.Name != over {
				ann.steer([]string{"left", "right", "forward", "forward"}[chance.IntN(4)])
				t.wait(testTick)
				ann.checkAgainstSnapshot()
			}
			kept := t.kept()
			t.check("the record", []any{kept.Twists, wirePropsOf(kept.Last().Props), len(kept.Last().Board.Snakes[0].Body)},
				[]any{ann.Settings.Twists.list(), ann.Board.Props, len(ann.Board.Snakes[0].Body)})
			t.check("its table", t.shelf.rounds[0].Run.Table, ann.Board.Table)
		})
	}
}

func TestAPartyHasOnlyTheTwistsThatSuitSeveral(t *testing.T) {
	inRoom(t, Party, `{"twists":["portals","walls","poison","restless"],"roundSeconds":20}`, func(t *table) {
		ann, _ := t.join("Ann"), t.join("Bob")
		for change, want := range map[string]string{
			`{"twists":["flip"]}`:                 "for one snake alone",
			`{"twists":["portal"]}`:               `"portals"`,
			`{"apples":3}`:                        `only in the mode "solo"`,
			`{"twists":["walls"],"map":"royale"}`: "need the classic rules",
		} {
			ann.send(`{"type":"settings","settings":%s}`, change)
			ann.checkError(want)
		}
		ann.send(`{"type":"start"}`)
		for t.check("the rings", len(ann.Board.Props.Portals), 4); ann.Phase.Name != over; t.wait(testTick) {
			ann.checkAgainstSnapshot()
		}
		t.check("the record", len(t.kept().Twists), 4)
	})
}

func TestARunIsTimedToItsLastAppleAndIsNotRankedAfterAPause(t *testing.T) {
	for _, c := range []struct{ settings, command, want string }{
		{`{}`, "", ""},
		{`{}`, `{"type":"pause"}`, "paused"},
		{`{"turnSeconds":1}`, "", "turnBased"},
	} {
		inRoom(t, Solo, c.settings, func(t *table) {
			ann := t.join("Ann")
			var row strings.Builder
			row.WriteString("> > A .")
			for range 26 {
				row.WriteString(" *")
			}
			t.stage(row.String()+" . .", 0)
			for ann.Board.Turn < 3 {
				t.wait(testTick)
			}
			if c.command != "" {
				ann.send("%s", c.command)
				ann.send(`{"type":"resume"}`)
			}
			t.wait(time.Minute)
			run := t.shelf.rounds[0].Run
			t.check("the run", []any{run.Points, run.Ticks, run.Times, run.Unranked}, []any{26, 27, map[string]int{"25": 26}, c.want})
		})
	}
}

func TestEveryDailyRoomHasTheSameBoardAndGivingUpUsesATry(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		if _, err := t.hub.Open(Daily, SettingsChange{Size: new(30)}); err == nil {
			t.Error("a challenge took other settings")
		}
		var boards []*wireBoard
		for _, name := range []string{"Ann", "Bob"} {
			t.room, _ = t.hub.Open(Daily, SettingsChange{WaitForKey: new(true)})
			p := t.join(name)
			p.send(`{"type":"start"}`) // before the first key, that is no try
			boards = append(boards, new(*p.Board))
			boards[len(boards)-1].Snakes, boards[len(boards)-1].Food = nil, append([][2]int{p.Board.Snakes[0].Body[0]}, p.Board.Food...)
			p.steer("forward")
			t.wait(2 * daily.TickMs * time.Millisecond)
			p.send(`{"type":"start"}`)
		}
		t.check("Bob's board", boards[1], boards[0])
		t.check("the tries", []any{len(t.shelf.rounds), t.shelf.rounds[0].Run.Day}, []any{2, daily.DayOf(time.Now())})
	})
}

func TestATryIsCountedAsSoonAsItStopsAndOnlyOnce(t *testing.T) {
	for _, stop := range []func(*person){(*person).drop, func(p *person) { p.send(`{"type":"pause"}`) }} {
		inRoom(t, Friends, `{}`, func(t *table) {
			t.room, _ = t.hub.Open(Daily, SettingsChange{})
			ann := t.join("Ann")
			t.wait(countdownLength + 2*daily.TickMs*time.Millisecond)
			stop(ann)
			t.check("what is stored at once", len(t.shelf.rounds), 1)
			t.join("Ann").send(`{"type":"resume"}`)
			t.wait(2 * time.Minute)
			t.check("the tries", []string{t.shelf.rounds[0].Run.Day, t.shelf.rounds[1].Run.Day}, []string{daily.DayOf(time.Now()), ""})
		})
	}
}
