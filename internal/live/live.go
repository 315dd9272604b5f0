// Package live is the session that rooms and arenas share: joining, reconnecting, chat, expelling
// and sending, with the clock and steering. Each of them adds only its game.
//
// It knows no rule of snake, and nothing of HTTP or WebSockets.
package live

// Guest is a person who asks to join.
type Guest struct {
	// Token is their secret. Joining with it again gives back the same player.
	Token string
	// Name and Color are wishes, granted if they are valid.
	Name  string
	Color int
	// Wear is something that they have earned, or "".
	Wear string
	// Host is set for whoever runs the server, who may seat bots at private addresses.
	Host bool
	// ReturnOnly is set while the server is full: they get in only if they have a player already.
	ReturnOnly bool
	// Policy may be nil.
	Policy Policy
}

// Policy is the server's say in what one guest does. Their game's goroutine calls it, so it must not wait.
type Policy interface {
	// Named is told their name, at first and after each change.
	Named(name string)
	// AllowChat and AllowBotCall return an error for the guest, if the answer is no.
	AllowChat(text string) error
	AllowBotCall() error
	// HoldBots charges the guest for bots that are playing, until release is called.
	HoldBots(cost int) (release func(), err error)
}

type allowAll struct{}

func (allowAll) Named(string)           {}
func (allowAll) AllowChat(string) error { return nil }
func (allowAll) AllowBotCall() error    { return nil }

func (allowAll) HoldBots(int) (func(), error) { return func() {}, nil }

// Socket is a game's way to one client. Neither method waits.
type Socket interface {
	// Send reports false, and sends nothing, if the client is too far behind. It keeps no part of the message.
	Send(message []byte) bool
	// Close says the goodbye, unless that is the zero value, and hangs up. Later calls do nothing.
	Close(why Goodbye)
}

// Receiver is a client's way to its game. One goroutine at a time calls it.
type Receiver interface {
	// Receive decodes on the caller's goroutine, so that a bad message costs only its sender.
	// It keeps no part of the message, and does not wait for the game unless one is pending.
	Receive(message []byte)
	// Pending reports whether the game was too busy to take the last message.
	Pending() bool
	// Flush waits until the game has taken it.
	Flush()
	// Disconnect says that the connection is gone. The player keeps their place for a while.
	Disconnect()
}

// Presence is a receiver that the server can also end.
type Presence interface {
	Receiver
	// Expel takes the player out of the game and their lines out of its chat, even after they have
	// disconnected. Any goroutine may call it, and it does not wait.
	Expel(why Goodbye)
}

// Goodbye says why a client was dismissed.
type Goodbye struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	// Moved is set when another server takes the game over, so that the client can connect again at once.
	Moved bool `json:"moved,omitempty"`
	// Fault is set when the client broke a limit of the protocol.
	Fault bool `json:"-"`
}

// The goodbyes that any game may say.
var (
	Busy     = Goodbye{Code: "busy", Message: "The server has all the players that it can keep smooth. Please try again in a moment."}
	Slow     = Goodbye{Code: "slow", Message: "Your connection fell too far behind.", Fault: true}
	Shutdown = Goodbye{Code: "shutdown", Message: "The server is being stopped or restarted."}
	Moved    = Goodbye{Code: Shutdown.Code, Message: "This game is moving to another server. Connect again.", Moved: true}
	Crashed  = Goodbye{Code: "crashed", Message: "A bug in Coil ended this game, and the host's log has the details."}
)
