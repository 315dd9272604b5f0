package battlesnake

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"time"
)

const (
	maxAnswerBytes = 64 << 10
	maxShout       = 256 // characters
	defaultTimeout = 500 // milliseconds
)

// Client asks one bot. It may be used for many games at once. An error from its
// methods is a [*Fault], unless the caller's context was cancelled.
type Client struct {
	base *url.URL
	http *http.Client
}

// NewClient returns a client for the bot at an address, in which "http://" may be
// left out. A nil transport means http.DefaultTransport.
func NewClient(address string, transport http.RoundTripper) (*Client, error) {
	full := strings.TrimSpace(address)
	if !strings.Contains(strings.Split(full, "?")[0], "://") {
		full = "http://" + full
	}
	base, err := url.Parse(full)
	if err != nil || base.Hostname() == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, fmt.Errorf("%.200q is not a bot's URL, such as localhost:8000 or https://example.com/snake", address)
	}
	return &Client{base: base, http: &http.Client{Transport: transport}}, nil
}

// URL returns the bot's address, with any password hidden.
func (c *Client) URL() string { return c.base.Redacted() }

// Info asks the bot about itself, for as long as ctx allows.
func (c *Client) Info(ctx context.Context) (Info, error) {
	var connected atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }}
	body, err := c.exchange(httptrace.WithClientTrace(ctx, trace), c.base, nil)
	if fault, ok := errors.AsType[*Fault](err); ok && fault.Kind == Timeout && !connected.Load() {
		return Info{}, newFault(Unreachable, 0, "no connection could be made in time")
	}
	if err != nil {
		return Info{}, err
	}
	var info Info
	if json.Unmarshal(body, &info) != nil {
		return info, newFault(BadBody, http.StatusOK, `answered %s; expected JSON such as {"apiversion":"1"}, with strings as values`, excerpt(body))
	}
	return info, nil
}

// Start tells the bot that a game begins. Like Move and End, it waits no longer
// than r.Game.Timeout.
func (c *Client) Start(ctx context.Context, r Request) error {
	_, err := c.post(ctx, "start", &r)
	return err
}

// End tells the bot that a game is over.
func (c *Client) End(ctx context.Context, r Request) error {
	_, err := c.post(ctx, "end", &r)
	return err
}

// Move returns an answer whose move [ParseMove] accepts, and whose shout has at
// most 256 characters.
func (c *Client) Move(ctx context.Context, r Request) (Answer, error) {
	body, err := c.post(ctx, "move", &r)
	if err != nil {
		return Answer{}, err
	}
	var answer Answer
	if json.Unmarshal(body, &answer) != nil {
		return Answer{}, newFault(BadBody, http.StatusOK, `answered %s; expected JSON such as {"move":"up"}`, excerpt(body))
	}
	if _, err := ParseMove(answer.Move); err != nil {
		return Answer{}, newFault(UnknownMove, http.StatusOK,
			`answered %s; expected "move" to be "up", "down", "left" or "right"`, excerpt(body))
	}
	if len(answer.Shout) > maxShout {
		answer.Shout = fmt.Sprintf("%.*s", maxShout, answer.Shout)
	}
	return answer, nil
}

func (c *Client) post(ctx context.Context, route string, r *Request) ([]byte, error) {
	body, err := json.Marshal(r)
	if err != nil {
		return nil, err
	}
	timeout := cmp.Or(r.Game.Timeout, defaultTimeout)
	ctx, cancel := context.WithTimeout(ctx, time.Duration(timeout)*time.Millisecond)
	defer cancel()
	answer, err := c.exchange(ctx, c.base.JoinPath(route), body)
	if fault, ok := errors.AsType[*Fault](err); ok && fault.Kind == Timeout {
		fault.Message += fmt.Sprintf("; expected a whole answer within %d ms", timeout)
	}
	return answer, err
}

// exchange sends a GET if there is no body, and reads no more than the limit.
func (c *Client) exchange(ctx context.Context, target *url.URL, body []byte) ([]byte, error) {
	method := http.MethodPost
	if body == nil {
		method = http.MethodGet
	}
	request, err := http.NewRequestWithContext(ctx, method, target.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
		// With this, which is not sent, net/http tries again if the bot has just
		// closed an idle connection. That is no fault of the bot's.
		request.Header["Idempotency-Key"] = nil
	}
	response, err := c.http.Do(request)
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
		return nil, newFault(TooLarge, status, "answered with more than the limit of %d KB, starting %s", maxAnswerBytes>>10, excerpt(answer))
	}
	return answer, nil
}

func transportFault(ctx context.Context, err error, status int) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // without the URL, whose query may be a secret
	}
	late := errors.Is(ctx.Err(), context.DeadlineExceeded)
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
	fault.cause = err
	return fault
}
