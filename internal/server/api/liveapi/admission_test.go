package liveapi

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/testkit/livetest"
)

func TestNobodyIsAdmittedWhileTicksAreLateUnlessFewAreIn(t *testing.T) {
	var gauge overload.Gauge
	a := newAdmission(1000, &gauge)
	relieve := livetest.Overload(&gauge)
	for a.open() {
		a.enter()
	}
	if inside := a.inside.Load(); inside != alwaysLetIn || !a.enter() {
		t.Errorf("it closed at %d, or kept a friend out of an open room", inside)
	}
	if relieve(); !a.open() {
		t.Error("it stays closed")
	}
}

func TestACrowdIsLetInAtAPace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newAdmission(1_000_000, new(overload.Gauge))
		rush := func() (entered int) {
			for ; a.open(); entered++ {
				a.enter()
			}
			return entered
		}
		first := rush()
		time.Sleep(time.Second)
		if later := rush(); first != a.pace.Burst() || later != int(a.pace.Limit()) {
			t.Errorf("%d came at once, and %d a second later", first, later)
		}
	})
}
