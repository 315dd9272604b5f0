// Package livetest connects tests to rooms and arenas, with or without a network, and feigns overload.
package livetest

import (
	"slices"
	"sync"
	"time"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/overload"
)

// maxUnread is how far behind a mailbox can fall.
const maxUnread = 256

// Mailbox is a [live.Socket] that keeps what it is sent. The zero value is ready.
type Mailbox struct {
	mu      sync.Mutex
	unread  [][]byte
	goodbye *live.Goodbye
}

// Send implements [live.Socket].
func (m *Mailbox) Send(message []byte) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.unread) >= maxUnread {
		return false
	}
	if m.goodbye == nil {
		m.unread = append(m.unread, slices.Clone(message))
	}
	return true
}

// Close implements [live.Socket].
func (m *Mailbox) Close(why live.Goodbye) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.goodbye == nil {
		m.goodbye = &why
	}
}

// Read returns the messages since the last call, and the goodbye once it is closed.
func (m *Mailbox) Read() (messages [][]byte, goodbye *live.Goodbye) {
	m.mu.Lock()
	defer m.mu.Unlock()
	messages, m.unread = m.unread, nil
	return messages, m.goodbye
}

// Overload makes a gauge say that ticks keep being late, until relieve is called. It notes
// ticks of the future, so that no real time makes the gauge forget them.
func Overload(gauge *overload.Gauge) (relieve func()) {
	tomorrow := time.Now().Add(24 * time.Hour)
	for i := range 200 {
		gauge.Note(tomorrow.Add(time.Duration(i)*10*time.Millisecond), time.Second)
	}
	return func() { gauge.Note(tomorrow.Add(time.Hour), 0) }
}
