package humanlike

import (
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// ground is the board as a player believes it to be.
type ground struct {
	width, height int
	wrap          bool
	cells         []cell
	rivals        []snake.Snake
	visit         int32
	queue         []snake.Point
}

type cell struct {
	blocked, food bool
	hurts         bool // a hazard, or where a rival's head goes next
	visit, steps  int32
}

// imagine plays the oldest of some memories forward: rivals go straight on, and the player's own
// snake goes where it was meant to. It returns that snake.
func (g *ground) imagine(r rules.Ruleset, past []memory) snake.Snake {
	b, own := past[0].board, past[0].own
	g.width, g.height, g.wrap, g.rivals = b.Width, b.Height, r.Wrap, g.rivals[:0]
	g.cells = append(g.cells[:0], make([]cell, b.Width*b.Height)...)
	for _, p := range b.Food {
		g.at(p).food = true
	}
	for _, p := range b.Hazards {
		c := g.at(p)
		c.hurts, c.blocked = r.HazardDamage > 0, r.HazardDamage >= own.Health
	}
	for _, m := range past[:len(past)-1] {
		own = g.moved(own, m.meant)
	}
	g.block(own)
	for _, s := range b.Snakes {
		if s.Eliminated() || s.ID == own.ID {
			continue
		}
		for range len(past) - 1 {
			s = g.moved(s, snake.Forward)
		}
		g.block(s)
		heading, _ := s.Heading()
		if c := g.at(g.step(s.Body[0], heading)); c != nil {
			c.hurts = true
		}
		g.rivals = append(g.rivals, s)
	}
	return own
}

// moved leaves a snake where it is at a wall.
func (g *ground) moved(s snake.Snake, move snake.Move) snake.Snake {
	heading, _ := s.Heading()
	head := g.step(s.Body[0], move.From(heading))
	c, kept := g.at(head), len(s.Body)-1
	if c == nil {
		return s
	}
	if c.food {
		c.food, kept = false, kept+1
	}
	s.Body = append([]snake.Point{head}, s.Body[:kept]...)
	return s
}

func (g *ground) block(s snake.Snake) {
	for _, p := range s.Body[:max(len(s.Body)-1, 1)] { // the tail moves on
		g.at(p).blocked = true
	}
}

func (g *ground) step(p snake.Point, way snake.Move) snake.Point {
	if p = p.Step(way); g.wrap {
		return snake.Point{X: (p.X + g.width) % g.width, Y: (p.Y + g.height) % g.height}
	}
	return p
}

// at returns nil off the board.
func (g *ground) at(p snake.Point) *cell {
	if uint(p.X) >= uint(g.width) || uint(p.Y) >= uint(g.height) {
		return nil
	}
	return &g.cells[p.Y*g.width+p.X]
}

// farthest is how many cells a player takes in, which is about a screen of a huge board.
const farthest = 900

// explore spreads from a cell. It returns how many it reached, and the steps to the nearest food.
// It stops once it has found food and enough room.
func (g *ground) explore(from snake.Point, enough int) (room, toFood int) {
	g.visit++
	g.queue, toFood = g.queue[:0], farthest
	reach := func(p snake.Point, steps int32) {
		if c := g.at(p); c != nil && !c.blocked && c.visit != g.visit {
			c.visit, c.steps, g.queue = g.visit, steps, append(g.queue, p)
			if c.food {
				toFood = min(toFood, int(steps))
			}
		}
	}
	reach(from, 1)
	for ; room < len(g.queue) && room < farthest && (room < enough || toFood == farthest); room++ {
		for _, way := range snake.Directions() {
			reach(g.step(g.queue[room], way), g.at(g.queue[room]).steps+1)
		}
	}
	return room, toFood
}

// stepsTo returns how far the last exploration found a cell to be, and false if it did not.
func (g *ground) stepsTo(p snake.Point) (int, bool) {
	if c := g.at(p); c != nil && c.visit == g.visit {
		return int(c.steps), true
	}
	return 0, false
}
