package battlesnake

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"sync/atomic"
	"time"
)

const (
	maxShout       = 256 // characters
	defaultTimeout = 500 // milliseconds
)

// Client asks one bot. It may be used for many games at once. An error from its
// methods is a [*Fault], unless the caller's context was cancelled.
type Client struct {
	// WithTimeout, unless nil, takes the place of [context.WithTimeout], to time answers by another clock.
	WithTimeout func(context.Context, time.Duration) (context.Context, context.CancelFunc)

	url       string                   // with any password hidden
	routes    map[string]*http.Request // lacking only a context and a body
	transport http.RoundTripper
	redirects atomic.Bool // the bot has answered with a redirect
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
	c := &Client{url: base.Redacted(), routes: map[string]*http.Request{}, transport: cmp.Or(transport, http.DefaultTransport)}
	base.Path = cmp.Or(base.Path, "/")
	for _, route := range []string{"", "start", "move", "end"} {
		c.routes[route] = newTemplate(base, route)
	}
	return c, nil
}

// URL returns the bot's address, with any password hidden.
func (c *Client) URL() string { return c.url }

// Info asks the bot about itself, for as long as ctx allows.
func (c *Client) Info(ctx context.Context) (Info, error) {
	var connected atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }}
	body, err := c.exchange(httptrace.WithClientTrace(ctx, trace), "", nil)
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
	if err := json.Unmarshal(body, &answer); err != nil {
		expected := `JSON such as {"move":"up"}`
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
			expected = fmt.Sprintf("%q to be a string", wrong.Field)
		}
		return Answer{}, newFault(BadBody, http.StatusOK, "answered %s; expected %s", excerpt(body), expected)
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
	body := r.appendJSON(make([]byte, 0, r.likelySize()))
	timeout := cmp.Or(r.Game.Timeout, defaultTimeout)
	withTimeout := c.WithTimeout
	if withTimeout == nil {
		withTimeout = context.WithTimeout
	}
	ctx, cancel := withTimeout(ctx, time.Duration(timeout)*time.Millisecond)
	defer cancel()
	answer, err := c.exchange(ctx, route, body)
	if fault, ok := errors.AsType[*Fault](err); ok && fault.Kind == Timeout {
		fault.Message += fmt.Sprintf("; expected a whole answer within %d ms", timeout)
	}
	return answer, err
}
