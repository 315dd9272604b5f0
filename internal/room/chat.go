package room

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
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
	text, err := cleanText("message", cmd.Text, maxChat)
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

// cleanText makes a name or message one line that cannot disturb the text around
// it. Markup stays as it is: clients show it as text.
func cleanText(kind, text string, limit int) (string, error) {
	text = strings.Map(func(r rune) rune {
		if !unicode.IsSpace(r) && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return -1
		}
		return r
	}, text)
	text = strings.Join(strings.Fields(text), " ")

	if !strings.ContainsFunc(text, visible) {
		return "", fmt.Errorf("the %s is empty", kind)
	}
	if length := utf8.RuneCountInString(text); length > limit {
		return "", fmt.Errorf("the %s has %d characters, but may have at most %d", kind, length, limit)
	}
	return text, nil
}

func visible(r rune) bool {
	return !unicode.In(r, unicode.Z, unicode.Cf, unicode.M, unicode.Other_Default_Ignorable_Code_Point)
}
