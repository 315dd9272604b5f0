// Package animation draws a game as an animated GIF. It applies no rule, and opens no file.
package animation

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"slices"

	"github.com/coil-arena/coil/record"
)

// MaxTurns bounds an animation: it is over a minute of play.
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
	e, err := NewEncoder(w, game, span)
	if err != nil {
		return err
	}
	for frame := range game.Between(span.From, span.To) {
		if err := cmp.Or(e.Add(frame), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// WriteStill draws a PNG of the board on the last turn but one, when those who lose are still on the board.
func WriteStill(w io.Writer, game *record.Record) error {
	c, err := newCanvas(game)
	if err != nil {
		return err
	}
	f, _ := game.At(max(game.Last().Turn-1, game.First().Turn))
	c.draw(f)
	return png.Encode(w, c.SubImage(c.board))
}

// Encoder writes a GIF a frame at a time.
type Encoder struct {
	out    io.Writer
	span   Span
	canvas *canvas
	inks   *inks
	shown  *image.Paletted
}

// NewEncoder takes a span that [Span.Within] has returned. Add each of its frames, in order.
func NewEncoder(w io.Writer, game *record.Record, span Span) (*Encoder, error) {
	c, err := newCanvas(game)
	if err != nil {
		return nil, err
	}
	inks := newInks(c.snakeColors)
	return &Encoder{out: w, span: span, canvas: c, inks: inks, shown: image.NewPaletted(c.Rect, inks.palette)}, nil
}

// loopForever is GIF's extension of that meaning.
const loopForever = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"

// Add draws a frame. The library encodes only whole files, with every frame in memory, so
// each frame is made a file, and the header and the trailer are kept once.
func (e *Encoder) Add(f record.Frame) error {
	e.canvas.draw(f)
	delay := turnDelay
	switch f.Turn {
	case e.span.To:
		delay = lastDelay
	case e.span.From:
		delay = firstDelay
	}
	var file bytes.Buffer
	err := gif.EncodeAll(&file, &gif.GIF{
		Config: image.Config{ColorModel: e.inks.palette, Width: e.shown.Rect.Dx(), Height: e.shown.Rect.Dy()},
		Image:  []*image.Paletted{e.inks.changes(e.shown, e.canvas.RGBA)}, Delay: []int{delay}, Disposal: []byte{gif.DisposalNone},
	})
	if err != nil {
		return err
	}
	const screenBytes, flagsAt = 13, 10
	header := file.Next(screenBytes + 3<<(1+file.Bytes()[flagsAt]&7)) // with its palette
	part := file.Bytes()
	if f.Turn == e.span.From {
		part = slices.Concat(header, []byte(loopForever), part)
	}
	if f.Turn != e.span.To {
		part = part[:len(part)-1]
	}
	_, err = e.out.Write(part)
	return err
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
