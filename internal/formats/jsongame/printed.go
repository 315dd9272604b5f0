package jsongame

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strconv"
)

// Beginners print a request as their language does, which is not as JSON.

var (
	errNode  = errors.New("this is what console.log prints, which is not JSON and leaves parts out; print JSON.stringify(gameState) instead")
	nodeMark = regexp.MustCompile(`[{,]\s*(game|board|you): [{\[]`)

	pythonWords = [][2]string{{"True", "true"}, {"False", "false"}, {"None", "null"}}
	pythonMarks = []string{"':", ": True", ": False", ": None"}
)

// fromPython rewrites Python's dictionaries as JSON, each on the lines that it had. It leaves
// JSON as it is, and any text between the dictionaries.
func fromPython(text []byte) []byte {
	if !slices.ContainsFunc(pythonMarks, func(mark string) bool { return bytes.Contains(text, []byte(mark)) }) {
		return text
	}
	out := make([]byte, 0, len(text))
	for depth := 0; len(text) > 0; {
		c, length := text[0], 1
		switch {
		case c == '{' && (depth > 0 || startsWithAny(text[1:], `'"`)):
			out, depth = append(out, c), depth+1
		case depth == 0:
			out = append(out, c)
		case c == '}':
			out, depth = append(out, c), depth-1
		case c == ',' && startsWithAny(text[1:], "}]"):
		case c == '"' || c == '\'':
			length = quotedLength(text)
			out = appendAsJSON(out, text[:length])
		default:
			word := slices.IndexFunc(pythonWords, func(w [2]string) bool { return bytes.HasPrefix(text, []byte(w[0])) })
			if word < 0 {
				out = append(out, c)
			} else {
				out, length = append(out, pythonWords[word][1]...), len(pythonWords[word][0])
			}
		}
		text = text[length:]
	}
	return out
}

func startsWithAny(text []byte, characters string) bool {
	text = bytes.TrimLeft(text, " \t\r\n")
	return len(text) > 0 && bytes.IndexByte([]byte(characters), text[0]) >= 0
}

// quotedLength measures the string that a text starts with, which ends with its line if not before.
func quotedLength(text []byte) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return i + 1
		case '\n':
			return i
		}
	}
	return len(text)
}

// appendAsJSON leaves a broken string for the JSON's reader to refuse.
func appendAsJSON(out, quoted []byte) []byte {
	quote := quoted[0]
	if len(quoted) < 2 || quoted[len(quoted)-1] != quote {
		return append(append(out, '"'), quoted[1:]...)
	}
	if quote == '"' && json.Valid(quoted) {
		return append(out, quoted...)
	}
	var letters []rune
	for rest := string(quoted[1 : len(quoted)-1]); rest != ""; {
		letter, _, tail, err := strconv.UnquoteChar(rest, quote)
		if err != nil {
			return append(out, quoted...)
		}
		letters, rest = append(letters, letter), tail
	}
	encoded, _ := json.Marshal(string(letters)) // any string can be
	return append(out, encoded...)
}
