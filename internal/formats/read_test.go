package formats

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/internal/formats/engine"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/formats/jsongame"
	"github.com/coil-arena/coil/internal/formats/textboard"
	"github.com/coil-arena/coil/record"
)

// request is testdata/request.json, and drawnRequest what it holds.
const drawnRequest = `turn: 7
ruleset: wrapped
hazardDamagePerTurn: 30
>  A  .  *
.  .  .  .
>  B  .  #2
A: id=Fern health=90
B: id=Zoë health=80
`

func request(t testing.TB) string {
	text, err := os.ReadFile("testdata/request.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func oneLine(t testing.TB, text string) string {
	var line bytes.Buffer
	if err := json.Compact(&line, []byte(text)); err != nil {
		t.Fatal(err)
	}
	return line.String()
}

// edit replaces the first of each old text, which must be there.
func edit(t testing.TB, text string, oldNew ...string) string {
	for i := 0; i < len(oldNew); i += 2 {
		if !strings.Contains(text, oldNew[i]) {
			t.Fatalf("there is no %s in %s", oldNew[i], text)
		}
		text = strings.Replace(text, oldNew[i], oldNew[i+1], 1)
	}
	return text
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return packed.String()
}

func utf16(text string, order unicode.Endianness) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

// asSaved returns a text as editors, Windows and archivers leave it.
func asSaved(text string) map[string]string {
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	return map[string]string{
		"as it is": text, "with a byte order mark": "\ufeff" + text, "with CRLF": crlf,
		"with blank lines": "\n" + strings.ReplaceAll(text, "\n", "\n \n"), "gzipped": gzipped(text),
		"in UTF-16": utf16(crlf, unicode.LittleEndian), "in UTF-16, gzipped": gzipped(utf16(text, unicode.BigEndian)),
	}
}

func read(t testing.TB, text string) *gamefile.File {
	t.Helper()
	f, err := Read(t.Context(), "f", strings.NewReader(text), gamefile.Hints{})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func positions(t testing.TB) map[string]string {
	pretty := request(t)
	line := oneLine(t, pretty)
	return map[string]string{
		"a request":           pretty,
		"other letter cases":  strings.NewReplacer(`"x"`, `"X"`, `"id"`, `"ID"`, `"body"`, `"Body"`, `"board"`, `"BOARD"`).Replace(line),
		"other latencies":     edit(t, line, `"12"`, `12.5`, `"latency":""`, `"latency":null`),
		"numbers as strings":  edit(t, line, `"settings":{"hazardDamagePerTurn":30}`, `"damagePerTurn":"30","settings":null`, `"width":4`, `"width":4.0`),
		"you unlike its copy": edit(t, line, `"health":80,"body":[{"x":1,"y":0},`, `"health":1,"body":[`),
		"you left off":        edit(t, line, `,{"id":"s2","name":"Zoë","health":80,"latency":"","body":[{"x":1,"y":0},{"x":0,"y":0}]}`, ``),
		"a test case":         `{"state":` + pretty + `,"expected":["up"]}`,
		"a .move file":        `{"acceptedMoves":["up"]}` + "\n" + line,
		"a bot's log":         "starting {pid 7}\n12:00:01 [INFO] MOVE: " + pretty + `12:00:02 [INFO] {"move":"up"}`,
		"a text board":        "// {\"not\": \"JSON\"}\nyou: Zoë\n" + drawnRequest,
		"you by letter":       "you: B\n" + drawnRequest,
	}
}

func TestEveryKindOfPositionReadsTheSameHoweverItWasSaved(t *testing.T) {
	for kind, original := range positions(t) {
		for how, text := range asSaved(original) {
			t.Run(kind+" "+how, func(t *testing.T) {
				f := read(t, text)
				frame, seat, err := f.Moment(gamefile.AnyTurn, "")
				if got := drawText(&f.Header, frame); got != drawnRequest || seat != 1 || err != nil {
					t.Errorf("got seat %d, %v, of\n%s", seat, err, got)
				}
			})
		}
	}
}

func refusals(t testing.TB) map[string]string {
	r := request(t)
	return map[string]string{
		`f: it is empty`:                                  " \n",
		`f: it is a broken gzip file`:                     "\x1f\x8b!",
		`f line 1: this is neither JSON nor a text board`: "text",
		`f line 2: this is neither JSON nor a text board: "hello" is not a cell`:                           "\nhello",
		`f line 1: there is no position in it`:                                                             `{"name":"package"}`,
		`f line 3: broken JSON: invalid character`:                                                         edit(t, r, `7,`, `7,,`),
		`f line 5: the JSON stops in the middle`:                                                           strings.Split(r, `"height"`)[0],
		`f line 5: board.width cannot be "four"`:                                                           edit(t, r, `"width": 4`, `"width": "four"`),
		`f line 7: board.food cannot be a JSON string`:                                                     edit(t, r, `[{ "x": 3, "y": 2 }]`, `"none"`),
		`f line 7: board.food.x cannot be 2.5`:                                                             edit(t, r, `"x": 3`, `"x": 2.5`),
		`f line 1: the food has a point with no x or no y`:                                                 edit(t, r, `"x": 3,`, ``),
		`f line 1: there is food at (3,3), off the 4×3`:                                                    edit(t, r, `"y": 2`, `"y": 3`),
		`f line 1: the board is 256×3, but each side must be from 1 to 255`:                                edit(t, r, `"width": 4`, `"width": 256`),
		`f line 2: unknown ruleset "wraped"; did you mean "wrapped"?`:                                      edit(t, r, `wrapped`, `wraped`),
		`f line 10: snake "s1" has no body`:                                                                edit(t, r, `{ "x": 1, "y": 2 }, { "x": 0, "y": 2 }`, ``),
		`f line 10: snake "s1" has no health`:                                                              edit(t, r, `"health": 90,`, ``),
		`f line 10: snake "s1" has a part at (-1,2), off the 4×3 board`:                                    edit(t, r, `"x": 0, "y": 2`, `"x": -1, "y": 2`),
		`f line 10: snake "s1" is listed twice`:                                                            edit(t, r, `"s2"`, `"s1"`),
		`f line 1: the request has no "board"`:                                                             edit(t, r, `"board"`, `"bored"`),
		`f line 16: a second game starts here`:                                                             r + edit(t, r, `g1`, `g2`),
		`f line 16: turn 9000 follows turn 7, and no more than 1000`:                                       r + edit(t, r, `7,`, `9000,`),
		`f: this is what console.log prints, which is not JSON and leaves parts out; print JSON.stringify`: "{\n  game: { id: 'g' },\n  board: { snakes: [ [Object] ] }\n}",
		`f line 2: wrap is a choice only in classic`:                                                       "turn: 1\nwrap: true\n> A .",
		`f line 1: this is a request of the 2019 API`:                                                      `{"game":{"id":"g"},"board":{"width":3,"height":3,"snakes":[{"id":"a","health":9,"body":[{"x":0,"y":0}]}]}}`,
		`f line 1: this is a request of the 2018 API`:                                                      `{"width":3,"snakes":{"object": "list","data":[]},"you":{"body":{"data":[]}}}`,
		`f line 1: these are the engine's frames without their Game`:                                       `{"Turn":0,"Snakes":[],"Food":[{"X":3,"Y":3}]}`,
		`f line 1: unknown setting "trun"; did you mean "turn"?`:                                           "trun: 3\nA",
		`f line 2: unknown snake "Ferm"; did you mean "Fern"?`:                                             "\nyou: Ferm\n" + drawnRequest,
	}
}

func TestRefusalsNameTheFileTheLineAndTheCause(t *testing.T) {
	for want, text := range refusals(t) {
		if _, err := Read(t.Context(), "f", strings.NewReader(text), gamefile.Hints{}); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("got  %v\nwant %s", err, want)
		}
	}
}

func TestASnakeThatIsOutHasNoMove(t *testing.T) {
	const listedYou = `,{"id":"s2","name":"Zoë","health":80,"latency":"","body":[{"x":1,"y":0},{"x":0,"y":0}]}`
	line := oneLine(t, request(t))
	for cause, text := range map[string]string{
		"out-of-health":  edit(t, line, `80`, `0`),
		"wall-collision": edit(t, line, listedYou, ``, `{"x":1,"y":0}`, `{"x":0,"y":-1}`),
		"unknown":        edit(t, line, listedYou, ``, `{"x":1,"y":0}`, `{"x":0,"y":2}`),
	} {
		f := read(t, text)
		want := `snake "Zoë" is out on turn 7 (` + cause + `); alive are: Fern`
		if _, _, err := f.Moment(gamefile.AnyTurn, ""); fmt.Sprint(err) != want {
			t.Errorf("got  %v\nwant %s", err, want)
		}
		if _, seat, err := f.Moment(7, "fern"); seat != 0 || err != nil {
			t.Errorf("got seat %d, %v", seat, err)
		}
	}
}

func TestWhatNoGameLeadsToIsPointedOut(t *testing.T) {
	r := request(t)
	for want, text := range map[string]string{
		`[]`: r,
		`[snake "s1" has health 500, which is over 100]`: edit(t, r, `90`, `500`),
		`[snake "s1" has a gap in its body]`:             edit(t, r, `"x": 1, "y": 2`, `"x": 1, "y": 1`),
		`[snake "s2" lies on snake "s1"]`:                edit(t, r, `"x": 0, "y": 2`, `"x": 1, "y": 0`),
	} {
		if got := fmt.Sprint(read(t, text).Notes); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheManualsTextBoardOpens(t *testing.T) {
	page, err := os.ReadFile("../../docs/authors/files.md")
	if err != nil {
		t.Fatal(err)
	}
	if f := read(t, strings.Split(string(page), "```")[1]); f.Players[f.You].Name != "Fern" || f.Notes != nil {
		t.Errorf("got %+v", f)
	}
}

func TestAFileOverTheLimitIsRefusedUnread(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "sparse"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := file.Truncate(gamefile.MaxFileBytes + 1); err != nil {
		t.Fatal(err)
	}
	_, err = Read(t.Context(), "f", file, gamefile.Hints{})
	if offset, _ := file.Seek(0, io.SeekCurrent); fmt.Sprint(err) != "f: it is over the limit of 256 MB, unpacked" || offset != 0 {
		t.Errorf("got %v after %d bytes", err, offset)
	}
}

func FuzzRead(f *testing.F) {
	game := played(f, "snail_mode", "standard", 1)
	for _, texts := range []map[string]string{positions(f), refusals(f), asSaved(request(f)), {"log": game.log(f), "export": game.export(f, "game"), "record": string(coilfile.Encode(gamefile.Of(game.Record)))}} {
		for _, text := range texts {
			f.Add(text)
		}
	}
	for _, text := range floods(5000) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkMemory(t, text, func() { _, _ = Read(t.Context(), "f", strings.NewReader(text), gamefile.Hints{GuestBytes: 1 << 20}) })
		for test, err := range ReadTests("f", strings.NewReader(text)) {
			if err == nil && test.Frame.Board.Snakes[test.Seat].Eliminated() {
				t.Errorf("a test asks a snake that is out: %+v", test)
			}
		}
		file, err := Read(t.Context(), "f", strings.NewReader(text), gamefile.Hints{})
		if err != nil {
			return
		}
		for frame := range file.From(0) {
			engine.NewEngineFrame(&file.Header, frame)
		}
		// Whatever opens can be put to a bot.
		if frame, seat, err := file.Moment(gamefile.AnyTurn, ""); err == nil {
			if you := file.Request(frame, seat).You; you.Length == 0 || !frame.Board.Contains(frame.Board.Snakes[seat].Body[0]) {
				t.Errorf("you is %+v", you)
			}
		}
	})
}

func FuzzSteps(f *testing.F) {
	line := edit(f, oneLine(f, request(f)), `"turn":7`, `"moves":{"s1":"down","s2":"up"}`)
	for _, text := range asSaved(line + "\n" + request(f) + line[:40]) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkMemory(t, text, func() {
			for range jsongame.Steps("f", strings.NewReader(text)) { //nolint:revive // reading is the work
			}
		})
		for step, err := range jsongame.Steps("f", strings.NewReader(text)) {
			if err != nil {
				return
			}
			if o := step.Outcome(step.Ruleset.Turn(step.Board, step.Moves)); len(o.Board.Snakes)+len(o.Eliminated) > len(step.Board.Snakes) {
				t.Errorf("got %+v", o)
			}
		}
	})
}

func drawText(h *record.Header, f record.Frame) string {
	settings, board := textboard.Draw(h, f)
	return settings + board.Text(nil)
}
