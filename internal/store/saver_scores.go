package store

import (
	"context"
	"database/sql"
	"time"
)

const (
	// Scores are saved together, at most this often: a full arena ends dozens of lives a second.
	scoreInterval    = time.Second
	maxWaitingScores = 100_000
)

// scoreKey is what only the best score counts for.
type scoreKey struct{ settings, guest, day string }

type datedScore struct {
	Score
	at time.Time
}

// SaveScore keeps a score that has no game. It never waits.
func (c *Saver) SaveScore(score Score) { c.noteScore(datedScore{score, time.Now()}) }

func (c *Saver) noteScore(score datedScore) {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := scoreKey{score.Settings, score.Guest, dayOf(score.at)}
	if best, known := c.scores[key]; score.Points > best.Points && (known || len(c.scores) < maxWaitingScores) {
		c.scores[key] = score
	}
	select {
	case c.scored <- struct{}{}:
	default:
	}
}

func (c *Saver) saveScoresUntil(ctx context.Context) {
	for failing := false; ; {
		select {
		case <-c.scored:
		case <-ctx.Done():
			return
		}
		err := c.saveScores()
		if err != nil && !failing {
			c.log.Error("high scores cannot be saved; they wait in memory", "database", c.store.String(), "error", err)
		}
		failing = err != nil
		select {
		case <-time.After(scoreInterval):
		case <-ctx.Done():
		}
	}
}

// saveScores puts them back if it fails.
func (c *Saver) saveScores() error {
	c.mu.Lock()
	scores := c.scores
	c.scores = map[scoreKey]datedScore{}
	c.mu.Unlock()
	if len(scores) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), saveTimeout)
	defer cancel()
	err := c.store.inTransaction(ctx, func(tx *sql.Tx) error {
		for _, score := range scores {
			if err := insertScore(ctx, tx, &score.Score, "", score.at); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		for _, score := range scores {
			c.noteScore(score)
		}
	}
	return err
}
