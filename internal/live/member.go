package live

import "time"

// Member is the part of a player that every game has. It belongs to the game's goroutine.
type Member struct {
	ID    int
	Name  string
	Color int
	Wear  string

	// Only a person with a connection of their own has these.
	Token     string
	Host      bool
	Policy    Policy
	AwaySince time.Time

	socket Socket // nil while they are away
	voice  voice
}

// Base lets a game's own type of player, which embeds a Member, be a [Player].
func (m *Member) Base() *Member { return m }

// Connected reports whether messages reach them.
func (m *Member) Connected() bool { return m.socket != nil }

// Send never blocks: a client that is too far behind is dropped, and gets a fresh snapshot if it comes back.
func (m *Member) Send(message []byte) {
	if m.socket != nil && !m.socket.Send(message) {
		m.Dismiss(Slow)
	}
}

// Dismiss ends their connection, if they have one. They stay in the game.
func (m *Member) Dismiss(why Goodbye) {
	if m.socket != nil {
		m.socket.Close(why)
		m.socket, m.AwaySince = nil, time.Now()
	}
}
