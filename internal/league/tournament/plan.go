package tournament

import (
	"context"
	"slices"
	"time"

	"github.com/coil-arena/coil/internal/league/bracket"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/league/schedule"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

// If Coil was off for longer than this past a deadline, the bots may well be off too. A tournament
// would then be over in seconds, and mean nothing.
const startsUnaskedWithin = 5 * time.Minute

// course is what has happened in a tournament since its draw. How it stands follows from that alone.
type course struct {
	entrants []leaguedb.Contestant // by seed, less one
	results  bracket.Results
	games    map[int][]string // their IDs, by match; empty for a walkover
}

func loadCourse(ctx context.Context, db leaguedb.Tables, id int64) (c course, err error) {
	if c.entrants, err = db.Tournaments.Entrants(ctx, id); err != nil {
		return c, err
	}
	c.results, c.games = bracket.Results{}, map[int][]string{}
	decided, err := db.Results.OfTournament(ctx, id)
	for _, d := range decided {
		seed := slices.IndexFunc(c.entrants, func(e leaguedb.Contestant) bool { return e.ID == d.Winner }) + 1
		c.results[d.Match], c.games[d.Match] = append(c.results[d.Match], seed), append(c.games[d.Match], d.Game)
	}
	return c, err
}

// Plan starts the tournaments whose deadlines have come, and books the games that are ready.
func Plan(ctx context.Context, round *schedule.Round) error {
	due, err := round.Tx.Tournaments.Due(ctx, round.Now)
	for _, t := range due {
		switch {
		case err != nil || t.Status != model.TournamentOpen:
		case round.Now.Sub(t.Deadline) > startsUnaskedWithin:
			t.Status = model.TournamentHeld
			err = round.Tx.Tournaments.Save(ctx, &t)
		default:
			err = makeDraw(ctx, round.Tx, &t)
		}
		if err == nil && t.Status == model.TournamentRunning {
			err = planOne(ctx, round, &t)
		}
	}
	return err
}

// planOne gives each match that is ready one game at a time.
func planOne(ctx context.Context, round *schedule.Round, t *model.Tournament) error {
	c, err := loadCourse(ctx, round.Tx, t.ID)
	if err != nil {
		return err
	}
	matches := bracketOf(t).Play(len(c.entrants), c.results)
	if !slices.ContainsFunc(matches, func(m bracket.Match) bool { return !m.Over }) {
		t.Status = model.TournamentFinished
		return round.Tx.Tournaments.Save(ctx, t)
	}
	for _, m := range matches {
		if !m.Ready() {
			continue
		}
		var seated []*leaguedb.Contestant
		free := !round.UnderWay(t.ID, m.Number)
		for _, seed := range m.Seats() {
			bot := &c.entrants[seed-1]
			seated, round.Reserved[bot.ID], free = append(seated, bot), true, free && round.HasRoom(bot)
		}
		if free {
			f := round.Book(t.Rules, seated...)
			f.Tournament, f.Match = t.ID, m.Number
		}
	}
	return nil
}
