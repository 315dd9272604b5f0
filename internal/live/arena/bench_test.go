package arena

import (
	"fmt"
	"image"
	"testing"
)

// BenchmarkTraffic follows every snake that is a whole view from the walls, on boards of two
// sizes that are equally crowded, and on a quiet one.
func BenchmarkTraffic(b *testing.B) {
	for _, terms := range []Terms{{Side: 120, Bots: 125}, {Side: 240, Bots: 500}, {Side: 240, Bots: 125}} {
		b.Run(fmt.Sprintf("%d_snakes_on_%d", terms.Bots, terms.Side), func(b *testing.B) {
			a := newArena(b.Context(), 1, services{terms: terms})
			for range 5 {
				a.warmUp()
			}
			bytes, ticks, views := 0, 0, map[*life]view{}
			for b.Loop() {
				a.playTurn()
				a.ticks.batch.Reset()
				a.scene.span(a.lives)
				next := map[*life]view{}
				for _, l := range a.lives {
					to := a.scene.viewFrom(l.player.camera)
					if next[l] = to; !views[l].Empty() && to.Size() == image.Pt(5*regionSide, 5*regionSide) {
						bytes, ticks = bytes+len(a.encodeTick(views[l], to)), ticks+1
					}
				}
				views = next
				a.startLives()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(bytes)/float64(max(ticks, 1)), "B/tick")
		})
	}
}
