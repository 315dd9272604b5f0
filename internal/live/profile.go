package live

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/coil-arena/coil/internal/text/sanitize"
)

const (
	// MaxName is in characters.
	MaxName = 24
	// Colors is how many a snake may choose from.
	Colors = 16
)

// CleanName returns a name as others may see it.
func CleanName(name string) (string, error) {
	name, err := sanitize.Clean("name", name, MaxName)
	return strings.Clone(name), err // it may be a few letters out of much white space
}

// cleanWish is [CleanName] for the name that a guest arrives with. That may be empty, or as long
// as a request's address, so clean it before it reaches the game's goroutine.
func cleanWish(name string) (string, error) {
	switch {
	case name == "":
		return "", nil
	case len(name) > MaxMessageBytes:
		return "", fmt.Errorf("the name has %d bytes, but may have at most %d characters", len(name), MaxName)
	}
	return CleanName(name)
}

// reserved reports whether a name is "You", which is how the board marks one's own snake.
func reserved(name string) bool { return strings.EqualFold(name, "you") }

var madeUpNames = strings.Fields(`Alder Aspen Basil Birch Cedar Clover Fern Ginger Hazel Holly
	Ivy Juniper Laurel Maple Moss Olive Pepper Poppy Reed Rowan Sage Sorrel Thyme Willow`)

// FreeName returns the wish, numbered if it is taken, or else a made-up name.
func FreeName(wish string, taken func(name string) bool) string {
	if wish == "" {
		for _, i := range rand.Perm(len(madeUpNames)) {
			if wish = madeUpNames[i]; !taken(wish) {
				break
			}
		}
	}
	name := wish
	for n := 2; reserved(name) || taken(name); n++ {
		number := fmt.Sprintf(" %d", n)
		name = fmt.Sprintf("%.*s%s", MaxName-max(len(number), 3), wish, number)
	}
	return name
}
