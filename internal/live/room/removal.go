package room

import (
	"errors"
	"slices"

	"github.com/coil-arena/coil/internal/server/secret"
)

// removalsShown bounds a snapshot. Earlier removals stand, but cannot be undone.
const removalsShown = 16

// removal is a person whom the owner has removed, and who cannot return.
type removal struct {
	ID    int    `json:"id"` // that they had as a player
	Name  string `json:"name"`
	guest string // the fingerprint of their token
}

func (r *Room) onRemove(sender *player, cmd command) error {
	p, err := r.playerByID(cmd.Player)
	switch {
	case err != nil:
		return err
	case p == sender:
		return errors.New(`you cannot remove yourself; send "leave"`)
	case sender != r.owner && p.keyboardOf != sender:
		return errNotOwner
	case p.bot != nil && r.mode == Stage:
		return errStageRivals
	}
	if p.Token != "" {
		r.removed = append(r.removed, removal{p.ID, p.Name, secret.Fingerprint(p.Token)})
	}
	r.remove(p, byeKicked)
	return nil
}

func (r *Room) onReadmit(_ *player, cmd command) error {
	r.removed = slices.DeleteFunc(r.removed, func(gone removal) bool { return gone.ID == cmd.Player })
	r.checkpoint()
	return nil
}

func (r *Room) wasRemoved(token string) bool {
	guest := secret.Fingerprint(token)
	return slices.ContainsFunc(r.removed, func(gone removal) bool { return gone.guest == guest })
}

func (r *Room) latestRemovals() []removal { return r.removed[max(len(r.removed)-removalsShown, 0):] }
