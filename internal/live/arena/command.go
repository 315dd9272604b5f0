package arena

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/text/spell"
)

// Every line goes to everyone, and nobody can read faster than this.
const (
	chatsPerSecond = 2
	chatBurst      = 12
)

// command is any message from a client.
type command struct {
	Type  string  `json:"type"`
	Dir   string  `json:"dir"`
	Turn  int     `json:"turn"`
	Text  string  `json:"text"`
	Name  *string `json:"name"`
	Color *int    `json:"color"`
}

func (a *arena) obey(p *player, cmd command) error {
	if cmd.Type == "ping" {
		p.send(live.Pong)
		return nil
	}
	p.actedAt = time.Now()
	switch cmd.Type {
	case "steer":
		return a.steer(p, cmd)
	case "play":
		if !a.playing(p) {
			a.waiting = append(a.waiting, p)
		}
		return nil
	case "chat":
		return a.say(p, cmd.Text)
	case "profile":
		return a.changeProfile(p, cmd)
	case "leave":
		a.remove(p, byeLeft)
		return nil
	}
	return spell.Unknown("message type", cmd.Type, []string{"steer", "play", "chat", "profile", "leave", "ping"})
}

func (a *arena) steer(p *player, cmd command) error {
	key, err := live.ParseKey(cmd.Dir, cmd.Turn)
	// A key that arrives just after a death is no mistake.
	if err == nil && p.life != nil {
		heading, _ := p.life.snake.Heading()
		p.life.turns.Push(key.Bounded(a.game.Turn()), heading, false)
	}
	return err
}

func (a *arena) say(p *player, text string) error {
	text, err := p.voice.Say(text, p.Policy)
	if err != nil {
		return err
	}
	if !a.chatBudget.Allow() {
		return errors.New("many people are chatting; try again in a moment")
	}
	a.broadcast(a.chat.Add(live.ChatLine{Player: p.ID, Name: p.Name, Color: p.Color, Text: text}))
	return nil
}

func (a *arena) broadcast(message []byte) {
	for _, p := range a.people {
		p.send(message)
	}
}

func (a *arena) changeProfile(p *player, cmd command) (err error) {
	name, color := p.Name, p.Color
	if cmd.Name != nil {
		if name, err = live.CleanName(*cmd.Name); err != nil {
			return err
		}
		hasIt := func(other *player) bool { return other != p && strings.EqualFold(other.Name, name) }
		if live.Reserved(name) || slices.ContainsFunc(a.people, hasIt) {
			return fmt.Errorf("the name %s is taken", name)
		}
	}
	if cmd.Color != nil {
		color = *cmd.Color
	}
	if err := live.CheckColor(color); err != nil {
		return err
	}
	p.Name, p.Color = name, color
	p.Policy.Named(name)
	p.send(live.Encode("profile", map[string]any{"name": name, "color": color}))
	return nil
}
