package queue

import (
	"sync"
	"time"
)

const (
	// One address plays in no more than a quarter of a queue's places. Its other games step back for a while.
	sharesPerQueue = 4
	sharePause     = 2 * time.Second
)

// shares counts the games that this process is playing for each guest, in each queue.
type shares struct {
	mu      sync.Mutex
	playing map[[2]string]int
}

// take reports whether a guest's game may have one of a queue's places. If so, call leave.
func (s *shares) take(queue, guest string, places int) (leave func(), ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	key := [2]string{queue, guest}
	if s.playing[key] >= max(places/sharesPerQueue, 1) {
		return nil, false
	}
	if s.playing == nil {
		s.playing = map[[2]string]int{}
	}
	s.playing[key]++
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.playing[key]--; s.playing[key] == 0 {
			delete(s.playing, key)
		}
	}, true
}
