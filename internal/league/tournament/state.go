package tournament

import (
	"context"
	"slices"

	"github.com/coil-arena/coil/internal/league/bracket"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

// AllGames asks [Service.Get] to hold nothing back.
const AllGames = -1

// Get describes one as it stood after some games, in the order in which they are shown.
func (s *Service) Get(ctx context.Context, id int64, shown int) (model.TournamentState, error) {
	t, err := s.db.Read.Tournaments.Get(ctx, id)
	if err != nil {
		return model.TournamentState{}, err
	}
	state := model.TournamentState{Tournament: t, Matches: []model.Meeting{}}
	if mustNotHaveBegun(&t) == nil {
		err = s.describeField(ctx, &state)
	} else {
		err = s.describeCourse(ctx, &state, shown)
	}
	return state, err
}

func (s *Service) describeField(ctx context.Context, state *model.TournamentState) error {
	field, err := fieldFor(ctx, s.db.Read, &state.Tournament)
	if err != nil {
		return err
	}
	state.Entrants = entrantsOf(field, bracketOf(&state.Tournament).Table(len(field), nil))
	if state.Down, err = s.downAmong(ctx, field); err != nil || !state.Everyone {
		return err
	}
	others, err := outsiders(ctx, s.db.Read, field)
	for _, c := range others {
		state.LeftOut = append(state.LeftOut, c.Badge)
	}
	return err
}

func (s *Service) describeCourse(ctx context.Context, state *model.TournamentState, shown int) error {
	// These are read first, as a game moves from them to the results.
	unfinished, err := s.db.Read.Fixtures.OfTournament(ctx, state.ID)
	if err != nil {
		return err
	}
	c, err := loadCourse(ctx, s.db.Read, state.ID)
	if err == nil && state.Status == model.TournamentRunning {
		state.Down, err = s.downAmong(ctx, c.entrants)
	}
	if err != nil {
		return err
	}
	terms := bracketOf(&state.Tournament)
	matches := terms.Play(len(c.entrants), c.results)
	if shown != AllGames {
		var next int
		if matches, next = terms.Reveal(len(c.entrants), c.results, shown); next == 0 {
			state.Status = model.TournamentFinished
		} else {
			state.Status, state.Next = model.TournamentRunning, c.nextGame(&matches[next-1], unfinished)
		}
	}
	state.Entrants, state.TieBreak = entrantsOf(c.entrants, terms.Table(len(c.entrants), matches)), terms.TieBreak(len(c.entrants), matches)
	for _, m := range matches {
		state.Matches = append(state.Matches, c.meeting(m))
	}
	return nil
}

func entrantsOf(bySeed []leaguedb.Contestant, table []bracket.Standing) []model.Entrant {
	entrants := make([]model.Entrant, len(table))
	for i, s := range table {
		entrants[i] = model.Entrant{
			Place: s.Place, Seed: s.Seed, Bot: bySeed[s.Seed-1].Badge, Points: s.Points(),
			Won: s.Won, Drawn: s.Drawn, Lost: s.Lost, GamesWon: s.GamesWon, GamesLost: s.GamesLost,
		}
	}
	return entrants
}

func (c *course) meeting(m bracket.Match) model.Meeting {
	games := make([]model.MatchGame, m.Games())
	for i := range games {
		games[i] = model.MatchGame{ID: c.games[m.Number][i], Winner: c.results[m.Number][i]}
	}
	return model.Meeting{Number: m.Number, Round: m.Round, Sides: m.Sides, Wins: m.Wins, Through: m.Through, Over: m.Over, Winner: m.Winner, Bye: m.Bye, BySeed: m.BySeed, Games: games}
}

func (c *course) nextGame(m *bracket.Match, unfinished []leaguedb.Fixture) *model.NextGame {
	next, played := &model.NextGame{Match: m.Number}, c.games[m.Number]
	if m.Ready() {
		next.Seats = m.Seats()
	}
	if m.Games() < len(played) {
		next.Game = played[m.Games()]
		next.Walkover = next.Game == ""
	} else if i := slices.IndexFunc(unfinished, func(f leaguedb.Fixture) bool { return f.Match == m.Number && !slices.Contains(played, f.ID) }); i >= 0 {
		next.Game = unfinished[i].ID
	}
	return next
}
