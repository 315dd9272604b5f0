package room

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/coil-arena/coil/internal/live"
)

var (
	byeLeft     = live.Goodbye{Code: "left", Message: "You left the room."}
	byeClosed   = live.Goodbye{Code: "closed", Message: "The server has closed this room."}
	byeKicked   = live.Goodbye{Code: "kicked", Message: "The owner removed you from this room."}
	byeReplaced = live.Goodbye{Code: "replaced", Message: "You opened this room in another tab."}
	byePrivate  = live.Goodbye{Code: "private", Message: "This is somebody else's solo game."}
	byeFull     = live.Goodbye{Code: "full", Message: fmt.Sprintf("This room is full: it holds %d, counting watchers.", maxPresent)}
)

// client is one connection to a room.
type client struct {
	live.Sender
	room   *Room
	socket live.Socket
	posted atomic.Int32 // its actions in the inbox
	player *player      // belongs to the room's goroutine; nil once dismissed
	was    *player      // so does this, which stays
}

// Join connects a guest. If they are turned away, it closes their socket.
func (r *Room) Join(guest live.Guest, socket live.Socket) live.Presence {
	c := &client{Sender: live.Sender{Inbox: &r.inbox}, room: r, socket: socket}
	var nameErr error
	guest.Name, nameErr = live.CleanWish(guest.Name)
	admitted := make(chan struct{})
	r.post(func() {
		r.admit(c, guest, nameErr)
		close(admitted)
	})
	select {
	case <-admitted:
	case <-r.ctx.Done():
		socket.Close(r.goodbye())
	}
	return c
}

func (c *client) Receive(message []byte) {
	// A key must not overtake a command that was sent before it.
	if key, ok := live.PlainKey(message); ok && c.posted.Load() == 0 && c.room.leaveKey(waitingKey{c, key}) {
		return
	}
	cmd, err := live.Decode[command](message)
	c.post(func(p *player) {
		if err == nil {
			err = c.room.obey(p, cmd)
		}
		if err != nil {
			c.room.tellError(p, cmd.Type, err)
		}
	})
}

func (c *client) Disconnect() {
	c.post(func(p *player) { c.room.dismiss(p, live.Goodbye{}) })
	c.Flush()
}

func (c *client) Expel(why live.Goodbye) {
	r := c.room
	r.inbox.PostAsync(func() {
		if slices.Contains(r.players, c.was) {
			r.remove(c.was, why)
		}
		if c.was != nil {
			r.broadcast(r.chat.Erase(c.was.ID))
		}
	})
}

// post runs action in the room, unless the client has been dismissed by then.
func (c *client) post(action func(*player)) {
	c.posted.Add(1)
	c.Send(func() {
		if c.player != nil {
			action(c.player)
		}
		c.room.noteTicking()
		c.posted.Add(-1)
	})
}

func (c *client) close(why live.Goodbye) {
	c.player = nil
	c.socket.Close(why)
}

// send never blocks: a client that is too far behind is dropped, and gets a
// fresh snapshot if it comes back.
func (r *Room) send(p *player, message []byte) {
	if p.client != nil && !p.client.socket.Send(message) {
		r.dismiss(p, live.Slow)
	}
}

func (r *Room) broadcast(message []byte) {
	for _, p := range r.players {
		r.send(p, message)
	}
}
