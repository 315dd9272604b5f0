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
