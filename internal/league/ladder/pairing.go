package ladder

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/coil-arena/coil/internal/store/leaguedb"
)

const (
	// A bot is new, and has no rank, until it has played this many games.
	gamesToRank = 10
	// Each bot in line draws rivals this often before the next has its turn, and this many have one.
	drawsForRivals, botsInLine = 4, 16
)

// contender is a bot that a ladder could give a game.
type contender struct {
	leaguedb.Member
	busy int // its unfinished games
}

func (c *contender) isFull() bool { return c.busy >= c.MaxGames }

// experience is the same for all bots that are not new.
func (c *contender) experience() int64 { return min(c.Games+int64(c.busy), gamesToRank) }

func (c *contender) isEntered() bool { return !c.Yardstick }

// nextTable seats the bot whose turn it is with rivals of about its strength, and counts them
// as busy. It returns nil if no game can start now. A yardstick has a turn only while it is
// new, and every game has a bot that is not one.
func nextTable(field []*contender, seats int, dice *rand.Rand) []*contender {
	if len(field) < seats {
		return nil
	}
	dice.Shuffle(len(field), func(i, j int) { field[i], field[j] = field[j], field[i] }) // ties fall by chance
	line := slices.DeleteFunc(slices.Clone(field), func(c *contender) bool { return c.isFull() || c.Yardstick && c.experience() == gamesToRank })
	slices.SortStableFunc(line, func(a, b *contender) int {
		return cmp.Or(cmp.Compare(a.experience(), b.experience()), cmp.Compare(a.busy, b.busy), cmp.Compare(a.LastResult, b.LastResult))
	})
	for _, first := range line[:min(len(line), botsInLine)] {
		rivals := slices.DeleteFunc(slices.Clone(field), func(c *contender) bool { return c == first })
		slices.SortStableFunc(rivals, func(a, b *contender) int { return cmp.Compare(math.Abs(a.Mu-first.Mu), math.Abs(b.Mu-first.Mu)) })
		for range drawsForRivals {
			// Busy bots are drawn too. Otherwise the two that have just finished would meet for ever.
			table := append(drawNear(rivals, seats-1, dice), first)
			if slices.ContainsFunc(table, (*contender).isFull) || !slices.ContainsFunc(table, (*contender).isEntered) {
				continue
			}
			dice.Shuffle(seats, func(i, j int) { table[i], table[j] = table[j], table[i] })
			for _, c := range table {
				c.busy++
			}
			return table
		}
	}
	return nil
}

// drawNear draws from a list, mostly from its first tenth. Now and then a far rival comes up,
// which keeps the ends of a ladder on one scale.
func drawNear(rivals []*contender, n int, dice *rand.Rand) (drawn []*contender) {
	spread := max(float64(len(rivals))/10, 1.5)
	for len(drawn) < n {
		i := int(dice.ExpFloat64()*spread) % len(rivals)
		for slices.Contains(drawn, rivals[i]) {
			i = (i + 1) % len(rivals)
		}
		drawn = append(drawn, rivals[i])
	}
	return drawn
}
