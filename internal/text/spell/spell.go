// Package spell words the error for a mistyped name. It knows nothing of the
// things that are named.
package spell

import (
	"fmt"
	"strings"
)

// maxTypos is how far a name may be from a known one and still be taken for it.
const maxTypos = 2

// Both keep the cost, and the error, small whatever a user sends.
const longestName, mostListed = 100, 40

// Unknown returns the error for a name that is not among the known ones.
func Unknown(kind, name string, known []string) error {
	if closest, ok := Nearest(name, known); ok {
		return fmt.Errorf("unknown %s %.100q; did you mean %q?", kind, name, closest)
	}
	return fmt.Errorf("unknown %s %.100q; choose from %s", kind, name, List(known))
}

// Nearest returns the known name that was most likely meant, if any is near.
func Nearest(name string, known []string) (string, bool) {
	closest, fewest := "", maxTypos+1
	for _, candidate := range known {
		if len(name) > longestName || max(len(name)-len(candidate), len(candidate)-len(name)) > maxTypos {
			continue
		}
		if typos := editDistance(strings.ToLower(name), strings.ToLower(candidate)); typos < fewest {
			closest, fewest = candidate, typos
		}
	}
	return closest, closest != ""
}

// List joins names with commas, and shortens a long list.
func List(names []string) string {
	var shown []string
	for _, name := range names[:min(len(names), mostListed)] {
		shown = append(shown, fmt.Sprintf("%.*s", longestName, name))
	}
	if more := len(names) - len(shown); more > 0 {
		shown = append(shown, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(shown, ", ")
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
