// Package animation draws a game as an animated GIF. It applies no rule, and opens no file.
package animation

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"io"

	"github.com/coil-arena/coil/internal/record"
)

// MaxTurns bounds an animation, all of whose frames are in memory at once.
const MaxTurns = 600

// In hundredths of a second.
const (
	turnDelay  = 12
	firstDelay = 70
	lastDelay  = 250
)

// Unset is an end of a Span that is left to the game.
const Unset = -1

// Span is the turns to show, both ends included.
type Span struct{ From, To int }

// Within fills in what is unset. A long game is shown from MaxTurns before its end.
func (s Span) Within(game *record.Record) (Span, error) {
	first, last := game.First().Turn, game.Last().Turn
	for _, turn := range []int{s.From, s.To} {
		if turn != Unset && (turn < first || turn > last) {
			return s, fmt.Errorf("there is no turn %d; the game has turns %d to %d", turn, first, last)
		}
	}
	switch {
	case s.To != Unset:
	case s.From != Unset:
		s.To = min(s.From+MaxTurns, last)
	default:
		s.To = last
	}
	if s.From == Unset {
		s.From = max(s.To-MaxTurns, first)
	}
	switch {
	case s.From > s.To:
		return s, fmt.Errorf("turn %d comes after turn %d", s.From, s.To)
	case s.To-s.From > MaxTurns:
		return s, fmt.Errorf("a GIF has at most %d turns, not %d", MaxTurns, s.To-s.From)
	}
	return s, nil
}

// Write draws a span that [Span.Within] has returned.
func Write(ctx context.Context, w io.Writer, game *record.Record, span Span) error {
	c, err := newCanvas(game)
	if err != nil {
		return err
	}
	bounds, inks := c.Bounds(), newInks(c.snakeColors)
	film := gif.GIF{Config: image.Config{ColorModel: inks.palette, Width: bounds.Dx(), Height: bounds.Dy()}}
	shown := image.NewPaletted(bounds, inks.palette)
	for frame := range game.From(span.From) {
		if frame.Turn > span.To || ctx.Err() != nil {
			break
		}
		c.draw(frame)
		film.Image = append(film.Image, inks.changes(shown, c.RGBA))
		film.Delay, film.Disposal = append(film.Delay, turnDelay), append(film.Disposal, gif.DisposalNone)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	film.Delay[0] = firstDelay
	film.Delay[len(film.Delay)-1] = lastDelay
	return gif.EncodeAll(w, &film)
}

// inks turns full colour into a palette's, whose first is transparent.
type inks struct {
	palette color.Palette
	nearest map[color.RGBA]uint8
}

func newInks(snakes []color.RGBA) *inks {
	colors := []color.RGBA{{}, lightTile, darkTile, mix(lightTile, hazard, hazardDepth), mix(darkTile, hazard, hazardDepth), paper, ink, white}
	// Edges are smoothed, so each colour needs some steps towards what it lies on.
	for _, c := range append([]color.RGBA{ink, food}, snakes[:min(len(snakes), len(skins))]...) {
		colors = append(colors, c, mix(c, ink, 0.5))
		for _, ground := range []color.RGBA{lightTile, mix(darkTile, hazard, hazardDepth), white} {
			colors = append(colors, mix(c, ground, 0.25), mix(c, ground, 0.5), mix(c, ground, 0.75))
		}
	}
	i := &inks{nearest: map[color.RGBA]uint8{}}
	for _, c := range colors {
		i.palette = append(i.palette, c)
	}
	return i
}

// changes brings shown up to a picture, and returns what changed, with the rest transparent.
func (i *inks) changes(shown *image.Paletted, picture *image.RGBA) *image.Paletted {
	patch := image.NewPaletted(shown.Rect, i.palette)
	var last color.RGBA
	var index uint8
	for at := range shown.Pix {
		if c := (color.RGBA{picture.Pix[4*at], picture.Pix[4*at+1], picture.Pix[4*at+2], 255}); c != last {
			last, index = c, i.indexOf(c)
		}
		if shown.Pix[at] != index {
			shown.Pix[at], patch.Pix[at] = index, index
		}
	}
	return patch
}

func (i *inks) indexOf(c color.RGBA) uint8 {
	index, known := i.nearest[c]
	if !known {
		index = uint8(1 + i.palette[1:].Index(c))
		i.nearest[c] = index
	}
	return index
}
