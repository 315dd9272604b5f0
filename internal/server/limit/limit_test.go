package limit

import (
	"errors"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"
)

var ann, bob, cy = netip.MustParsePrefix("192.0.2.1/32"), netip.MustParsePrefix("192.0.2.2/32"), netip.MustParsePrefix("2001:db8::/64")

func check(t *testing.T, err error, want *Exceeded) {
	t.Helper()
	if got, _ := errors.AsType[*Exceeded](err); (got == nil) != (want == nil) || got != nil && *got != *want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestARateIsForEachAddressAndForAll(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := NewRate("rooms", Pace{3, 0.5}, Pace{5, 1})
		check(t, r.Take(ann, 3), nil)
		for range 100 {
			check(t, r.Take(ann, 1), &Exceeded{"rooms", false, 2 * time.Second})
		}
		check(t, r.Take(bob, 2), nil)
		check(t, r.Take(cy, 1), &Exceeded{"rooms", true, time.Second})
		time.Sleep(2 * time.Second)
		check(t, r.Take(ann, 1), nil)
		check(t, r.Take(ann, 1), &Exceeded{"rooms", false, 2 * time.Second})

		time.Sleep(sweepInterval)
		if check(t, r.Take(cy, 1), nil); len(r.addresses) > 1 {
			t.Errorf("it remembers %d addresses for one that has used some", len(r.addresses))
		}
	})
}

func TestSettlingLeavesADebtOrGivesBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := NewRate("work", Pace{10, 1}, Pace{100, 10})
		check(t, r.Take(ann, 10), nil)
		r.Settle(ann, -1)
		check(t, r.Take(ann, 1), nil)
		r.Settle(ann, 4)
		check(t, r.Take(ann, 1), &Exceeded{"work", false, 5 * time.Second})
		r.Settle(bob, -5)
		check(t, r.Take(bob, 999), nil)
		check(t, r.Take(bob, 1), &Exceeded{"work", false, time.Second})
	})
}

func TestAQuotaIsForEachAddressAndForAll(t *testing.T) {
	q := NewQuota("sockets", 2, 3)
	hold := func(address netip.Prefix, n int, want *Exceeded) func() {
		t.Helper()
		release, err := q.Hold(address, n)
		check(t, err, want)
		return release
	}
	first := hold(ann, 2, nil)
	hold(ann, 1, &Exceeded{"sockets", false, 5 * time.Second})
	second := hold(bob, 1, nil)
	hold(cy, 1, &Exceeded{"sockets", true, 5 * time.Second})
	first()
	hold(cy, 2, nil)()
	if second(); q.total != 0 || len(q.held) > 0 {
		t.Errorf("%d are still held, by %v", q.total, q.held)
	}
}
