// Package daily is each day's challenge: a seed, some twists, and the scores that earn medals.
//
// A challenge follows from its date alone. It knows nothing of rooms, tries or tables.
package daily

import (
	"crypto/sha256"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/players/humanlike"
	"github.com/coil-arena/coil/maps"
	"github.com/coil-arena/coil/rules"
	"github.com/coil-arena/coil/snake"
)

// Every challenge has this board and pace.
const (
	Size    = 15
	TickMs  = 140
	Seconds = 60
)

// Challenge is one day's.
type Challenge struct {
	Day    string // in UTC, as in 2026-12-31
	Seed   uint64
	Twists []game.Twist
	Apples int
	Wrap   bool
	// Medals are the scores for bronze, silver and gold.
	Medals [3]int

	golden []snake.Move // a run that earns gold
}

const (
	runs = 5
	// A day on which scripted players score less is unfair, and is drawn again.
	leastGold = 14
	player    = "scripted"
)

// DayOf names the challenge of a time.
func DayOf(t time.Time) string { return t.UTC().Format(time.DateOnly) }

var latest atomic.Pointer[Challenge]

// On returns a time's challenge. The first call of a day takes some milliseconds.
func On(t time.Time) *Challenge {
	day := DayOf(t)
	if c := latest.Load(); c != nil && c.Day == day {
		return c
	}
	hash := sha256.Sum256([]byte("Coil's challenge of " + day))
	for chance := rand.New(rand.NewChaCha8(hash)); ; {
		twists := []game.Twist{game.Portals, game.Walls, game.Poison, game.Flip, game.Restless, game.Darkness}
		chance.Shuffle(len(twists), func(i, j int) { twists[i], twists[j] = twists[j], twists[i] })
		c := &Challenge{Day: day, Seed: chance.Uint64(), Twists: twists[:2+chance.IntN(4)/3], Apples: 1 + 2*chance.IntN(3), Wrap: chance.IntN(4) == 0}
		if c.setMedals(); c.Medals[2] >= leastGold {
			latest.Store(c)
			return c
		}
	}
}

// Game returns the challenge for a snake, started.
func (c *Challenge) Game(id string) game.Game {
	r := rules.Classic()
	r.Wrap = c.Wrap
	return game.New(
		game.WithSize(Size, Size), game.WithRuleset(r), game.WithSeed(c.Seed), game.WithTick(TickMs*time.Millisecond),
		game.WithMapSettings(maps.Settings{MinimumFood: c.Apples}), game.WithTwists(c.Twists...),
	).Join(id).Start()
}

// Medal returns 0 for a score that earns none, and 3 for gold.
func (c *Challenge) Medal(score int) int {
	medal, _ := slices.BinarySearch(c.Medals[:], score+1)
	return medal
}

// setMedals gives gold for four fifths of the careful scripted player's best run, as that sees in the
// dark. Bronze is the casual one's middle run, held between a quarter and a third of gold. Silver is halfway.
func (c *Challenge) setMedals() {
	var casual []int
	gold := 0
	for seed := range uint64(runs) {
		score, _ := c.play(humanlike.Casual, seed)
		casual = append(casual, score)
		if score, moves := c.play(humanlike.Careful, seed); score > gold {
			gold, c.golden = score, moves
		}
	}
	slices.Sort(casual)
	gold = gold * 4 / 5
	bronze := min(max(casual[runs/2], gold/4), gold/3)
	c.Medals = [3]int{bronze, (bronze + gold) / 2, gold}
}

// play has the player take portals and poison for walls.
func (c *Challenge) play(skill humanlike.Skill, seed uint64) (score int, moves []snake.Move) {
	g, p := c.Game(player), humanlike.New(skill, seed)
	for !g.Over() && g.Turn() < Seconds*1000/TickMs {
		seen := bot.View(g, 0)
		seen.Board.Hazards, seen.Ruleset.HazardDamage = slices.Concat(seen.Board.Hazards, g.Props().Portals, g.Props().Poison), snake.MaxHealth
		move := p.Move(seen, TickMs*time.Millisecond)
		if g, moves = g.Update(move), append(moves, move); g.Board().Snakes[0].Body[1] != seen.Board.Snakes[0].Body[0] {
			p = humanlike.New(skill, seed+uint64(len(moves))) // what it remembers no longer leads here
		}
	}
	return g.Score(player), moves
}
