// Package connect is the bot's end of "coil connect": it keeps a WebSocket to a server open, and
// passes its questions on. It reads no flag.
package connect

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

const (
	firstPause, longestPause = 250 * time.Millisecond, 10 * time.Second
	dialLimit, pingInterval  = 15 * time.Second, 10 * time.Second
	// maxQuestionBytes is more than a request for the largest board.
	maxQuestionBytes = 32 << 20
)

// Bot answers a server's questions. Calls about one seat come one after another.
type Bot interface {
	Begin(context.Context, battlesnake.Request)
	Ask(context.Context, battlesnake.Request) (snake.Move, record.Seat)
	Finish(context.Context, battlesnake.Request)
	// Stop forgets the games that it was in.
	Stop()
}

// Client is filled in by its caller, and then run.
type Client struct {
	Target     Target
	Name, Code string
	Bot        Bot
	Info       battlesnake.Info
	Verbose    bool
	// Out gets results, and Log all else. Both must be safe for many goroutines.
	Out, Log io.Writer

	entry    entry
	reloader *reloader
}

// finalError is one that trying again cannot mend.
type finalError struct{ error }

var errForgotten = errors.New("the server no longer knows the stored token, so the bot is entered afresh")

// Run connects again and again, until ctx ends or the server says no.
func (c *Client) Run(ctx context.Context) (err error) {
	if c.Target.room == "" {
		if c.entry, err = c.Target.entryOf(c.Name); err != nil {
			return err
		}
	}
	c.reloader = newReloader(c.Bot, c.Log)
	for pause, told, ever := firstPause, "", false; ; pause = min(2*pause, longestPause) {
		for loads := c.reloader.check(ctx); !loads && overload.Sleep(ctx, watchInterval); {
			loads = c.reloader.check(ctx)
		}
		welcomed, err := c.session(ctx)
		if welcomed {
			pause, told, ever = firstPause, "", true
		}
		switch {
		case ctx.Err() != nil:
			return nil
		case errors.As(err, new(finalError)):
			return err
		case err.Error() == told || errors.Is(err, errForgotten) || !c.reloader.check(ctx):
		case ever:
			terminal.Say(c.Log, "Disconnected: %v. Trying again.", strings.TrimSuffix(err.Error(), "."))
		default:
			terminal.Say(c.Log, "Not connected yet: %v. Trying again; Ctrl-C stops.", strings.TrimSuffix(err.Error(), "."))
		}
		told = err.Error()
		overload.Sleep(ctx, pause/2+rand.N(pause/2)) // so that a class does not come back all at once
	}
}

func (c *Client) dial(ctx context.Context) (*websocket.Conn, error) {
	query, header := url.Values{"name": {c.Name}}, http.Header{}
	if c.entry.Token != "" {
		query.Set("bot", strconv.FormatInt(c.entry.Bot, 10))
		header.Set("Authorization", "Bearer "+c.entry.Token)
	} else if c.Code != "" {
		query.Set("code", c.Code)
	}
	ctx, cancel := context.WithTimeout(ctx, dialLimit)
	defer cancel()
	// Go's own client goes through the proxy that the environment names.
	socket, answer, err := websocket.Dial(ctx, c.Target.socketURL()+"?"+query.Encode(), &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // Dial closes it
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return nil, failed.Err // without the URL, which has the code
	}
	if err == nil || answer == nil {
		return socket, err
	}
	var problem struct{ Detail string }
	if answer.Body == nil || json.NewDecoder(answer.Body).Decode(&problem) != nil || answer.StatusCode == http.StatusNotFound && c.Target.room == "" {
		problem.Detail = fmt.Sprintf("%s answered %s; it must be a Coil that takes connected bots", c.Target.origin, answer.Status)
	}
	if err = errors.New(problem.Detail); answer.StatusCode < 500 && answer.StatusCode != http.StatusTooManyRequests {
		err = finalError{err}
	}
	return nil, err
}

// message is any that a server sends.
type message struct {
	Type    string
	ID      int
	Request battlesnake.Request
	entry
	Name, Link, Code, Message string
}

// session is one connection. It always ends in an error.
func (c *Client) session(ctx context.Context) (welcomed bool, err error) {
	socket, err := c.dial(ctx)
	if err != nil {
		return false, err
	}
	socket.SetReadLimit(maxQuestionBytes)
	ctx, cancel := context.WithCancel(ctx)
	games := &games{Client: c, socket: socket, latest: map[seat]*playing{}}
	defer func() {
		cancel()
		_ = socket.CloseNow() // it may be broken already
		games.running.Wait()
		c.Bot.Stop()
	}()
	games.running.Go(func() { c.reloader.watch(ctx, cancel) })
	games.running.Go(func() {
		for alive := true; alive && overload.Sleep(ctx, pingInterval); {
			waiting, done := context.WithTimeout(ctx, pingInterval)
			alive = socket.Ping(waiting) == nil
			done()
		}
		cancel()
	})
	for {
		var m message
		if err := wsjson.Read(ctx, socket, &m); err != nil {
			return welcomed, errors.New("the connection was lost")
		}
		switch m.Type {
		case "welcome":
			welcomed, games.welcomed = true, true
			c.welcome(&m)
		case "bye":
			return welcomed, c.farewell(&m)
		default:
			games.answer(ctx, &m)
		}
	}
}

func (c *Client) welcome(m *message) {
	if m.Token == "" {
		terminal.Say(c.Log, "%s is connected: %s", m.Name, m.Link)
		return
	}
	c.entry = m.entry
	terminal.Say(c.Log, "%s is entered and connected. Keep this link secret, as it can edit the bot: %s#%s", m.Name, m.Link, m.Token)
	if err := c.entry.save(c.Target.origin, c.Name); err != nil {
		terminal.Say(c.Log, "Its token could not be stored (%v). To connect it again, give that link as the server.", err)
	}
}

func (c *Client) farewell(m *message) error {
	err := errors.New(m.Message)
	switch m.Code {
	case "unknown":
		if c.Target.entry.Token == "" && c.entry.Token != "" {
			c.entry = entry{}
			return errForgotten
		}
	case "shutdown", "busy", "slow", "crashed":
		return err
	}
	return finalError{err}
}
