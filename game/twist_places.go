package game

import (
	"slices"

	"github.com/coil-arena/coil/snake"
)

// The twists that put something on the board: portals, walls and poison.

const (
	portalPairs  = 2
	mealsPerWall = 2
	// A party stops at one wall for so many cells, or its crowd would soon fill the board.
	cellsPerPartyWall                 = 30
	cellsPerToadstool, mostToadstools = 60, 12
	numbTurns                         = 4
)

// layPortals keeps them clear of the edge and of each other, so that there is room to come out.
func (g *Game) layPortals() {
	if !g.config.has(Portals) {
		return
	}
	side := min(g.board.Width, g.board.Height)
	taken := g.outOfTheWay(min(max(side/5, 1), 3))
	var rings []snake.Point
	for nth := range 2 * portalPairs {
		if p, ok := g.cellFor(portalChance, nth, &taken); ok {
			taken.AddSquare(p, min(max(side/5, 1), 8))
			rings = append(rings, p)
		}
	}
	g.changeProps(func(p *Props) { p.Portals = rings[:len(rings)/2*2] })
}

// enterPortals puts a snake that is about to enter a ring on its twin. The rules then move it out, and judge that cell.
func (g *Game) enterPortals(moves []snake.Move) {
	rings := g.twisted.props.Portals
	for seat, s := range g.board.Snakes {
		if s.Eliminated() {
			continue
		}
		heading, _ := s.Heading()
		way := moves[seat].From(heading)
		entered := g.config.ruleset.Step(g.board, s.Body[0], way)
		// Its own neck lies in the ring that it has just left.
		if i := slices.Index(rings, entered); i >= 0 && !slices.Contains(s.Body[:len(s.Body)-1], entered) {
			g.board.Snakes, moves[seat] = slices.Clone(g.board.Snakes), way
			g.board.Snakes[seat].Body = slices.Clip(slices.Concat([]snake.Point{rings[i^1], entered}, s.Body)[:len(s.Body)])
		}
	}
}

// growWall lets no wall touch another or the edge, so none makes a dead end.
func (g *Game) growWall() {
	enough := g.config.party != nil && len(g.board.Hazards) >= g.board.Width*g.board.Height/cellsPerPartyWall
	if !g.config.has(Walls) || g.twisted.meals%mealsPerWall != 0 || enough {
		return
	}
	taken := g.outOfTheWay(1)
	for _, p := range slices.Concat(g.board.Hazards, g.twisted.props.Portals) {
		taken.AddSquare(p, 1)
	}
	if p, ok := g.cellFor(wallChance, g.twisted.meals, &taken); ok {
		g.board.Hazards = slices.Clip(append(slices.Clip(g.board.Hazards), p))
	}
}

// blameWalls names the cause as a player sees it. To the rules, a wall is a hazard that kills.
func (g *Game) blameWalls() {
	for seat, s := range g.board.Snakes {
		if s.State.Cause == snake.Hazard && g.config.has(Walls) {
			g.board.Snakes[seat].State.Cause = snake.OutOfBounds
		}
	}
}

func (g *Game) layPoison() {
	for wanted := min(max(g.board.Width*g.board.Height/cellsPerToadstool, 1), mostToadstools); g.config.has(Poison) && len(g.twisted.props.Poison) < wanted; {
		taken := g.outOfTheWay(0)
		p, ok := g.cellFor(poisonChance, g.twisted.toadstools, &taken)
		if !ok {
			return
		}
		g.twisted.toadstools++
		g.changeProps(func(props *Props) { props.Poison = append(slices.Clip(props.Poison), p) })
	}
}

// bitePoison also has the oldest toadstool wither with each meal, so that it comes up elsewhere.
func (g *Game) bitePoison() {
	for seat, s := range g.board.Snakes {
		i := slices.Index(g.twisted.props.Poison, s.Body[0])
		if i >= 0 && s.Alive() {
			g.tallies = slices.Clone(g.tallies)
			g.tallies[seat].numbUntil = g.turn + numbTurns
		} else if i = 0; g.tallies[seat].ateOn != g.turn || len(g.twisted.props.Poison) == 0 || g.config.party != nil {
			continue
		}
		g.changeProps(func(p *Props) { p.Poison = slices.Delete(slices.Clone(p.Poison), i, i+1) })
	}
}

func (g *Game) numb(moves []snake.Move) {
	for seat, t := range g.tallies {
		if g.turn <= t.numbUntil {
			moves[seat] = snake.Forward
		}
	}
}
