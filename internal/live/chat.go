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

// add keeps a line, and returns its message.
func (c *Chat) add(line ChatLine) []byte {
	*c = append((*c)[max(len(*c)+1-chatHistory, 0):], line)
	return Encode("chat", line)
}

// erase forgets a player's lines, and returns the message that has clients do so too.
func (c *Chat) erase(player int) []byte {
	*c = slices.DeleteFunc(*c, func(line ChatLine) bool { return line.Player == player })
	return Encode("erase", map[string]int{"player": player})
}

// voice is one person's allowance of chat. The zero value has all of it left.
type voice struct{ budget *rate.Limiter }

// say returns the text as others may see it.
func (v *voice) say(text string, policy Policy) (string, error) {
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
	return text, policy.AllowChat(text)
}
