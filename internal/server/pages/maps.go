package pages

import (
	"fmt"

	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/rules"
)

// mapNames are what players call the maps, in the order in which they are offered.
var mapNames = [][2]string{
	{"standard", "Open field"},
	{"royale", "Closing in"},
	{"hz_islands_bridges_lg", "Islands"},
	{"hz_rivers_bridges_lg", "Rivers"},
	{"hz_castle_wall_lg", "Castle"},
	{"arcade_maze", "Arcade"},
	{"solo_maze", "Maze"},
	{"hz_spiral", "Spiral"},
	{"hz_rings", "Rings"},
	{"hz_inner_wall", "Moat"},
	{"hz_columns", "Columns"},
	{"hz_hazard_pits", "Pits"},
	{"sinkholes", "Sinkhole"},
	{"healing_pools", "Pools"},
	{"snail_mode", "Snail trails"},
	{"hz_scatter", "Hail"},
	{"hz_expand_scatter", "Spill"},
	{"hz_grow_box", "Creeping box"},
	{"hz_expand_box", "Swelling box"},
	{"hz_islands_bridges", "Small islands"},
	{"hz_rivers_bridges", "Small rivers"},
	{"hz_rivers_bridges_xl", "Great rivers"},
	{"hz_castle_wall", "Small castle"},
	{"hz_castle_wall_xl", "Great castle"},
	{"empty", "Desert"},
}

type mapChoice struct {
	maps.Map
	Title string
}

func mapChoices() (choices []mapChoice, err error) {
	for _, names := range mapNames {
		m, err := maps.Named(names[0])
		if err != nil {
			return nil, err
		}
		choices = append(choices, mapChoice{m, names[1]})
	}
	return choices, nil
}

// thumbnailTurns is long enough for a map whose hazards grow to show its shape.
const thumbnailTurns = 75

// thumbnail draws a map as it is in the middle of a game.
func thumbnail(m maps.Map) ([]byte, error) {
	setup := match.NewSetup(rules.Classic(), m)
	state, b, err := m.Begin(setup.Ruleset, maps.DefaultSettings(rules.Standard()), 3).
		Setup(rules.Board{Width: setup.Size.Width, Height: setup.Size.Height}, []string{"a"})
	if err != nil {
		return nil, err
	}
	for turn := 1; turn <= thumbnailTurns; turn++ {
		state, b = state.Advance(b, turn)
	}
	hazard := "#8b2fe0"
	if m.HazardDamage() < 0 {
		hazard = "#0e9bd8"
	}
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d"><path fill="#d8eabd" d="M0 0h%[1]dv%[2]dH0z"/><path fill="%s" opacity=".7" d="`, b.Width, b.Height, hazard)
	for _, p := range b.Hazards {
		svg = fmt.Appendf(svg, "M%d %dh1v1h-1z", p.X, p.Y)
	}
	svg = append(svg, `"/>`...)
	for _, p := range b.Food[:min(len(b.Food), 4)] {
		svg = fmt.Appendf(svg, `<circle fill="#ef4136" cx="%d.5" cy="%d.5" r=".45"/>`, p.X, p.Y)
	}
	return append(svg, "</svg>"...), nil
}

func (s site) addThumbnails(choices []mapChoice) error {
	for _, m := range choices {
		svg, err := thumbnail(m.Map)
		if err == nil {
			s.static["maps/"+m.Name()+".svg"], err = newAsset(".svg", svg)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
