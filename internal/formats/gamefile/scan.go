package gamefile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
)

// value is one JSON value, and the line of its file on which it starts.
type value struct {
	raw  []byte
	line int
}

var errCut = errors.New("the JSON stops in the middle")

// objects yields the JSON objects in a text, however they are laid out and whatever
// a logger has put between them. After a broken one, it goes on at the next line
// that starts with a brace.
func objects(text []byte) iter.Seq2[value, error] {
	return func(yield func(value, error) bool) {
		for line := 1; ; {
			start := nextObject(text)
			if start < 0 {
				return
			}
			line, text = line+newlines(text[:start]), text[start:]
			decoder := json.NewDecoder(bytes.NewReader(text))
			if err := decoder.Decode(new(skipped)); err != nil {
				next := bytes.Index(text, []byte("\n{"))
				if !yield(value{line: line}, value{text, line}.brokenBy(err)) || next < 0 {
					return
				}
				line, text = line+newlines(text[:next]), text[next:]
				continue
			}
			v := value{text[:decoder.InputOffset()], line}
			if !yield(v, nil) {
				return
			}
			line, text = line+newlines(v.raw), text[len(v.raw):]
		}
	}
}

// skipped lets a decoder find the end of a value without keeping it.
type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }

// nextObject finds a brace that starts a line or is followed by a key, or returns
// -1. Any other brace is part of a log's prefix.
func nextObject(text []byte) int {
	for from := 0; ; from++ {
		i := bytes.IndexByte(text[from:], '{')
		if i < 0 {
			return -1
		}
		from += i
		before, after := bytes.TrimRight(text[:from], " \t"), bytes.TrimLeft(text[from+1:], " \t\r\n")
		if len(before) == 0 || before[len(before)-1] == '\n' || len(after) == 0 || after[0] == '"' {
			return from
		}
	}
}

func newlines(text []byte) int { return bytes.Count(text, []byte("\n")) }

// brokenBy words a syntax error in a value that runs to the end of its file.
func (v value) brokenBy(err error) error {
	end := len(bytes.TrimRight(v.raw, " \t\r\n\x00"))
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), isSyntax && int(syntax.Offset) > end:
		return v.errorAt(end, errCut)
	case isSyntax:
		return v.errorAt(int(syntax.Offset)-1, fmt.Errorf("broken JSON: %w", err))
	}
	return err
}

func (v value) errorAt(offset int, err error) error {
	return &lineError{v.line + newlines(v.raw[:min(max(offset, 0), len(v.raw))]), err}
}

// nearError is an error about some text that can be looked for, to find its line.
type nearError struct {
	text string
	error
}

func (e nearError) Unwrap() error { return e.error }

// locate gives an error from decoding or checking v its line.
func (v value) locate(err error) error {
	if err == nil {
		return nil
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field == "" {
			return v.errorAt(0, fmt.Errorf("expected a JSON object, not a JSON %s", wrong.Value))
		}
		offset := int(wrong.Offset)
		if offset == 0 { // it is from number or word, which give the text that they refused
			offset = bytes.Index(v.raw, []byte(wrong.Value))
		}
		return v.errorAt(offset, fmt.Errorf("%s cannot be %s", embedded.ReplaceAllString(wrong.Field, ""), describeJSON(wrong.Value)))
	}
	if near, ok := errors.AsType[nearError](err); ok {
		return v.errorAt(bytes.Index(v.raw, []byte(near.text)), err)
	}
	return v.errorAt(0, err)
}

var (
	jsonKind = regexp.MustCompile(`^(string|number|bool|array|object)$`)
	embedded = regexp.MustCompile(`loose\w+\.`) // Go's names, in a path of JSON keys
)

func describeJSON(kindOrText string) string {
	if jsonKind.MatchString(kindOrText) {
		return "a JSON " + kindOrText
	}
	return fmt.Sprintf("%.40s", kindOrText)
}
