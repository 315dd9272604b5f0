package memtest

import "testing"

type spy struct {
	testing.TB
	failed bool
}

func (s *spy) Errorf(string, ...any) { s.failed = true }

var kept []byte

func TestOnlyMemoryOutOfProportionFails(t *testing.T) {
	for input, wantFailure := range map[int]bool{10: true, 2 * Base / PerByte: false} {
		s := &spy{TB: t}
		if Check(s, input, func() { kept = make([]byte, 2*Base) }); s.failed != wantFailure {
			t.Errorf("%d bytes for an input of %d: failed is %v", len(kept), input, s.failed)
		}
	}
}
