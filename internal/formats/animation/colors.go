package animation

import (
	"cmp"
	"image/color"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/coil-arena/coil/record"
)

// These are the web client's light theme.
var (
	lightTile, darkTile = rgb(0xe3f1cd), rgb(0xd8eabd)
	paper, white, ink   = rgb(0xf6f7ef), rgb(0xffffff), rgb(0x1c2a1e)
	food, hazard        = rgb(0xef4136), rgb(0x8b2fe0)

	skins = []uint32{
		0x3b82f6, 0xfb923c, 0x9333ea, 0xfde047, 0xec4899, 0x2dd4bf, 0xdc2626, 0xa3e635,
		0x7dd3fc, 0x92561c, 0x4f46e5, 0x16a34a, 0xfecdaa, 0xdbe2ea, 0x9f1239, 0x64748b,
	}
)

const hazardDepth = 0.3

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// mix returns a with a share of b.
func mix(a, b color.RGBA, share float64) color.RGBA {
	part := func(a, b uint8) uint8 { return uint8(float64(a)*(1-share) + float64(b)*share) }
	return color.RGBA{part(a.R, b.R), part(a.G, b.G), part(a.B, b.B), 255}
}

var hexColor = regexp.MustCompile(`^#[[:xdigit:]]{6}$`)

// alike is the distance below which two snakes are hard to tell apart. The web client has the same.
const alike = 150

func distance(a, b color.RGBA) float64 {
	red, green, blue := float64(a.R)-float64(b.R), float64(a.G)-float64(b.G), float64(a.B)-float64(b.B)
	return math.Sqrt(2*red*red + 4*green*green + 3*blue*blue)
}

// colorsOf gives a snake the colour that it had in its room, or else its bot's, or else a skin's: the first that is unlike those before it.
func colorsOf(players []record.Player) (colors []color.RGBA) {
	for seat, p := range players {
		var wishes []color.RGBA
		if hexColor.MatchString(p.Look.Color) {
			hex, _ := strconv.ParseUint(p.Look.Color[1:], 16, 32)
			wishes = append(wishes, rgb(uint32(hex)))
		}
		for i := range skins {
			wishes = append(wishes, rgb(skins[(seat+i)%len(skins)]))
		}
		gap := func(c color.RGBA) float64 {
			least := float64(alike)
			for _, used := range colors {
				least = min(least, distance(c, used))
			}
			return least
		}
		switch {
		case 1 <= p.Skin && p.Skin <= len(skins):
			colors = append(colors, rgb(skins[p.Skin-1]))
		case seat >= len(skins): // the palette has no more
			colors = append(colors, colors[seat%len(skins)])
		default:
			colors = append(colors, slices.MaxFunc(wishes, func(a, b color.RGBA) int { return cmp.Compare(gap(a), gap(b)) }))
		}
	}
	return colors
}
