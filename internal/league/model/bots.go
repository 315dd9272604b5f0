// Package model has the league's values as its API takes and gives them, and who is asking.
// It does nothing with them.
package model

import (
	"time"

	"github.com/coil-arena/coil/internal/players/sandbox"
)

// The statuses of a bot.
const (
	BotActive  = "active"
	BotPaused  = "paused"
	BotFailing = "failing"
	BotRemoved = "removed"
)

// AwayReason is that of a connected bot whose socket has closed. Such a bot is paused, and not failing.
const AwayReason = "it is not connected"

// ClosedReason is why a guest's program does not play. Such a bot is paused too.
const ClosedReason = "the host has not opened the workshop, so only the host may run code here"

// Badge is what lists show of a bot.
type Badge struct {
	ID        int64  `json:"id"`
	Name      string `json:"name"`
	Color     string `json:"color,omitempty"`
	Status    string `json:"status" enum:"active,paused,failing,removed" doc:"Ladders give games only to an active bot"`
	Yardstick bool   `json:"yardstick,omitempty" doc:"It is a built-in bot that stands in"`
}

// Bot is a bot as one caller may see it.
type Bot struct {
	Badge
	Author    string    `json:"author,omitempty"`
	Reason    string    `json:"reason,omitempty" doc:"Why it is failing, or is paused though nobody paused it"`
	MaxGames  int       `json:"maxGames" doc:"The most games that it is given at once"`
	EnteredAt time.Time `json:"enteredAt"`
	Ladders   []int64   `json:"ladders,omitempty" doc:"Those that it is on. Lists leave this out"`

	// The rest can give the bot's address away.
	URL       string           `json:"url,omitempty" doc:"Only for its owner and the host, as are the fields below"`
	Trial     *Trial           `json:"trial,omitempty" doc:"What it answered when it was last tried"`
	Language  sandbox.Language `json:"language,omitempty" doc:"Of a bot that Coil runs"`
	Source    string           `json:"source,omitempty" doc:"Its code. Lists leave this out"`
	LastFault string           `json:"lastFault,omitempty" doc:"Its latest fault in a game, in full"`
}

// NewBot is an entry.
type NewBot struct {
	Name       string `json:"name" maxLength:"200" example:"Slinky"`
	URL        string `json:"url,omitempty" maxLength:"2000" example:"https://example.com/snake" doc:"The host may also name a built-in bot"`
	MaxGames   int    `json:"maxGames,omitempty" minimum:"1" maximum:"500" example:"2" doc:"The most games that it is given at once. Default: 2"`
	InviteCode string `json:"inviteCode,omitempty" maxLength:"100"`

	Language sandbox.Language `json:"language,omitempty" enum:"python,javascript" doc:"With source"`
	Source   string           `json:"source,omitempty" maxLength:"65536" doc:"In place of url: code that Coil runs"`
}

// BotChange has what is to change.
type BotChange struct {
	Name     *string           `json:"name,omitempty" maxLength:"200"`
	URL      *string           `json:"url,omitempty" maxLength:"2000" doc:"A new one is tried at once. The bot keeps its ratings"`
	Language *sandbox.Language `json:"language,omitempty" enum:"python,javascript" doc:"With source. Default: the one that it has"`
	Source   *string           `json:"source,omitempty" maxLength:"65536" doc:"New code, which is tried at once"`
	MaxGames *int              `json:"maxGames,omitempty" minimum:"1" maximum:"500"`
	Paused   *bool             `json:"paused,omitempty" doc:"Ladders give a paused bot no new games; tournaments that it has entered do"`
}

// Trial is what a bot answered to GET / and to one move. It is stored as this JSON, so only add to it.
type Trial struct {
	At        time.Time `json:"at"`
	Author    string    `json:"author,omitempty"`
	Color     string    `json:"color,omitempty"`
	Head      string    `json:"head,omitempty"`
	Tail      string    `json:"tail,omitempty"`
	Move      string    `json:"move,omitempty"`
	Shout     string    `json:"shout,omitempty"`
	LatencyMs int64     `json:"latencyMs"`
	Problem   string    `json:"problem,omitempty" doc:"What was wrong; left out if it passed"`
}
