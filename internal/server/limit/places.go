package limit

import (
	"context"
	"net/netip"
	"sync"
)

// Places lets a few in at a time, in the order of their coming, and makes the others wait.
// An address waits first for its own, so that it has no more than its share in the common queue.
type Places struct {
	each    int
	overall chan struct{}

	mu     sync.Mutex
	shares map[netip.Prefix]*share
}

type share struct {
	places chan struct{}
	users  int // inside or waiting
}

// NewPlaces returns so many places for each address, and so many for all.
func NewPlaces(each, overall int) *Places {
	return &Places{each: each, overall: make(chan struct{}, overall), shares: map[netip.Prefix]*share{}}
}

// Do runs work in a place, unless ctx ends first.
func (p *Places) Do(ctx context.Context, address netip.Prefix, work func() error) error {
	own := p.count(address, 1)
	defer p.count(address, -1)
	for _, places := range [...]chan struct{}{own, p.overall} {
		select {
		case places <- struct{}{}:
			defer func() { <-places }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return work()
}

func (p *Places) count(address netip.Prefix, more int) chan struct{} {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := p.shares[address]
	if s == nil {
		s = &share{places: make(chan struct{}, p.each)}
		p.shares[address] = s
	}
	if s.users += more; s.users == 0 {
		delete(p.shares, address)
	}
	return s.places
}
