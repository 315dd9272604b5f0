package players

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/players/fault"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

const (
	// A first request may have to look a name up and shake hands, so it gets longer than a move.
	greetingLimit = 3 * time.Second
	retryInterval = 100 * time.Millisecond
	// A bot that is only overloaded must have time to work off its queue.
	probeLimit = 10 * time.Second
)

// Entrant is a player under the name and look by which its games will know it.
type Entrant struct {
	match.Profile
	player      match.Player
	withTimeout func(context.Context, time.Duration) (context.Context, context.CancelFunc)
	greeted     bool // it has answered a greeting, however oddly
}

// Enter starts from the player's own profile.
func Enter(p match.Player) *Entrant {
	return &Entrant{Profile: p.Profile(), player: p, withTimeout: context.WithTimeout}
}

// Seated returns the player under the entrant's profile as that is now.
func (e *Entrant) Seated() match.Player { return seated{e.player, e.Profile} }

// Seat is [Entrant.Seated] for each of a game's entrants.
func Seat(entrants []*Entrant) []match.Player {
	all := make([]match.Player, len(entrants))
	for i, e := range entrants {
		all[i] = e.Seated()
	}
	return all
}

type seated struct {
	match.Player
	profile match.Profile
}

func (s seated) Profile() match.Profile { return s.profile }

// dress clips each text, or one bot could make every other bot's requests huge.
func (e *Entrant) dress(info battlesnake.Info) {
	clip := func(text string) string { return fmt.Sprintf("%.64s", text) }
	e.Author, e.Look = clip(info.Author), battlesnake.Customizations{Color: clip(info.Color), Head: clip(info.Head), Tail: clip(info.Tail)}
}

// Greet takes the look that the player gives, if any. While it is down, Greet keeps trying until
// wait has passed. An error is a [*battlesnake.Fault] or that of ctx; see [fault.IsDown].
func (e *Entrant) Greet(ctx context.Context, wait time.Duration) error {
	for deadline := time.Now().Add(wait); ; {
		attempt, cancel := e.withTimeout(ctx, max(greetingLimit, time.Until(deadline)))
		info, err := e.player.Greet(attempt)
		cancel()
		if e.greeted = !fault.IsTimeout(err); info != (battlesnake.Info{}) {
			e.dress(info)
		}
		if !fault.IsDown(err) || time.Now().After(deadline) {
			return err
		}
		if !overload.Sleep(ctx, retryInterval) {
			return ctx.Err()
		}
	}
}

// Probe tells a player that has failed one request from one that is gone or frozen.
func (e *Entrant) Probe(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, probeLimit)
	defer cancel()
	if _, err := e.player.Greet(ctx); fault.IsDown(err) || e.greeted && fault.IsTimeout(err) {
		return err
	}
	return nil
}

// AskOnce asks about a saved position, as a game of one turn: many bots answer only
// in a game that they were told has started. The move is absolute. A timeout of 0
// keeps the header's.
func (e *Entrant) AskOnce(ctx context.Context, h record.Header, f record.Frame, seat int, timeout time.Duration) (snake.Move, record.Seat) {
	h.ID, h.Timeout = cmp.Or(h.ID, uuid.NewString()), cmp.Or(timeout, h.Timeout)
	turn := match.Turn{Header: &h, Frame: f, Seat: seat}
	e.player.Start(ctx, turn)
	defer e.player.End(ctx, turn)
	move, answer := e.player.Move(ctx, turn)
	heading, _ := f.Board.Snakes[seat].Heading()
	return move.From(heading), answer
}
