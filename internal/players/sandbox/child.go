package sandbox

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/coil-arena/coil/internal/text/sanitize"
)

// A child first writes an empty reply. It then answers each line of its input with one line of
// JSON, a reply. A line has a route, the microseconds that it may use and a JSON argument, with
// spaces between. The first route is "load", whose argument is the source.

const (
	maxPrinted     = 2000 // characters of one call's output
	maxReplyBytes  = 32 << 10
	maxMemoryBytes = 64 << 20
	// A child that has not stopped itself this long after its time is ended.
	grace         = 200 * time.Millisecond
	watchInterval = 10 * time.Millisecond
	// starvedLimit ends a call on a computer that has no processor time to give it.
	starvedLimit = 2 * time.Minute
)

type reply struct {
	Result  json.RawMessage `json:"result,omitempty"`
	Printed string          `json:"printed,omitempty"`
	Failure *Failure        `json:"failure,omitempty"`
	// Used is believed only where the parent cannot measure it, and Python is never run there.
	Used time.Duration `json:"used,omitempty"`
}

type child struct {
	language Language
	process  *os.Process
	input    *os.File
	replies  chan []byte // closed when its output ends
	stderr   firstBytes
	stop     func()
	charged  time.Duration // of its processor time
}

// startChild returns one that is confined, and has not been given any code.
func startChild(ctx context.Context, language Language, args ...string) (*child, error) {
	cmd, err := ownCommand()
	if err != nil {
		return nil, err
	}
	c := &child{language: language, replies: make(chan []byte)}
	cmd.Args, cmd.Env, cmd.Stderr = append([]string{childName, string(language)}, args...), []string{}, &c.stderr
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	theirs, ours, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	if cmd.Stdin = theirs; cmd.Start() != nil {
		return nil, errors.Join(errors.New("a process could not be started for it"), ours.Close())
	}
	c.process, c.input = cmd.Process, ours
	stopped := make(chan struct{})
	c.stop = sync.OnceFunc(func() {
		close(stopped)
		_, _, _ = c.process.Kill(), ours.Close(), cmd.Wait() // it may have ended by itself
	})
	go c.listen(output, stopped)

	ready := c.await(ctx, starvedLimit)
	if ready.Failure != nil {
		return nil, errors.New(cmp.Or(sanitize.Line(strings.TrimSpace(string(c.stderr))), ready.Failure.Message))
	}
	if err := c.limit(); err != nil {
		c.stop()
		return nil, err
	}
	return c, nil
}

func (c *child) listen(output io.Reader, stopped <-chan struct{}) {
	defer close(c.replies)
	lines := bufio.NewScanner(output)
	for lines.Buffer(nil, maxReplyBytes); lines.Scan(); {
		select {
		case c.replies <- bytes.Clone(lines.Bytes()):
		case <-stopped:
			return
		}
	}
}

// call leaves the child frozen, so that it cannot think between its turns, or else ended.
func (c *child) call(ctx context.Context, route string, argument []byte, allowed time.Duration) reply {
	c.freeze(false)
	defer c.freeze(true)
	// A child that does not read would hold up a write for ever.
	go func() { _, _ = fmt.Fprintf(c.input, "%s %d %s\n", route, allowed.Microseconds(), argument) }()
	r := c.await(ctx, allowed)
	if r.Used > allowed && r.Failure == nil {
		r.Failure = tooSlow(allowed)
	}
	if r.Failure != nil && r.Failure.Kind == TooSlow {
		r.Failure.Message = tooSlow(allowed).Message
	}
	return r
}

func (c *child) await(ctx context.Context, allowed time.Duration) reply {
	watch, began := time.NewTicker(watchInterval), time.Now()
	defer watch.Stop()
	giveUp := func(f *Failure, used time.Duration) reply {
		c.stop()
		f.ended = true
		return reply{Failure: f, Used: used}
	}
	for asleep := time.Duration(0); ; {
		select {
		case line, open := <-c.replies:
			var r reply
			if !open || json.Unmarshal(line, &r) != nil {
				c.stop()
				return giveUp(crashed(string(c.stderr)), 0)
			}
			if total, known := c.processorTime(); known {
				r.Used, c.charged = max(total-c.charged, asleep), total
			}
			return r
		case <-ctx.Done():
			return giveUp(&Failure{Kind: Unavailable, Message: "the game was broken off"}, 0)
		case <-watch.C:
		}
		if c.isAsleep() {
			asleep += watchInterval
		}
		if total, _ := c.processorTime(); max(total-c.charged, asleep) > allowed+grace {
			return giveUp(tooSlow(allowed), allowed+grace)
		}
		if time.Since(began) > starvedLimit {
			return giveUp(&Failure{Kind: Unavailable, Message: "the server is too busy to run it"}, 0)
		}
	}
}

// firstBytes keeps the start of what is written to it.
type firstBytes []byte

func (b *firstBytes) Write(p []byte) (int, error) {
	const enough = 500
	*b = append(*b, p[:min(len(p), enough-len(*b))]...)
	return len(p), nil
}
