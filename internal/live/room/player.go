package room

import (
	"errors"
	"fmt"
	"time"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/players/fault"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
)

const (
	maxSeated  = live.Colors
	maxPresent = 64
)

// player is a person, a second person on someone's keyboard, or a bot.
type player struct {
	live.Member // its colour is unique among the seated
	wins        int
	deeds       [len(deeds)]int // in this match
	voted       bool            // for a rematch
	watching    bool            // has no seat
	sitsOut     bool            // and does not want one

	keyboardOf *player // set for a second person

	bot      match.Player
	botKind  string
	seatedBy *player      // set for a bot behind a URL
	removed  func()       // set for a bot that has connected
	faults   fault.Counts // of all its rounds
}

// controller returns the player whose connection speaks for p.
func (p *player) controller() *player {
	if p.keyboardOf != nil {
		return p.keyboardOf
	}
	return p
}

func (p *player) recorded(team int) (as record.Player) {
	if p.bot != nil {
		as = p.bot.Profile().Player
	}
	as.Name, as.Skin, as.Person, as.Team = p.Name, p.Color+1, p.bot == nil, team
	return as
}

func (p *player) wantsSeat() bool { return p.watching && !p.sitsOut }

func (p *player) away() bool { return p.bot == nil && !p.controller().Connected() }

func (p *player) awayFor(d time.Duration) bool {
	return p.away() && time.Since(p.controller().AwaySince) >= d
}

func (r *Room) playerByID(id int) (*player, error) {
	if p := r.session.Find(func(p *player) bool { return p.ID == id }); p != nil {
		return p, nil
	}
	return nil, fmt.Errorf("there is no player %d in this room", id)
}

// ownPlayer returns the player that a command is for: its sender, unless it
// names the second person on the sender's keyboard.
func (r *Room) ownPlayer(sender *player, cmd command) (*player, error) {
	if cmd.Player == 0 {
		return sender, nil
	}
	p, err := r.playerByID(cmd.Player)
	if err == nil && p.controller() != sender {
		return nil, fmt.Errorf("player %d is not yours", cmd.Player)
	}
	return p, err
}

func (r *Room) onProfile(sender *player, cmd command) error {
	p, err := r.ownPlayer(sender, cmd)
	if err != nil {
		return err
	}
	if cmd.Color != nil && r.colorTaken(*cmd.Color, p) {
		return errors.New("somebody here already has that colour")
	}
	return r.session.ChangeProfile(p, cmd.Name, cmd.Color)
}

func (r *Room) colorTaken(color int, except *player) bool {
	return r.session.Find(func(p *player) bool { return p != except && !p.watching && p.Color == color }) != nil
}
