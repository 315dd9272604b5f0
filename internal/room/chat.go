package room

import (
	"errors"

	"github.com/coil-arena/coil/internal/plain"
)

const (
	maxChat        = 300 // characters
	chatHistory    = 50
	chatsPerSecond = 1
	chatBurst      = 6
)

// chatLine keeps its author's name and colour, for after they have left.
type chatLine struct {
	Player int    `json:"player"`
	Name   string `json:"name"`
	Color  int    `json:"color"`
	Text   string `json:"text"`
}

func (r *Room) onChat(sender *player, cmd command) error {
	text, err := plain.Clean("message", cmd.Text, maxChat)
	if err != nil {
		return err
	}
	if !sender.chatBudget.Allow() {
		return errors.New("you are chatting too fast; wait a second")
	}
	line := chatLine{Player: sender.id, Name: sender.name, Color: sender.color, Text: text}
	r.chat = append(r.chat[max(len(r.chat)+1-chatHistory, 0):], line)
	r.broadcast(encode("chat", line))
	return nil
}
