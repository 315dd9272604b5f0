package live

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/coil-arena/coil/snake"
)

// MaxMessageBytes is the longest message that a client may send.
const MaxMessageBytes = 4096

// Pong answers a ping.
var Pong = []byte(`{"type":"pong"}`)

// Death is how a player's snake went out.
type Death struct {
	Player int         `json:"player"`
	Cause  snake.Cause `json:"cause"`
	By     int         `json:"by,omitempty"`
}

// Encode returns body, which must become an object with a field, with a type added.
func Encode(messageType string, body any) []byte {
	return append([]byte(`{"type":"`+messageType+`",`), Marshal(body)[1:]...)
}

// Marshal is for the protocol's own types, which hold nothing that JSON cannot.
func Marshal(body any) []byte {
	message, err := json.Marshal(body)
	if err != nil {
		panic(err)
	}
	return message
}

// EncodeError tells a client why its command changed nothing.
func EncodeError(commandType string, err error) []byte {
	return Encode("error", map[string]string{"command": fmt.Sprintf("%.40s", commandType), "message": fmt.Sprintf("%.1000s", err)})
}

// Decode reads a client's message strictly. Its errors are for that client.
func Decode[Command any](message []byte) (cmd Command, err error) {
	decoder := json.NewDecoder(bytes.NewReader(message))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(&cmd); err == nil {
		if _, next := decoder.Token(); errors.Is(next, io.EOF) {
			return cmd, nil
		}
	}
	if wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrongType.Field != "" {
		return cmd, fmt.Errorf("the field %q cannot be a JSON %s", wrongType.Field, wrongType.Value)
	}
	// encoding/json has no error type for an unknown field.
	if field, ok := strings.CutPrefix(fmt.Sprint(err), "json: unknown field "); ok {
		return cmd, fmt.Errorf("unknown field %s", field)
	}
	return cmd, errors.New(`a message must be one JSON object, such as {"type":"ping"}`)
}

// Cells returns points as the protocol has them.
func Cells(points []snake.Point) [][2]int {
	pairs := make([][2]int, len(points))
	for i, p := range points {
		pairs[i] = [2]int{p.X, p.Y}
	}
	return pairs
}

// Letters are a string in JSON, in memory that can be used again.
type Letters []byte

// MarshalText implements [encoding.TextMarshaler].
func (l *Letters) MarshalText() ([]byte, error) { return *l, nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (l *Letters) UnmarshalText(text []byte) error {
	*l = bytes.Clone(text)
	return nil
}

// Batch is [Marshal] in memory that is used again, for what is sent on every tick. The zero value is ready.
type Batch struct {
	text    bytes.Buffer
	encoder *json.Encoder
}

// Reset gives up the messages so far.
func (b *Batch) Reset() { b.text.Reset() }

// Marshal returns a message that is valid until Reset. Given a pointer, it allocates only to grow.
func (b *Batch) Marshal(body any) []byte {
	if b.encoder == nil {
		b.encoder = json.NewEncoder(&b.text)
	}
	start := b.text.Len()
	if err := b.encoder.Encode(body); err != nil {
		panic(err)
	}
	return b.text.Bytes()[start : b.text.Len()-len("\n")]
}
