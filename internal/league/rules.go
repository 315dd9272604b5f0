package league

import (
	"cmp"
	"slices"
	"time"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/rules"
)

const (
	usualTimeoutMs = 500
	maxTimeoutMs   = 5000
	maxSide        = 64
	// A game that lasts this many turns is drawn among the living.
	maxTurns = 2000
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

func (r Rules) setup() (setup match.Setup, err error) {
	if setup.Ruleset, err = rules.Named(cmp.Or(r.Ruleset, "standard")); err != nil {
		return setup, err
	}
	if setup.Map, err = maps.Named(cmp.Or(r.Map, "standard")); err != nil {
		return setup, err
	}
	assign(&setup.Ruleset.HazardDamage, r.HazardDamage)
	usual := match.UsualSize(setup.Map)
	if len(setup.Map.Sizes()) != 1 {
		side := cmp.Or(r.Width, r.Height, usual.Width)
		usual = maps.Size{Width: side, Height: side}
	}
	setup.Size = maps.Size{Width: cmp.Or(r.Width, usual.Width), Height: cmp.Or(r.Height, usual.Height)}
	setup.Settings = maps.DefaultSettings(setup.Ruleset)
	setup.Timeout = time.Duration(cmp.Or(r.TimeoutMs, usualTimeoutMs)) * time.Millisecond
	return setup, nil
}

func rulesOf(s match.Setup) Rules {
	return Rules{s.Ruleset.Name, s.Map.Name(), s.Size.Width, s.Size.Height, int(s.Timeout.Milliseconds()), &s.Ruleset.HazardDamage}
}

// requested is setup for rules that are new, whose hazard damage defaults to the map's.
func (r Rules) requested() (match.Setup, error) {
	setup, err := r.setup()
	if r.HazardDamage == nil {
		setup.Ruleset.HazardDamage = setup.Map.HazardDamage()
	}
	return setup, err
}

// asPlayed fills in what an earlier release did not store.
func (r *Rules) asPlayed() {
	r.HazardDamage = cmp.Or(r.HazardDamage, new(rules.Standard().HazardDamage))
}

// completed fills in the defaults, and refuses rules under which that many snakes cannot start.
func (r Rules) completed(seats int) (Rules, error) {
	setup, err := r.requested()
	if err == nil {
		_, err = setup.NewGame(standIns(seats), 0, 0)
	}
	return rulesOf(setup), invalid(err)
}

func standIns(seats int) []*match.Bot {
	return slices.Repeat([]*match.Bot{match.BuiltIn("simple", bot.Simple{})}, seats)
}
