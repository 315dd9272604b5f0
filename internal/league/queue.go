package league

import (
	"context"
	"database/sql"
	"log/slog"
	"runtime"
	"time"

	"github.com/riverqueue/river"
	"golang.org/x/time/rate"
)

// A game of a bot that thinks here needs a processor, where any other mostly waits.
const gamesQueue, thinkingQueue = "games", "thinking"

// Such games take turns on the processors, a move at a time, so that a long one holds up no other.
const gamesPerProcessor = 4

// thinkingProcessors leaves one to time the other games.
func thinkingProcessors() int { return max(runtime.GOMAXPROCS(0)-1, 1) }

func (l *League) placesIn(queue string) int {
	if queue == thinkingQueue {
		return min(gamesPerProcessor*thinkingProcessors(), l.config.Jobs)
	}
	return l.config.Jobs
}

// River takes the lowest first.
const interruptedPriority, tournamentPriority, usualPriority = 1, 2, 3

// gameJob is River's job: one attempt at a fixture. It is stored as this JSON.
type gameJob struct {
	Game    string `json:"game"`
	Attempt int    `json:"attempt"`
	Guest   string `json:"guest,omitempty"` // a hash of the fixture's
}

func (gameJob) Kind() string { return "game" }

func (l *League) riverConfig() *river.Config {
	config := &river.Config{
		JobTimeout:                  -1, // a game has its own limits, and may take longer than River's minute
		FetchCooldown:               time.Millisecond,
		FetchPollInterval:           500 * time.Millisecond,
		CompletedJobRetentionPeriod: time.Minute,
		Logger:                      slog.New(sparingHandler{l.config.Log.Handler(), &rate.Sometimes{Interval: time.Minute}}),
	}
	if l.config.Jobs > 0 {
		config.Workers = river.NewWorkers()
		river.AddWorker(config.Workers, river.WorkFunc(l.work))
		config.Queues = map[string]river.QueueConfig{
			gamesQueue:    {MaxWorkers: l.placesIn(gamesQueue)},
			thinkingQueue: {MaxWorkers: l.placesIn(thinkingQueue)},
		}
	}
	return config
}

// takeJobs keeps trying to start River, which cannot while the database refuses to write.
func (l *League) takeJobs(ctx context.Context) {
	for told := false; ; told = true {
		err := l.river.Start(ctx)
		if err == nil {
			<-l.river.Stopped()
			return
		}
		if !told && ctx.Err() == nil {
			l.config.Log.Error("the queue cannot start, and keeps trying", "error", err)
		}
		if !sleep(ctx, time.Second) {
			return
		}
	}
}

// dispatch gives each fixture a new job.
func (l *League) dispatch(ctx context.Context, tx *sql.Tx, fixtures []*fixture) error {
	if len(fixtures) == 0 {
		return nil
	}
	jobs := make([]river.InsertManyParams, len(fixtures))
	for i, f := range fixtures {
		options := &river.InsertOpts{Queue: gamesQueue, Priority: usualPriority}
		if f.plan.Thinkers > 0 {
			options.Queue = thinkingQueue
		}
		switch {
		case f.attempt > 1:
			options.Priority = interruptedPriority
		case f.tournament != 0:
			options.Priority = tournamentPriority
		}
		job := gameJob{Game: f.id, Attempt: f.attempt}
		if f.guest != "" {
			job.Guest = hashOf(f.guest)
		}
		jobs[i] = river.InsertManyParams{Args: job, InsertOpts: options}
	}
	inserted, err := l.river.InsertManyTx(ctx, tx, jobs)
	for i, result := range inserted {
		fixtures[i].job = result.Job.ID
	}
	return err
}

// enqueue writes fixtures and their jobs together, so that there is never one without the other.
func (l *League) enqueue(ctx context.Context, tx *sql.Tx, fixtures ...*fixture) error {
	if err := l.dispatch(ctx, tx, fixtures); err != nil {
		return err
	}
	for _, f := range fixtures {
		var bots any
		if ids := f.bots(); ids != nil {
			bots = asJSON{ids}
		}
		_, err := tx.ExecContext(ctx, `INSERT INTO fixtures (id, status, attempt, job, ladder, tournament, match_number, bots, guest, plan)
			VALUES ($1, 'queued', $2, $3, $4, $5, $6, $7, $8, $9)`, f.id, f.attempt, f.job, orNull(f.ladder), orNull(f.tournament), f.match, bots, f.guest, asJSON{f.plan})
		if err != nil {
			return err
		}
	}
	return nil
}

// sparingHandler passes on a few of River's errors: without its database it has several a second.
type sparingHandler struct {
	slog.Handler
	sometimes *rate.Sometimes
}

func (h sparingHandler) Enabled(_ context.Context, level slog.Level) bool {
	return level >= slog.LevelError
}

func (h sparingHandler) Handle(ctx context.Context, r slog.Record) (err error) {
	h.sometimes.Do(func() { err = h.Handler.Handle(ctx, r) })
	return err
}
