//go:build !linux

package socket

// sleeper never sleeps here, so each connection keeps a goroutine.
type sleeper struct{}

func (sleeper) sleep(*direct, func()) bool { return false }

func (sleeper) forget() {}
