package room

import (
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/snake"
)

func (r *Room) onSteer(sender *player, cmd command) error {
	key, err := live.ParseKey(cmd.Dir, cmd.Turn)
	if err != nil {
		return err
	}
	p, err := r.ownPlayer(sender, cmd)
	if err != nil {
		return err
	}
	if r.steer(p, key) && r.phase.name == countdown && (r.mode.forOne() || r.phase.until.IsZero()) {
		r.play()
	}
	return nil
}

// steer reports whether p has a snake. A key that arrives just after a death or a round's end is no mistake.
func (r *Room) steer(p *player, key live.Key) bool {
	i := r.livingSeat(p)
	if i < 0 {
		return false
	}
	heading, _ := r.round.game.Board().Snakes[i].Heading()
	turns, turnBased := &r.round.seats[i].turns, r.round.settings.turnBased()
	switch facing := r.round.seats[i].facing; {
	case r.phase.name == paused:
	case facing != snake.Forward && (r.phase.name == countdown || turns.Empty()):
		turns.Aim(key.Move.From(facing), key.Move.From(facing), true) // with no neck yet, no way is a reversal
	case r.phase.name == countdown:
		turns.Aim(key.Move, heading, turnBased)
	case turnBased: // the next turn waits for this key
		turns.Push(live.Key{Move: key.Move}, heading, true)
	default:
		turns.Push(key.Bounded(r.round.game.Turn()), heading, false)
	}
	return true
}

func (r *Room) noteTicking() {
	r.session.KeysWait.Store(r.phase.name == playing && !r.round.settings.turnBased())
}
