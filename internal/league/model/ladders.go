package model

// Ladder is a contest without an end.
type Ladder struct {
	ID           int64  `json:"id"`
	Name         string `json:"name"`
	Rules        Rules  `json:"rules"`
	Seats        int    `json:"seats"`
	GamesPerHour int    `json:"gamesPerHour"`
	Paused       bool   `json:"paused"`
	Games        int64  `json:"games" doc:"How many it has rated"`

	// DueMicros is when its next game may start.
	DueMicros int64 `json:"-"`
}

// LadderState is a ladder, and what it is doing.
type LadderState struct {
	Ladder
	Yardsticks []string  `json:"yardsticks"`
	Playing    []Pending `json:"playing" doc:"Up to 20 of its games that have not finished"`
}

// NewLadder describes a ladder. Its rules and seats cannot change later, as its ratings mean those.
type NewLadder struct {
	Name         string   `json:"name" maxLength:"200" example:"Royale"`
	Rules        Rules    `json:"rules,omitzero"`
	Seats        int      `json:"seats,omitempty" minimum:"2" maximum:"16" example:"4" doc:"Snakes in each game. Default: 2"`
	GamesPerHour int      `json:"gamesPerHour,omitempty" minimum:"1" maximum:"10000000" example:"600" doc:"Its pace: the most games that it starts. Default: 600"`
	Yardsticks   []string `json:"yardsticks,omitempty" maxItems:"16" doc:"Built-in bots that stand in. Default: random, simple and expert:medium"`
	Paused       bool     `json:"paused,omitempty"`
}

// LadderChange has what is to change.
type LadderChange struct {
	Name         *string   `json:"name,omitempty" maxLength:"200"`
	GamesPerHour *int      `json:"gamesPerHour,omitempty" minimum:"1" maximum:"10000000"`
	Yardsticks   *[]string `json:"yardsticks,omitempty" maxItems:"16"`
	Paused       *bool     `json:"paused,omitempty"`
}

// Standing is a bot's line on a ladder.
type Standing struct {
	Rank   int     `json:"rank,omitempty" doc:"Left out before its tenth game"`
	Bot    Badge   `json:"bot"`
	Rating float64 `json:"rating" doc:"mu − 3 sigma"`
	Mu     float64 `json:"mu"`
	Sigma  float64 `json:"sigma"`
	Games  int64   `json:"games"`
	Wins   int64   `json:"wins"`
	Draws  int64   `json:"draws" doc:"Games in which it shared the first place"`
	Losses int64   `json:"losses"`
}

// Rebuilt says what rebuilding a ladder's ratings found.
type Rebuilt struct {
	Games     int64 `json:"games"`
	Corrected int   `json:"corrected" doc:"How many bots had a rating or a count that their games do not give"`
}
