// Package memtest fails a test whose code takes memory out of proportion to its input.
//
// It counts what the whole process allocates, garbage included. That does not depend on
// when the collector runs, but a test that uses it cannot run in parallel with others.
package memtest

import (
	"runtime"
	"testing"
)

// What [Check] allows: some bytes for any input, and more for each byte of it.
const (
	Base    = 8 << 20
	PerByte = 100
)

// Allocated returns how many bytes were allocated while f ran.
func Allocated(f func()) int {
	before := total()
	f()
	return total() - before
}

// Check runs f, and fails t if that allocates more than an input of its size is allowed.
func Check(t testing.TB, inputBytes int, f func()) {
	t.Helper()
	CheckWith(t, 0, inputBytes, f)
}

// CheckWith is [Check] for code that may take some extra bytes whatever its input, such as a search's table.
func CheckWith(t testing.TB, extraBytes, inputBytes int, f func()) {
	t.Helper()
	defer Watch(t, extraBytes, inputBytes)()
	f()
}

// Watch is [CheckWith] for all that happens until check is called.
func Watch(t testing.TB, extraBytes, inputBytes int) (check func()) {
	before := total()
	return func() {
		t.Helper()
		if taken, allowed := total()-before, Base+extraBytes+PerByte*inputBytes; taken > allowed {
			t.Errorf("%d bytes of input took %d KB of memory, but may take %d KB", inputBytes, taken>>10, allowed>>10)
		}
	}
}

func total() int {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.TotalAlloc)
}
