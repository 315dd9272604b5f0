package live

import "testing"

func TestThePlainWayToReadAKeyAgreesWithTheStrictOne(t *testing.T) {
	plain := 0
	for _, dir := range []string{`"n"`, `"forward"`, `"up"`, `"n`, `""`} {
		for _, rest := range []string{`}`, ``, `}}`, `,"turn":41}`, `,"turn":0}`, `,"turn":041}`, `,"turn":+4}`, `,"turn":4.5}`, `,"turn":}`, `,"player":2}`} {
			message := []byte(`{"type":"steer","dir":` + dir + rest)
			got, ok := PlainKey(message)
			if !ok {
				continue
			}
			plain++
			cmd, err := Decode[struct {
				Type, Dir string
				Turn      int
			}](message)
			if want, keyErr := ParseKey(cmd.Dir, cmd.Turn); got != want || err != nil || keyErr != nil {
				t.Errorf("%s: got %v, want %v (%v, %v)", message, got, want, err, keyErr)
			}
		}
	}
	if plain != 4 {
		t.Errorf("%d were read the plain way", plain)
	}
}
