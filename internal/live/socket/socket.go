// Package socket carries a game's messages over a WebSocket, within the limits of
// docs/protocol.md. It does not know what they say.
//
// Games write on their own goroutines. A connection has one for reading, on Linux only when one is needed.
package socket

import (
	"context"
	"fmt"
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

	// These belong to the one goroutine that is reading, if any is.
	session live.Receiver
	done    func()
	budget  *rate.Limiter
	usual   [64]byte // holds all but long messages

	sleeping sync.Mutex
	asleep   bool
	sleeper  sleeper

	goodbyes chan struct{} // closed once the closing handshake is over
	heard    atomic.Bool   // since the watchdog last looked
	watchdog *time.Timer
	watching sync.Mutex // held while the watchdog runs
}

// Accept answers a handshake, with 403 for a page of another origin. If it returns no
// error, call [Conn.Serve] or [Conn.TurnAway].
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
		c.wake()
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

// TurnAway takes the place of [Conn.Serve]. It returns once the connection is closed.
func (c *Conn) TurnAway(why live.Goodbye) {
	c.Close(why)
	<-c.goodbyes
	c.outlet.draining.Wait()
}
