package room

import (
	"errors"
	"fmt"
	"time"
)

// Settings are the owner's choices. A round keeps those that it began with.
type Settings struct {
	Size         int  `json:"size"`
	TickMs       int  `json:"tickMs"`
	Wrap         bool `json:"wrap"`
	Wins         int  `json:"wins"`
	RoundSeconds int  `json:"roundSeconds"`
	TurnSeconds  int  `json:"turnSeconds"`
}

// SettingsChange names the settings to change. The rest stay as they are.
type SettingsChange struct {
	Size         *int  `json:"size,omitempty" doc:"Cells on a side, 6 to 48, or 0 to suit the number of players"`
	TickMs       *int  `json:"tickMs,omitempty" doc:"Milliseconds a turn, 20 to 1000"`
	Wrap         *bool `json:"wrap,omitempty" doc:"Whether the edges wrap, in place of walls"`
	Wins         *int  `json:"wins,omitempty" doc:"Rounds that win the match, 1 to 20"`
	RoundSeconds *int  `json:"roundSeconds,omitempty" doc:"Game time after which the longest snake wins, up to 3600, or 0 for no limit"`
	TurnSeconds  *int  `json:"turnSeconds,omitempty" doc:"How long a turn waits for everyone's move, up to 60, or 0 for real time"`
}

func defaultSettings(mode Mode) Settings {
	if mode == Solo {
		return Settings{Size: 16, TickMs: 130, Wins: 1}
	}
	return Settings{TickMs: 130, Wins: 3, RoundSeconds: 120}
}

// with applies all of a change, or returns an error.
func (s Settings) with(c SettingsChange) (Settings, error) {
	if c.Wrap != nil {
		s.Wrap = *c.Wrap
	}
	const orZero, notZero = true, false
	err := errors.Join(
		set(&s.Size, c.Size, "size", 6, 48, orZero),
		set(&s.TickMs, c.TickMs, "tickMs", 20, 1000, notZero),
		set(&s.Wins, c.Wins, "wins", 1, 20, notZero),
		set(&s.RoundSeconds, c.RoundSeconds, "roundSeconds", 1, 3600, orZero),
		set(&s.TurnSeconds, c.TurnSeconds, "turnSeconds", 1, 60, orZero),
	)
	return s, err
}

func set(setting, value *int, name string, least, most int, zeroAllowed bool) error {
	switch {
	case value == nil:
		return nil
	case least <= *value && *value <= most, zeroAllowed && *value == 0:
		*setting = *value
		return nil
	case zeroAllowed:
		return fmt.Errorf("%s is %d, but must be 0 or from %d to %d", name, *value, least, most)
	}
	return fmt.Errorf("%s is %d, but must be from %d to %d", name, *value, least, most)
}

func (s Settings) tick() time.Duration { return time.Duration(s.TickMs) * time.Millisecond }

func (s Settings) turnBased() bool { return s.TurnSeconds > 0 }

// turnsIn returns how many turns fit in d, and at least one.
func (s Settings) turnsIn(d time.Duration) int { return max(int(d/s.tick()), 1) }

// side returns the board's side for that many snakes.
func (s Settings) side(snakes int) int {
	if s.Size != 0 {
		return s.Size
	}
	return 16 + (snakes-1)/2*2
}
