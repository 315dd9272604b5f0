package room

import (
	"fmt"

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

// Join connects a guest. If they are turned away, it closes their socket.
func (r *Room) Join(guest live.Guest, socket live.Socket) live.Presence {
	presence, refusal := r.session.Join(guest, socket, r.admit)
	if presence == nil {
		return live.TurnAway(socket, refusal)
	}
	return presence
}

// hooks are the room as its session's [live.Game].
type hooks struct{ *Room }

func (r hooks) Welcome(p *player, _ bool) {
	r.settle()
	// The others hear what changed; the snapshot already has it.
	r.publishExcept(p)
	p.Send(r.snapshot(p))
}

func (r hooks) Obey(p *player, cmd command) error {
	defer r.noteTicking() // before the sender's next key looks
	return r.obey(p, cmd)
}

func (r hooks) Steer(p *player, key live.Key) { r.steer(p, key) }

func (r hooks) Remove(p *player, why live.Goodbye) { r.remove(p, why) }
