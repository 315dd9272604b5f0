package model

import (
	"time"

	"github.com/coil-arena/coil/internal/league/bracket"
)

// Terms are a tournament's rules. They are stored as this JSON, so only add to it.
type Terms struct {
	Format    bracket.Format `json:"format,omitempty" enum:"elimination,round-robin" doc:"Default: elimination"`
	Seats     int            `json:"seats,omitempty" enum:"2,4" doc:"With 4, an elimination is played in heats, from each of which two go on. Default: 2"`
	BestOf    int            `json:"bestOf,omitempty" minimum:"1" maximum:"25" example:"3" doc:"The most games that count in a match. Default: 1"`
	Replays   *int           `json:"replays,omitempty" minimum:"0" maximum:"25" example:"3" doc:"How many of a match's drawn games are played again. Default: 3"`
	Rules     Rules          `json:"rules,omitzero"`
	SeedFrom  int64          `json:"seedFrom,omitempty" minimum:"1" doc:"The ladder whose order at the deadline gives the seeds. Default: the oldest"`
	SeedOrder []int64        `json:"seedOrder,omitempty" readOnly:"true" doc:"Once that ladder is deleted: its bots, in the order that it last had"`
	Everyone  bool           `json:"everyone,omitempty" doc:"At the deadline, enter every active bot that is not a yardstick"`
}

// Tournament is a contest of duels, or of heats. Nothing here gives a result away.
type Tournament struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
	Terms
	Deadline time.Time `json:"deadline"`
	Status   string    `json:"status" enum:"open,held,running,finished,cancelled" doc:"It is held for the host if its deadline passed while Coil was off, and cancelled if it had fewer than two entrants"`
}

// NewTournament describes a tournament.
type NewTournament struct {
	Name     string    `json:"name" maxLength:"200" example:"Class cup"`
	Deadline time.Time `json:"deadline" doc:"When entry closes and play begins"`
	Terms
}

// TournamentChange has what is to change.
type TournamentChange struct {
	Name     *string    `json:"name,omitempty" maxLength:"200"`
	Deadline *time.Time `json:"deadline,omitempty" doc:"Only before play begins. It opens a held or cancelled tournament again"`
}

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
	Number  int         `json:"number"`
	Round   int         `json:"round"`
	Sides   []int       `json:"sides" doc:"Seeds; 0 for a side that is empty or not yet known"`
	Wins    []int       `json:"wins"`
	Through []int       `json:"through,omitempty" doc:"The seeds that have qualified from a heat"`
	Over    bool        `json:"over"`
	Winner  int         `json:"winner,omitempty" doc:"A seed"`
	Bye     bool        `json:"bye,omitempty"`
	BySeed  bool        `json:"bySeed,omitempty" doc:"It ended level, so the better seed went through"`
	Games   []MatchGame `json:"games"`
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
	Seats    []int  `json:"seats,omitempty" doc:"The seeds of its snakes"`
	Walkover bool   `json:"walkover,omitempty" doc:"There is nothing to watch"`
}

// The statuses of a tournament.
const (
	TournamentOpen      = "open"
	TournamentHeld      = "held"
	TournamentRunning   = "running"
	TournamentFinished  = "finished"
	TournamentCancelled = "cancelled"
)
