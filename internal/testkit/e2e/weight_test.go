package e2e

import "testing"

// weigh opens a page with an empty cache, and returns its kilobytes as sent and unpacked.
func weigh(t testing.TB, path string) (sent, unpacked float64) {
	s := startSite(t)
	p := desktop(t, s.URL+path)
	p.await(`$("#demo") || room?.board || arena?.number`)
	const entries = `[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]`
	p.expect(`%s.every((entry) => entry.name.startsWith(%q))`, entries, s.URL)
	sum := func(field string) float64 {
		return eval[float64](p, `%s.reduce((sum, entry) => sum + entry.%s, 0)`, entries, field) / 1000
	}
	return sum("transferSize"), sum("decodedBodySize")
}

var firstPages = []struct{ name, path string }{{"front_page", "/"}, {"game", "/play/stage"}, {"arena", "/arena"}}

func TestAFirstLoadIsUnder150KBAndAllOurOwn(t *testing.T) {
	t.Parallel()
	for _, page := range firstPages {
		if sent, _ := weigh(t, page.path); sent == 0 || sent >= 150 {
			t.Errorf("%s is %.0f KB", page.path, sent)
		}
	}
}

func BenchmarkFirstLoad(b *testing.B) {
	for _, page := range firstPages {
		b.Run(page.name, func(b *testing.B) {
			var sent, unpacked float64
			for b.Loop() {
				sent, unpacked = weigh(b, page.path)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(sent, "KB-sent")
			b.ReportMetric(unpacked, "KB-unpacked")
		})
	}
}
