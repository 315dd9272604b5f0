package jsongame

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/board/position"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/formats/jsonscan"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// rulesetName is "" if the file does not say.
func (g *looseGame) rulesetName() string {
	if g == nil {
		return ""
	}
	return string(cmp.Or(cmp.Or(g.Ruleset, &looseRuleset{}).Name, g.RulesetName))
}

// header reads a game's facts. What is missing, g included, takes Battlesnake's default.
func (g *looseGame) header(rulesetHint string) (record.Header, error) {
	g = cmp.Or(g, &looseGame{})
	r := cmp.Or(g.Ruleset, &looseRuleset{})
	name := cmp.Or(g.rulesetName(), "standard")
	ruleset, err := position.RulesetFromAPI(name, string(r.Version))
	if rulesetHint != "" {
		name = rulesetHint
		ruleset, err = rules.Named(name)
	}
	if err != nil {
		return record.Header{}, jsonscan.Near(strconv.Quote(name), err)
	}
	usual := match.NewSetup(ruleset, maps.Standard())
	h := record.Header{
		ID: string(g.ID), Source: cmp.Or(string(g.Source), "custom"), Ruleset: usual.Ruleset, Settings: usual.Settings,
		Map:     string(cmp.Or(g.Map, r.Settings.HazardMap, "standard")),
		Timeout: cmp.Or(time.Duration(max(g.Timeout.or(g.SnakeTimeout.or(0)), 0))*time.Millisecond, usual.Timeout),
	}
	for _, s := range []looseSettings{r.looseSettings, r.Settings} {
		h.Ruleset.HazardDamage = s.HazardDamagePerTurn.or(s.DamagePerTurn.or(h.Ruleset.HazardDamage))
		h.Settings.FoodSpawnChance = s.FoodSpawnChance.or(h.Settings.FoodSpawnChance)
		h.Settings.MinimumFood = s.MinimumFood.or(h.Settings.MinimumFood)
		h.Settings.ShrinkEveryNTurns = s.Royale.ShrinkEveryNTurns.or(s.ShrinkEveryNTurns.or(h.Settings.ShrinkEveryNTurns))
	}
	return h, nil
}

// board converts a board, with its snakes in the same order. It does not judge them.
func (l *looseBoard) board() (b rules.Board, err error) {
	b.Width, b.Height = l.Width.or(0), l.Height.or(0)
	switch err := gamefile.CheckSize(b); {
	case !l.Width.set || !l.Height.set:
		return b, errors.New("the board has no width or no height")
	case err != nil:
		return b, err
	case len(l.Snakes) > gamefile.MaxSnakes:
		return b, fmt.Errorf("the board has %d snakes, over the limit of %d", len(l.Snakes), gamefile.MaxSnakes)
	case l.Snakes == nil:
		return b, errors.New(`the board has no list of "snakes"`)
	}
	if b.Food, err = cellsOf(l.Food, b.Height); err != nil {
		return b, fmt.Errorf("the food %w", err)
	}
	if b.Hazards, err = cellsOf(l.Hazards, b.Height); err != nil {
		return b, fmt.Errorf("the list of hazards %w", err)
	}
	// The official engine keeps notes of its own in hazards that lie off the board.
	b.Hazards = slices.DeleteFunc(b.Hazards, func(p snake.Point) bool { return !b.Contains(p) })
	b.Snakes = make([]snake.Snake, len(l.Snakes))
	for i := range l.Snakes {
		if b.Snakes[i], err = l.Snakes[i].snake(b.Height); err != nil {
			return b, err
		}
	}
	return b, nil
}

func (l *looseSnake) id() string { return string(cmp.Or(l.ID, l.Name)) }

func (l *looseSnake) snake(height int) (s snake.Snake, err error) {
	s = snake.Snake{ID: l.id(), Health: max(l.Health.or(0), 0)}
	s.Body, err = cellsOf(l.Body, height)
	switch {
	case s.ID == "":
		return s, errors.New("a snake has neither an id nor a name")
	case err != nil:
		return s, gamefile.SnakeError(s, "%v", err)
	case !l.Health.set:
		return s, gamefile.SnakeError(s, "has no health")
	case l.Death != nil:
		s.State = snake.State{Cause: cmp.Or(snake.Cause(l.Death.Cause), unknownCause), By: string(l.Death.EliminatedBy)}
		if s.State.Cause == "self-collision" { // the official arena's word
			s.State.Cause = snake.SelfCollision
		}
	}
	return s, nil
}

func (l *looseSnake) player() record.Player {
	look := l.Customizations
	return record.Player{Name: string(cmp.Or(l.Name, l.ID)), Author: string(l.Author), Look: battlesnake.Customizations{
		Color: string(cmp.Or(look.Color, l.Color)), Head: string(cmp.Or(look.Head, l.HeadType)), Tail: string(cmp.Or(look.Tail, l.TailType)),
	}}
}

func (l *looseSnake) seat() record.Seat {
	seat := record.Seat{Latency: time.Duration(l.Latency) * time.Millisecond, Shout: string(l.Shout)}
	if l.Error != "" {
		// The engine says only in words what went wrong.
		seat.Fault = &battlesnake.Fault{Kind: "reported error", Message: string(l.Error), Status: l.StatusCode.or(0)}
	}
	if l.Death != nil {
		seat.OutOn = l.Death.Turn.or(0)
	}
	return seat
}

func cellsOf(loose []loosePoint, height int) ([]snake.Point, error) {
	points := make([]battlesnake.Point, len(loose))
	for i, p := range loose {
		if !p.X.set || !p.Y.set {
			return nil, errors.New("has a point with no x or no y")
		}
		points[i] = battlesnake.Point{X: p.X.or(0), Y: p.Y.or(0)}
	}
	return battlesnake.Cells(points, height), nil
}
