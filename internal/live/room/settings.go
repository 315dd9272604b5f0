package room

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/live/daily"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

const (
	maxSide                 = 48
	usualWins, usualSeconds = 3, 120
)

// Settings are the owner's choices. A round keeps those that it began with.
type Settings struct {
	Ruleset      string `json:"ruleset"`
	Map          string `json:"map"`
	HazardDamage int    `json:"hazardDamage"`
	Size         int    `json:"size"`
	TickMs       int    `json:"tickMs"`
	Wrap         bool   `json:"wrap"`
	Wins         int    `json:"wins"`
	RoundSeconds int    `json:"roundSeconds"`
	TurnSeconds  int    `json:"turnSeconds"`
	Seats        int    `json:"seats"` // follows from the map

	// These are left out where a mode does not have them.
	Stage      int    `json:"stage,omitempty"`
	WaitForKey bool   `json:"waitForKey,omitempty"`
	Points     bool   `json:"points,omitempty"`
	Teams      bool   `json:"teams,omitempty"`
	Twists     Twists `json:"twists,omitempty"`
	Apples     int    `json:"apples,omitempty"` // 0 for one
	Day        string `json:"day,omitempty"`
}

// SettingsChange names the settings to change. The rest stay as they are.
type SettingsChange struct {
	Ruleset      *string       `json:"ruleset,omitempty" doc:"classic, or one of Battlesnake's: standard, solo, royale, wrapped, constrictor, wrapped_constrictor"`
	Map          *string       `json:"map,omitempty" doc:"One of Battlesnake's 25 maps. It also sets hazardDamage to what the map is meant for"`
	HazardDamage *int          `json:"hazardDamage,omitempty" doc:"Health that a hazard takes, -100 to 100"`
	Size         *int          `json:"size,omitempty" doc:"Cells on a side, 6 to 48, or 0 to suit the players. A map takes the nearest size that it has"`
	TickMs       *int          `json:"tickMs,omitempty" doc:"Milliseconds a turn, 20 to 1000"`
	Wrap         *bool         `json:"wrap,omitempty" doc:"Whether the edges wrap, in classic. The other rulesets decide that themselves"`
	Wins         *int          `json:"wins,omitempty" doc:"Rounds that win the match, 1 to 20"`
	RoundSeconds *int          `json:"roundSeconds,omitempty" doc:"Game time after which the longest snake wins, up to 3600, or 0 for no limit"`
	TurnSeconds  *int          `json:"turnSeconds,omitempty" doc:"How long a turn waits for everyone's move, up to 60, or 0 for real time"`
	Stage        *int          `json:"stage,omitempty" doc:"In the mode stage: which one, 1 to 12. It also sets the map, size, speed, edges and time"`
	WaitForKey   *bool         `json:"waitForKey,omitempty" doc:"In the modes solo and stage: whether a countdown lasts until the first key"`
	Points       *bool         `json:"points,omitempty" doc:"In the mode party: whether snakes come back and play for points. Otherwise the last one standing wins. It also sets wins and roundSeconds"`
	Teams        *bool         `json:"teams,omitempty" doc:"In the mode party: whether two teams play for points"`
	Twists       *[]game.Twist `json:"twists,omitempty" maxItems:"16" doc:"In the modes solo and party, with the classic rules on the standard map: any of portals, walls, poison and restless, and in solo flip and darkness"`
	Apples       *int          `json:"apples,omitempty" doc:"In the mode solo, with the classic rules on the standard map: 1, 3 or 5"`
}

func defaultSettings(mode Mode) Settings {
	s := settingsOf(match.NewSetup(rules.Classic(), maps.Standard()))
	s.TickMs, s.Wins, s.RoundSeconds = usualTickMs, usualWins, usualSeconds
	switch mode {
	case Solo:
		s.Size, s.Wins, s.RoundSeconds = 16, 1, 0
	case Daily:
		s.takeChallenge(daily.On(time.Now()))
	case Stage:
		_ = s.setStage(new(1))
	case Party:
		s.TickMs = partyTickMs
		s.setPoints(new(true))
	}
	return s
}

func settingsOf(s match.Setup) Settings {
	return Settings{
		Ruleset: s.Ruleset.Name, Map: s.Map.Name(), HazardDamage: s.Ruleset.HazardDamage, Wrap: s.Ruleset.Wrap,
		Seats: min(s.Map.MaxSnakes(), maxSeated),
	}
}

// with applies all of a change, or returns an error.
func (s Settings) with(c SettingsChange) (Settings, error) {
	const orZero, notZero = true, false
	s.WaitForKey = *cmp.Or(c.WaitForKey, &s.WaitForKey)
	s.setPoints(c.Points)
	s.Teams = *cmp.Or(c.Teams, &s.Teams)
	err := errors.Join(
		s.setStage(c.Stage),
		s.setGame(c),
		s.setTwists(c),
		set(&s.HazardDamage, c.HazardDamage, "hazardDamage", -snake.MaxHealth, snake.MaxHealth, notZero),
		set(&s.Size, c.Size, "size", 6, maxSide, orZero),
		set(&s.TickMs, c.TickMs, "tickMs", 20, 1000, notZero),
		set(&s.Wins, c.Wins, "wins", 1, 20, notZero),
		set(&s.RoundSeconds, c.RoundSeconds, "roundSeconds", 1, 3600, orZero),
		set(&s.TurnSeconds, c.TurnSeconds, "turnSeconds", 1, 60, orZero),
	)
	return s, cmp.Or(err, s.checkParty())
}

// setGame gives a new ruleset or map its own defaults.
func (s *Settings) setGame(c SettingsChange) error {
	setup, err := match.NamedSetup(*cmp.Or(c.Ruleset, &s.Ruleset), *cmp.Or(c.Map, &s.Map))
	if err != nil {
		return err
	}
	usual := settingsOf(setup)
	if usual.Ruleset != s.Ruleset {
		s.Ruleset, s.Wrap = usual.Ruleset, usual.Wrap
	}
	if usual.Map != s.Map {
		s.Map, s.HazardDamage, s.Seats = usual.Map, usual.HazardDamage, usual.Seats
	}
	if c.Wrap == nil || *c.Wrap == s.Wrap { // a position may wrap under any ruleset
		return nil
	}
	if s.Wrap = *c.Wrap; !setup.Ruleset.Classic && s.Wrap != usual.Wrap {
		return fmt.Errorf("wrap is a choice only in classic; in %s it is %t", s.Ruleset, usual.Wrap)
	}
	return nil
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

// sameGame reports whether a position of one of these settings is one of the other.
func (s Settings) sameGame(other Settings) bool {
	return s.Ruleset == other.Ruleset && s.Map == other.Map && s.Size == other.Size && s.Wrap == other.Wrap && s.HazardDamage == other.HazardDamage
}

// withoutPosition gives up what only a position can have: its number of seats, and wrapping
// that the ruleset does not offer.
func (s Settings) withoutPosition() Settings {
	setup, _ := match.NamedSetup(s.Ruleset, s.Map)
	if s.Seats = settingsOf(setup).Seats; !setup.Ruleset.Classic {
		s.Wrap = setup.Ruleset.Wrap
	}
	return s
}

func (s Settings) tick() time.Duration { return time.Duration(s.TickMs) * time.Millisecond }

func (s Settings) turnBased() bool { return s.TurnSeconds > 0 }

// turnsIn returns how many turns fit in d, and at least one.
func (s Settings) turnsIn(d time.Duration) int { return max(int(d/s.tick()), 1) }

// botTimeout is how long a bot has for a move: one tick, or where turns wait,
// at least the time that Battlesnake bots are written for.
func (s Settings) botTimeout() time.Duration {
	if s.turnBased() {
		return max(s.tick(), 500*time.Millisecond)
	}
	return s.tick()
}
