package maps

import (
	"slices"

	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// State is a map in play: its chance, and what it remembers between turns.
// Methods return the next State along with the board, and change neither input.
type State struct {
	plan   *plan
	dice   dice
	before *[]snake.Snake // on the last turn; a pointer, because every turn copies the State
	border border
}

// plan is the part of a State that never changes.
type plan struct {
	Map
	Settings
	ruleset rules.Ruleset
}

// Begin puts the map in play under a ruleset.
func (m Map) Begin(r rules.Ruleset, settings Settings, seed uint64) State {
	m.royale = m.royale || r.Royale
	if r.Constrictor {
		m.food = ownFood
	}
	return State{dice: newDice(seed), before: new([]snake.Snake), plan: &plan{Map: m, Settings: settings, ruleset: r}}
}

// Setup seats a snake for each ID, and lays the first food and hazards. Whatever
// is on b stays: new snakes then take random free cells, and a board that has
// food or hazards gets no more of them. It fails if the map cannot take the
// board's size or that many snakes.
func (s State) Setup(b rules.Board, ids []string) (State, rules.Board, error) {
	s, err := s.Resume(b)
	if err != nil {
		return s, b, err
	}
	fresh := len(b.Snakes) == 0 && len(b.Food) == 0
	starts, err := s.starts(b, len(ids), fresh)
	if err != nil {
		return s, b, err
	}
	b.Snakes = slices.Clip(b.Snakes)
	for i, id := range ids {
		b.Snakes = append(b.Snakes, stackedSnake(id, starts[i]))
	}
	s.before = new(b.Snakes)
	if food := b.Food; len(b.Hazards) == 0 {
		if s, b = s.runSteps(b, 0); len(food) > 0 {
			b.Food = food
		}
	}
	if s.plan.food != ownFood && len(b.Food) == 0 {
		b.Food = s.firstFood(b, fresh)
	}
	return s, b, nil
}

// Resume takes up a board in the middle of a game, in place of Setup, and adds
// nothing to it.
func (s State) Resume(b rules.Board) (State, error) {
	if s.plan.royale {
		s.border = findBorder(b)
	}
	s.before = new(b.Snakes)
	return s, s.plan.checkSize(b)
}

// Advance adds the food and hazards that the given turn shows for the first time.
func (s State) Advance(b rules.Board, turn int) (State, rules.Board) {
	return s.AdvanceInto(nil, b, turn)
}

// AdvanceInto is [State.Advance] with the ordinary food in the caller's memory, unless the buffer
// is nil. The board is valid until the buffer is used again. A map that changes its hazards still allocates.
func (s State) AdvanceInto(buffer *Buffer, b rules.Board, turn int) (State, rules.Board) {
	if s.plan.steps != nil {
		s, b = s.runSteps(b, turn)
	}
	if s.plan.food != ownFood {
		b.Food = s.withMoreFood(&b, s.foodDue(len(b.Food)), buffer)
	}
	if every := s.plan.ShrinkEveryNTurns; s.plan.royale && every > 0 && turn%every == 0 {
		s.border, b.Hazards = s.border.close(b, s.dice.roll(len(s.border)))
	}
	return s, b
}
