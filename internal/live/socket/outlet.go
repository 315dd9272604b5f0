package socket

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"
)

const (
	// maxBacklog is how far a client may fall behind, beyond what the system holds for it.
	maxBacklog = 256 << 10

	// finalText begins a frame that is a whole text message.
	finalText = 0x81

	// net/http's buffers would be 8 KB a connection. A frame that fits in the first has a
	// one-byte length, and any control frame or goodbye fits in the second.
	readBufferBytes  = 128
	writeBufferBytes = 256
)

// outlet is a connection whose Write never waits. What the system takes at once goes out
// on the caller's goroutine. Only the rest needs one of its own.
type outlet struct {
	mu      sync.Mutex
	closed  bool
	backlog []byte // not empty while it is being drained
	direct

	net.Conn
	reader   *bufio.Reader // the WebSocket's
	draining sync.WaitGroup
}

var errBacklog = errors.New("the client is too far behind")

var frames = sync.Pool{New: func() any { return new([]byte) }}

// sendText reports false if the client is too far behind. It frames the message itself, because
// the library's locks and buffers, cold since the last tick, would add a third to its cost.
// The library's own frames are short, and each comes in one Write.
func (o *outlet) sendText(message []byte) bool {
	frame := frames.Get().(*[]byte)
	defer frames.Put(frame)
	*frame = append(appendTextHeader((*frame)[:0], len(message)), message...)
	return !errors.Is(o.write(*frame, maxBacklog), errBacklog)
}

// appendTextHeader follows RFC 6455, section 5.2.
func appendTextHeader(frame []byte, length int) []byte {
	switch {
	case length < 126:
		return append(frame, finalText, byte(length))
	case length <= math.MaxUint16:
		return binary.BigEndian.AppendUint16(append(frame, finalText, 126), uint16(length))
	}
	return binary.BigEndian.AppendUint64(append(frame, finalText, 127), uint64(length))
}

// Write has room for a goodbye to a client that is too far behind for anything else.
func (o *outlet) Write(p []byte) (int, error) {
	if err := o.write(p, 2*maxBacklog); err != nil {
		return 0, err
	}
	return len(p), nil
}

func (o *outlet) write(p []byte, limit int) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	switch {
	case o.closed:
		return net.ErrClosed
	case len(o.backlog) > limit:
		return errBacklog
	case len(o.backlog) == 0:
		if p = p[o.writeAtOnce(p):]; len(p) > 0 {
			o.draining.Go(o.drain)
		}
	}
	o.backlog = append(o.backlog, p...)
	return nil
}

func (o *outlet) drain() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.backlog) > 0 {
		part := o.backlog
		o.mu.Unlock()
		_ = o.SetWriteDeadline(time.Now().Add(patience))
		_, err := o.Conn.Write(part)
		o.mu.Lock()
		if o.backlog = o.backlog[len(part):]; err != nil {
			o.backlog, o.closed = nil, true
		}
	}
	o.backlog = nil
	if _ = o.SetWriteDeadline(time.Time{}); o.closed {
		_ = o.Conn.Close()
	}
}

// Close ends reading at once, but lets the backlog go out: it may hold a goodbye.
func (o *outlet) Close() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed = true; len(o.backlog) > 0 {
		return o.SetReadDeadline(time.Now())
	}
	return o.Conn.Close()
}

// hijacker puts an outlet between the WebSocket and its connection.
type hijacker struct {
	http.ResponseWriter
	outlet *outlet
}

func (h hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.outlet.Conn = conn
	h.outlet.attach(conn)
	// The WebSocket takes over what a hasty client has sent already, from the reader's buffer.
	early, _ := buffers.Peek(buffers.Reader.Buffered())
	reader := bufio.NewReaderSize(bytes.NewReader(slices.Clone(early)), max(readBufferBytes, len(early)))
	_, _ = reader.Peek(len(early))
	h.outlet.reader = reader
	return h.outlet, bufio.NewReadWriter(reader, bufio.NewWriterSize(h.outlet, writeBufferBytes)), nil
}
