// Package tunnel is the server's end of a WebSocket that a bot has opened, over which it is asked
// as if it had a URL. docs/authors/connecting.md has the protocol.
//
// It knows nothing of leagues or rooms.
package tunnel

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/coil-arena/coil/internal/overload"
)

const (
	// MaxAnswerBytes is the longest message that a bot may send.
	MaxAnswerBytes = 8192
	pingInterval   = 10 * time.Second
	// patience is for a pong, and for a write.
	patience = 10 * time.Second
	// outboxSize is more than the games that a bot may be in at once.
	outboxSize = 1024
)

// ErrAway is the error for a bot whose socket has closed.
var ErrAway = errors.New("it is not connected")

// Bye is the last message that a bot gets.
type Bye struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// Conn is an [http.RoundTripper] that asks the bot. The last part of a path is the route.
type Conn struct {
	socket *websocket.Conn
	outbox chan []byte
	ctx    context.Context
	end    context.CancelFunc
	bye    atomic.Pointer[Bye]

	mu              sync.Mutex
	asked, answered int
	waiting         map[int]chan []byte
}

// New returns a connection, on which nothing moves until [Conn.Run].
func New(socket *websocket.Conn) *Conn {
	socket.SetReadLimit(MaxAnswerBytes)
	c := &Conn{socket: socket, outbox: make(chan []byte, outboxSize), waiting: map[int]chan []byte{}}
	c.ctx, c.end = context.WithCancel(context.Background())
	return c
}

// Done is closed when the connection ends.
func (c *Conn) Done() <-chan struct{} { return c.ctx.Done() }

// Close does not wait. The first reason counts.
func (c *Conn) Close(why Bye) {
	c.bye.CompareAndSwap(nil, &why)
	c.end()
}

// Send queues a message. A bot that is too far behind is dropped.
func (c *Conn) Send(message []byte) {
	select {
	case c.outbox <- message:
	default:
		c.Close(Bye{"slow", "The connection fell too far behind."})
	}
}

// Run returns when the socket is closed. It calls check every few seconds.
func (c *Conn) Run(check func()) {
	var running sync.WaitGroup
	defer running.Wait()
	running.Go(c.read)
	running.Go(func() {
		for overload.Sleep(c.ctx, pingInterval) {
			ctx, cancel := context.WithTimeout(c.ctx, patience)
			if c.socket.Ping(ctx) != nil {
				c.end()
			}
			cancel()
			check()
		}
	})
	defer c.socket.CloseNow()
	for {
		select {
		case message := <-c.outbox:
			if c.write(message, patience) != nil {
				c.end()
			}
		case <-c.ctx.Done():
			if why := c.bye.Load(); why != nil {
				text, _ := json.Marshal(map[string]string{"type": "bye", "code": why.Code, "message": why.Message}) // strings always encode
				_ = c.write(text, time.Second)
			}
			return
		}
	}
}

func (c *Conn) write(message []byte, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	return c.socket.Write(ctx, websocket.MessageText, message)
}

func (c *Conn) read() {
	defer c.end()
	for {
		_, message, err := c.socket.Read(context.Background())
		if err != nil {
			return
		}
		var answer struct{ ID int }
		err = json.Unmarshal(message, &answer)
		c.mu.Lock()
		c.answered++
		asker, unasked := c.waiting[answer.ID], c.answered > c.asked
		delete(c.waiting, answer.ID)
		c.mu.Unlock()
		switch {
		case err != nil || answer.ID == 0 || unasked:
			c.Close(Bye{"protocol", `Each message must be one answer, with the "id" of its question.`})
			return
		case asker != nil: // or else it came too late
			asker <- message
		}
	}
}

// RoundTrip gives an answer that has an "error" the status 500.
func (c *Conn) RoundTrip(r *http.Request) (*http.Response, error) {
	answer := make(chan []byte, 1)
	c.mu.Lock()
	c.asked++
	id := c.asked
	c.waiting[id] = answer
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.waiting, id)
	}()

	question := bytes.NewBuffer(make([]byte, 0, 64+max(r.ContentLength, 0)))
	if r.Method == http.MethodGet {
		fmt.Fprintf(question, `{"type":"info","id":%d`, id)
	} else {
		fmt.Fprintf(question, `{"type":%q,"id":%d,"request":`, path.Base(r.URL.Path), id)
		if _, err := question.ReadFrom(r.Body); err != nil {
			return nil, err
		}
	}
	c.Send(append(question.Bytes(), '}'))
	select {
	case body := <-answer:
		var failed struct{ Error string }
		status := http.StatusOK
		if json.Unmarshal(body, &failed) == nil && failed.Error != "" {
			status, body = http.StatusInternalServerError, []byte(failed.Error)
		}
		return &http.Response{StatusCode: status, Body: io.NopCloser(bytes.NewReader(body))}, nil
	case <-c.ctx.Done():
		return nil, ErrAway
	case <-r.Context().Done():
		return nil, r.Context().Err()
	}
}
