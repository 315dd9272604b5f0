package match

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/coil-arena/coil/battlesnake"
)

// Faults counts one bot's faults, so that its author is told of each kind once.
type Faults map[battlesnake.FaultKind]int

// Add counts a fault, which may be nil, and reports whether it is the first of its kind.
func (f *Faults) Add(fault *battlesnake.Fault) bool {
	if fault == nil {
		return false
	}
	if *f == nil {
		*f = Faults{}
	}
	(*f)[fault.Kind]++
	return (*f)[fault.Kind] == 1
}

// Total returns the number of faults of all kinds.
func (f Faults) Total() (total int) {
	for _, n := range f {
		total += n
	}
	return total
}

// String returns the count, as in "4 faults (timeout: 3, unknown move: 1)".
func (f Faults) String() string {
	var kinds []string
	for _, kind := range slices.Sorted(maps.Keys(f)) {
		kinds = append(kinds, fmt.Sprintf("%s: %d", kind, f[kind]))
	}
	total := f.Total()
	if total == 1 {
		return fmt.Sprintf("1 fault (%s)", kinds[0])
	}
	return fmt.Sprintf("%d faults (%s)", total, strings.Join(kinds, ", "))
}
