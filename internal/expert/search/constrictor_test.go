package search

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coil-arena/coil/rules"
)

func TestAConstrictorCountsTheRoomThatARivalWillLeave(t *testing.T) {
	// B has one cell left. Of the others, only A can reach B's six.
	p := drawn(t, rules.Ruleset{Constrictor: true}, `
		B < < . . v . . .
		. > ^ . A v . . .
		> > > > ^ v . . .
		. . . . . C . . .
		A: length=9
		B: length=9
		C: length=9`)
	s := newSearcher(&p)
	s.prepareSurvey()
	s.surveyCrowd(&s.states[0])
	type seen struct{ Life, FinalLife, Outlived, Contact, Ring uint8 }
	got := make([]seen, 3)
	for i, seat := range s.seats {
		v := &s.survey.values[i]
		got[seat] = seen{v[ofLife], v[ofFinalLife], v[ofOutlived], v[ofContact], v[ofRing]}
	}
	// A ring's lowest bit is the cell behind and to the left, and the rest follow clockwise.
	want := []seen{{3, 9, 1, 2, 0b000_1110}, {1, 1, 0, 0, 0b000_0010}, {17, 17, 1, 5, 0b010_0011}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
