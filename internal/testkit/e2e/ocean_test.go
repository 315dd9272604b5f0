package e2e

import (
	"context"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"sync"
	"time"
)

// Each way takes 75 ms, give or take 30.
const oceanDelay, oceanJitter = 75 * time.Millisecond, 30 * time.Millisecond

// acrossAnOcean returns a link of the site's as it is through a proxy with 150 ms round trips and jitter.
func (s *site) acrossAnOcean(link string) string {
	s.t.Helper()
	ctx := s.t.Context()
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		s.t.Fatal(err)
	}
	var running sync.WaitGroup
	s.t.Cleanup(func() { _ = listener.Close(); running.Wait() })
	running.Go(func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := new(net.Dialer).DialContext(ctx, "tcp", s.Listener.Addr().String())
			if err != nil {
				_ = near.Close()
				continue
			}
			context.AfterFunc(ctx, func() { _, _ = near.Close(), far.Close() })
			running.Go(func() { carry(near, far) })
			running.Go(func() { carry(far, near) })
		}
	})
	return strings.Replace(link, s.URL, "http://"+listener.Addr().String(), 1)
}

// carry keeps the order, as TCP does: what is held up holds up what follows it.
func carry(from, to net.Conn) {
	type packet struct {
		data []byte
		due  time.Time
	}
	underway := make(chan packet, 1024)
	go func() {
		defer close(underway)
		for buffer := make([]byte, 64<<10); ; {
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			underway <- packet{slices.Clone(buffer[:n]), time.Now().Add(oceanDelay - oceanJitter + rand.N(2*oceanJitter))}
		}
	}()
	defer to.Close()
	for p := range underway {
		time.Sleep(time.Until(p.due))
		_, _ = to.Write(p.data) // if it has gone, the other direction ends this one
	}
}
