package formats

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/formats/textboard"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

func sample(t testing.TB, name string) string {
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestRulesThatAreNamedAndThatTheFramesContradictAreNoted(t *testing.T) {
	f := read(t, strings.ReplaceAll(sample(t, "arena-details.json"), "Constrictor", "Standard"))
	if notes := strings.Join(f.Notes, ""); f.Ruleset.Name != "standard" || !strings.Contains(notes, "contradict that on turn 2, and fit constrictor") {
		t.Errorf("got %s, and %q", f.Ruleset.Name, notes)
	}
}

func TestTheOfficialArenasFiles(t *testing.T) {
	if got := read(t, sample(t, "dead-snake-listed.json")).First().Living(); !slices.Equal(got, []int{0, 1}) {
		t.Errorf("alive are %v", got)
	}
	for name, notes := range map[string]string{
		"arena-details.json":    "",
		"arena-no-ruleset.json": "the file names no ruleset, so constrictor was assumed: its frames fit that, and contradict standard on turn 2; on the command line, --gametype chooses another",
	} {
		f := read(t, sample(t, name))
		got := fmt.Sprint(f.Ruleset.Name, " ", f.Last().Board.Width, f.Last().Turn, f.Result, " ", f.Last().Board.Snakes[0].State.Cause)
		if got != "constrictor 11 35 &{1 false} snake-self-collision" || strings.Join(f.Notes, "") != notes {
			t.Errorf("%s: got %s, and %q", name, got, f.Notes)
		}
	}
}

func TestRulesThatNoFileNamesAreWorkedOutFromItsFrames(t *testing.T) {
	for _, name := range []string{"standard", "constrictor", "wrapped_constrictor"} {
		text := strings.ReplaceAll(played(t, "standard", name, 2).export(t, "game"), `"`+name+`"`, `""`)
		if f := read(t, text); f.Ruleset.Name != name || !strings.Contains(fmt.Sprint(f.Notes), name+" was assumed") {
			t.Errorf("%s: got %s, and %q", name, f.Ruleset.Name, f.Notes)
		}
	}
	lines := strings.SplitAfter(strings.ReplaceAll(sample(t, "log-gap.jsonl"), "standard", ""), "\n")
	jump := lines[0] + edit(t, lines[2], `"turn": 2`, `"turn": 1`)
	if notes := fmt.Sprint(read(t, jump).Notes); !strings.Contains(notes, "but its frames contradict that on turn 1") {
		t.Error(notes)
	}
}

// The arena goes on listing a snake where it died, whoever crosses it later.
func TestALogThatListsItsDeadReadsAsOneThatDoesNot(t *testing.T) {
	for seed := range uint64(30) {
		g := played(t, "standard", "standard", seed)
		var log strings.Builder
		for frame := range g.From(0) {
			frame.Board.Snakes = slices.Clone(frame.Board.Snakes)
			for seat := range frame.Board.Snakes {
				frame.Board.Snakes[seat].State = snake.State{}
			}
			_ = json.NewEncoder(&log).Encode(g.Request(frame, 0))
		}
		f := read(t, log.String())
		for seat, want := range g.Last().Seats {
			if got := f.Last().Seats[seat].OutOn; got != want.OutOn {
				t.Errorf("seed %d: seat %d is out on turn %d, want %d", seed, seat, got, want.OutOn)
			}
		}
	}
}

func TestABotsLogIsPutInOrderAndReadAroundItsGaps(t *testing.T) {
	swapped, gapped := read(t, sample(t, "log-swapped.jsonl")), read(t, sample(t, "log-gap.jsonl"))
	if diff := (playedGame{swapped.Record}).diff(gapped); swapped.Last().Turn != 4 || len(gapped.Players) != 2 {
		t.Error(diff)
	}
	got, _ := gapped.At(3)
	if want, _ := swapped.At(3); got.Board.String() != want.Board.String() {
		t.Errorf("got\n%vwant\n%v", got.Board, want.Board)
	}
	want := "[turn 2 comes after turn 3; the turns were put in order] [turn 3 is missing; the moves in the gap were worked out from the snakes' bodies]"
	if notes := fmt.Sprint(swapped.Notes, gapped.Notes); notes != want {
		t.Error(notes)
	}

	for seed := range uint64(20) {
		g, chance := played(t, "standard", "standard", seed), rand.New(rand.NewPCG(seed, 0))
		lines := slices.Collect(strings.Lines(g.log(t)))
		whole := playedGame{read(t, g.log(t)).Record}
		from := 2 + chance.IntN(len(lines)-4)
		cut := slices.Delete(slices.Clone(lines), from, min(from+1+chance.IntN(6), len(lines)-2))
		chance.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
		if diff := whole.diff(read(t, strings.Join(lines, ""))); diff != "" {
			t.Errorf("seed %d, shuffled: %s", seed, diff)
		}
		if f := read(t, strings.Join(cut, "")); f.Last().Turn != g.Last().Turn || *f.Result != *g.Result || !strings.Contains(fmt.Sprint(f.Notes), "missing") {
			t.Errorf("seed %d, with a gap: got turn %d, %v, %q", seed, f.Last().Turn, f.Result, f.Notes)
		}
	}
}

func TestOneGameIsChosenFromALogOfSeveral(t *testing.T) {
	first, second := played(t, "standard", "standard", 1), played(t, "standard", "wrapped", 2)
	sameID := first.log(t) + second.log(t)
	second.ID = "h"
	for want, c := range map[string]struct{ log, game string }{
		"choose one with --game g or --game h": {first.log(t) + second.log(t), ""},
		`it has no game "i"`:                   {first.log(t), "i"},
		"turn 0 is here twice":                 {sameID, ""},
	} {
		if _, err := Read(t.Context(), "f", strings.NewReader(c.log), gamefile.Hints{Game: c.game}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for _, g := range []playedGame{first, second} {
		f, err := Read(t.Context(), "f", strings.NewReader(first.log(t)+second.log(t)), gamefile.Hints{Game: g.ID})
		if err != nil || f.Last().Turn != g.Last().Turn || *f.Result != *g.Result {
			t.Errorf("game %s: got %+v, %v", g.ID, f, err)
		}
	}
}

func TestListsOfCasesAreTests(t *testing.T) {
	for name, want := range map[string]string{"suite-payload.json": "[up left]", "suite-data.json": "[up]"} {
		var got []gamefile.Wanted
		for test, err := range ReadTests(name, strings.NewReader(sample(t, name))) {
			if got = append(got, test.Wanted); err != nil {
				t.Error(err)
			}
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%s: got %v, want %s", name, got, want)
		}
	}
}

func TestWhatPythonPrintsIsARequest(t *testing.T) {
	printed := sample(t, "python-print.txt")
	for _, text := range []string{printed, "it's here\nstate = " + printed, strings.ReplaceAll(printed, ", ", ",\n "), edit(t, printed, "'shout': ''}", "'shout': None,}")} {
		if f := read(t, edit(t, text, "'Moss'", `'M\xf6"s\'s'`)); f.Players[f.You].Name != "Fern" || f.Players[1].Name != `Mö"s's` || f.First().Turn != 9 {
			t.Errorf("got %+v", f.Players)
		}
	}
	if name := read(t, edit(t, request(t), "Fern", `{'a': True,}\/`)).Players[0].Name; name != "{'a': True,}/" {
		t.Errorf("JSON was changed: %s", name)
	}
}

func TestEveryWayOutAndBackInKeepsTheRules(t *testing.T) {
	f := read(t, sample(t, "wrapping-classic.coil"))
	for _, ruleset := range append(rules.All(), f.Ruleset) {
		ruleset.HazardDamage = -7
		f.Ruleset, f.Map = ruleset, "hz_scatter"
		g := playedGame{f.Record}
		request, _ := json.Marshal(f.Request(f.First(), 0))
		for way, text := range map[string]string{
			"record": string(coilfile.Encode(f)), "log": g.log(t), "export": g.export(t, "game"), "request": string(request),
			"test": textboard.DrawTest(&f.Header, f.First(), 0, gamefile.Wanted{}, ""), "board": drawText(&f.Header, f.First()),
		} {
			// A bare board has only what the next turn depends on.
			if got := read(t, text); got.Ruleset != ruleset || got.Map != f.Map || got.Settings != f.Settings && way != "board" {
				t.Errorf("%+v came back from its %s as %+v", ruleset, way, got.Header)
			}
		}
	}
}
