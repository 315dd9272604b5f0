package socket

import (
	"bufio"
	"bytes"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/testkit/memtest"
)

type lengthCheck struct{ tooLong chan<- int }

func (c lengthCheck) Receive(message []byte) {
	if len(message) > live.MaxMessageBytes {
		c.tooLong <- len(message)
	}
}

func (lengthCheck) Pending() bool { return false }
func (lengthCheck) Flush()        {}
func (lengthCheck) Disconnect()   {}

// Whatever bytes follow the handshake, in two writes, the connection ends with its client.
func FuzzFrames(f *testing.F) {
	const handshake = "GET / HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
	f.Add([]byte("\x81\x82\x00\x00\x00\x00{}"), []byte("\x81\x8f\x00\x00\x00\x00"+`{"type":"ping"}`))
	f.Add([]byte("\x01\x81mask{"), []byte("\x89\x80mask\x80\x81mask}\x88\x82\x00\x00\x00\x00\x03\xe8"))
	f.Add([]byte{}, append([]byte("\x81\xfe\x10\x01mask"), bytes.Repeat([]byte{0}, 4097)...))
	f.Add([]byte{}, []byte("\x82\xff\x7f\xff\xff\xff\xff\xff\xff\xffmask"))

	ended, tooLong := make(chan struct{}, 1), make(chan int, 1)
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if conn, err := Accept(w, r); err == nil {
			conn.Serve(lengthCheck{tooLong}, func() { ended <- struct{}{} })
		}
	}))
	defer web.Close()
	f.Fuzz(func(t *testing.T, early, late []byte) {
		defer memtest.Watch(t, 0, len(early)+len(late))()
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", web.Listener.Addr().String())
		must(t, err)
		defer conn.Close()
		_, err = conn.Write(append([]byte(handshake), early...))
		must(t, err)
		answers := bufio.NewReader(conn)
		if _, err := answers.Peek(1); err == nil {
			// The server may have hung up already.
			_, _ = conn.Write(late)
			_ = conn.(*net.TCPConn).CloseWrite()
		}
		go func() { _, _ = io.Copy(io.Discard, answers) }()
		select {
		case <-ended:
		case length := <-tooLong:
			t.Fatalf("a message of %d bytes got through", length)
		case <-time.After(time.Minute):
			t.Fatal("the connection outlived its client")
		}
	})
}
