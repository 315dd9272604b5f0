package store

import (
	"cmp"
	"database/sql"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/internal/server/secret"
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

// peopled has so many profiles, each with a score, a time, a feat and a try at one day's challenge.
func peopled(b *testing.B, s *Store, profiles int) *Store {
	err := s.inTransaction(b.Context(), func(tx *sql.Tx) (err error) {
		for i := 0; i < profiles && err == nil; i++ {
			guest, points, ticks := fmt.Sprint(i), i*7919%200, 100+i*104729%900
			_, err = tx.ExecContext(b.Context(), `INSERT INTO profiles (guest, name) VALUES ($1, $2)`, secret.Fingerprint(guest), guest)
			err = cmp.Or(err, insertFeats(b.Context(), tx, map[string][]string{guest: {"party"}}),
				insertScore(b.Context(), tx, &Score{fmt.Sprint(i % 40), guest, guest, points, ticks, map[string]int{"25": ticks}}, guest, noon),
				insertTry(b.Context(), tx, &Try{dayOf(noon), guest, guest, points, ticks, 1}, guest, noon))
		}
		return err
	})
	if !s.sqlite && err == nil {
		_, err = s.writer.ExecContext(b.Context(), "VACUUM ANALYZE")
	}
	return must(s, err)
}

func BenchmarkLists(b *testing.B) {
	compareSizes(b, filled, map[string]func(*Store) int{
		"recent":   func(s *Store) int { return len(must(s.Recent(b.Context(), 0, 20)).Games) },
		"far-back": func(s *Store) int { return len(must(s.Recent(b.Context(), 500, 20)).Games) },
		"mine":     func(s *Store) int { return len(must(s.GamesOf(b.Context(), "ann", 0, 20)).Games) },
		"scores":   func(s *Store) int { return len(must(s.HighScores(b.Context(), "1", "ann", noon)).Today) },
	})
}

func BenchmarkProfiles(b *testing.B) {
	compareSizes(b, peopled, map[string]func(*Store) int{
		"records": func(s *Store) int { return len(must(s.HighScores(b.Context(), "1", "41", noon)).Times["25"]) },
		"daily":   func(s *Store) int { return len(must(s.DailyTable(b.Context(), dayOf(noon), "41"))) },
		"profile": func(s *Store) int { return must(s.Profile(b.Context(), "41", 100)).Bests[0].Points },
	})
}

// compareSizes alternates between a store that is filled with 1,000 and one with 100,000.
func compareSizes(b *testing.B, fill func(*testing.B, *Store, int) *Store, lists map[string]func(*Store) int) {
	for name, engine := range engines {
		b.Run(name, func(b *testing.B) {
			stores := []*Store{fill(b, opened(b, engine(b)), 1000), fill(b, opened(b, engine(b)), 100_000)}
			for name, list := range lists {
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
