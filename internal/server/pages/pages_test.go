package pages

import (
	"slices"
	"testing"

	"github.com/coil-arena/coil/maps"
)

func TestEveryMapHasAName(t *testing.T) {
	for _, m := range maps.All() {
		if !slices.ContainsFunc(mapNames, func(names [2]string) bool { return names[0] == m.Name() }) {
			t.Errorf("%s has none", m.Name())
		}
	}
}

func TestACodeIsReadFromAnyLink(t *testing.T) {
	for _, typed := range []string{"k7mq4 dxw3b", "https://club.example/r/K7MQ4DXW3B/?utm_source=a/b#top", "club.example/r/K7MQ4DXW3B#x?y"} {
		if got := typedCode(typed); got != "K7MQ4DXW3B" {
			t.Errorf("%q gave %q", typed, got)
		}
	}
}
