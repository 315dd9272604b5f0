package socket

import (
	"context"
	"io"
	"time"

	"golang.org/x/time/rate"

	"github.com/coil-arena/coil/internal/live"
)

// Serve hands the client's messages to its session, on other goroutines. It calls done once the connection is closed.
func (c *Conn) Serve(session live.Session, done func()) {
	c.session, c.done, c.budget = session, done, rate.NewLimiter(messagesPerSecond, messageBurst)
	c.watching.Lock()
	c.watchdog = time.AfterFunc(quietLimit, c.watch)
	c.watching.Unlock()
	go c.read()
}

// read goes on until there is nothing to read for now, or until the connection ends.
func (c *Conn) read() {
	for !c.closing.Load() {
		if why, ok := c.readOne(); !ok {
			c.Close(why)
		} else if c.outlet.reader.Buffered() == 0 && c.fallAsleep() {
			return
		}
	}
	c.session.Disconnect()
	<-c.goodbyes
	c.outlet.draining.Wait()
	c.sleeper.forget()

	c.watching.Lock()
	c.watchdog.Stop()
	c.watching.Unlock()
	c.done()
}

// fallAsleep reports whether reading is now up to whoever calls wake.
func (c *Conn) fallAsleep() bool {
	c.sleeping.Lock()
	defer c.sleeping.Unlock()
	c.asleep = !c.closing.Load() && c.sleeper.sleep(&c.outlet.direct, c.wake)
	return c.asleep
}

func (c *Conn) wake() {
	go func() {
		c.sleeping.Lock()
		asleep := c.asleep
		c.asleep = false
		c.sleeping.Unlock()
		if asleep {
			c.read()
		}
	}()
}

func (c *Conn) readOne() (_ live.Goodbye, ok bool) {
	_, reader, err := c.ws.Reader(context.Background())
	if err != nil {
		return live.Goodbye{}, false
	}
	message, err := readMessage(reader, c.usual[:])
	switch {
	case err != nil:
		return live.Goodbye{}, false
	case len(message) > live.MaxMessageBytes:
		return byeOversize, false
	case !c.budget.Allow():
		return byeFlood, false
	}
	// A ping measures the network, and need not wake the game.
	if c.heard.Store(true); string(message) == `{"type":"ping"}` {
		c.Send(live.Pong)
	} else {
		c.session.Receive(message)
	}
	return live.Goodbye{}, true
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
		if c.ws.Ping(ctx) != nil {
			c.Close(live.Goodbye{})
		}
	}
	if !c.closing.Load() {
		c.watchdog.Reset(quietLimit)
	}
}
