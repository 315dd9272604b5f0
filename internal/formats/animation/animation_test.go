package animation

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// laps has two snakes going round a wrapped board.
func laps(t *testing.T, turns int) *record.Record {
	b, err := rules.ParseBoard("> > A . .\n* . . . #\n. . B < <")
	if err != nil {
		t.Fatal(err)
	}
	g := game.New(game.WithPosition(b, 0), game.WithRuleset(rules.Ruleset{Classic: true, Wrap: true}), game.WithMapSettings(maps.Settings{})).Start()
	players := []record.Player{{Name: strings.Repeat("long ", 50), Skin: 3}, {Name: "\x1b[2J蛇"}}
	players[1].Look.Color = "#123456"
	r := record.New(record.Describe("g", g, 0, players), record.First(g))
	for range turns {
		g = g.Update()
		r.Add(r.Last().Next(g.Board(), make([]record.Seat, 2)))
	}
	return r
}

func TestEachFrameShowsItsTurn(t *testing.T) {
	game := laps(t, 6)
	var file bytes.Buffer
	if err := Write(t.Context(), &file, game, Span{1, 5}); err != nil {
		t.Fatal(err)
	}
	film, err := gif.DecodeAll(&file)
	if err != nil || fmt.Sprint(film.Delay, film.LoopCount) != "[70 12 12 12 250] 0" {
		t.Fatal(err, len(film.Image))
	}
	c, _ := newCanvas(game)
	screen := image.NewRGBA(c.Rect)
	for i, patch := range film.Image {
		draw.Draw(screen, patch.Rect, patch, patch.Rect.Min, draw.Over)
		frame, _ := game.At(1 + i)
		a, b := frame.Board.Snakes[0].Body, frame.Board.Snakes[1].Body
		left := snake.Point{X: (a[2].X + 4) % 5}
		for cell, want := range map[snake.Point]color.RGBA{
			a[1]: rgb(skins[2]), b[1]: rgb(0x123456), left: tileAt(left.X, 0), {Y: 1}: food, {X: 4, Y: 1}: mix(lightTile, hazard, hazardDepth),
		} {
			if got := screen.RGBAAt(int(real(c.centre(cell))), int(imag(c.centre(cell)))); got != want {
				t.Errorf("turn %d: %v is %v, want %v", frame.Turn, cell, got, want)
			}
		}
	}
}

func TestASpanIsFilledInOrRefused(t *testing.T) {
	game := laps(t, 1000)
	for span, want := range map[Span]string{
		{Unset, Unset}: "{400 1000} <nil>", {5, Unset}: "{5 605} <nil>", {900, Unset}: "{900 1000} <nil>", {Unset, 9}: "{0 9} <nil>",
		{9, 8}: "turn 9 comes after turn 8", {0, 601}: "at most 600 turns", {Unset, 1001}: "there is no turn 1001",
	} {
		if got := fmt.Sprint(span.Within(game)); !strings.Contains(got, want) {
			t.Errorf("%v: got %s", span, got)
		}
	}
}

func TestSixteenSnakesFitThePaletteInTheClientsColours(t *testing.T) {
	script, err := os.ReadFile("../../../web/shared/view/skins.js")
	if err != nil {
		t.Fatal(err)
	}
	theirs, ours := "", ""
	for _, row := range regexp.MustCompile(`(?m)^  \["[\w ]+", "(#\w+)"`).FindAllSubmatch(script, -1) {
		theirs += string(row[1])
	}
	for _, skin := range skins {
		ours += fmt.Sprintf("#%06x", skin)
	}
	if inks := newInks(colorsOf(make([]record.Player, 40))); theirs != ours || len(inks.palette) > 256 {
		t.Errorf("%d inks; the client has %s", len(inks.palette), theirs)
	}
}

func TestNoTwoOfEightBotsLookAlike(t *testing.T) {
	players := make([]record.Player, 8)
	for seat := range players {
		players[seat].Look.Color = fmt.Sprintf("#0ea5e%d", seat)
	}
	colors := colorsOf(players)
	for i, c := range colors {
		if slices.ContainsFunc(colors[:i], func(other color.RGBA) bool { return distance(c, other) < alike }) {
			t.Errorf("seat %d is like another in %v", i, colors)
		}
	}
}
