package store

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Keep bounds what is stored. A zero field is no bound.
type Keep struct {
	Age   time.Duration
	Bytes int64
}

// Imports and played games each have a fixed share of the bytes, so that neither can push out the other.
func (k Keep) importBytes() int64 { return k.Bytes / 10 }
func (k Keep) playedBytes() int64 { return k.Bytes - k.importBytes() }

var (
	amountAndUnit = regexp.MustCompile(`^\s*(\d{1,5}(?:\.\d+)?)\s*([a-z]+)\s*$`)

	day       = 24 * time.Hour
	ageUnits  = map[string]time.Duration{"h": time.Hour, "d": day, "day": day, "days": day, "w": 7 * day, "y": 365 * day}
	sizeUnits = map[string]float64{"kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12, "kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30, "tib": 1 << 40}
)

// ParseKeep reads an age, a size or both, such as "30d,2GB". It refuses "m", which could be
// minutes, months or megabytes: a misreading would delete games.
func ParseKeep(text string) (keep Keep, err error) {
	if text == "" {
		return keep, nil
	}
	for part := range strings.SplitSeq(text, ",") {
		fields := append(amountAndUnit.FindStringSubmatch(strings.ToLower(part)), "", "", "")
		amount, _ := strconv.ParseFloat(fields[1], 64)
		switch age, size := amount*float64(ageUnits[fields[2]]), amount*sizeUnits[fields[2]]; {
		case age >= 1 && keep.Age == 0:
			keep.Age = time.Duration(min(age, float64(200*ageUnits["y"])))
		case size >= 1 && keep.Bytes == 0:
			keep.Bytes = int64(size)
		default:
			return Keep{}, fmt.Errorf("%q is not an age (in h, d, w or y), a size (in KB, MB, GB or TB) or one of each, such as 30d,2GB", text)
		}
	}
	return keep, nil
}

// Prune deletes the oldest games until the rest are within bounds, with their reviews and
// the high scores of their days. It returns how many it deleted.
func (s *Store) Prune(ctx context.Context, keep Keep, now time.Time) (deleted int64, err error) {
	type doomed struct {
		condition string
		bound     int64
	}
	var all []doomed
	if keep.Bytes > 0 {
		shares, err := s.shares(ctx, keep)
		if err != nil {
			return 0, err
		}
		for kind, share := range shares {
			var lastToGo int64
			err := s.reader.QueryRowContext(ctx, `SELECT coalesce(max(seq), 0) FROM (
				SELECT seq, sum(bytes + coalesce(length(data), 0)) OVER (ORDER BY seq DESC) AS total FROM games LEFT JOIN reviews ON game = seq WHERE `+kind+`
			) AS sizes WHERE total > $1`, share).Scan(&lastToGo)
			if err != nil {
				return 0, err
			}
			all = append(all, doomed{kind + " AND seq <= $1", lastToGo})
		}
	}
	if keep.Age > 0 {
		all = append(all, doomed{"ended_ms < $1", now.Add(-keep.Age).UnixMilli()})
	}
	for _, old := range all {
		n, err := s.deleteWhere(ctx, old.condition, old.bound)
		if deleted += n; err != nil {
			return deleted, err
		}
	}
	if deleted == 0 {
		return 0, nil
	}
	return deleted, s.pruneScores(ctx, now)
}

// Conditions on games. A quote within a name is escaped, so no name can match one.
const (
	isImport = `summary LIKE '%"kind":"` + string(Imported) + `"%'`
	isLeague = `(NOT listed AND NOT ` + isImport + `)`
	isCasual = `listed`
)

// shares returns the bytes that each kind of game may take. The league's games and the others
// each have half of what is for played games, and whatever the other leaves. So guests, who can
// play as much as they like, cannot push the league's replays out.
func (s *Store) shares(ctx context.Context, keep Keep) (map[string]int64, error) {
	var league, casual int64
	size := func(kind string) string {
		return `CAST(coalesce(sum(bytes + coalesce(length(data), 0)) FILTER (WHERE ` + kind + `), 0) AS BIGINT)`
	}
	err := s.reader.QueryRowContext(ctx, `SELECT `+size(isLeague)+`, `+size(isCasual)+` FROM games LEFT JOIN reviews ON game = seq`).Scan(&league, &casual)
	played := keep.playedBytes()
	return map[string]int64{isImport: keep.importBytes(), isLeague: max(played/2, played-casual), isCasual: max(played/2, played-league)}, err
}

// deleteWhere works in batches, each of which fits in the reserve. Between them a game can be saved.
func (s *Store) deleteWhere(ctx context.Context, condition string, bound int64) (deleted int64, err error) {
	batch := `SELECT seq FROM games WHERE ` + condition + ` LIMIT 50`
	for {
		var more bool
		if err := s.reader.QueryRowContext(ctx, `SELECT EXISTS (`+batch+`)`, bound).Scan(&more); err != nil || !more {
			return deleted, err
		}
		n, err := s.remove(ctx, `DELETE FROM games WHERE seq IN (`+batch+`)`, bound)
		if deleted += n; err != nil {
			return deleted, err
		}
	}
}

func (s *Store) pruneScores(ctx context.Context, now time.Time) error {
	var oldestMs int64
	err := s.reader.QueryRowContext(ctx, `SELECT coalesce(min(ended_ms), $1) FROM games`, now.UnixMilli()).Scan(&oldestMs)
	if err == nil {
		_, err = s.remove(ctx, `DELETE FROM scores WHERE period < $1`, dayOf(time.UnixMilli(oldestMs)))
	}
	return err
}
