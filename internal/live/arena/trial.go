package arena

import (
	"context"
	"slices"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/snake"
)

// Trial is an arena with no clock, in which a tool plays one snake among the bots.
type Trial struct {
	arena  *arena
	player *player
}

// NewTrial returns one that is lived in, as a person would find it.
func NewTrial(ctx context.Context, terms Terms) Trial {
	t := Trial{arena: newArena(ctx, 1, services{terms: terms, keep: func(Score) {}})}
	t.arena.warmUp()
	t.player, _ = t.arena.admit(live.Guest{Token: "trial"}, nil)
	t.arena.alarm.Stop()
	return t
}

// Outcome is how a turn went for the tool's snake.
type Outcome struct {
	Kills, Rank int
	Crashed     bool
}

// Play asks for a move and whether to boost, and plays a turn. A snake that crashes starts again.
func (t Trial) Play(choose func(bot.Position) (snake.Move, bool)) (o Outcome) {
	a, p := t.arena, t.player
	if !a.playing(p) {
		a.waiting = append(a.waiting, p)
	}
	a.startLives()
	mine := p.life
	move, boost := choose(bot.View(a.game, slices.Index(a.lives, mine)))
	mine.turns.Push(live.Key{Move: move}, move, true)
	mine.boost = boost
	a.playTurn()
	o.Crashed, o.Rank = mine.death != nil, 1
	for _, l := range a.lives {
		if l.death != nil && l.death.By == p.ID && l != mine {
			o.Kills++
		} else if l.death == nil && len(l.snake.Body) > len(mine.snake.Body) {
			o.Rank++
		}
	}
	return o
}
