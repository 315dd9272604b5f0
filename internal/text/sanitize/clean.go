package sanitize

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Clean makes a name or message one line that cannot disturb the text around
// it. Markup stays as it is: clients show it as text.
func Clean(kind, text string, limit int) (string, error) {
	text = strings.Map(func(r rune) rune {
		if !unicode.IsSpace(r) && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return -1
		}
		return r
	}, text)
	text = strings.Join(strings.Fields(text), " ")

	if !strings.ContainsFunc(text, visible) {
		return "", fmt.Errorf("the %s is empty", kind)
	}
	if length := utf8.RuneCountInString(text); length > limit {
		return "", fmt.Errorf("the %s has %d characters, but may have at most %d", kind, length, limit)
	}
	return text, nil
}

func visible(r rune) bool {
	return !unicode.In(r, unicode.Z, unicode.Cf, unicode.M, unicode.Other_Default_Ignorable_Code_Point)
}

// Distinct returns the names with a number after each that was used before.
func Distinct(names []string) []string {
	names = slices.Clone(names)
	uses := map[string]int{}
	for i, name := range names {
		for uses[names[i]] > 0 {
			uses[name]++
			names[i] = name + "-" + strconv.Itoa(uses[name])
		}
		uses[names[i]] = 1
	}
	return names
}
