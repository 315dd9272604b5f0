package overload

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

// tick notes 100 ticks a second for a while, of which some in ten are late by that much.
func tick(g *Gauge, d time.Duration, lateInTen int, late time.Duration) {
	for i := range int(d / (10 * time.Millisecond)) {
		if i%10 < lateInTen {
			g.Note(time.Now(), late)
		} else {
			g.Note(time.Now(), time.Millisecond)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func TestTheGaugeTellsAStallFromOverload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var g Gauge
		expect := func(when string, pressed, overloaded bool) {
			t.Helper()
			if g.Pressed() != pressed || g.Overloaded() != overloaded {
				t.Errorf("%s: pressed %t, overloaded %t", when, g.Pressed(), g.Overloaded())
			}
		}
		expect("with no ticks", false, false)
		tick(&g, 2*time.Second, 1, window)
		if expect("with one in ten late", false, false); g.OftenPressed() {
			t.Error("it is often pressed")
		}
		tick(&g, 2*time.Second, 10, 4*time.Millisecond)
		if expect("with all a little late", true, false); !g.OftenPressed() {
			t.Error("it is not often pressed")
		}
		tick(&g, window, 10, time.Second)
		expect("after one stall", true, false)
		tick(&g, time.Second, 3, 20*time.Millisecond)
		expect("with many late for a second", true, true)
		tick(&g, time.Second, 0, 0)
		expect("a second later", false, true)
		time.Sleep(2 * time.Second)
		expect("once the games have ended", false, false)
		time.Sleep(time.Second)
		g.Note(time.Now(), time.Second)
		expect("after a second in which no tick could run", true, true)
	})
}

func TestWorkWaitsForTicksButIsNeverStarved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var g Gauge
		wait := func(g *Gauge, ctx context.Context, atMost time.Duration) time.Duration {
			began := time.Now()
			g.GiveWay(ctx, atMost)
			return time.Since(began)
		}
		ctx := t.Context()
		tick(&g, window, 10, time.Second)
		ended, cancel := context.WithCancel(ctx)
		cancel()
		if took := wait(nil, ctx, time.Hour) + wait(&g, ended, time.Hour); took != 0 {
			t.Errorf("with no gauge, or no time left, it waited %v", took)
		}
		if took := wait(&g, ctx, 25*time.Millisecond); took != 25*time.Millisecond {
			t.Errorf("it waited %v of at most 25 ms", took)
		}
		if took := wait(&g, ctx, time.Hour); took < (pauseWindows-1)*window || took > (pauseWindows+1)*window {
			t.Errorf("it waited %v after the last late tick", took)
		}
	})
}
