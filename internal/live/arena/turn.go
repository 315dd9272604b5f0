package arena

import (
	"image"
	"slices"
	"strconv"

	"github.com/coil-arena/coil/internal/board/letter"
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/snake"
)

const (
	// Finding a safe place searches the board, so a crowd starts over several turns.
	startsPerTurn = 24
	// A snake that has not eaten has no score.
	startLength = 3
)

func (a *arena) playTurn() {
	food := a.game.Board().Food
	a.scene.left = a.clearAway(a.scene.left[:0])
	a.game = a.game.UpdateInto(&a.buffers[a.game.Turn()%2], a.gatherMoves()...)
	unboosted := a.game.Board().Snakes
	var boosting []int
	for seat, l := range a.lives {
		if l.boost {
			boosting = append(boosting, seat)
		}
	}
	a.game = a.game.Boost(boosting...)
	snakes := a.game.Board().Snakes
	for seat, l := range a.lives {
		s := snakes[seat]
		heading, _ := s.Heading()
		l.move = letter.Of(heading, len(unboosted[seat].Body) > len(l.snake.Body))
		l.boosted, l.safeTurns = s.Body[0] != unboosted[seat].Body[0], a.game.SafeTurns(seat)
		if l.place(s); s.Eliminated() {
			l.death = &live.Death{Player: l.player.ID, Cause: s.State.Cause, By: a.playerOf(s.State.By)}
			a.endLife(l.player)
		}
	}
	a.scene.layFood(food, a.game.Board().Food)
}

// clearAway takes the snakes whose lives have ended off the board. It appends those that
// did not crash, and so are still on screens.
func (a *arena) clearAway(left []*life) []*life {
	a.lives = slices.DeleteFunc(a.lives, func(l *life) bool {
		if l.player.life == l {
			return false
		}
		if a.game = a.game.Leave(l.snake.ID); l.death == nil {
			l.was, l.now = l.now, image.Rectangle{}
			left = append(left, l)
		}
		return true
	})
	return left
}

func (a *arena) endLife(p *player) {
	if p.life != nil && !p.isBot() && len(p.life.snake.Body) > startLength {
		a.keep(Score{Token: p.Token, Name: p.life.name, Length: len(p.life.snake.Body)})
	}
	p.life = nil
}

// playerOf returns the ID of a snake's player, or 0 for an ID that is no snake's.
func (a *arena) playerOf(snakeID string) int {
	if i := slices.IndexFunc(a.lives, func(l *life) bool { return l.snake.ID == snakeID }); i >= 0 {
		return a.lives[i].player.ID
	}
	return 0
}

// startLives gives snakes to the people who wait, and then to bots. It takes a while, so it
// comes after a tick has gone out, and the next one shows them.
func (a *arena) startLives() {
	starts := 0
	for ; starts < startsPerTurn && len(a.waiting) > 0 && a.start(a.waiting[0]); starts++ {
		a.waiting = slices.Delete(a.waiting, 0, 1)
	}
	for range min(-a.spareBots(), startsPerTurn-starts) {
		a.start(a.newBot())
	}
}

// start reports whether there was room on the board.
func (a *arena) start(p *player) bool {
	joined := a.game.Join(strconv.Itoa(a.lastLife + 1))
	if joined.Err() != nil {
		return false
	}
	a.game = joined
	a.lastLife++
	if p.driver.Bold {
		a.game = a.game.PlaceBounty(strconv.Itoa(a.lastLife), bountyParts)
	}
	p.life = &life{id: a.lastLife, player: p, name: p.Name, color: p.Color, snake: joined.Board().Snakes[len(a.lives)]}
	a.lives = append(a.lives, p.life)
	return true
}

func (l *life) place(s snake.Snake) {
	least, most := s.Body[0], s.Body[0]
	for _, p := range s.Body {
		least = snake.Point{X: min(least.X, p.X), Y: min(least.Y, p.Y)}
		most = snake.Point{X: max(most.X, p.X), Y: max(most.Y, p.Y)}
	}
	l.was, l.now = l.now, image.Rect(least.X, least.Y, most.X+1, most.Y+1)
	l.snake, l.player.camera, l.player.started = s, s.Body[0], true
}
