package maps

import (
	"slices"

	"github.com/coil-arena/coil/rules"
)

// State is a map in play: its chance, and what it remembers between turns.
// Methods return the next State along with the board, and change neither input.
type State struct {
	plan   *plan
	dice   dice
	border border
}

// plan is the part of a State that never changes.
type plan struct {
	Settings
	ruleset      rules.Ruleset
	food         bool
	royaleBorder bool
}

// Begin puts the map in play under a ruleset.
func (m Map) Begin(r rules.Ruleset, settings Settings, seed uint64) State {
	return State{
		dice: newDice(seed),
		plan: &plan{
			Settings:     settings,
			ruleset:      r,
			food:         m.food && !r.Constrictor,
			royaleBorder: m.royaleBorder || r.Royale,
		},
	}
}

// Setup seats a snake for each ID and lays the first food. Whatever is on b
// stays: new snakes then take random free cells, and a board that has food
// gets no more.
func (s State) Setup(b rules.Board, ids []string) (State, rules.Board, error) {
	fresh := len(b.Snakes) == 0 && len(b.Food) == 0
	starts, err := s.starts(b, len(ids), fresh)
	if err != nil {
		return s, b, err
	}
	b.Snakes = slices.Clip(b.Snakes)
	for i, id := range ids {
		b.Snakes = append(b.Snakes, stackedSnake(id, starts[i]))
	}
	if s.plan.food && len(b.Food) == 0 {
		b.Food = s.firstFood(b, fresh)
	}
	s.border = findBorder(b)
	return s, b, nil
}

// Advance adds the food and hazards that the given turn shows for the first time.
func (s State) Advance(b rules.Board, turn int) (State, rules.Board) {
	if s.plan.food {
		b.Food = s.withMoreFood(&b, s.foodDue(len(b.Food)))
	}
	if every := s.plan.ShrinkEveryNTurns; s.plan.royaleBorder && every > 0 && turn%every == 0 {
		s.border, b.Hazards = s.border.close(b, s.dice.roll(len(s.border)))
	}
	return s, b
}
