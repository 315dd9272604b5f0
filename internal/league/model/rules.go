package model

import (
	"cmp"
	"time"

	"github.com/coil-arena/coil/match"
)

// Rules are a kind of game. They are stored as this JSON, so only add to it.
type Rules struct {
	Ruleset   string `json:"ruleset,omitempty" maxLength:"64" example:"standard" doc:"Default: standard"`
	Map       string `json:"map,omitempty" maxLength:"64" example:"standard" doc:"Default: standard"`
	Width     int    `json:"width,omitempty" minimum:"1" maximum:"64" example:"11" doc:"Default: the height, the map's only size, or 11"`
	Height    int    `json:"height,omitempty" minimum:"1" maximum:"64" example:"11" doc:"Default: the width"`
	TimeoutMs int    `json:"timeoutMs,omitempty" minimum:"10" maximum:"5000" example:"500" doc:"The time for each move. Default: 500"`
	// HazardDamage is nil in what earlier releases stored, which was played with 14 on every map.
	HazardDamage *int `json:"hazardDamage,omitempty" minimum:"-100" maximum:"100" example:"14" doc:"The health that a hazard takes; it heals if negative. Default: what the map is meant for"`
}

// Setup fills in the defaults.
func (r Rules) Setup() (match.Setup, error) {
	setup, err := match.NamedSetup(r.Ruleset, r.Map)
	Assign(&setup.Ruleset.HazardDamage, r.HazardDamage)
	setup.Timeout = cmp.Or(time.Duration(r.TimeoutMs)*time.Millisecond, setup.Timeout)
	return setup.WithSize(r.Width, r.Height), err
}

// RulesOf is the inverse of [Rules.Setup].
func RulesOf(s match.Setup) Rules {
	return Rules{s.Ruleset.Name, s.Map.Name(), s.Size.Width, s.Size.Height, int(s.Timeout.Milliseconds()), &s.Ruleset.HazardDamage}
}

// Completed fills in the defaults, and refuses rules under which that many snakes cannot start.
func (r Rules) Completed(seats int) (Rules, error) {
	setup, err := r.Setup()
	if err == nil {
		err = setup.Check(seats)
	}
	return RulesOf(setup), AsInvalid(err)
}
