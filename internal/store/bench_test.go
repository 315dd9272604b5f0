package store

import (
	"database/sql"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/formats/coilfile"
)

// filled has a tenth of its games as Ann's, and each of the others as another guest's. Half are solo games.
func filled(b *testing.B, s *Store, games int) *Store {
	round, solo := sample("", Round, noon), scored("", "", 0, noon)
	packed := slices.Repeat(coilfile.Pack(round.Lines), 8) // about a duel's size
	err := s.inTransaction(b.Context(), func(tx *sql.Tx) error {
		for i := range games {
			g, guest := []*Game{round, solo}[i%2], map[bool]string{true: "ann", false: fmt.Sprint(i)}[i%10 == 0]
			g.ID, g.Guests, solo.Score.Guest, solo.Score.Points, solo.Score.Settings = fmt.Sprint(i), []string{guest}, guest, i*7919%200, fmt.Sprint(i%40)
			if err := Insert(b.Context(), tx, g, packed); err != nil {
				return err
			}
		}
		return nil
	})
	if !s.sqlite && err == nil {
		_, err = s.writer.ExecContext(b.Context(), "VACUUM ANALYZE") // as Postgres does by itself, in time
	}
	return must(s, err)
}

// BenchmarkLists alternates between a store of 1,000 games and one of 100,000.
func BenchmarkLists(b *testing.B) {
	for name, engine := range engines {
		b.Run(name, func(b *testing.B) {
			stores := []*Store{filled(b, opened(b, engine(b)), 1000), filled(b, opened(b, engine(b)), 100_000)}
			for name, list := range map[string]func(*Store) int{
				"recent":   func(s *Store) int { return len(must(s.Recent(b.Context(), 0, 20)).Games) },
				"far-back": func(s *Store) int { return len(must(s.Recent(b.Context(), 500, 20)).Games) },
				"mine":     func(s *Store) int { return len(must(s.GamesOf(b.Context(), "ann", 0, 20)).Games) },
				"scores":   func(s *Store) int { return len(must(s.HighScores(b.Context(), "1", "ann", noon)).Today) },
			} {
				b.Run(name, func(b *testing.B) {
					var took [2]time.Duration
					for b.Loop() {
						for i, s := range stores {
							began := time.Now()
							if list(s) < 10 {
								b.Fatal("the list is short")
							}
							took[i] += time.Since(began)
						}
					}
					b.ReportMetric(0, "ns/op")
					b.ReportMetric(float64(took[0].Microseconds())/float64(b.N), "µs-of-1000")
					b.ReportMetric(float64(took[1].Microseconds())/float64(b.N), "µs-of-100000")
				})
			}
		})
	}
}
