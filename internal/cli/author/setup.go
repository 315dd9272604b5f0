package author

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/coil-arena/coil/internal/cli/terminal"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
)

// setupFlags are the official CLI's flags for the rules and the map.
type setupFlags struct {
	flags            *pflag.FlagSet
	size             maps.Size
	ruleset, mapName string
	settings         maps.Settings
	damage           int
	timeout          milliseconds
	seed             int64
}

func (s *setupFlags) register(flags *pflag.FlagSet) {
	usual := match.NewSetup(rules.Standard(), maps.Standard())
	s.flags, s.timeout = flags, milliseconds(usual.Timeout)
	flags.IntVarP(&s.size.Width, "width", "W", usual.Size.Width, "the board's width; a map with one size needs none")
	flags.IntVarP(&s.size.Height, "height", "H", usual.Size.Height, "the board's height")
	flags.StringVarP(&s.ruleset, "gametype", "g", "standard", "the `RULESET`: standard, solo, royale, wrapped, constrictor, wrapped_constrictor or classic")
	flags.StringVarP(&s.mapName, "map", "m", "standard", "the `MAP`; see \"coil map list\"")
	flags.Int64VarP(&s.seed, "seed", "r", 0, "the seed of all chance (default: a new one)")
	flags.VarP(&s.timeout, "timeout", "t", "time for each answer")
	flags.IntVar(&s.settings.FoodSpawnChance, "foodSpawnChance", usual.Settings.FoodSpawnChance, "the percentage of turns that add food")
	flags.IntVar(&s.settings.MinimumFood, "minimumFood", usual.Settings.MinimumFood, "the least food on the board")
	flags.IntVar(&s.damage, "hazardDamagePerTurn", usual.Ruleset.HazardDamage, "the health that a hazard takes; it heals if negative")
	flags.IntVar(&s.settings.ShrinkEveryNTurns, "shrinkEveryNTurns", usual.Settings.ShrinkEveryNTurns, "the turns between changes of the royale border, pits, pools and sinkholes")
}

// setup returns what the flags ask for. What they do not give comes from a saved
// game, if there is one.
func (s *setupFlags) setup(saved *record.Header) (setup match.Setup, err error) {
	if s.settings.FoodSpawnChance < 0 || s.settings.MinimumFood < 0 {
		return setup, errors.New("--foodSpawnChance and --minimumFood cannot be negative")
	}
	mapName := s.mapName
	if saved != nil {
		mapName = given(s, "map", s.mapName, saved.Map)
	}
	if setup, err = match.NamedSetup(s.ruleset, mapName); err != nil {
		return setup, err
	}
	setup.Ruleset.HazardDamage = s.damage // the official default, whatever the map
	if saved != nil {
		setup.Ruleset, setup.Settings = given(s, "gametype", setup.Ruleset, saved.Ruleset), saved.Settings
		setup.Ruleset.HazardDamage = given(s, "hazardDamagePerTurn", s.damage, saved.Ruleset.HazardDamage)
		setup.Timeout = cmp.Or(saved.Timeout, setup.Timeout)
	}
	setup.Timeout = cmp.Or(given(s, "timeout", time.Duration(s.timeout), 0), setup.Timeout)
	if setup.Map.Sizes() != nil { // otherwise a side that is not given stays 11, as in the official CLI
		setup = setup.WithSize(given(s, "width", s.size.Width, 0), given(s, "height", s.size.Height, 0))
	}
	setup.Size = maps.Size{Width: given(s, "width", s.size.Width, setup.Size.Width), Height: given(s, "height", s.size.Height, setup.Size.Height)}
	setup.Settings = maps.Settings{
		MinimumFood:       given(s, "minimumFood", s.settings.MinimumFood, setup.Settings.MinimumFood),
		FoodSpawnChance:   given(s, "foodSpawnChance", s.settings.FoodSpawnChance, setup.Settings.FoodSpawnChance),
		ShrinkEveryNTurns: given(s, "shrinkEveryNTurns", s.settings.ShrinkEveryNTurns, setup.Settings.ShrinkEveryNTurns),
	}
	return setup, nil
}

// noteDamage points out that the official default, which these commands keep, does not suit a map.
func (s *setupFlags) noteDamage(cmd *cobra.Command, setup match.Setup) {
	if meant := setup.Map.HazardDamage(); meant != setup.Ruleset.HazardDamage && !s.flags.Changed("hazardDamagePerTurn") {
		terminal.Say(cmd.ErrOrStderr(), "The map %s is meant for a hazard damage of %d, but the default is %d; add --hazardDamagePerTurn %[2]d to play it that way.",
			setup.Map.Name(), meant, setup.Ruleset.HazardDamage)
	}
}

// chosenSeed makes one up, short enough to type, if none was given.
func (s *setupFlags) chosenSeed() int64 { return given(s, "seed", s.seed, rand.Int64N(1e9)) }

func given[T any](s *setupFlags, flag string, value, otherwise T) T {
	if s.flags.Changed(flag) {
		return value
	}
	return otherwise
}

// milliseconds is a flag that is a bare number, as in the official CLI, or has a unit.
type milliseconds time.Duration

func (m *milliseconds) Type() string { return "MS" }

func (m *milliseconds) String() string {
	return strconv.FormatInt(time.Duration(*m).Milliseconds(), 10)
}

func (m *milliseconds) Set(text string) error {
	d, err := time.ParseDuration(text + "ms")
	if err != nil {
		d, err = time.ParseDuration(text)
	}
	if err != nil || d < 0 || d%time.Millisecond != 0 {
		return errors.New("it must be a whole number of milliseconds, 0 or more")
	}
	*m = milliseconds(d)
	return nil
}
