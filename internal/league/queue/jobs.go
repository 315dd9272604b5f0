package queue

import (
	"cmp"
	"context"
	"log/slog"
	"runtime"
	"time"

	"github.com/riverqueue/river"
	"golang.org/x/time/rate"

	"github.com/coil-arena/coil/internal/league/bots"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/players/sandbox"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

// A game of a bot that thinks here needs a processor, where any other mostly waits.
const gamesQueue, thinkingQueue = "games", "thinking"

// Such games take turns on the processors, a move at a time, so that a long one holds up no other.
const gamesPerProcessor = 4

// thinkingProcessors leaves one to time the other games.
func thinkingProcessors() int { return max(runtime.GOMAXPROCS(0)-1, 1) }

// placesIn gives a queue that is named after a language as many as the children of its duels can fill.
func (q *Queue) placesIn(queue string) int {
	switch queue {
	case gamesQueue:
		return q.config.Jobs
	case thinkingQueue:
		return min(gamesPerProcessor*thinkingProcessors(), q.config.Jobs)
	}
	return min(bots.MaxChildren()/2, q.config.Jobs)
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

func (q *Queue) riverConfig() *river.Config {
	config := &river.Config{
		JobTimeout:                  -1, // a game has its own limits, and may take longer than River's minute
		FetchCooldown:               time.Millisecond,
		FetchPollInterval:           500 * time.Millisecond,
		CompletedJobRetentionPeriod: time.Minute,
		Logger:                      slog.New(sparingHandler{q.config.Log.Handler(), &rate.Sometimes{Interval: time.Minute}}),
	}
	if q.config.Jobs > 0 {
		config.Workers = river.NewWorkers()
		river.AddWorker(config.Workers, river.WorkFunc(q.work))
		config.Queues = map[string]river.QueueConfig{
			gamesQueue:    {MaxWorkers: q.placesIn(gamesQueue)},
			thinkingQueue: {MaxWorkers: q.placesIn(thinkingQueue)},
		}
		for _, language := range []sandbox.Language{sandbox.Python, sandbox.JavaScript} {
			if err := language.Check(); err != nil {
				q.config.Log.Info("games of a language are left to other processes", "language", language, "why", err)
			} else {
				config.Queues[string(language)] = river.QueueConfig{MaxWorkers: q.placesIn(string(language))}
			}
		}
	}
	return config
}

// TakeJobs keeps trying to start River, which cannot while the database refuses to write.
func (q *Queue) TakeJobs(ctx context.Context) {
	for told := false; ; told = true {
		err := q.river.Start(ctx)
		if err == nil {
			<-q.river.Stopped()
			return
		}
		if !told && ctx.Err() == nil {
			q.config.Log.Error("the queue cannot start, and keeps trying", "error", err)
		}
		if !overload.Sleep(ctx, time.Second) {
			return
		}
	}
}

// dispatch gives each fixture a new job.
func (q *Queue) dispatch(ctx context.Context, tx leaguedb.Tables, fixtures []*leaguedb.Fixture) error {
	if len(fixtures) == 0 {
		return nil
	}
	jobs := make([]river.InsertManyParams, len(fixtures))
	for i, f := range fixtures {
		options := &river.InsertOpts{Queue: gamesQueue, Priority: usualPriority}
		if f.Plan.Thinkers > 0 {
			options.Queue = thinkingQueue
		}
		options.Queue = cmp.Or(string(f.Plan.Language), options.Queue)
		switch {
		case f.Attempt > 1:
			options.Priority = interruptedPriority
		case f.Tournament != 0:
			options.Priority = tournamentPriority
		}
		job := gameJob{Game: f.ID, Attempt: f.Attempt}
		if f.Guest != "" {
			job.Guest = model.HashOf(f.Guest)
		}
		jobs[i] = river.InsertManyParams{Args: job, InsertOpts: options}
	}
	inserted, err := q.river.InsertManyTx(ctx, tx.Tx, jobs)
	for i, result := range inserted {
		fixtures[i].Job = result.Job.ID
	}
	return err
}

// Enqueue writes fixtures and their jobs together, so that there is never one without the other.
func (q *Queue) Enqueue(ctx context.Context, tx leaguedb.Tables, fixtures ...*leaguedb.Fixture) error {
	if err := q.dispatch(ctx, tx, fixtures); err != nil {
		return err
	}
	for _, f := range fixtures {
		if err := tx.Fixtures.Insert(ctx, f); err != nil {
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
