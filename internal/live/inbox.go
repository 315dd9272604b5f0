package live

import "context"

// Inbox is the way to a game's goroutine, which runs each action that it receives.
// Actions are dropped once the game has closed.
type Inbox struct {
	Actions chan func()
	closed  <-chan struct{}
}

// NewInbox returns an inbox for a game that lasts as long as ctx.
func NewInbox(ctx context.Context, size int) Inbox {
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

// Sender posts one connection's actions in order. It has a [Session]'s Pending and Flush.
type Sender struct {
	Inbox   *Inbox
	pending func()
}

// Send keeps the action for [Sender.Flush] if the inbox is full. It waits only if one is kept already.
func (s *Sender) Send(action func()) {
	if s.Flush(); !s.Inbox.tryPost(action) {
		s.pending = action
	}
}

// Pending implements [Session].
func (s *Sender) Pending() bool { return s.pending != nil }

// Flush implements [Session].
func (s *Sender) Flush() {
	if action := s.pending; action != nil {
		s.pending = nil
		s.Inbox.Post(action)
	}
}
