package gameapi

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"testing"
	"testing/synctest"

	"github.com/coil-arena/coil/internal/expert/review"
)

func TestAddressesTakeTurnsAtReviews(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		outcomes := make(chan error)
		q := newReviewQueue(func(ctx context.Context, _ string, progress func(float64)) (*review.Review, error) {
			progress(0.5)
			select {
			case err := <-outcomes:
				return &review.Review{}, err
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		})
		defer q.close()
		expect := func(id string, want reviewState) {
			t.Helper()
			synctest.Wait()
			if got := q.look(id); got.Status != want.Status || got.Ahead != want.Ahead || got.Progress != want.Progress || got.Error != want.Error {
				t.Errorf("%s is %+v, want %+v", id, got, want)
			}
		}
		const many = maxEndedReviews + 4
		ann, bob := netip.MustParsePrefix("192.0.2.1/32"), netip.MustParsePrefix("192.0.2.2/32")
		for i := range many {
			q.add(fmt.Sprint(i), ann, func() {})
		}
		expect("0", reviewState{Status: reviewRunning, Progress: 0.5})
		expect("3", reviewState{Status: reviewQueued, Ahead: 3})
		q.add("a", bob, func() {})
		q.add("b", bob, func() {})
		expect("a", reviewState{Status: reviewQueued, Ahead: 1})
		expect("b", reviewState{Status: reviewQueued, Ahead: 3})
		outcomes <- errors.New("too slow")
		expect("0", reviewState{Status: reviewFailed, Error: "too slow"})
		q.add("0", ann, func() {})
		expect("0", reviewState{Status: reviewQueued, Ahead: many + 1})
		for range many + 2 {
			outcomes <- nil
		}
		expect("0", reviewState{Status: reviewDone, Progress: 1})
		expect("1", reviewState{Status: reviewNone})
	})
}
