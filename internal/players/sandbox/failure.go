package sandbox

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/text/sanitize"
)

// Failure is why a call to a program gave no answer. Its text may be the program's own.
type Failure struct {
	// Kind is one of the constants below, or the name of an error in the program's language.
	Kind    string `json:"kind"`
	Message string `json:"message"`
	Line    int    `json:"line,omitempty" doc:"Counted from 1"`

	ended bool // the child has gone with it
}

// The kinds of failure that are not a language's own.
const (
	TooSlow     = "TooSlow"
	TooLarge    = "MemoryError"
	NoMove      = "NoMove"
	BadAnswer   = "BadAnswer"
	Crashed     = "Crashed"
	Unavailable = "Unavailable" // it is the server's fault
)

func (f *Failure) Error() string {
	text := f.Message
	if !slices.Contains([]string{TooSlow, NoMove, BadAnswer, Crashed, Unavailable}, f.Kind) {
		text = strings.TrimSuffix(f.Kind+": "+f.Message, ": ")
	}
	if f.Line > 0 {
		return fmt.Sprintf("line %d: %s", f.Line, text)
	}
	return text
}

// tidy makes a child's words fit to store and to print.
func (f *Failure) tidy() {
	f.Kind, f.Message = sanitize.Line(fmt.Sprintf("%.40s", f.Kind)), sanitize.Line(fmt.Sprintf("%.300s", f.Message))
	f.Line = min(max(f.Line, 0), MaxSourceBytes)
	if f.Kind == Unavailable && !f.ended {
		f.Kind = Crashed
	}
}

func (f *Failure) fault() *battlesnake.Fault {
	if f.Kind == TooSlow {
		// The public sees a timeout's words.
		return &battlesnake.Fault{Kind: battlesnake.Timeout, Message: "timed out; its processor time ran out"}
	}
	if f.Kind == Unavailable {
		return &battlesnake.Fault{Kind: battlesnake.Unreachable, Message: notRun + f.Message}
	}
	return &battlesnake.Fault{Kind: battlesnake.BadBody, Message: "failed: " + f.Error()}
}

const notRun = "was not run: "

// IsServersFault reports whether a program could not be asked, so that its game should not count.
func IsServersFault(f *battlesnake.Fault) bool {
	return f.Kind == battlesnake.Unreachable && strings.HasPrefix(f.Message, notRun)
}

func tooSlow(allowed time.Duration) *Failure {
	return &Failure{Kind: TooSlow, Message: fmt.Sprintf("it took more than %d ms", allowed.Milliseconds())}
}

// Go's own last words for want of memory have one of these.
var outOfMemory = regexp.MustCompile(`out of memory|cannot allocate|failed to allocate`)

func crashed(stderr string) *Failure {
	switch {
	case outOfMemory.MatchString(stderr):
		return &Failure{Kind: TooLarge, Message: fmt.Sprintf("it used more than %d MB", maxMemoryBytes>>20)}
	case strings.HasPrefix(stderr, TooSlow):
		return &Failure{Kind: TooSlow}
	}
	return &Failure{Kind: Crashed, Message: "the program ended without an answer"}
}
