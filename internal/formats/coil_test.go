package formats

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// eventful is a game of simple bots that answer after 1 to 500 ms, and now and then shout or fail.
func eventful(t testing.TB, m maps.Map, r rules.Ruleset, seed uint64, turns int) playedGame {
	size := append(m.Sizes(), maps.Size{Width: 11, Height: 11})[0]
	ids := []string{"9f2d0c1e-7b1a-4f0e-8c55-0d6a3b7e21aa", "c41b8e02-55d3-4a6f-b1c9-e87f30a4d6b7"}[:min(m.MaxSnakes(), 2)]
	g := game.New(game.WithSize(size.Width, size.Height), game.WithMap(m), game.WithRuleset(r), game.WithPlayers(ids...), game.WithSeed(seed)).Start()
	players := []record.Player{
		{Name: "<Ann>", Skin: 3, Person: true},
		{Name: "Bob", Author: "bo", Look: battlesnake.Customizations{Color: "#102030", Head: "beluga", Tail: "curled"}},
	}
	rec, dice := record.New(record.Describe("g", g, 500e6, players[:len(ids)]), record.First(g)), rand.New(rand.NewPCG(seed, 0))
	for !g.Over() && g.Turn() < turns {
		moves, answers := make([]snake.Move, len(ids)), make([]record.Seat, len(ids))
		for seat := range moves {
			moves[seat], answers[seat].Latency = bot.Simple{}.Move(t.Context(), bot.View(g, seat)), time.Duration(1+dice.IntN(500))*time.Millisecond
			switch dice.IntN(30) {
			case 0:
				answers[seat].Shout = fmt.Sprintf("\"depth\"\n%d", dice.IntN(20))
			case 1:
				answers[seat].Fault = &battlesnake.Fault{Kind: battlesnake.BadStatus, Message: "answered with status 500", Status: 500}
			}
		}
		g = g.Update(moves...)
		rec.Add(rec.Last().Next(g.Board(), answers))
	}
	if g.Over() {
		result, _ := match.Judge(rec.Ruleset, rec.Last(), match.LongestWins)
		rec.Result = &result
	}
	return playedGame{rec}
}

func TestARecordGivesItsGameBackExactlyOnEveryMap(t *testing.T) {
	for i, m := range maps.All() {
		for _, r := range []rules.Ruleset{rules.All()[i%len(rules.All())], rules.Standard(), {Name: "classic", Classic: true, Wrap: true}} {
			g := eventful(t, m, r, uint64(i)<<60, 60)
			file, err := Read(t.Context(), "f", bytes.NewReader(coilfile.Pack(coilfile.Encode(gamefile.Of(g.Record)))), gamefile.Hints{})
			if err != nil {
				t.Fatalf("%s, %s: %v", m.Name(), r.Name, err)
			}
			want, got := coilfile.Encode(gamefile.Of(g.Record)), coilfile.Encode(file)
			if !bytes.Equal(want, got) || fmt.Sprint(file.Last().Board) != fmt.Sprint(g.Last().Board) {
				t.Fatalf("%s, %s: got\n%s\nwant\n%s", m.Name(), r.Name, got, want)
			}
			if i%5 == 0 && g.diff(file) != "" {
				t.Fatalf("%s, %s: %s", m.Name(), r.Name, g.diff(file))
			}
		}
	}
}

func TestEveryKindOfPositionCanBeKeptAsARecord(t *testing.T) {
	for name, text := range positions(t) {
		want, err := Read(t.Context(), name, strings.NewReader(text), gamefile.Hints{})
		if err != nil {
			t.Fatal(err)
		}
		got, err := Read(t.Context(), name, bytes.NewReader(coilfile.Encode(want)), gamefile.Hints{})
		if err != nil {
			t.Fatal(err)
		}
		if diff := (playedGame{want.Record}).diff(got); diff != "" || got.You != want.You || fmt.Sprint(got.Notes) != fmt.Sprint(want.Notes) {
			t.Errorf("%s: you %d, notes %q\n%s", name, got.You, got.Notes, diff)
		}
	}
}

// Each version's file was written by the Coil of its day, and is never written again.
func TestARecordOfEveryVersionOpens(t *testing.T) {
	for version := 1; version <= coilfile.FormatVersion; version++ {
		name := fmt.Sprintf("testdata/version%d", version)
		packed, err := os.ReadFile(name + ".coil")
		if err != nil {
			t.Fatal(err)
		}
		file, err := Read(t.Context(), name, bytes.NewReader(packed), gamefile.Hints{})
		if err != nil {
			t.Fatal(err)
		}
		want, err := os.ReadFile(name + ".txt")
		if got := tell(file); err != nil || got != string(want) {
			t.Errorf("%s (%v) holds:\n%s", name, err, got)
		}
	}
}

// tell has a file's header, its answers and its last board.
func tell(f *gamefile.File) string {
	var text strings.Builder
	fmt.Fprintln(&text, f.ID, f.Seed, f.Timeout, f.Ruleset.Name, f.Map, f.Result.Winner, f.Last().Turn)
	for _, p := range f.Players {
		fmt.Fprintln(&text, p.Name, p.Author, p.Look.Color, p.Skin, p.Person)
	}
	for frame := range f.From(0) {
		for seat, about := range frame.Seats {
			if about.Shout != "" || about.Fault != nil {
				fmt.Fprintf(&text, "turn %d, seat %d: %v %q %v\n", frame.Turn, seat, about.Latency, about.Shout, about.Fault)
			}
		}
	}
	if props := f.Last().Props; props != nil {
		fmt.Fprintln(&text, f.Twists, *props)
	}
	return text.String() + f.Last().Board.String()
}

func TestACutRecordOpensUpToTheCut(t *testing.T) {
	lines := coilfile.Encode(gamefile.Of(eventful(t, maps.Standard(), rules.Standard(), 1, 12).Record))
	for cut := range len(lines) - 1 {
		file, err := Read(t.Context(), "f", bytes.NewReader(lines[:cut]), gamefile.Hints{})
		// A line is whole without its newline. The first two are the header and turn 0.
		switch turn := bytes.Count(lines[:cut+1], []byte("\n")) - 2; {
		case turn < 0 && err == nil:
			t.Fatalf("%d bytes opened", cut)
		case turn < 0:
		case err != nil || file.Last().Turn != turn || len(file.Notes) != 1 || !strings.Contains(file.Notes[0], "cut short"):
			t.Fatalf("%d bytes: %v, %+v", cut, err, file)
		}
	}
}

func TestABadRecordIsRefusedWithItsLineAndCause(t *testing.T) {
	const start = `{"coil":1,"width":3,"height":3,"ruleset":"standard","players":[{"id":"a"}]}
{"food":{"add":[[2,2]]},"snakes":[{"seat":0,"health":9,"body":[[1,1],[0,1]]}]}
`
	for text, want := range map[string]string{
		`{"coil":4,"width":"wide"}`:                             "line 1: the record is of format version 4, but this Coil reads only up to version 3",
		`{"coil":0}`:                                            "no format version 0",
		`{"coil":1,"width":300,"height":3}`:                     "each side must be",
		`{"coil":1,"width":3,"height":3,"you":0}`:               `"you" is seat 0`,
		`{"coil":1,"width":3,"height":3}` + "\n" + `{"end":{}}`: "ends before its first turn",
		start + `{"moves":"x"}`:                                 "line 3: 'x' is not a move",
		start + `{"moves":"nn"}`:                                "more moves than",
		start + `{"food":{"drop":[1]}}`:                         "cannot drop index 1",
		start + `{"food":{"drop":[0,0]}}`:                       "cannot drop index 0",
		start + `{"food":{"add":[[5,0]]}}`:                      "off the 3×3 board",
		start + `{"hazards":{"add":[[5,0]]}}`:                   "a hazard is off the board",
		start + `{"snakes":[{"seat":1}]}`:                       "no seat 1",
		start + `{"snakes":[{"seat":0,"body":[]}]}`:             "has no body",
		start + `{"end":{"winner":1}}`:                          "the winner is seat 1",
		start + start:                                           "line 3: a second game",
		start + strings.Repeat(`{"moves":"n"}`+"\n", 3):         `line 5: snake "a" moves, but is not on the board`,
	} {
		if _, err := Read(t.Context(), "f", strings.NewReader(text), gamefile.Hints{}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s\ngot %v, want %s", text, err, want)
		}
	}
}

// longDuel is the first seeded duel that is still going on turn 300.
func longDuel(t testing.TB) *record.Record {
	for seed := uint64(0); ; seed++ {
		if g := eventful(t, maps.Standard(), rules.Standard(), seed, 300); g.Last().Turn == 300 {
			return g.Record
		}
	}
}

func TestADuelOf300TurnsTakesUnder4KB(t *testing.T) {
	if size := len(coilfile.Pack(coilfile.Encode(gamefile.Of(longDuel(t))))); size >= 4000 {
		t.Errorf("it takes %d bytes", size)
	}
}

func BenchmarkPack(b *testing.B) {
	duel := longDuel(b)
	var packed []byte
	for b.Loop() {
		packed = coilfile.Pack(coilfile.Encode(gamefile.Of(duel)))
	}
	b.ReportMetric(float64(len(packed)), "B-record")
	b.ReportMetric(float64(len(playedGame{duel}.log(b))), "B-log")
}
