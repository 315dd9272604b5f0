package socket

import (
	"os"
	"runtime"
	"sync"
	"syscall"
	"time"
)

// poller wakes connections that have something to read, so that they need no goroutine in
// between. Thousands of stacks are most of what the collector scans, and ticks are late while it does.
type poller struct {
	mu     sync.Mutex
	epoll  *os.File // nil while there are no sleepers
	fd     int
	wakers map[int32]func()
	lastID int32
}

var sharedPoller poller

// Waking up costs more than reading a key. So a crowd's keys gather for a moment, and are read together.
const (
	crowd     = 200
	gathering = 2 * time.Millisecond
)

// sleeper is one connection's place in the poller. The zero value has none yet.
type sleeper struct{ id int32 }

// sleep reports whether wake will be called once there is something to read. The wake of its first call is kept.
func (s *sleeper) sleep(d *direct, wake func()) (asleep bool) {
	if d.raw == nil {
		return false
	}
	p := &sharedPoller
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.epoll == nil && !p.open() {
		return false
	}
	operation := syscall.EPOLL_CTL_MOD
	if s.id == 0 {
		for s.id == 0 || p.wakers[s.id] != nil {
			p.lastID++
			s.id = p.lastID
		}
		operation, p.wakers[s.id] = syscall.EPOLL_CTL_ADD, wake
	}
	_ = d.raw.Control(func(fd uintptr) {
		event := syscall.EpollEvent{Events: syscall.EPOLLIN | syscall.EPOLLONESHOT, Fd: s.id}
		asleep = syscall.EpollCtl(p.fd, operation, int(fd), &event) == nil
	})
	return asleep
}

// forget gives up the place. Closing the connection has taken it out of the kernel's list.
func (s *sleeper) forget() {
	p := &sharedPoller
	p.mu.Lock()
	defer p.mu.Unlock()
	if delete(p.wakers, s.id); len(p.wakers) == 0 && p.epoll != nil {
		go p.epoll.Close() // it waits for run, which may want the lock
		p.epoll = nil
	}
}

func (p *poller) open() bool {
	fd, err := syscall.EpollCreate1(syscall.EPOLL_CLOEXEC)
	if err != nil {
		return false
	}
	// As a file that does not block, it is waited for by the runtime, and holds no thread.
	_ = syscall.SetNonblock(fd, true)
	file := os.NewFile(uintptr(fd), "epoll")
	raw, err := file.SyscallConn()
	if err != nil || file.SetDeadline(time.Time{}) != nil {
		_ = file.Close()
		return false
	}
	p.epoll, p.fd, p.wakers = file, fd, map[int32]func(){}
	go p.run(raw)
	return true
}

// run returns when the file is closed.
func (p *poller) run(epoll syscall.RawConn) {
	events := make([]syscall.EpollEvent, 32)
	_ = epoll.Read(func(fd uintptr) (done bool) {
		for {
			n, err := syscall.EpollWait(int(fd), events, 0)
			sleepers := 0
			for _, event := range events[:max(n, 0)] {
				p.mu.Lock()
				wake := p.wakers[event.Fd]
				sleepers = len(p.wakers)
				p.mu.Unlock()
				if wake != nil {
					wake()
				}
			}
			switch {
			case n == len(events) || err == syscall.EINTR:
				runtime.Gosched() // for ticks
			case sleepers >= crowd:
				time.Sleep(gathering)
			default:
				return false
			}
		}
	})
}
