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
		var gauge overload.Gauge
		a := newAdmission(1_000_000, &gauge)
		rush := func() (entered int) {
			for ; a.open(); entered++ {
				a.enter()
			}
			return entered
		}
		first := rush()
		time.Sleep(time.Hour)
		if later := rush(); first != int(a.crowd) || later != int(a.growth) {
			t.Errorf("%d came at once, and %d after a calm hour", first, later)
		}
		if a.leave(); rush() != 1 {
			t.Error("the place of one who left is not free")
		}

		gauge.NoteUse(95)
		time.Sleep(time.Hour)
		newcomers, friends := rush(), 0
		for a.enter() {
			friends++
		}
		if newcomers != 0 || friends != int((a.crowd+a.growth)*forFriends) || !gauge.Pressed() {
			t.Errorf("with no time to spare, %d newcomers and %d friends got in", newcomers, friends)
		}
	})
}
