package battlesnake

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"
)

// Fault is a bot's failure to answer as the API asks.
type Fault struct {
	Kind FaultKind
	// Message says what came back and what was expected. The bot's own text is
	// quoted in it, so it is safe to print.
	Message string
	// Status is the answer's HTTP status, or 0 if none came.
	Status int
	cause  error
}

// FaultKind sorts faults, for counting.
type FaultKind string

// The ways to fail.
const (
	Unreachable FaultKind = "failed connection"
	Timeout     FaultKind = "timeout"
	BadStatus   FaultKind = "bad status"
	TooLarge    FaultKind = "oversized answer"
	BadBody     FaultKind = "unreadable answer"
	UnknownMove FaultKind = "unknown move"
)

func (f *Fault) Error() string { return f.Message }

// Unwrap returns the transport's error, if there was one.
func (f *Fault) Unwrap() error { return f.cause }

func newFault(kind FaultKind, status int, format string, args ...any) *Fault {
	return &Fault{Kind: kind, Status: status, Message: fmt.Sprintf(format, args...)}
}

// excerpt shows enough of a body to recognise it.
func excerpt(body []byte) string {
	const enough = 80
	switch body = bytes.TrimSpace(body); {
	case len(body) == 0:
		return "an empty body"
	case len(body) > enough:
		return quote(bytes.ToValidUTF8(body[:enough], nil)) + "…"
	}
	return quote(body)
}

// quote prefers backquotes, in which JSON stays readable.
func quote(text []byte) string {
	if bytes.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) || r == utf8.RuneError }) {
		return fmt.Sprintf("%q", text)
	}
	return fmt.Sprintf("%#q", text)
}
