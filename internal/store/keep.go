package store

import (
	"context"
	"database/sql"
	"errors"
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
	var lastToGo, oldestMs int64
	if keep.Age > 0 {
		oldestMs = now.Add(-keep.Age).UnixMilli()
	}
	if keep.Bytes > 0 {
		err := s.reader.QueryRowContext(ctx, `SELECT seq FROM (
			SELECT seq, sum(bytes + coalesce(length(data), 0)) OVER (ORDER BY seq DESC) AS total FROM games LEFT JOIN reviews ON game = seq
		) AS sizes WHERE total > $1 ORDER BY seq DESC LIMIT 1`, keep.Bytes).Scan(&lastToGo)
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return 0, err
		}
	}
	for _, old := range []struct {
		condition string
		bound     int64
	}{{"seq <= $1", lastToGo}, {"ended_ms < $1", oldestMs}} {
		// In batches, between which a game can be saved.
		for n := int64(1); n > 0; deleted += n {
			result, err := s.writer.ExecContext(ctx, `DELETE FROM games WHERE seq IN (SELECT seq FROM games WHERE `+old.condition+` LIMIT 200)`, old.bound)
			if err == nil {
				n, err = result.RowsAffected()
			}
			if err != nil {
				return deleted, err
			}
		}
	}
	if deleted == 0 {
		return 0, nil
	}
	return deleted, s.tidy(ctx, now)
}

func (s *Store) tidy(ctx context.Context, now time.Time) error {
	var oldestMs int64
	err := s.reader.QueryRowContext(ctx, `SELECT coalesce(min(ended_ms), $1) FROM games`, now.UnixMilli()).Scan(&oldestMs)
	if err == nil {
		_, err = s.writer.ExecContext(ctx, `DELETE FROM scores WHERE period < $1`, dayOf(time.UnixMilli(oldestMs)))
	}
	if err == nil && s.sqlite {
		// It gives back a page for each row that is read.
		_, err = Collect(ctx, s.writer, func(*sql.Rows, *struct{}) error { return nil }, `PRAGMA incremental_vacuum`)
	}
	return err
}
