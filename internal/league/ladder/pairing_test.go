package ladder

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/coil-arena/coil/internal/lab/stats"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

func fieldOf(bots int) (field []*contender) {
	for id := range bots {
		c := new(contender)
		c.ID, c.MaxGames, c.Rating = int64(id), 2, stats.NewRating()
		field = append(field, c)
	}
	return field
}

func TestANewBotPlaysFirstAndMeetsRivalsOfItsRating(t *testing.T) {
	dice, near := rand.New(rand.NewPCG(1, 0)), 0
	for range 200 {
		field := fieldOf(50)
		for i, c := range field {
			c.Mu, c.Games, c.LastResult = float64(i), 50, 1
		}
		newcomer := field[20]
		newcomer.Games, newcomer.LastResult = gamesToRank-1, 99
		table := nextTable(field, 2, dice)
		if !slices.Contains(table, newcomer) || table[0] == table[1] {
			t.Fatalf("the table has %v and %v", table[0].ID, table[1].ID)
		}
		if math.Abs(table[0].Mu-table[1].Mu) <= 5 {
			near++
		}
	}
	// By chance alone it would be 40.
	if near < 160 || near == 200 {
		t.Errorf("%d of 200 rivals were among the ten nearest", near)
	}
}

func TestYardsticksGetARankButNeverPlayAlone(t *testing.T) {
	dice, field := rand.New(rand.NewPCG(1, 0)), fieldOf(30)
	far := field[:2]
	for _, c := range field {
		c.Games = gamesToRank
	}
	for _, c := range far {
		c.Yardstick, c.Mu, c.Games = true, 99, 0
	}
	if table := nextTable(far, 2, dice); table != nil {
		t.Fatal("two yardsticks met")
	}
	for range 3 * gamesToRank {
		for _, c := range nextTable(field, 2, dice) {
			c.Games, c.busy = c.Games+1, 0
		}
	}
	if far[0].Games < gamesToRank || far[1].Games < gamesToRank {
		t.Errorf("they have played %d and %d games", far[0].Games, far[1].Games)
	}
}

// simulateLadder plays duels between bots that are spread evenly over 1,000 Elo, ten at a time.
// It returns Spearman's correlation of the ladder's order with the true one, after each game a bot.
func simulateLadder(bots, gamesEach int, seed uint64) (correlations []float64) {
	dice, field, all := rand.New(rand.NewPCG(seed, 1)), fieldOf(bots), leaguedb.Tallies{}
	var running [][]*contender
	for game := 1; game <= bots*gamesEach/2; game++ {
		for len(running) < 10 {
			running = append(running, nextTable(field, 2, dice))
		}
		a, b := running[0][0], running[0][1]
		running = running[1:]
		places, lead := []int{1, 2}, float64(a.ID-b.ID)*1000/float64(bots-1)
		if dice.Float64() > 1/(1+math.Pow(10, -lead/400)) {
			places = []int{2, 1}
		}
		count(all, []leaguedb.Placing{{Result: int64(game), Bot: a.ID, Place: places[0]}, {Result: int64(game), Bot: b.ID, Place: places[1]}})
		a.Tally, b.Tally, a.busy, b.busy = all[a.ID], all[b.ID], a.busy-1, b.busy-1

		if 2*game%bots == 0 {
			squares := 0.0
			for rank, c := range slices.SortedFunc(slices.Values(field), func(a, b *contender) int { return cmp.Compare(a.Cautious(), b.Cautious()) }) {
				squares += math.Pow(float64(rank)-float64(c.ID), 2)
			}
			correlations = append(correlations, 1-6*squares/float64(bots*(bots*bots-1)))
		}
	}
	return correlations
}

func TestALadderFindsTheTrueOrder(t *testing.T) {
	if correlations := simulateLadder(40, 100, 1); correlations[0] > 0.8 || correlations[99] < 0.95 {
		t.Errorf("the correlation went from %.3f to %.3f", correlations[0], correlations[99])
	}
}

// BenchmarkRankCorrelation simulates a ladder of 100 bots for each iteration, from a seed of its own.
func BenchmarkRankCorrelation(b *testing.B) {
	var atTheEnd, gamesNeeded []float64
	for b.Loop() {
		correlations := simulateLadder(100, 100, uint64(len(atTheEnd)))
		needed := len(correlations)
		for needed > 0 && correlations[needed-1] >= 0.95 {
			needed--
		}
		atTheEnd, gamesNeeded = append(atTheEnd, correlations[99]), append(gamesNeeded, float64(needed+1))
	}
	slices.Sort(atTheEnd)
	slices.Sort(gamesNeeded)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(atTheEnd[len(atTheEnd)/2], "median-at-100")
	b.ReportMetric(atTheEnd[0], "worst-at-100")
	b.ReportMetric(gamesNeeded[len(gamesNeeded)/2], "median-games-to-0.95")
	b.ReportMetric(slices.Max(gamesNeeded), "worst-games-to-0.95")
}
