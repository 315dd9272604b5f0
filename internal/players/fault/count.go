// Package fault counts and sorts the ways in which bots fail to answer, and words them for the public.
package fault

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/players/outbound"
)

// Counts counts one bot's faults, so that its author is told of each kind once.
type Counts map[battlesnake.FaultKind]int

// Add counts a fault, which may be nil, and reports whether it is the first of its kind.
func (f *Counts) Add(fault *battlesnake.Fault) bool {
	if fault == nil {
		return false
	}
	if *f == nil {
		*f = Counts{}
	}
	(*f)[fault.Kind]++
	return (*f)[fault.Kind] == 1
}

// Total returns the number of faults of all kinds.
func (f Counts) Total() (total int) {
	for _, n := range f {
		total += n
	}
	return total
}

// String returns the count, as in "4 faults (timeout: 3, unknown move: 1)".
func (f Counts) String() string {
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

// IsTimeout reports whether a bot took a request, and did not answer it in time.
func IsTimeout(err error) bool {
	fault, ok := errors.AsType[*battlesnake.Fault](err)
	return ok && fault.Kind == battlesnake.Timeout
}

// IsDown reports whether an error means that no bot is there, as opposed to one
// that answers badly. A proxy says so with a status.
func IsDown(err error) bool {
	fault, ok := errors.AsType[*battlesnake.Fault](err)
	return ok && !outbound.IsShortage(err) && (fault.Kind == battlesnake.Unreachable ||
		http.StatusBadGateway <= fault.Status && fault.Status <= http.StatusGatewayTimeout)
}
