package search

import (
	"context"
	"math/bits"
	"runtime"
)

// All searches of a program share its processors in turn, and two tables for each.
var (
	processors = make(chan struct{}, runtime.GOMAXPROCS(0))
	tables     = func() chan table {
		pool := make(chan table, 2*cap(processors))
		for range cap(pool) {
			pool <- nil // allocated on first use
		}
		return pool
	}()
)

// takeProcessor lets other goroutines go first, so that thinking does not hold up a room's tick.
func takeProcessor(ctx context.Context) bool {
	runtime.Gosched()
	select {
	case processors <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func releaseProcessor() { <-processors }

// slotsFor returns a power of two. A table no larger than the search needs stays in the cache.
func slotsFor(nodes, tableBytes int) int {
	return 1 << min(bits.Len(uint(nodes/2)), bits.Len(uint(max(tableBytes/slotBytes, 1)))-1)
}

// borrowTable returns nil if all are in use, unless it is to wait for one.
func borrowTable(ctx context.Context, slots int, wait bool) table {
	var t table
	select {
	case t = <-tables:
	default:
		if !wait {
			return nil
		}
		select {
		case t = <-tables:
		case <-ctx.Done():
			return nil
		}
	}
	if cap(t) < slots {
		t = make(table, slots)
	}
	return t[:slots]
}

func returnTable(t table) { tables <- t }
