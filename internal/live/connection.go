package live

import (
	"cmp"
	"slices"
	"sync/atomic"
)

// Admit decides on the game's goroutine whether a guest gets in. It is given the player that they
// have already, or nil. It returns their player, or else nil and perhaps why.
type Admit[P Player] func(guest Guest, known P) (P, Goodbye)

// Join connects a guest, in place of any earlier connection of theirs. If they are not admitted or
// the session has ended, it returns nil, and leaves their socket to the caller.
func (s *Session[P, C]) Join(guest Guest, socket Socket, admit Admit[P]) (Presence, Goodbye) {
	var nobody P
	var nameErr error
	guest.Name, nameErr = cleanWish(guest.Name)
	c, answer := &connection[P, C]{session: s, socket: socket}, make(chan Goodbye, 1)
	s.Post(func() {
		known := s.Find(func(p P) bool { return guest.Token != "" && p.Base().Token == guest.Token })
		var refusal Goodbye
		if c.player, refusal = admit(guest, known); c.player != nobody {
			m := c.player.Base()
			m.Dismiss(s.config.Replaced)
			m.socket, m.Host, m.Policy = socket, guest.Host, cmp.Or[Policy](guest.Policy, allowAll{})
			m.Policy.Named(m.Name)
			if s.game.Welcome(c.player, known != nobody); known == nobody && nameErr != nil {
				m.Send(EncodeError("profile", nameErr))
			}
		}
		answer <- refusal
	})
	select {
	case refusal := <-answer:
		if c.player == nobody {
			return nil, refusal
		}
		return c, Goodbye{}
	case <-s.ctx.Done():
		return nil, s.Goodbye()
	}
}

// TurnAway closes the socket of a guest who got in nowhere, and returns a presence that does nothing.
func TurnAway(socket Socket, why Goodbye) Presence {
	socket.Close(why)
	return absent{}
}

type absent struct{}

func (absent) Receive([]byte) {}
func (absent) Pending() bool  { return false }
func (absent) Flush()         {}
func (absent) Disconnect()    {}
func (absent) Expel(Goodbye)  {}

// connection is one client's [Presence].
type connection[P Player, C Command] struct {
	session *Session[P, C]
	socket  Socket
	player  P
	pending func()       // what the inbox had no room for
	posted  atomic.Int32 // its actions that have yet to run
}

type waitingKey[P Player, C Command] struct {
	from *connection[P, C]
	key  Key
}

// current is false once the connection has been dismissed. It is for the game's goroutine.
func (c *connection[P, C]) current() bool { return c.player.Base().socket == c.socket }

func (c *connection[P, C]) Receive(message []byte) {
	if key, plain := plainKey(message); plain && c.leaveForTick(key) {
		return
	}
	cmd, err := Decode[C](message)
	if key, isKey := cmd.Key(); !isKey || err != nil || !c.leaveForTick(key) {
		c.obey(cmd, err)
	}
}

// leaveForTick reports whether a key now waits for the next tick.
func (c *connection[P, C]) leaveForTick(key Key) bool {
	// A key must not overtake a command that was sent before it.
	if s := c.session; c.posted.Load() == 0 && s.KeysWait.Load() {
		select {
		case s.keys <- waitingKey[P, C]{c, key}:
			return true
		default:
		}
	}
	return false
}

// obey is apart from Receive so that a key that waits leaves no garbage on this account.
func (c *connection[P, C]) obey(cmd C, err error) {
	c.post(func() {
		if err == nil {
			err = c.session.game.Obey(c.player, cmd)
		}
		if err != nil {
			c.player.Base().Send(EncodeError(cmd.Kind(), err))
		}
	})
}

// TakeKeys gives the game the keys that have waited. Call it before every action and tick.
func (s *Session[P, C]) TakeKeys() {
	for range len(s.keys) {
		if k := <-s.keys; k.from.current() {
			s.game.Steer(k.from.player, k.key)
		}
	}
}

// post keeps the action for Flush if the inbox is full. It waits only if one is kept already.
func (c *connection[P, C]) post(action func()) {
	c.posted.Add(1)
	unlessDismissed := func() {
		if c.current() {
			action()
		}
		c.posted.Add(-1)
	}
	if c.Flush(); !c.session.tryPost(unlessDismissed) {
		c.pending = unlessDismissed
	}
}

func (c *connection[P, C]) Pending() bool { return c.pending != nil }

func (c *connection[P, C]) Flush() {
	if action := c.pending; action != nil {
		c.pending = nil
		c.session.Post(action)
	}
}

func (c *connection[P, C]) Disconnect() {
	c.post(func() { c.player.Base().Dismiss(Goodbye{}) })
	c.Flush()
}

func (c *connection[P, C]) Expel(why Goodbye) {
	s := c.session
	s.PostAsync(func() {
		if slices.Contains(s.Players, c.player) {
			s.game.Remove(c.player, why)
		}
		s.Broadcast(s.Chat.erase(c.player.Base().ID))
	})
}
