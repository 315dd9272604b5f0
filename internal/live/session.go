package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/time/rate"

	"github.com/coil-arena/coil/internal/panics"
)

// Player is a pointer to a game's own type, which embeds [Member].
type Player interface {
	comparable
	Base() *Member
}

// Command is any message from a client, as a game's own type.
type Command interface {
	// Kind returns its type, for errors.
	Kind() string
	// Key reports whether it only steers its sender's own snake, and how.
	Key() (Key, bool)
}

// Game is what a room or an arena adds to its session. The game's goroutine calls it.
type Game[P Player, C Command] interface {
	// Welcome sends a snapshot to a player who has just connected, perhaps not for the first time.
	Welcome(p P, returned bool)
	// Obey returns an error for the sender, if the command changed nothing.
	Obey(p P, cmd C) error
	// Steer takes a key that waited; see [Session.KeysWait].
	Steer(p P, key Key)
	// Remove takes a player out of the game and of [Session.Players].
	Remove(p P, why Goodbye)
}

// Session is the people of one game, and their ways to it. One goroutine owns it: that one runs
// what arrives in the inbox, and never waits for a client.
type Session[P Player, C Command] struct {
	Inbox
	// KeysWait is set while keys have no effect before the next tick. They then wait for
	// [Session.TakeKeys], as waking the game would cost more than a key does.
	KeysWait atomic.Bool
	// Players are in order of arrival.
	Players []P
	Chat    Chat

	game   Game[P, C]
	config Config
	ctx    context.Context
	stop   context.CancelCauseFunc
	keys   chan waitingKey[P, C]
}

// Config is what differs between the sessions of different games.
type Config struct {
	// InboxSize and KeysSize are how many actions and keys may wait.
	InboxSize, KeysSize int
	// Replaced is said to a connection when its person opens another.
	Replaced Goodbye
	// ChatLimit, unless nil, bounds all players' chat together.
	ChatLimit *rate.Limiter
	// Panicked is told of a panic, which ends the session.
	Panicked func(error)
}

// NewSession returns one that lasts until ctx ends, or it is stopped.
func NewSession[P Player, C Command](ctx context.Context, game Game[P, C], config Config) *Session[P, C] {
	ctx, stop := context.WithCancelCause(ctx)
	return &Session[P, C]{
		Inbox: newInbox(ctx, config.InboxSize), Chat: Chat{},
		game: game, config: config, ctx: ctx, stop: stop, keys: make(chan waitingKey[P, C], config.KeysSize),
	}
}

// Context is done once the session has ended.
func (s *Session[P, C]) Context() context.Context { return s.ctx }

// Stop ends the session, unless it has ended. Any goroutine may call it.
func (s *Session[P, C]) Stop(why Goodbye) { s.stop(ending{why}) }

// Guard makes a panic end the session, on whichever of the game's goroutines it comes.
func (s *Session[P, C]) Guard(work func()) {
	if err := panics.Run(work); err != nil {
		s.config.Panicked(err)
		s.Stop(Crashed)
	}
}

// Goodbye says why the session has ended. It is zero until then.
func (s *Session[P, C]) Goodbye() Goodbye { return GoodbyeOf(s.ctx) }

type ending struct{ Goodbye }

func (e ending) Error() string { return e.Message }

// WithGoodbye returns a context for sessions, and a function that ends them all.
func WithGoodbye(ctx context.Context) (context.Context, func(Goodbye)) {
	ctx, cancel := context.WithCancelCause(ctx)
	return ctx, func(why Goodbye) { cancel(ending{why}) }
}

// GoodbyeOf says why a context from [WithGoodbye] has ended.
func GoodbyeOf(ctx context.Context) Goodbye {
	why, _ := errors.AsType[ending](context.Cause(ctx))
	return why.Goodbye
}

// Find returns the first player that matches, or nil.
func (s *Session[P, C]) Find(match func(P) bool) (none P) {
	if i := slices.IndexFunc(s.Players, match); i >= 0 {
		return s.Players[i]
	}
	return none
}

// Broadcast sends to everyone who is connected.
func (s *Session[P, C]) Broadcast(message []byte) {
	for _, p := range s.Players {
		p.Base().Send(message)
	}
}

// Say adds a player's line to the chat.
func (s *Session[P, C]) Say(p P, text string) error {
	m := p.Base()
	text, err := m.voice.say(text, m.Policy)
	switch {
	case err != nil:
		return err
	case s.config.ChatLimit != nil && !s.config.ChatLimit.Allow():
		return errors.New("many people are chatting; try again in a moment")
	}
	s.Broadcast(s.Chat.add(ChatLine{Player: m.ID, Name: m.Name, Color: m.Color, Text: text}))
	return nil
}

// NameTaken reports whether a name is reserved, or that of any player but one.
func (s *Session[P, C]) NameTaken(name string, except P) bool {
	return reserved(name) || slices.ContainsFunc(s.Players, func(p P) bool { return p != except && strings.EqualFold(p.Base().Name, name) })
}

// ChangeProfile changes whichever of the name and the colour is given, or neither.
func (s *Session[P, C]) ChangeProfile(p P, name *string, color *int) (err error) {
	m := p.Base()
	newName, newColor := m.Name, *cmp.Or(color, &m.Color)
	if name != nil {
		if newName, err = CleanName(*name); err != nil {
			return err
		}
		if s.NameTaken(newName, p) {
			return fmt.Errorf("the name %s is taken", newName)
		}
	}
	if newColor < 0 || newColor >= Colors {
		return fmt.Errorf("color is %d, but must be from 0 to %d", newColor, Colors-1)
	}
	if m.Name, m.Color = newName, newColor; m.Policy != nil {
		m.Policy.Named(m.Name)
	}
	return nil
}
