package socket

import (
	"context"
	"io"
	"time"

	"golang.org/x/time/rate"

	"github.com/coil-arena/coil/internal/live"
)

// Serve hands the client's messages to its session, on other goroutines. It calls done once the connection is closed.
func (c *Conn) Serve(session live.Receiver, done func()) {
	c.session, c.done, c.budget = session, done, rate.NewLimiter(messagesPerSecond, messageBurst)
	c.watching.Lock()
	c.watchdog = time.AfterFunc(quietLimit, c.watch)
	c.watching.Unlock()
	go c.read()
}

// read goes on until there is nothing to read for now, or until the connection ends.
func (c *Conn) read() {
	// Waiting for a busy game here holds up only this client, whose further messages stay unread.
	for c.session.Flush(); !c.closing.Load(); c.session.Flush() {
		if c.readOne() && c.outlet.reader.Buffered() == 0 && !c.session.Pending() && c.fallAsleep() {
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

// fallAsleep reports whether reading is now up to onReadable or wake.
func (c *Conn) fallAsleep() bool {
	c.sleeping.Lock()
	defer c.sleeping.Unlock()
	c.asleep = !c.closing.Load() && c.sleeper.sleep(&c.outlet.direct, c.onReadable)
	return c.asleep
}

// onReadable runs on the goroutine that all sleepers share, so it reads there only what cannot
// make it wait for the client, and leaves any wait for the game to read.
func (c *Conn) onReadable() {
	c.sleeping.Lock()
	defer c.sleeping.Unlock()
	if !c.asleep {
		return
	}
	if c.holdsOneShortMessage() && c.readOne() && !c.session.Pending() && c.sleeper.sleep(&c.outlet.direct, nil) {
		return
	}
	c.asleep = false
	go c.read()
}

func (c *Conn) holdsOneShortMessage() bool {
	const masked, headerBytes = 0x80, 6
	if _, err := c.outlet.reader.Peek(1); err != nil {
		return false
	}
	frame, _ := c.outlet.reader.Peek(c.outlet.reader.Buffered())
	return len(frame) >= headerBytes && len(frame) <= readBufferBytes && frame[0] == finalText && int(frame[1]) == masked+len(frame)-headerBytes
}

func (c *Conn) wake() {
	c.sleeping.Lock()
	defer c.sleeping.Unlock()
	if c.asleep {
		c.asleep = false
		go c.read()
	}
}

// readOne closes the connection unless it reports true.
func (c *Conn) readOne() bool {
	var message []byte
	_, reader, err := c.ws.Reader(context.Background())
	if err == nil {
		message, err = readMessage(reader, c.usual[:])
	}
	switch c.heard.Store(true); {
	case err != nil:
		c.Close(live.Goodbye{})
	case len(message) > live.MaxMessageBytes:
		c.Close(byeOversize)
	case !c.budget.Allow():
		c.Close(byeFlood)
	case string(message) == `{"type":"ping"}`: // it measures the network, and need not wake the game
		c.Send(live.Pong)
	default:
		c.session.Receive(message)
	}
	return !c.closing.Load()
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
