package arena

import (
	"image"
	"time"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/live/crowdbot"
	"github.com/coil-arena/coil/snake"
)

// player is a person or a bot.
type player struct {
	live.Member
	life   *life           // nil between lives
	driver crowdbot.Driver // a bot's

	// These are a person's.
	seen    view // as of their latest tick
	actedAt time.Time
	started bool        // has had a snake
	camera  snake.Point // their head, or where it last was
	due     []byte      // the tick that is about to be sent
	rank    int
}

func (p *player) isBot() bool { return p.Token == "" }

func (p *player) bounty() int {
	if p.driver.Bold {
		return bountyParts
	}
	return 0
}

// life is one snake, from its start to its end. It keeps the name and colour that it began with.
type life struct {
	id     int
	player *player
	name   string
	color  int
	turns  live.Steering
	snake  snake.Snake
	boost  bool // is held

	// What clients are told of the latest turn.
	was, now  image.Rectangle // around its body; empty before its first move, and once it has left
	move      byte
	boosted   bool
	safeTurns int
	death     *live.Death
}

// pace is how many cells it went on the latest turn.
func (l *life) pace() int {
	if l.boosted {
		return 2
	}
	return 1
}
