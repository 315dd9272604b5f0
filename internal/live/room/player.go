package room

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/players/fault"
	"github.com/coil-arena/coil/match"
)

const (
	maxSeated  = live.Colors
	maxPresent = 64
)

// player is a person, a second person on someone's keyboard, or a bot.
type player struct {
	ID       int
	Name     string
	Color    int // unique among the seated
	wins     int
	watching bool // has no seat
	sitsOut  bool // and does not want one

	// A person has a token, and a client while connected.
	Token     string
	host      bool
	Policy    live.Policy
	client    *client
	AwaySince time.Time
	voice     live.Voice

	keyboardOf *player // set for a second person

	bot      match.Player
	botKind  string
	seatedBy *player      // set for a bot behind a URL
	faults   fault.Counts // of all its rounds
}

// controller returns the player whose connection speaks for p.
func (p *player) controller() *player {
	if p.keyboardOf != nil {
		return p.keyboardOf
	}
	return p
}

func (p *player) wantsSeat() bool { return p.watching && !p.sitsOut }

func (p *player) away() bool { return p.bot == nil && p.controller().client == nil }

func (p *player) awayFor(d time.Duration) bool {
	return p.away() && time.Since(p.controller().AwaySince) >= d
}

func (r *Room) findPlayer(match func(*player) bool) *player {
	if i := slices.IndexFunc(r.players, match); i >= 0 {
		return r.players[i]
	}
	return nil
}

func (r *Room) playerByID(id int) (*player, error) {
	if p := r.findPlayer(func(p *player) bool { return p.ID == id }); p != nil {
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
	name, color := p.Name, p.Color
	if cmd.Name != nil {
		if name, err = live.CleanName(*cmd.Name); err != nil {
			return err
		}
		if r.nameTaken(name, p) {
			return fmt.Errorf("the name %s is taken", name)
		}
	}
	if cmd.Color != nil {
		color = *cmd.Color
		if err := live.CheckColor(color); err != nil {
			return err
		}
		if r.colorTaken(color, p) {
			return errors.New("somebody here already has that colour")
		}
	}
	if p.Name, p.Color = name, color; p == sender {
		p.Policy.Named(name)
	}
	return nil
}

func (r *Room) nameTaken(name string, except *player) bool {
	return live.Reserved(name) || r.findPlayer(func(p *player) bool { return p != except && strings.EqualFold(p.Name, name) }) != nil
}

func (r *Room) colorTaken(color int, except *player) bool {
	return r.findPlayer(func(p *player) bool { return p != except && !p.watching && p.Color == color }) != nil
}
