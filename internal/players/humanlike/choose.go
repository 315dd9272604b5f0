package humanlike

import (
	"cmp"
	"math"

	"github.com/coil-arena/coil/snake"
)

const (
	// What is wrong with a way costs this much, against one for each step to the goal.
	deadEndCost, dangerCost = 100_000, 10_000
	// Food within this many steps is too much for a greedy player.
	temptingSteps = 3
	// A hunter looks this far along a rival's way for a cell that it can take first.
	huntingSteps = 9
	// Below this length a hunter eats, as it has no body to block with.
	huntingLength = 6
)

// choose returns the best way for a snake as it is believed to be. It turns only for a reason.
func (p *Player) choose(own snake.Snake) snake.Move {
	heading, _ := own.Heading()
	ways := []snake.Move{snake.Forward, snake.Left, snake.Right}
	if p.chance.IntN(2) == 0 {
		ways[1], ways[2] = ways[2], ways[1]
	}
	idle := p.chance.Float64() < p.skill.Idle
	best, least := snake.Forward.From(heading), math.MaxInt
	needed, hunts := min(cmp.Or(p.skill.Lookahead, farthest), 2*len(own.Body)), p.skill.Hunts && len(own.Body) >= huntingLength
	enough := needed
	if p.boosts = false; hunts {
		enough = farthest
	}
	for _, turn := range ways {
		way := turn.From(snake.Forward.From(heading))
		next := p.ground.step(own.Body[0], way)
		room, cost := p.ground.explore(next, enough)
		if room == 0 {
			continue
		}
		tempted, hurry := p.skill.Greedy && cost <= temptingSteps, false
		if idle {
			cost = 0
		}
		if hunts {
			if steps, late, ok := p.cutOff(); ok {
				cost, hurry = steps-farthest, late
			}
		}
		if room < needed && !tempted {
			cost += deadEndCost * (needed - room)
		}
		// Other things being equal, it turns before the last moment.
		if cost *= 2; !p.ground.clear(next, way, 1) {
			cost++
		}
		if p.ground.at(next).hurts && !tempted {
			cost += dangerCost
		}
		if cost < least {
			best, least, p.boosts = way, cost, hurry && p.ground.clear(next, way, 3)
		}
	}
	return best
}

// cutOff finds the nearest cell that the last exploration reaches just before a rival does, and
// says whether that takes a boost.
func (p *Player) cutOff() (steps int, late, found bool) {
	steps = math.MaxInt
	for _, rival := range p.ground.rivals {
		heading, _ := rival.Heading()
		at := rival.Body[0]
		for ahead := 1; ahead <= huntingSteps; ahead++ {
			at = p.ground.step(at, heading)
			mine, reached := p.ground.stepsTo(at)
			if !reached {
				break
			}
			// Sooner than that, the rival has time to see it.
			if lead := ahead - (mine+1)/2; lead >= 1 && ahead-mine <= 2 && mine+ahead < steps {
				steps, late, found = mine+ahead, mine >= ahead, true
			}
		}
	}
	return steps, late, found
}

// clear reports whether so many cells past one are free.
func (g *ground) clear(from snake.Point, way snake.Move, cells int) bool {
	for range cells {
		from = g.step(from, way)
		if c := g.at(from); c == nil || c.blocked || c.hurts {
			return false
		}
	}
	return true
}
