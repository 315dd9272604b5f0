package process

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/text/sanitize"
)

// An adapter loads a bot's file, and then answers each line of its input: a route, a space and a
// request. Its answer is the mark, then JSON or else "!" and an error. Its first says that it is ready.
var (
	//go:embed adapter.py
	pythonAdapter string
	//go:embed adapter.cjs
	nodeAdapter string
)

func startFile(ctx context.Context, file string) (*child, error) {
	name := filepath.Base(file)
	args := []string{"node", "--input-type=commonjs", "-e", nodeAdapter, "--", name}
	if filepath.Ext(file) == ".py" {
		args = []string{python, "-B", "-X", "utf8", "-c", pythonAdapter, name}
	}
	c, err := start(filepath.Dir(file), args)
	if err != nil {
		return nil, fmt.Errorf("it needs %s: %w", args[0], err)
	}
	if _, err := c.await(ctx); err != nil {
		return c, err
	}
	return c, c.speak("http://bot", c)
}

// RoundTrip lets the Battlesnake client ask an adapter, and judge its answers as any others.
func (c *child) RoundTrip(r *http.Request) (*http.Response, error) {
	question := bytes.NewBufferString(cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "info") + " ")
	if r.Body != nil {
		_, _ = question.ReadFrom(r.Body) // it is in memory
	}
	question.WriteByte('\n')
	// An adapter that is late would answer the next question with this one's move.
	defer context.AfterFunc(r.Context(), c.stop)()
	_, _ = question.WriteTo(c.input) // if it has ended, await says so
	answer, err := c.await(r.Context())
	if err != nil {
		c.stop()
		return nil, err
	}
	status := http.StatusOK
	if raised, ok := bytes.CutPrefix(answer, []byte("!")); ok {
		status, c.raised = http.StatusInternalServerError, sanitize.Line(fmt.Sprintf("%.300s", bytes.TrimSpace(raised)))
	}
	return &http.Response{StatusCode: status, Body: io.NopCloser(bytes.NewReader(answer))}, nil
}

func (c *child) await(ctx context.Context) ([]byte, error) {
	select {
	case answer := <-c.answers:
		return answer, nil
	case <-c.ended:
		return nil, errors.New("it " + c.describeExit())
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (c *child) speak(address string, transport http.RoundTripper) (err error) {
	c.client, err = battlesnake.NewClient(address, transport)
	return err
}
