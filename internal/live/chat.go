package live

import (
	"errors"
	"slices"

	"golang.org/x/time/rate"

	"github.com/coil-arena/coil/internal/text/sanitize"
)

const (
	maxChat        = 300 // characters
	chatHistory    = 50
	chatsPerSecond = 1
	chatBurst      = 6
)

// ChatLine keeps its author's name and colour, for after they have left.
type ChatLine struct {
	Player int    `json:"player"`
	Name   string `json:"name"`
	Color  int    `json:"color"`
	Text   string `json:"text"`
}

// Chat is the latest lines of a game.
type Chat []ChatLine

// Add keeps a line, and returns its message.
func (c *Chat) Add(line ChatLine) []byte {
	*c = append((*c)[max(len(*c)+1-chatHistory, 0):], line)
	return Encode("chat", line)
}

// Erase forgets a player's lines, and returns the message that has clients do so too.
func (c *Chat) Erase(player int) []byte {
	*c = slices.DeleteFunc(*c, func(line ChatLine) bool { return line.Player == player })
	return Encode("erase", map[string]int{"player": player})
}

// Voice is one person's allowance of chat. The zero value has all of it left.
type Voice struct{ budget *rate.Limiter }

// Say returns the text as others may see it.
func (v *Voice) Say(text string, overseer Policy) (string, error) {
	text, err := sanitize.Clean("message", text, maxChat)
	if err != nil {
		return "", err
	}
	if v.budget == nil {
		v.budget = rate.NewLimiter(chatsPerSecond, chatBurst)
	}
	if !v.budget.Allow() {
		return "", errors.New("you are chatting too fast; wait a second")
	}
	return text, overseer.AllowChat(text)
}
