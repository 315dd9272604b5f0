package room

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/internal/live/daily"
	"github.com/coil-arena/coil/internal/text/spell"
	"github.com/coil-arena/coil/rules"
)

// twistNames are in the order that names a table of scores, so only add to its end.
var twistNames = []game.Twist{game.Portals, game.Walls, game.Poison, game.Flip, game.Restless, game.Darkness}

// Twists is a set, with a bit for each name, so that settings can be compared. Its JSON is a list.
type Twists uint8

func twistsOf(names []game.Twist) (set Twists, err error) {
	for _, name := range names {
		i := slices.Index(twistNames, name)
		if i < 0 {
			return 0, spell.Unknown("twist", string(name), Twists(math.MaxUint8).names())
		}
		set |= 1 << i
	}
	return set, nil
}

func (set Twists) list() (twists []game.Twist) {
	for i, twist := range twistNames {
		if set&(1<<i) != 0 {
			twists = append(twists, twist)
		}
	}
	return twists
}

func (set Twists) names() (names []string) {
	for _, twist := range set.list() {
		names = append(names, string(twist))
	}
	return names
}

// MarshalJSON implements [json.Marshaler].
func (set Twists) MarshalJSON() ([]byte, error) { return json.Marshal(set.list()) }

// UnmarshalJSON implements [json.Unmarshaler].
func (set *Twists) UnmarshalJSON(text []byte) (err error) {
	var names []game.Twist
	if err = json.Unmarshal(text, &names); err == nil {
		*set, err = twistsOf(names)
	}
	return err
}

// setTwists drops them when another ruleset or map is chosen.
func (s *Settings) setTwists(c SettingsChange) (err error) {
	isClassic := s.Ruleset == "classic" && s.Map == "standard"
	if !isClassic {
		s.Twists, s.Apples = 0, 0
	}
	if c.Twists != nil {
		s.Twists, err = twistsOf(*c.Twists)
	}
	switch s.Apples = *cmp.Or(c.Apples, &s.Apples); {
	case s.Apples == 1:
		s.Apples = 0
	case s.Apples != 0 && s.Apples != 3 && s.Apples != 5:
		return fmt.Errorf("apples is %d, but must be 1, 3 or 5", s.Apples)
	}
	if s.twisted() && !isClassic {
		return errors.New("twists and more apples need the classic rules on the standard map")
	}
	return err
}

func (s Settings) twisted() bool { return s.Twists != 0 || s.Apples != 0 }

func (m Mode) checkTwists(c SettingsChange) error {
	forOne := func(twist game.Twist) bool { return twist == game.Flip || twist == game.Darkness }
	switch {
	case m == Solo:
	case c.Apples != nil:
		return errors.New(`apples is a setting only in the mode "solo"`)
	case c.Twists != nil && m != Party:
		return errors.New(`twists is a setting only in the modes "solo" and "party"`)
	case c.Twists != nil && slices.ContainsFunc(*c.Twists, forOne):
		return errors.New("the twists flip and darkness are for one snake alone")
	}
	return nil
}

// takeChallenge gives a daily room the settings of the day.
func (s *Settings) takeChallenge(c *daily.Challenge) {
	s.Day, s.Size, s.TickMs, s.RoundSeconds, s.Wins, s.Wrap = c.Day, daily.Size, daily.TickMs, daily.Seconds, 1, c.Wrap
	s.Twists, _ = twistsOf(c.Twists) // they are the game's own
	if s.Apples = c.Apples; c.Apples == 1 {
		s.Apples = 0
	}
}

type wireProps struct {
	Portals [][2]int `json:"portals,omitempty"`
	Poison  [][2]int `json:"poison,omitempty"`
	Sight   int      `json:"sight,omitempty"`
}

func wirePropsOf(p *game.Props) *wireProps {
	if p == nil {
		return nil
	}
	return &wireProps{live.Cells(p.Portals), live.Cells(p.Poison), p.Sight}
}

// anyJumped reports whether a twist has done to a snake what one step does not.
func anyJumped(was, now rules.Board) bool {
	for seat, s := range was.Snakes {
		if s.Alive() && now.Snakes[seat].Body[1] != s.Body[0] {
			return true
		}
	}
	return false
}
