package battlesnake

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/coil-arena/coil/internal/players/outbound"
)

const maxAnswerBytes = 64 << 10

// newTemplate returns the request for a route, or GET / for "".
func newTemplate(base *url.URL, route string) *http.Request {
	r := &http.Request{Method: http.MethodGet, URL: base, Header: http.Header{}}
	if base.User != nil {
		password, _ := base.User.Password()
		r.SetBasicAuth(base.User.Username(), password)
	}
	if route != "" {
		r.Method, r.URL = http.MethodPost, base.JoinPath(route)
		r.Header.Set("Content-Type", "application/json")
	}
	return r
}

// send goes through an http.Client only once it has a redirect to follow, because that
// copies every request in case of one.
func (c *Client) send(ctx context.Context, route string, body []byte) (*http.Response, error) {
	r := c.routes[route].WithContext(ctx)
	if body != nil {
		r.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
		r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	}
	if c.redirects.Load() {
		return (&http.Client{Transport: c.transport}).Do(r)
	}
	response, err := c.transport.RoundTrip(r)
	if err != nil || response.StatusCode/100 != 3 {
		return response, err
	}
	_ = response.Body.Close() // only its status mattered
	c.redirects.Store(true)
	return c.send(ctx, route, body)
}

// exchange reads no more of an answer than the limit.
func (c *Client) exchange(ctx context.Context, route string, body []byte) ([]byte, error) {
	response, err := c.send(ctx, route, body)
	if err != nil {
		return nil, transportFault(ctx, err, 0)
	}
	defer response.Body.Close()

	status := response.StatusCode
	answer, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes+1))
	switch {
	case status != http.StatusOK:
		return nil, newFault(BadStatus, status, "answered with status %d and %s; expected status 200", status, excerpt(answer))
	case err != nil:
		return nil, transportFault(ctx, err, status)
	case len(answer) > maxAnswerBytes:
		return nil, newFault(TooLarge, status, "answered %s, and so on; expected no more than the limit of %d KB", quote(answer[:40]), maxAnswerBytes>>10)
	}
	return answer, nil
}

func transportFault(ctx context.Context, err error, status int) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // without the URL, whose query may be a secret
	}
	late := errors.Is(ctx.Err(), context.DeadlineExceeded) || errors.Is(context.Cause(ctx), context.DeadlineExceeded)
	switch {
	case late && status == 0:
		return newFault(Timeout, 0, "timed out with no answer")
	case late:
		return newFault(Timeout, status, "timed out while still sending its body")
	case ctx.Err() != nil:
		return ctx.Err()
	case status != 0:
		return newFault(BadBody, status, "broke off in the middle of its answer; expected a whole body")
	case errors.Is(err, io.EOF):
		return newFault(Unreachable, 0, "closed the connection; expected an answer")
	}
	reason := err
	if system, ok := errors.AsType[*os.SyscallError](err); ok {
		reason = system.Err // "connection refused" says it all
	}
	fault := newFault(Unreachable, 0, "could not be reached: %s", strings.Trim(fmt.Sprintf("%.200q", reason.Error()), `"`))
	if outbound.IsShortage(err) {
		fault.Message = "was not asked, because this computer has run out of ports or files: " + reason.Error()
	}
	fault.cause = err
	return fault
}
