package room

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coil-arena/coil/internal/formats"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func positionOf(t *testing.T, text string, seat int) Position {
	file, err := formats.Read(t.Context(), "board", strings.NewReader(text), gamefile.Hints{})
	if err != nil {
		t.Fatal(err)
	}
	return Position{Header: file.Header, Frame: file.First(), Seat: seat, Rival: "simple"}
}

func TestARoomPlaysOnFromAPosition(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tbl := newTable(t)
		defer tbl.hub.Close()
		var err error
		if tbl.room, err = tbl.hub.OpenAt(positionOf(t, "turn: 87\nruleset: wrapped\n"+openField+"\nA: id=Fern health=12", 1), SettingsChange{}); err != nil {
			t.Fatal(err)
		}
		ann := tbl.join("Ann")
		start := func() []any {
			return []any{ann.names(), ann.Board.Turn, ann.Board.Snakes[0].Body[0], ann.Board.Snakes[1].Health, ann.Settings.Wrap}
		}
		want := []any{[]string{"Ann", "Fern"}, 87, [2]int{2, 5}, 12, true}
		tbl.check("the start", start(), want)
		tbl.wait(countdownLength + 5*time.Second)
		ann.steer("s")
		tbl.check("turn by turn", []any{ann.Board.Turn, ann.path(0)}, []any{88, "s"})
		ann.checkAgainstSnapshot()

		ann.send(`{"type":"bot","bot":"simple"}`)
		ann.checkError("every snake of this position has a player")
		ann.send(`{"type":"settings","settings":{"turnSeconds":0}}`)
		ann.send(`{"type":"start"}`)
		tbl.check("a rematch", start(), want)
		ann.send(`{"type":"settings","settings":{"ruleset":"standard"}}`)
		ann.send(`{"type":"start"}`)
		tbl.check("other rules", []int{ann.Board.Turn, ann.Board.Width, ann.Settings.Seats}, []int{0, 11, maxSeated})
	})
}

func TestAPositionThatARoomCannotPlayIsRefused(t *testing.T) {
	hub := newTable(t).hub
	defer hub.Close()
	rival := func(name string) Position {
		p := positionOf(t, openField, 0)
		p.Rival = name
		return p
	}
	for want, p := range map[string]Position{
		"no snake in seat 2":        positionOf(t, openField, 2),
		"each side must be from 3":  positionOf(t, "> A > B", 0),
		"at least two parts":        positionOf(t, "A . .\n. . .\n> B .", 0),
		"the game is over":          positionOf(t, openField+"\nB: out=wall-collision", 0),
		`unknown map "moon"`:        positionOf(t, "map: moon\n"+openField, 0),
		"cannot be played on 8x8":   positionOf(t, "map: arcade_maze\n"+openField, 0),
		"need a built-in bot":       rival("bot.invalid"),
		`unknown bot "expert:99GB"`: rival("expert:99GB"),
	} {
		if _, err := hub.OpenAt(p, SettingsChange{}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := hub.OpenAt(rival("simple"), SettingsChange{Size: new(20)}); !strings.Contains(fmt.Sprint(err), "the position decides") {
		t.Errorf("got %v", err)
	}
}

func TestAPositionIsCountedBeforeAnyOfItIsCopied(t *testing.T) {
	hub := newTable(t).hub
	defer hub.Close()
	pile := func(n int) []snake.Point { return slices.Repeat([]snake.Point{{X: 2, Y: 2}}, n) }
	for _, c := range []struct {
		most int
		fill func(b *rules.Board, n int)
		want string
	}{
		{64, func(b *rules.Board, n int) { b.Food = pile(n) }, "food, but a room takes at most 64"},
		{5000, func(b *rules.Board, n int) { b.Hazards = pile(n) }, "layers of hazard, but a room takes at most 5000"},
		{67, func(b *rules.Board, n int) { b.Snakes[0].Body = pile(n) }, "parts, but a room takes at most 70"},
	} {
		for _, n := range []int{c.most, c.most + 1, 200_000} {
			p := positionOf(t, openField, 0)
			c.fill(&p.Frame.Board, n)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := hub.OpenAt(p, SettingsChange{})
			runtime.ReadMemStats(&after)
			if n == c.most && err != nil || n > c.most && !strings.Contains(fmt.Sprint(err), c.want) {
				t.Errorf("with %d, got %v; the limit is %q", n, err, c.want)
			}
			if spent := after.TotalAlloc - before.TotalAlloc; spent > 1<<20 {
				t.Errorf("%d took %d bytes; the limit is %q", n, spent, c.want)
			}
		}
	}
}

// playFrom runs a test in the countdown of a real-time round from a position.
func playFrom(t *testing.T, p Position, test func(tbl *table, ann *person, played *record.Header)) {
	synctest.Test(t, func(t *testing.T) {
		tbl := newTable(t)
		defer tbl.hub.Close()
		var err error
		if tbl.room, err = tbl.hub.OpenAt(p, SettingsChange{TurnSeconds: new(0)}); err != nil {
			t.Fatal(err)
		}
		ann := tbl.join("Ann")
		var played record.Header
		tbl.inside(func(r *Room) { played = *r.round.header })
		test(tbl, ann, &played)
	})
}

func TestAPositionKeepsAllItsRules(t *testing.T) {
	rulesets := append(rules.All(), rules.Ruleset{Name: "standard", Wrap: true, Royale: true, Solo: true})
	for _, ruleset := range rulesets {
		for _, wrap := range []bool{ruleset.Wrap, true} {
			p := positionOf(t, "map: royale\n"+openField, 0)
			ruleset.Wrap, ruleset.HazardDamage = wrap, -7
			p.Header.Ruleset, p.Header.Settings = ruleset, maps.Settings{MinimumFood: 3, FoodSpawnChance: 40, ShrinkEveryNTurns: 9}
			playFrom(t, p, func(tbl *table, ann *person, played *record.Header) {
				tbl.check("the rules", []any{played.Ruleset, played.Map, played.Settings}, []any{ruleset, "royale", p.Header.Settings})
				tbl.wait(countdownLength + 7*200*time.Millisecond)
				ann.checkAgainstSnapshot()
				ann.send(`{"type":"settings","settings":{"wins":2}}`)
				tbl.check("errors", ann.errors, []string{})

				var parked []byte
				tbl.inside(func(r *Room) { parked = r.park() })
				if _, err := tbl.hub.Restore("BCDFGHJKMN", parked); err != nil {
					tbl.Error(err)
				}
			})
		}
	}
}

func TestAWrappingClassicRoundStillWrapsWhenPlayedOn(t *testing.T) {
	stored, err := os.ReadFile("../../formats/testdata/wrapping-classic.coil")
	if err != nil {
		t.Fatal(err)
	}
	p := positionOf(t, string(stored), 0)
	// One rival is left, too far off to get in the way.
	p.Frame.Board.Snakes = p.Frame.Board.Snakes[:2]
	p.Frame.Board.Snakes[1].Body = []snake.Point{{X: 0, Y: 5}, {X: 0, Y: 6}, {X: 0, Y: 7}}
	playFrom(t, p, func(tbl *table, ann *person, _ *record.Header) {
		tbl.wait(countdownLength + 4*200*time.Millisecond)
		mine := ann.Board.Snakes[0]
		tbl.check("five steps north of (5,4)", []any{ann.Settings.Ruleset, mine.Body[0], mine.Out == nil}, []any{"classic", [2]int{5, 9}, true})
	})
}
