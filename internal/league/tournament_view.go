package league

import (
	"context"
	"database/sql"
	"slices"

	"github.com/coil-arena/coil/internal/league/bracket"
	"github.com/coil-arena/coil/internal/store"
)

// AllGames asks [League.Tournament] to hold nothing back.
const AllGames = -1

// TournamentState is how a tournament stands.
type TournamentState struct {
	Tournament
	Entrants []Entrant        `json:"entrants" doc:"The best first. Before the draw, as they would be seeded now"`
	LeftOut  []Badge          `json:"leftOut,omitempty" doc:"With everyone, before the draw: the bots that would not play"`
	Down     []Badge          `json:"down,omitempty" doc:"Until the end: the entrants that failed their latest trial, or are failing their games"`
	TieBreak bracket.TieBreak `json:"tieBreak,omitempty" enum:"between,games,seed" doc:"What put a round robin's leader first, if another has as many points: their matches with each other, games won less lost, or the better seed"`
	Matches  []Meeting        `json:"matches" doc:"Round by round, which is the order in which they are shown"`
	Next     *NextGame        `json:"next,omitempty" doc:"With shown: what an audience sees next. Left out when it has seen everything"`
}

// Entrant is a bot's line in a tournament.
type Entrant struct {
	Place     int     `json:"place" doc:"In an elimination, those who are still in, or went out in the same round, share one"`
	Seed      int     `json:"seed"`
	Bot       Badge   `json:"bot"`
	Points    float64 `json:"points" doc:"1 for a match won, and a half for one drawn"`
	Won       int     `json:"won"`
	Drawn     int     `json:"drawn"`
	Lost      int     `json:"lost"`
	GamesWon  int     `json:"gamesWon"`
	GamesLost int     `json:"gamesLost"`
}

// Meeting is a match. It names entrants by their seeds, and nobody by 0.
type Meeting struct {
	Number int         `json:"number"`
	Round  int         `json:"round"`
	Sides  [2]int      `json:"sides" doc:"Seeds; 0 for a side that is empty or not yet known"`
	Wins   [2]int      `json:"wins"`
	Over   bool        `json:"over"`
	Winner int         `json:"winner,omitempty" doc:"A seed"`
	Bye    bool        `json:"bye,omitempty"`
	BySeed bool        `json:"bySeed,omitempty" doc:"It ended level, so the better seed went through"`
	Games  []MatchGame `json:"games"`
}

// MatchGame is a finished game of a match.
type MatchGame struct {
	ID     string `json:"id,omitempty" doc:"Left out for a walkover"`
	Winner int    `json:"winner,omitempty" doc:"A seed; left out for a draw"`
}

// NextGame names a game without its result.
type NextGame struct {
	Match    int    `json:"match"`
	Game     string `json:"game,omitempty" doc:"Its ID, once it is in the queue. It may still be running"`
	Walkover bool   `json:"walkover,omitempty" doc:"There is nothing to watch"`
}

// Tournament describes one as it stood after some games, in the order in which they are shown.
func (l *League) Tournament(ctx context.Context, id int64, shown int) (TournamentState, error) {
	t, err := loadTournament(ctx, l.read, id)
	if err != nil {
		return TournamentState{}, err
	}
	state := TournamentState{Tournament: t, Matches: []Meeting{}}
	if t.mustNotHaveBegun() == nil {
		field, err := fieldFor(ctx, l.read, &t)
		state.Entrants = entrantsOf(field, t.bracket().Table(len(field), nil))
		if err == nil {
			state.Down, err = l.downAmong(ctx, field)
		}
		if err == nil && t.Everyone {
			state.LeftOut, err = l.botsOutside(ctx, field)
		}
		return state, err
	}
	// These are read first, as a game moves from them to the results.
	unfinished, err := loadFixtures(ctx, l.read, `tournament = $1 AND bots IS NOT NULL`, id)
	if err != nil {
		return state, err
	}
	c, err := loadCourse(ctx, l.read, id)
	if err != nil {
		return state, err
	}
	matches := t.bracket().Play(len(c.entrants), c.results)
	if shown != AllGames {
		var next int
		if matches, next = t.bracket().Reveal(len(c.entrants), c.results, shown); next == 0 {
			state.Status = tournamentFinished
		} else {
			state.Status, state.Next = tournamentRunning, c.nextGame(&matches[next-1], unfinished)
		}
	}
	state.Entrants = entrantsOf(c.entrants, t.bracket().Table(len(c.entrants), matches))
	for _, m := range matches {
		state.Matches = append(state.Matches, c.meeting(m))
	}
	if state.TieBreak = t.bracket().TieBreak(len(c.entrants), matches); t.Status == tournamentRunning {
		state.Down, err = l.downAmong(ctx, c.entrants)
	}
	return state, err
}

func (l *League) botsOutside(ctx context.Context, field []player) ([]Badge, error) {
	all, err := store.Collect(ctx, l.read, func(rows *sql.Rows, b *Badge) error { return rows.Scan(b.fields()...) },
		`SELECT `+badgeColumns+` FROM bots WHERE address <> '' AND NOT yardstick ORDER BY id`)
	return slices.DeleteFunc(all, func(b Badge) bool {
		return slices.ContainsFunc(field, func(p player) bool { return p.ID == b.ID })
	}), err
}

func entrantsOf(bySeed []player, table []bracket.Standing) []Entrant {
	entrants := make([]Entrant, len(table))
	for i, s := range table {
		entrants[i] = Entrant{
			Place: s.Place, Seed: s.Seed, Bot: bySeed[s.Seed-1].Badge, Points: s.Points(),
			Won: s.Won, Drawn: s.Drawn, Lost: s.Lost, GamesWon: s.GamesWon, GamesLost: s.GamesLost,
		}
	}
	return entrants
}

func (c *course) meeting(m bracket.Match) Meeting {
	games := make([]MatchGame, m.Games())
	for i := range games {
		games[i] = MatchGame{ID: c.games[m.Number][i], Winner: c.results[m.Number][i]}
	}
	return Meeting{Number: m.Number, Round: m.Round, Sides: m.Sides, Wins: m.Wins, Over: m.Over, Winner: m.Winner, Bye: m.Bye, BySeed: m.BySeed, Games: games}
}

func (c *course) nextGame(m *bracket.Match, unfinished []fixture) *NextGame {
	next, played := &NextGame{Match: m.Number}, c.games[m.Number]
	if m.Games() < len(played) {
		next.Game = played[m.Games()]
		next.Walkover = next.Game == ""
	} else if i := slices.IndexFunc(unfinished, func(f fixture) bool { return f.match == m.Number && !slices.Contains(played, f.id) }); i >= 0 {
		next.Game = unfinished[i].id
	}
	return next
}
