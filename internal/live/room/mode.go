package room

import (
	"errors"
	"fmt"
	"slices"

	"github.com/coil-arena/coil/game"
)

// Mode is what a room is opened for.
type Mode string

// The ways to play.
const (
	Friends Mode = "friends" // opens in the lobby
	Bots    Mode = "bots"    // seats bots and starts as its first person arrives
	Solo    Mode = "solo"    // one person, and no lobby
	Stage   Mode = "stage"   // seats a stage's rivals, and starts at once
	Party   Mode = "party"   // opens in the lobby, with rounds for points
	Daily   Mode = "daily"   // as Solo, with the day's challenge
)

// Modes are all of them.
var Modes = []Mode{Friends, Bots, Solo, Stage, Party, Daily}

func (m Mode) forOne() bool { return m == Solo || m == Daily }

func (m Mode) hasLobby() bool { return m == Friends || m == Party }

// settings returns a mode's defaults with a change.
func (m Mode) settings(change SettingsChange) (Settings, error) {
	if !slices.Contains(Modes, m) {
		return Settings{}, fmt.Errorf("unknown mode %.20q; choose from friends, bots, solo, stage, party, daily", m)
	}
	return m.change(defaultSettings(m), change)
}

// change refuses the settings of other modes.
func (m Mode) change(s Settings, c SettingsChange) (Settings, error) {
	switch {
	case m == Daily && c != SettingsChange{WaitForKey: c.WaitForKey}:
		return s, errors.New("the daily challenge is the same for everyone, so its only setting is waitForKey")
	case m.checkTwists(c) != nil:
		return s, m.checkTwists(c)
	case c.Stage != nil && m != Stage:
		return s, errors.New(`stage is a setting only in the mode "stage"`)
	case (c.Points != nil || c.Teams != nil) && m != Party:
		return s, errors.New(`points and teams are settings only in the mode "party"`)
	case c.WaitForKey != nil && !m.forOne() && m != Stage:
		return s, errors.New(`waitForKey is a setting only in the modes "solo", "daily" and "stage"`)
	}
	return s.with(c)
}

// Deal returns a game as a room of that mode would start it, for tools that play with no clock.
func Deal(m Mode, change SettingsChange, ids []string) (game.Game, Settings, error) {
	s, err := m.settings(change)
	if err != nil {
		return game.Game{}, s, err
	}
	return s.deal(ids), s, nil
}
