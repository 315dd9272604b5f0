package arena

import (
	"image"
	"time"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/snake"
)

// player is a person or a bot.
type player struct {
	ID    int
	Name  string
	Color int
	life  *life // nil between lives

	// A person has a token, and a client while connected.
	Token     string
	Policy    live.Policy
	client    *client
	AwaySince time.Time
	actedAt   time.Time
	voice     live.Voice
	started   bool        // has had a snake
	camera    snake.Point // their head, or where it last was
}

func (p *player) isBot() bool { return p.Token == "" }

// life is one snake, from its start to its end. It keeps the name and colour that it began with.
type life struct {
	id     int
	player *player
	name   string
	color  int
	turns  live.Steering
	snake  snake.Snake

	// What clients are told of the latest turn.
	was, now image.Rectangle // around its body; empty before its first move, and once it has left
	move     byte
	death    *live.Death
}

// send never blocks: a client that is too far behind is dropped, and is shown everything
// afresh if it comes back.
func (p *player) send(message []byte) {
	if p.client != nil && !p.client.socket.Send(message) {
		p.dismiss(live.Slow)
	}
}

// dismiss ends a person's connection, if they have one. They stay in the arena.
func (p *player) dismiss(why live.Goodbye) {
	if c := p.client; c != nil {
		c.socket.Close(why)
		c.player, p.client, p.AwaySince = nil, nil, time.Now()
	}
}
