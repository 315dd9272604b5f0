package room

import (
	"errors"
	"fmt"
	"slices"

	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/text/spell"
)

// command is any message from a client.
type command struct {
	Type     string         `json:"type"`
	Player   int            `json:"player"`
	Dir      string         `json:"dir"`
	Turn     int            `json:"turn"`
	Text     string         `json:"text"`
	Name     *string        `json:"name"`
	Color    *int           `json:"color"`
	Bot      string         `json:"bot"`
	Settings SettingsChange `json:"settings"`
}

func (c command) Kind() string { return c.Type }

func (c command) Key() (live.Key, bool) {
	if c.Type != "steer" || c.Player != 0 {
		return live.Key{}, false
	}
	key, err := live.ParseKey(c.Dir, c.Turn)
	return key, err == nil
}

type commandKind struct {
	name      string
	ownerOnly bool
	inSolo    bool
	obey      func(r *Room, sender *player, cmd command) error
}

// commandKinds is everything that a client can ask for.
var commandKinds = []commandKind{
	{name: "steer", inSolo: true, obey: (*Room).onSteer},
	{name: "ping", inSolo: true, obey: (*Room).onPing},
	{name: "chat", obey: (*Room).onChat},
	{name: "profile", inSolo: true, obey: (*Room).onProfile},
	{name: "share", obey: (*Room).onShare},
	{name: "watch", obey: (*Room).onWatch},
	{name: "play", obey: (*Room).onPlay},
	{name: "pause", inSolo: true, obey: (*Room).onPause},
	{name: "resume", inSolo: true, obey: (*Room).onResume},
	{name: "leave", inSolo: true, obey: (*Room).onLeave},
	{name: "rematch", obey: (*Room).onRematch},
	{name: "remove", obey: (*Room).onRemove},
	{name: "readmit", ownerOnly: true, obey: (*Room).onReadmit},
	{name: "bot", ownerOnly: true, obey: (*Room).onBot},
	{name: "settings", ownerOnly: true, inSolo: true, obey: (*Room).onSettings},
	{name: "start", ownerOnly: true, inSolo: true, obey: (*Room).onStart},
	{name: "stop", ownerOnly: true, obey: (*Room).onStop},
}

var errNotOwner = errors.New("only the room's owner can do that")

func (r *Room) obey(sender *player, cmd command) error {
	for _, kind := range commandKinds {
		switch {
		case kind.name != cmd.Type:
		case kind.ownerOnly && sender != r.owner && !r.mayStandIn(sender, cmd):
			return errNotOwner
		case r.mode.forOne() && !kind.inSolo:
			return fmt.Errorf("a solo game has no %q", cmd.Type)
		default:
			return kind.obey(r, sender, cmd)
		}
	}
	var known []string
	for _, kind := range commandKinds {
		known = append(known, kind.name)
	}
	return spell.Unknown("message type", cmd.Type, known)
}

func (r *Room) onPing(sender *player, _ command) error {
	sender.Send(live.Pong)
	return nil
}

func (r *Room) onChat(sender *player, cmd command) error {
	return r.session.Say(sender, cmd.Text)
}

func (r *Room) onSettings(_ *player, cmd command) error {
	settings, err := r.mode.change(r.settings, cmd.Settings)
	if err != nil {
		return err
	}
	opening := r.opening
	if opening != nil && !settings.sameGame(r.settings) {
		opening, settings = nil, settings.withoutPosition()
	}
	givesWay := func(p *player) bool { return p.bot != nil && r.mode == Stage } // a stage seats as many rivals as fit
	if seated := len(slices.DeleteFunc(r.seated(), givesWay)); seated > settings.Seats {
		return fmt.Errorf("the map %s seats only %d, and there are %d snakes here", settings.Map, settings.Seats, seated)
	}
	r.settings, r.opening = settings, opening
	return nil
}

// mayStandIn lets a party's players start it from their phones, while its owner is the TV.
func (r *Room) mayStandIn(sender *player, cmd command) bool {
	return cmd.Type == "start" && r.mode == Party && r.phase.name == lobby && !sender.watching && r.owner != nil && r.owner.sitsOut
}
