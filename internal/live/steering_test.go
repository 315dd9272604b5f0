package live

import "testing"

// FuzzPlainKey holds the short way to read a key to what package json makes of the same message.
func FuzzPlainKey(f *testing.F) {
	for _, rest := range []string{`n"}`, `w","turn":120}`, `N"}`, `x"}`, `n","turn":}`, `n","turn":01}`, `n","turn":1.5}`, `n","turn":1,"player":2}`, `n"}}`, `left"}`, `n","turn":99999999999999999999}`} {
		f.Add(`{"type":"steer","dir":"` + rest)
	}
	if _, plain := plainKey([]byte(`{"type":"steer","dir":"w","turn":120}`)); !plain {
		f.Error("a browser's key goes the long way")
	}
	f.Fuzz(func(t *testing.T, message string) {
		key, plain := plainKey([]byte(message))
		if !plain {
			return
		}
		cmd, err := Decode[struct {
			Type, Dir string
			Turn      int
		}]([]byte(message))
		if want, badKey := ParseKey(cmd.Dir, cmd.Turn); err != nil || badKey != nil || key != want {
			t.Errorf("%s is %v, but should be %v (%v, %v)", message, key, want, err, badKey)
		}
	})
}
