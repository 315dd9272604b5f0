// Package socket carries a game's messages over a WebSocket, within the limits of
// docs/protocol.md. It does not know what they say.
//
// A connection costs one goroutine, which reads. Games write on their own.
package socket

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/coil-arena/coil/internal/live"
)

const (
	// Two people hammering one keyboard send about half of this.
	messagesPerSecond = 40
	messageBurst      = 80

	// A connection that is silent for this long is pinged: phones vanish without closing.
	quietLimit = 5 * time.Second
	// patience is how long a write or a pong may take.
	patience = 10 * time.Second
)

var (
	byeFlood    = live.Goodbye{Code: "flood", Message: fmt.Sprintf("You sent more than %d messages a second.", messagesPerSecond), Fault: true}
	byeOversize = live.Goodbye{Code: "oversize", Message: fmt.Sprintf("You sent a message of more than %d bytes.", live.MaxMessageBytes), Fault: true}
)

// Conn is a [live.Socket].
type Conn struct {
	closing atomic.Bool
	outlet  outlet
	ws      *websocket.Conn
	heard   atomic.Bool // since the watchdog last looked

	goodbyes chan struct{} // closed once the closing handshake is over
	watchdog *time.Timer
	watching sync.Mutex // held while the watchdog runs
}

// Accept answers a handshake, with 403 for a page of another origin. If it returns no
// error, call [Conn.Serve].
func Accept(w http.ResponseWriter, r *http.Request) (*Conn, error) {
	c := &Conn{goodbyes: make(chan struct{})}
	ws, err := websocket.Accept(hijacker{w, &c.outlet}, r, nil)
	if err != nil {
		return nil, err
	}
	// Serve applies the limit, so that the sender is told why in words.
	ws.SetReadLimit(-1)
	c.ws = ws
	return c, nil
}

// Send implements [live.Socket].
func (c *Conn) Send(message []byte) bool { return c.closing.Load() || c.outlet.sendText(message) }

// Close implements [live.Socket].
func (c *Conn) Close(why live.Goodbye) {
	if c.closing.Swap(true) {
		return
	}
	go func() {
		defer close(c.goodbyes)
		defer c.ws.CloseNow()
		if why == (live.Goodbye{}) {
			return
		}
		// This needs no deadline, as the outlet never waits.
		_ = c.ws.Write(context.Background(), websocket.MessageText, live.Encode("bye", why))
		status := websocket.StatusNormalClosure
		if why.Fault {
			status = websocket.StatusPolicyViolation
		}
		_ = c.ws.Close(status, why.Message)
	}()
}

// Serve hands the client's messages to its session, and returns once the connection is closed.
func (c *Conn) Serve(session live.Session) {
	c.watching.Lock()
	c.watchdog = time.AfterFunc(quietLimit, c.watch)
	c.watching.Unlock()

	c.Close(c.read(session))
	session.Disconnect()
	<-c.goodbyes
	c.outlet.draining.Wait()

	c.watching.Lock()
	defer c.watching.Unlock()
	c.watchdog.Stop()
}

func (c *Conn) read(session live.Session) live.Goodbye {
	budget := rate.NewLimiter(messagesPerSecond, messageBurst)
	usual := make([]byte, 64)
	for !c.closing.Load() {
		_, reader, err := c.ws.Reader(context.Background())
		if err != nil {
			break
		}
		message, err := readMessage(reader, usual)
		switch {
		case err != nil:
			return live.Goodbye{}
		case len(message) > live.MaxMessageBytes:
			return byeOversize
		case !budget.Allow():
			return byeFlood
		}
		// A ping measures the network, and need not wake the game.
		if c.heard.Store(true); string(message) == `{"type":"ping"}` {
			c.Send(live.Pong)
		} else {
			session.Receive(message)
		}
	}
	return live.Goodbye{}
}

// readMessage allocates only for a message that is longer than the buffer.
func readMessage(reader io.Reader, buffer []byte) ([]byte, error) {
	for n := 0; n < len(buffer); {
		more, err := reader.Read(buffer[n:])
		if n += more; err == io.EOF {
			return buffer[:n], nil
		} else if err != nil {
			return nil, err
		}
	}
	rest, err := io.ReadAll(io.LimitReader(reader, int64(live.MaxMessageBytes+1-len(buffer))))
	return append(buffer[:len(buffer):len(buffer)], rest...), err
}

func (c *Conn) watch() {
	c.watching.Lock()
	defer c.watching.Unlock()
	if !c.heard.Swap(false) {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		if err := c.ws.Ping(ctx); errors.Is(err, context.DeadlineExceeded) {
			c.Close(live.Goodbye{})
		}
	}
	if !c.closing.Load() {
		c.watchdog.Reset(quietLimit)
	}
}
