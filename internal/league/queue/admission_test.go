package queue

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestNoGameIsAdmittedWhenAllPlacesAreTakenOrTheProcessRunsLate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lateness := 2 * maxLateness
		a := newAdmission(20, func() time.Duration { return lateness })
		letIn := func() (games int) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			for a.enter(ctx) {
				games++
			}
			return games
		}
		whileLate := letIn()
		lateness = 0
		onTime := letIn()
		a.leave()
		if afterOneLeft := letIn(); whileLate != alwaysLetIn || onTime != 20-alwaysLetIn || afterOneLeft != 1 {
			t.Errorf("it let in %d, %d and %d", whileLate, onTime, afterOneLeft)
		}
	})
}
