// Package jsonscan finds the JSON values in a text, and puts errors at their lines. It knows no format.
package jsonscan

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
)

// Value is one JSON value, and the line of its file on which it starts.
type Value struct {
	Raw  []byte
	Line int
}

// ErrCut is the error for a text that ends inside a value.
var ErrCut = errors.New("the JSON stops in the middle")

// Objects yields the JSON objects in a text, however they are laid out and whatever
// a logger has put between them. After a broken one, it goes on at the next line
// that starts with a brace.
func Objects(text []byte) iter.Seq2[Value, error] {
	return func(yield func(Value, error) bool) {
		for line := 1; ; {
			start := nextObject(text)
			if start < 0 {
				return
			}
			line, text = line+Newlines(text[:start]), text[start:]
			decoder := json.NewDecoder(bytes.NewReader(text))
			if err := decoder.Decode(new(Skipped)); err != nil {
				next := bytes.Index(text, []byte("\n{"))
				if !yield(Value{Line: line}, Value{text, line}.BrokenBy(err)) || next < 0 {
					return
				}
				line, text = line+Newlines(text[:next]), text[next:]
				continue
			}
			v := Value{text[:decoder.InputOffset()], line}
			if !yield(v, nil) {
				return
			}
			line, text = line+Newlines(v.Raw), text[len(v.Raw):]
		}
	}
}

// Skipped lets a decoder find the end of a value without keeping it.
type Skipped struct{}

// UnmarshalJSON implements json.Unmarshaler.
func (*Skipped) UnmarshalJSON([]byte) error { return nil }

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

// Newlines counts them.
func Newlines(text []byte) int { return bytes.Count(text, []byte("\n")) }

// BrokenBy words a syntax error in a value that runs to the end of its file.
func (v Value) BrokenBy(err error) error {
	end := len(bytes.TrimRight(v.Raw, " \t\r\n\x00"))
	syntax, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), isSyntax && int(syntax.Offset) > end:
		return v.ErrorAt(end, ErrCut)
	case isSyntax:
		return v.ErrorAt(int(syntax.Offset)-1, fmt.Errorf("broken JSON: %w", err))
	}
	return err
}

// ErrorAt puts an error at the line of one of the value's bytes.
func (v Value) ErrorAt(offset int, err error) error {
	return &LineError{v.Line + Newlines(v.Raw[:min(max(offset, 0), len(v.Raw))]), err}
}

// nearError is an error about some text that can be looked for, to find its line.
type nearError struct {
	text string
	error
}

// Near marks an error as being about some text, by which [Value.Locate] finds its line.
func Near(text string, err error) error { return nearError{text, err} }

func (e nearError) Unwrap() error { return e.error }

// Locate gives an error from decoding or checking v its line.
func (v Value) Locate(err error) error {
	if err == nil {
		return nil
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field == "" {
			return v.ErrorAt(0, fmt.Errorf("expected a JSON object, not a JSON %s", wrong.Value))
		}
		offset := int(wrong.Offset)
		if offset == 0 { // it is from number or word, which give the text that they refused
			offset = bytes.Index(v.Raw, []byte(wrong.Value))
		}
		return v.ErrorAt(offset, fmt.Errorf("%s cannot be %s", embedded.ReplaceAllString(wrong.Field, ""), DescribeJSON(wrong.Value)))
	}
	if near, ok := errors.AsType[nearError](err); ok {
		return v.ErrorAt(bytes.Index(v.Raw, []byte(near.text)), err)
	}
	return v.ErrorAt(0, err)
}

var (
	jsonKind = regexp.MustCompile(`^(string|number|bool|array|object)$`)
	embedded = regexp.MustCompile(`loose\w+\.`) // Go's names, in a path of JSON keys
)

// DescribeJSON words a kind of value, or quotes a text, for an error.
func DescribeJSON(kindOrText string) string {
	if jsonKind.MatchString(kindOrText) {
		return "a JSON " + kindOrText
	}
	return fmt.Sprintf("%.40s", kindOrText)
}

// SyntaxError blames the line on which v starts: the decoder may have read into the
// next before it could tell that this one was cut.
func (v Value) SyntaxError(err error) error {
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		return v.ErrorAt(0, fmt.Errorf("broken JSON: %w", err))
	}
	return v.BrokenBy(err)
}
