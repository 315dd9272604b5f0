package arena

import (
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
	On    bool    `json:"on"`
	Text  string  `json:"text"`
	Name  *string `json:"name"`
	Color *int    `json:"color"`
}

func (c command) Kind() string { return c.Type }

func (c command) Key() (live.Key, bool) {
	if c.Type != "steer" {
		return live.Key{}, false
	}
	key, err := live.ParseKey(c.Dir, c.Turn)
	return key, err == nil
}

func (a *arena) obey(p *player, cmd command) error {
	if cmd.Type == "ping" {
		p.Send(live.Pong)
		return nil
	}
	p.actedAt = time.Now()
	switch cmd.Type {
	case "steer":
		key, err := live.ParseKey(cmd.Dir, cmd.Turn)
		if err == nil {
			a.steer(p, key)
		}
		return err
	case "boost":
		if p.life != nil {
			p.life.boost = cmd.On
		}
		return nil
	case "play":
		if !a.playing(p) {
			a.waiting = append(a.waiting, p)
		}
		return nil
	case "chat":
		return a.session.Say(p, cmd.Text)
	case "profile":
		return a.changeProfile(p, cmd)
	case "leave":
		a.remove(p, byeLeft)
		return nil
	}
	return spell.Unknown("message type", cmd.Type, []string{"steer", "boost", "play", "chat", "profile", "leave", "ping"})
}

func (a *arena) steer(p *player, key live.Key) {
	// A key that arrives just after a death is no mistake.
	if p.actedAt = time.Now(); p.life != nil {
		heading, _ := p.life.snake.Heading()
		p.life.turns.Push(key.Bounded(a.game.Turn()), heading, false)
	}
}

func (a *arena) changeProfile(p *player, cmd command) error {
	err := a.session.ChangeProfile(p, cmd.Name, cmd.Color)
	if err == nil {
		p.Send(live.Encode("profile", map[string]any{"name": p.Name, "color": p.Color}))
	}
	return err
}
