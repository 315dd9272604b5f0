package feed

import (
	"slices"
	"testing"
	"testing/synctest"

	"github.com/coil-arena/coil/record"
)

func TestAFollowerGetsEveryFrameOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		feed, followed := New(record.New(record.Header{}, record.Frame{})), make(chan []int)
		feed.Add(record.Frame{Turn: 1})
		go func() {
			var turns []int
			for f := range feed.Follow(t.Context()) {
				turns = append(turns, f.Turn)
			}
			followed <- turns
		}()
		for turn := 2; turn < 5; turn++ {
			synctest.Wait()
			feed.Add(record.Frame{Turn: turn})
		}
		feed.Close(nil)
		if got := <-followed; !slices.Equal(got, []int{0, 1, 2, 3, 4}) {
			t.Errorf("got %v", got)
		}
	})
}
