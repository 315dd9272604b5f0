// Package jsonsize refuses JSON that would take too much memory, before it is decoded.
//
// A limit on the text is not enough: the three bytes of "{}," can stand for a struct of
// hundreds. The package knows no format, only the Go type that the text is meant for.
package jsonsize

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
)

// maxDepth is that of encoding/json, which refuses anything deeper before it decodes.
const maxDepth = 10_000

// Error says that a text holds too much.
type Error struct {
	Key   string // of the list or object that went over the limit, if it has one
	Limit int
}

func (e *Error) Error() string {
	what, size := "the JSON", fmt.Sprintf("%d KB", e.Limit>>10)
	if e.Key != "" {
		what = fmt.Sprintf("%.40q", e.Key)
	}
	if e.Limit >= 1<<20 {
		size = fmt.Sprintf("%d MB", e.Limit>>20)
	}
	return fmt.Sprintf("%s has too many items: they would take over %s of memory", what, size)
}

// Limit returns the memory that an honest text may need, or most if that is less. The densest
// that Coil reads, a list of snakes of one part each, takes about eight times its length.
func Limit(text []byte, most int) int { return min(256<<10+10*len(text), most) }

// Unmarshal is json.Unmarshal after [Check].
func Unmarshal(text []byte, into any, limit int) error {
	if err := Check(text, into, limit); err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// Check returns an [*Error] if the lists and maps of a text would take more than limit
// bytes in into, for which nil means an any. Strings are not counted, as the text's own
// length bounds them. Check takes one pass, and leaves broken JSON for the decoder to refuse.
func Check(text []byte, into any, limit int) error {
	type level struct {
		shape  *shape
		key    []byte
		isList bool
	}
	var (
		open    = make([]level, 0, 16)
		next    = shapeOf(reflect.TypeOf(into)) // of the value that comes next
		key     []byte                          // the latest string
		newItem bool                            // the next token starts an item, unless it closes
		taken   int
	)
	for i := 0; i < len(text) && len(open) <= maxDepth; i++ {
		c := text[i]
		if c <= ' ' {
			continue
		}
		if newItem && c != ']' && c != '}' {
			in := open[len(open)-1]
			if taken += in.shape.itemBytes; taken > limit {
				return &Error{Key: string(unquote(in.key)), Limit: limit}
			}
			if in.isList {
				next, key = in.shape.itemShape(), in.key
			}
		}
		newItem = false
		switch c {
		case '"':
			end := stringEnd(text, i)
			key, i = text[i:end], end-1
		case '{', '[':
			if len(open) > 0 && !open[len(open)-1].isList {
				next = open[len(open)-1].shape.member(key)
			}
			if c == '{' {
				taken += next.mapBytes
			}
			open, newItem = append(open, level{next, key, c == '['}), true
		case ',':
			newItem = len(open) > 0
		case '}', ']':
			if len(open) <= 1 {
				return nil
			}
			open = open[:len(open)-1]
		}
	}
	return nil
}

// stringEnd returns the index after the string that starts at an index.
func stringEnd(text []byte, start int) int {
	for i := start + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(text)
}

func unquote(quoted []byte) []byte {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return bytes.Trim(quoted, `"`)
	}
	var text string
	_ = json.Unmarshal(quoted, &text) // if it is broken, so is the whole text
	return []byte(text)
}
