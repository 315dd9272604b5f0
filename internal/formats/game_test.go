package formats

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/formats/engine"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/formats/jsongame"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

type playedGame struct{ *record.Record }

// played is a game between three random bots on 7×7.
func played(t testing.TB, mapName, ruleset string, seed uint64) playedGame {
	m, _ := maps.Named(mapName)
	r, _ := rules.Named(ruleset)
	g := game.New(game.WithSize(7, 7), game.WithMap(m), game.WithRuleset(r), game.WithPlayers("a", "b", "c"), game.WithSeed(seed)).Start()
	rec := record.New(record.Describe("g", g, 400e6, []record.Player{{Name: "Ann"}, {Name: "Bob"}, {Name: "Cy"}}), record.First(g))
	rec.Seed = 0 // no format of Battlesnake's holds it
	for !g.Over() {
		moves := make([]snake.Move, 3)
		for seat := range moves {
			moves[seat] = bot.Random{}.Move(t.Context(), bot.View(g, seat))
		}
		g = g.Update(moves...)
		rec.Add(rec.Last().Next(g.Board(), make([]record.Seat, 3)))
	}
	result, _ := match.Judge(rec.Ruleset, rec.Last(), match.LongestWins)
	rec.Result = &result
	return playedGame{rec}
}

func (g playedGame) log(t testing.TB) string {
	var text strings.Builder
	if err := jsongame.WriteLog(&text, g.Record); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// export has the frames, and the game under a key unless that is "".
func (g playedGame) export(t testing.TB, gameKey string) string {
	var frames []engine.Frame
	for frame := range g.From(0) {
		frames = append(frames, engine.NewEngineFrame(&g.Header, frame))
	}
	document := map[string]any{"Count": len(frames), "Frames": frames}
	if gameKey != "" {
		document = map[string]any{gameKey: engine.NewEngineGame(g.Record, true), "frames": frames, "last_frame": frames[len(frames)-1]}
	}
	text, err := json.MarshalIndent(document, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func (g playedGame) diff(f *gamefile.File) string {
	return cmp.Diff(
		[]any{g.Header, g.Result, slices.Collect(g.From(0))},
		[]any{f.Header, f.Result, slices.Collect(f.From(0))}, cmpopts.EquateEmpty(), cmpopts.IgnoreUnexported(battlesnake.Fault{}))
}

func TestAGameComesBackFromItsExportAndItsLog(t *testing.T) {
	exact, games := 0, 0
	for _, r := range rules.All() {
		for seed, mapName := range []string{"standard", "snail_mode", "hz_scatter"} {
			g := played(t, mapName, r.Name, uint64(seed))
			if diff := g.diff(read(t, g.export(t, "game"))); diff != "" {
				t.Fatalf("the export of %s on %s: %s", r.Name, mapName, diff)
			}
			// A log shows only one fatal move a turn. The causes of others are marked unless they are certain.
			f := read(t, g.log(t))
			games++
			if g.diff(f) == "" {
				exact++
			}
			for seat, s := range f.Last().Board.Snakes {
				got, want := f.Last().Seats[seat], g.Last()
				if got.OutOn != want.Seats[seat].OutOn || s.State != want.Board.Snakes[seat].State && !got.Guessed {
					t.Errorf("the log of %s on %s: seat %d is %+v, %+v", r.Name, mapName, seat, s, got)
				}
			}
		}
	}
	if exact < games/2 {
		t.Errorf("only %d of %d logs came back exactly", exact, games)
	}
}

func TestACauseIsWorkedOutFromTwoBoards(t *testing.T) {
	for picture, want := range map[string]string{
		"> > A * B < <":                   "{head-collision b} true",
		"> > A . B < <\nA: health=1":      "{out-of-health } false",
		". . . . .\n> > > > A\n. . B . .": "{wall-collision } true",
	} {
		before, err := rules.ParseBoard(picture)
		if err != nil {
			t.Fatal(err)
		}
		after := rules.Standard().Turn(before, []snake.Move{snake.East, snake.West})
		vanished, seats := []int{}, make([]record.Seat, 2)
		for seat, s := range after.Snakes {
			if s.Eliminated() {
				vanished, after.Snakes[seat] = append(vanished, seat), before.Snakes[seat]
			}
		}
		jsongame.Explain(rules.Standard(), before, after, vanished, seats, t.Context().Err)
		if got := fmt.Sprint(after.Snakes[0].State, seats[0].Guessed); got != want {
			t.Errorf("got %s, want %s, from\n%s", got, want, picture)
		}
	}
}

func TestALogOpensUpToWhereverItIsCut(t *testing.T) {
	log := played(t, "standard", "standard", 3).log(t)
	lines := strings.SplitAfter(log, "\n")
	whole := strings.Join(lines[:4], "")
	for cut := 0; cut < len(lines[4])-1; cut += 7 {
		for _, ending := range []string{"", "\n"} {
			f := read(t, whole+lines[4][:cut]+ending)
			if f.Last().Turn != 2 || f.Result != nil || len(f.Notes) != 1 || !strings.Contains(f.Notes[0], "cut short") {
				t.Fatalf("cut after %d bytes of turn 3: read to turn %d, with notes %q", cut, f.Last().Turn, f.Notes)
			}
		}
	}
	packed := gzipped(log)
	if f := read(t, packed[:len(packed)/2]); f.Result != nil || len(f.Notes) != 1 {
		t.Errorf("a cut archive: %v, %q", f.Result, f.Notes)
	}
	if _, err := Read(t.Context(), "f", strings.NewReader(whole+lines[4][:50]+"\n"+lines[5]), gamefile.Hints{}); !strings.HasPrefix(fmt.Sprint(err), "f line 5: broken JSON") {
		t.Errorf("a hole in the middle: %v", err)
	}
}

func TestFramesAloneGetTheirSizeFromTheOpeningOrAHint(t *testing.T) {
	g := played(t, "standard", "standard", 3)
	if f := read(t, g.export(t, "")); f.Last().Board.String() != g.Last().Board.String() || len(f.Notes) != 2 {
		t.Errorf("got %q\n%v", f.Notes, f.Last().Board)
	}
	later := edit(t, g.export(t, ""), `"Turn": 0`, `"Turn": 1`)
	if _, err := Read(t.Context(), "f", strings.NewReader(later), gamefile.Hints{}); !strings.Contains(fmt.Sprint(err), "size is unknown") {
		t.Errorf("got %v", err)
	}
	if f, err := Read(t.Context(), "f", strings.NewReader(later), gamefile.Hints{Width: 7, Height: 7}); err != nil || f.Last().Turn != g.Last().Turn {
		t.Errorf("got %v", err)
	}
}

func TestTheUsualMomentIsASnakesLastMove(t *testing.T) {
	g := played(t, "standard", "standard", 3)
	f := read(t, g.log(t))
	for seat, p := range g.Players {
		want := g.Last().Turn - 1
		if out := g.Last().Seats[seat].OutOn; out > 0 {
			want = out - 1
		}
		if frame, got, err := f.Moment(gamefile.AnyTurn, p.Name); frame.Turn != want || got != seat || err != nil {
			t.Errorf("%s: got turn %d, seat %d, %v; want turn %d", p.Name, frame.Turn, got, err, want)
		}
	}
	if _, _, err := f.Moment(999, ""); fmt.Sprint(err) != fmt.Sprint("there is no turn 999; it holds turns 0 to ", g.Last().Turn) {
		t.Error(err)
	}
}

// BenchmarkReadLog shows that the cost of a turn does not grow with the game's length.
func BenchmarkReadLog(b *testing.B) {
	for _, turns := range []int{1_000, 10_000, 100_000} {
		b.Run(fmt.Sprint(turns, "_turns"), func(b *testing.B) {
			board, _ := rules.ParseBoard("> > > > > > > > > A .\n. . . . . . . . . . .\n> > > > > > > > > B .")
			endless := rules.Classic()
			endless.Wrap = true
			g := game.New(game.WithPosition(board, 0), game.WithRuleset(endless), game.WithMapSettings(maps.Settings{})).Start()
			rec := record.New(record.Describe("g", g, 0, make([]record.Player, 2)), record.First(g))
			for rec.Result = new(record.Result); g.Turn() < turns; {
				g = g.Update()
				rec.Add(rec.Last().Next(g.Board(), make([]record.Seat, 2)))
			}
			log := playedGame{rec}.log(b)
			b.SetBytes(int64(len(log)))
			b.ReportAllocs()
			for b.Loop() {
				read(b, log)
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*turns), "µs/turn")
		})
	}
}
