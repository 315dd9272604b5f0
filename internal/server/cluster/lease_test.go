package cluster

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestAServerEvictsOnlyAfterAWholeLeaseInTouchWithTheDatabase(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c contact
		renew := func(times int) {
			for range times {
				time.Sleep(renewalInterval)
				c.note(true)
			}
		}
		expect := func(when string, want time.Duration) {
			t.Helper()
			if got := c.patience(); got != want {
				t.Errorf("%s, it waits %v", when, got)
			}
		}
		renew(1)
		expect("at its start", 0)
		c.note(false)
		renew(2)
		expect("after an error", leaseLength-2*renewalInterval)
		renew(3)
		expect("a lease after it", 0)
		time.Sleep(time.Minute)
		expect("while the database is silent", leaseLength)
		renew(1)
		expect("once it answers again", leaseLength)
	})
}
