package process

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/coil-arena/coil/battlesnake"
)

const (
	// maxPrinted is how much of one turn's output is kept. It is the end, where an error is.
	maxPrinted = 4096
	// maxLine is more than an answer may be.
	maxLine = 128 << 10
	// lastWords is how long a process's output is waited for once it has ended.
	lastWords = 200 * time.Millisecond
)

// child is one running process. Its output is what it prints, with any answers among it.
type child struct {
	client *battlesnake.Client
	born   time.Time
	stop   func()
	input  io.Writer
	mark   []byte // starts an answer
	// answers has one place: an adapter answers once for each question.
	answers chan []byte
	ended   chan struct{}
	exit    error // once it has ended

	mu      sync.Mutex
	printed []byte
	raised  string // what its last call threw
}

// start adds the mark to the environment of a command.
func start(dir string, args []string, env ...string) (*child, error) {
	c := &child{born: time.Now(), mark: []byte(rand.Text()), answers: make(chan []byte, 1), ended: make(chan struct{})}
	cmd := exec.CommandContext(context.Background(), args[0], args[1:]...) //nolint:gosec // it is the user's own command
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), append(env, "PYTHONUNBUFFERED=1", "COIL_MARK="+string(c.mark))...)
	output, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	cmd.Stdout, cmd.Stderr = theirs, theirs
	var stop func()
	if c.input, err = cmd.StdinPipe(); err == nil {
		stop, err = startGroup(cmd)
	}
	if err != nil {
		return nil, errors.Join(err, output.Close())
	}
	c.stop = sync.OnceFunc(func() {
		stop()
		<-c.ended
	})
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		c.listen(output)
	}()
	go func() {
		defer close(c.ended)
		c.exit = cmd.Wait()
		select {
		case <-drained:
		case <-time.After(lastWords): // what it started has the pipe too
		}
		_ = output.Close()
	}()
	return c, nil
}

func (c *child) listen(output io.Reader) {
	lines := bufio.NewReaderSize(output, maxLine)
	for {
		line, err := lines.ReadSlice('\n')
		printed, answer, answered := bytes.Cut(line, c.mark)
		c.mu.Lock()
		c.printed = append(c.printed, printed...)
		c.printed = c.printed[max(len(c.printed)-maxPrinted, 0):]
		c.mu.Unlock()
		if answered {
			select {
			case c.answers <- bytes.Clone(answer):
			default:
			}
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return
		}
	}
}

// takePrinted returns what it has printed since the last call.
func (c *child) takePrinted() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	text := strings.ToValidUTF8(strings.TrimRight(string(c.printed), "\r\n"), "")
	c.printed = nil
	return text
}

func (c *child) running() bool {
	select {
	case <-c.ended:
		return false
	default:
		return true
	}
}

// awaitExit lets a child that is ending give its own status, before it is ended.
func (c *child) awaitExit() {
	select {
	case <-c.ended:
	case <-time.After(2 * lastWords):
		c.stop()
	}
}

// describeExit is for a child that has ended.
func (c *child) describeExit() string {
	return fmt.Sprintf("ended (%v)", cmp.Or(c.exit, errors.New("exit status 0")))
}
