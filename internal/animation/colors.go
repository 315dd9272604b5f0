package animation

import (
	"image/color"
	"regexp"
	"slices"
	"strconv"

	"github.com/coil-arena/coil/internal/record"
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

// colorsOf gives a snake the colour that it had in its room, or else its bot's, unless another has that.
func colorsOf(players []record.Player) (colors []color.RGBA) {
	for seat, p := range players {
		c := rgb(skins[seat%len(skins)])
		if 1 <= p.Skin && p.Skin <= len(skins) {
			c = rgb(skins[p.Skin-1])
		} else if hexColor.MatchString(p.Look.Color) && seat < len(skins) {
			if hex, _ := strconv.ParseUint(p.Look.Color[1:], 16, 32); !slices.Contains(colors, rgb(uint32(hex))) {
				c = rgb(uint32(hex))
			}
		}
		colors = append(colors, c)
	}
	return colors
}
