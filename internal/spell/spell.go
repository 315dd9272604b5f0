// Package spell words the error for a mistyped name. It knows nothing of the
// things that are named.
package spell

import (
	"fmt"
	"strings"
)

// maxTypos is how far a name may be from a known one and still be taken for it.
const maxTypos = 2

// Unknown returns the error for a name that is not among the known ones. It
// suggests the closest, or lists them all when none is close.
func Unknown(kind, name string, known []string) error {
	closest, fewest := "", maxTypos+1
	for _, candidate := range known {
		if len(name) > len(candidate)+maxTypos {
			continue // the distance costs the product of their lengths
		}
		if typos := editDistance(strings.ToLower(name), strings.ToLower(candidate)); typos < fewest {
			closest, fewest = candidate, typos
		}
	}
	if closest != "" {
		return fmt.Errorf("unknown %s %.100q; did you mean %q?", kind, name, closest)
	}
	return fmt.Errorf("unknown %s %.100q; choose from %s", kind, name, strings.Join(known, ", "))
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
