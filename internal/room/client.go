package room

import (
	"fmt"

	"golang.org/x/time/rate"
)

const (
	// MaxMessageBytes is the longest message that a client may send.
	MaxMessageBytes = 4096

	// Two people hammering one keyboard send about half of this.
	messagesPerSecond = 40
	messageBurst      = 80

	// outboxSize is how far a client may fall behind before it is dropped.
	outboxSize = 256
)

// Goodbye says why a client was dismissed.
type Goodbye struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	// Fault is set when the client broke a limit of the protocol.
	Fault bool `json:"-"`
}

var (
	byeLeft     = Goodbye{Code: "left", Message: "You left the room."}
	byeClosed   = Goodbye{Code: "closed", Message: "The server has closed this room."}
	byeKicked   = Goodbye{Code: "kicked", Message: "The owner removed you from this room."}
	byeReplaced = Goodbye{Code: "replaced", Message: "You opened this room in another tab."}
	byePrivate  = Goodbye{Code: "private", Message: "This is somebody else's solo game."}
	byeFull     = Goodbye{Code: "full", Message: fmt.Sprintf("This room is full: it holds %d, counting watchers.", maxPresent)}
	byeSlow     = Goodbye{Code: "slow", Message: "Your connection fell too far behind.", Fault: true}
	byeFlood    = Goodbye{Code: "flood", Message: fmt.Sprintf("You sent more than %d messages a second.", messagesPerSecond), Fault: true}
	byeOversize = Goodbye{Code: "oversize", Message: fmt.Sprintf("You sent a message of more than %d bytes.", MaxMessageBytes), Fault: true}
)

// Encode returns the goodbye as a client's last message.
func (g Goodbye) Encode() []byte { return encode("bye", g) }

// Client is one connection to a room.
type Client struct {
	room    *Room
	budget  *rate.Limiter
	outbox  chan []byte
	goodbye Goodbye // set before outbox closes
	player  *player // belongs to the room's goroutine; nil once dismissed
}

// Guest is a person who asks to join.
type Guest struct {
	// Token is their secret. Joining with it again gives back the same player.
	Token string
	// Name and Color are wishes, granted if they are valid and free.
	Name  string
	Color int
	// Host is set for whoever runs the server, who may seat bots at private addresses.
	Host bool
}

// Join connects a guest. If they are turned away, the client's outbox is closed
// and its goodbye says why.
func (r *Room) Join(guest Guest) *Client {
	c := &Client{room: r, budget: rate.NewLimiter(messagesPerSecond, messageBurst), outbox: make(chan []byte, outboxSize)}
	admitted := make(chan struct{})
	r.post(func() {
		r.admit(c, guest)
		close(admitted)
	})
	select {
	case <-admitted:
		return c
	case <-r.ctx.Done():
		refused := &Client{room: r, budget: c.budget, outbox: make(chan []byte)}
		refused.close(byeClosed)
		return refused
	}
}

// Outbox yields the messages to send, and closes when the client is dismissed.
// The bytes are shared with other clients and must not be changed.
func (c *Client) Outbox() <-chan []byte { return c.outbox }

// Goodbye is valid once the outbox has closed.
func (c *Client) Goodbye() Goodbye { return c.goodbye }

// Receive takes a message from the client, and reports whether to read more.
// It checks and decodes on the caller's goroutine, so that a bad message costs
// only its sender.
func (c *Client) Receive(message []byte) bool {
	switch {
	case len(message) > MaxMessageBytes:
		c.quit(byeOversize)
		return false
	case !c.budget.Allow():
		c.quit(byeFlood)
		return false
	}
	cmd, err := decodeCommand(message)
	c.post(func(p *player) {
		if err == nil {
			err = c.room.obey(p, cmd)
		}
		if err != nil {
			c.room.tellError(p, cmd.Type, err)
		}
	})
	return true
}

// Disconnect tells the room that the connection is gone. The player keeps their
// place for a while.
func (c *Client) Disconnect() { c.quit(Goodbye{}) }

func (c *Client) quit(why Goodbye) {
	c.post(func(p *player) { c.room.dismiss(p, why) })
}

// post runs action in the room, unless the client has been dismissed by then.
func (c *Client) post(action func(*player)) {
	c.room.post(func() {
		if c.player != nil {
			action(c.player)
		}
	})
}

func (c *Client) close(why Goodbye) {
	c.player, c.goodbye = nil, why
	close(c.outbox)
}

// send never blocks: a client that is too far behind is dropped, and gets a
// fresh snapshot if it comes back.
func (r *Room) send(p *player, message []byte) {
	if p.client == nil {
		return
	}
	select {
	case p.client.outbox <- message:
	default:
		r.dismiss(p, byeSlow)
	}
}

func (r *Room) broadcast(message []byte) {
	for _, p := range r.players {
		r.send(p, message)
	}
}
