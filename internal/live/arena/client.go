package arena

import (
	"github.com/coil-arena/coil/internal/live"
)

// client is one connection to an arena.
type client struct {
	live.Sender
	socket  live.Socket
	nameErr error  // why the name that it wished for was not granted
	arena   *arena // nil if it was turned away

	// These belong to the arena's goroutine.
	player *player // nil once dismissed
	was    *player // stays
	seen   view    // as of its latest tick
}

// ask runs one of an arena's ways in on its goroutine, and reports whether that took the client.
func (c *client) ask(a *arena, admit func(*client, live.Guest) bool, guest live.Guest) bool {
	answer := make(chan bool, 1)
	a.post(func() { answer <- admit(c, guest) })
	select {
	case admitted := <-answer:
		if admitted {
			c.arena, c.Inbox = a, &a.inbox
		}
		return admitted
	case <-a.ctx.Done():
		return false
	}
}

func (c *client) Receive(message []byte) {
	cmd, err := live.Decode[command](message)
	c.post(func(p *player) {
		if err == nil {
			err = c.arena.obey(p, cmd)
		}
		if err != nil {
			p.send(live.EncodeError(cmd.Type, err))
		}
	})
}

func (c *client) Disconnect() {
	c.post(func(p *player) { p.dismiss(live.Goodbye{}) })
	c.Flush()
}

func (c *client) Expel(why live.Goodbye) {
	if a := c.arena; a != nil {
		a.inbox.PostAsync(func() {
			a.remove(c.was, why)
			a.broadcast(a.chat.Erase(c.was.ID))
		})
	}
}

// post runs action in the arena, unless the client has been dismissed by then.
func (c *client) post(action func(*player)) {
	if c.arena == nil {
		return
	}
	c.Send(func() {
		if c.player != nil {
			action(c.player)
		}
	})
}
