package bottest

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"net"
	"testing"
	"time"
)

// Slow serves bots like a [Stable]'s, at /LASTTURN, that take some time over each move. It is
// for benchmarks, whose bots share the machine: it speaks just enough HTTP, and makes no garbage.
func Slow(t testing.TB, delay time.Duration) (url string) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	var answers [len(circle)][]byte
	for i, move := range circle {
		body := fmt.Sprintf(`{"apiversion":"1","move":%q}`, move)
		answers[i] = fmt.Appendf(nil, "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s", len(body), body)
	}
	serve := func(conn net.Conn) {
		defer conn.Close()
		defer context.AfterFunc(t.Context(), func() { _ = conn.Close() })()
		for in := bufio.NewReaderSize(conn, 8<<10); ; {
			lastTurn, turn, isMove, err := readRequest(in)
			if err != nil {
				return
			}
			if isMove {
				time.Sleep(delay)
			}
			_, _ = conn.Write(answers[step(turn, lastTurn)]) // the next read notices
		}
	}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go serve(conn)
		}
	}()
	return "http://" + listener.Addr().String()
}

func readRequest(in *bufio.Reader) (lastTurn, turn int, isMove bool, err error) {
	line, err := in.ReadSlice('\n')
	lastTurn, isMove = numberAfter(line, "/"), bytes.Contains(line, []byte("/move"))
	length := 0
	for err == nil && len(line) > len("\r\n") {
		line, err = in.ReadSlice('\n')
		length += numberAfter(line, "Content-Length: ")
	}
	if err != nil {
		return 0, 0, false, err
	}
	body, _ := in.Peek(min(length, in.Size()))
	turn = numberAfter(body, `"turn":`)
	_, err = in.Discard(length)
	return lastTurn, turn, isMove, err
}

// numberAfter returns 0 if the text lacks the mark.
func numberAfter(text []byte, mark string) (n int) {
	_, rest, _ := bytes.Cut(text, []byte(mark))
	for ; len(rest) > 0 && '0' <= rest[0] && rest[0] <= '9'; rest = rest[1:] {
		n = 10*n + int(rest[0]-'0')
	}
	return n
}
