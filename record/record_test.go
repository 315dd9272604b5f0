package record

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func play(mapName string, r rules.Ruleset, ids ...string) []Frame {
	m, _ := maps.Named(mapName)
	g := game.New(game.WithSize(11, 11), game.WithMap(m), game.WithRuleset(r), game.WithPlayers(ids...)).Start()
	frames := []Frame{First(g)}
	for !g.Over() && g.Turn() < 2*keyEvery+5 {
		moves, answers := make([]snake.Move, len(ids)), make([]Seat, len(ids))
		for seat := range ids {
			moves[seat] = bot.Simple{}.Move(context.Background(), bot.View(g, seat))
			answers[seat].Latency = time.Duration(g.Turn())
		}
		g = g.Update(moves...)
		frames = append(frames, frames[len(frames)-1].Next(g.Board(), answers))
	}
	return frames
}

func recordOf(frames []Frame) *Record {
	r := New(Header{}, frames[0])
	for _, f := range frames[1:] {
		r.Add(f)
	}
	return r
}

func TestARecordGivesBackEveryFrameExactly(t *testing.T) {
	constrictor, _ := rules.Named("constrictor")
	longest := 0
	for _, frames := range [][]Frame{
		play("snail_mode", rules.Standard(), "a", "b", "c"),
		play("hz_hazard_pits", constrictor, "a", "b"),
		play("solo_maze", rules.Standard(), "a"),
		play("empty", rules.Classic(), "a")[3:],
	} {
		r, first := recordOf(frames), frames[0].Turn
		longest = max(longest, len(frames))
		if diff := cmp.Diff(frames, slices.Collect(r.From(0)), cmpopts.EquateEmpty()); diff != "" {
			t.Fatal(diff)
		}
		for _, i := range []int{-1, 0, 1, keyEvery - 1, keyEvery, keyEvery + 1, len(frames) - 1, len(frames)} {
			got, ok := r.At(first + i)
			if ok != (0 <= i && i < len(frames)) || ok && !cmp.Equal(got, frames[i], cmpopts.EquateEmpty()) {
				t.Errorf("frame %d of %d: got %v, %v", i, len(frames), got, ok)
			}
		}
	}
	if longest <= 2*keyEvery {
		t.Errorf("no game was long enough to seek in: %d frames", longest)
	}
}

func TestAnOrdinaryTurnStoresNoBody(t *testing.T) {
	for _, c := range recordOf(play("standard", rules.Standard(), "a", "b")).changes {
		for _, s := range c.snakes {
			if len(s.head)+len(s.tail) > 2 {
				t.Fatalf("stored %+v", s)
			}
		}
	}
}

func TestARequestHasEveryFieldAndOnlyLivingSnakes(t *testing.T) {
	b, err := rules.ParseBoard("B <\n. .\nA: out=wall-collision health=7 body=(1,2)(1,1)")
	if err != nil {
		t.Fatal(err)
	}
	h := Header{
		ID: "g", Source: "custom", Ruleset: rules.Standard(), Map: "standard", Settings: maps.DefaultSettings(rules.Standard()),
		Timeout: time.Second, Players: []Player{{Name: "Ann"}, {Name: "Bob"}},
	}
	got, err := json.Marshal(h.Request(Frame{Turn: 4, Board: b, Seats: []Seat{{}, {Latency: 12 * time.Millisecond, Shout: "hi"}}}, 0))
	const look = `"squad":"","customizations":{"color":"","head":"","tail":""}`
	want := strings.Join(strings.Fields(`{"game":{"id":"g","ruleset":{"name":"standard","version":"coil","settings":{
		"foodSpawnChance":15,"minimumFood":1,"hazardDamagePerTurn":14,"hazardMap":"","hazardMapAuthor":"","royale":{"shrinkEveryNTurns":25},
		"squad":{"allowBodyCollisions":false,"sharedElimination":false,"sharedHealth":false,"sharedLength":false}}},
		"map":"standard","timeout":1000,"source":"custom"},"turn":4,"board":{"height":2,"width":2,"snakes":[{"id":"b","name":"Bob",
		"latency":"12","health":100,"body":[{"x":0,"y":1},{"x":1,"y":1}],"head":{"x":0,"y":1},"length":2,"shout":"hi",`+look+`}],
		"food":[],"hazards":[]},"you":{"id":"a","name":"Ann","latency":"0","health":7,"body":[{"x":1,"y":-1},{"x":1,"y":0}],
		"head":{"x":1,"y":-1},"length":2,"shout":"",`+look+`}}`), "")
	if err != nil || string(got) != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
