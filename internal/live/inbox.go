package live

import "context"

// Inbox is the way to a game's goroutine, which runs each action that it receives.
// Actions are dropped once the game has closed.
type Inbox struct {
	Actions chan func()
	closed  <-chan struct{}
}

// newInbox returns an inbox for a game that lasts as long as ctx.
func newInbox(ctx context.Context, size int) Inbox {
	return Inbox{Actions: make(chan func(), size), closed: ctx.Done()}
}

// Post waits while the inbox is full. It is for goroutines that serve only this game.
func (in *Inbox) Post(action func()) {
	select {
	case in.Actions <- action:
	case <-in.closed:
	}
}

// PostAsync never waits, so a later action may overtake this one. It is for goroutines that
// all games share, and for events that are too rare to pile up.
func (in *Inbox) PostAsync(action func()) {
	if !in.tryPost(action) {
		go in.Post(action)
	}
}

func (in *Inbox) tryPost(action func()) bool {
	select {
	case in.Actions <- action:
		return true
	default:
		return false
	}
}
