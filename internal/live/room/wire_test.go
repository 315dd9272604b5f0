package room

import (
	"context"
	"fmt"
	"testing"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/live"
	"github.com/coil-arena/coil/snake"
)

func TestFoodCanReturnToTheCellWhereSnakesDiedEatingIt(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		ann, _ := t.duel(openField)
		t.stage(`> A * B <`, 5)
		t.wait(countdownLength)
		t.check("moves and food", []any{string(ann.ticks[0].Moves), len(ann.Board.Food)}, []any{"EW", 5})
		ann.checkAgainstSnapshot()
	})
}

// frameHeader is what WebSocket adds to a server's message of up to 125 bytes.
const frameHeader = 2

// tickSizes plays a round between bots. It returns the bytes on the wire of every
// tick, and of the largest in which nobody ate or went out.
func tickSizes(snakes int) (all []int, largestOrdinary int) {
	var players []*player
	var ids []string
	for id := range snakes {
		players = append(players, &player{Member: live.Member{ID: id + 1}})
		ids = append(ids, snakeID(players[id]))
	}
	rd := newRound(players, defaultSettings(Friends), defaultSettings(Friends).deal(ids))
	moves := make([]snake.Move, snakes)
	for !rd.game.Over() && rd.game.Turn() < 5000 {
		before := rd.game
		for seat := range moves {
			moves[seat] = bot.Simple{}.Move(context.Background(), bot.View(before, seat))
		}
		rd.game = before.Update(moves...)
		size := len(rd.encodeTick(new(tickDraft), before)) + frameHeader
		if size > 125+frameHeader {
			size += 2
		}
		all = append(all, size)
		if rd.game.Events() == nil {
			largestOrdinary = max(largestOrdinary, size)
		}
	}
	return all, largestOrdinary
}

func TestAnOrdinaryTickIsAtMost32BytesPlus4ASnake(t *testing.T) {
	for _, snakes := range []int{1, 2, 16} {
		if _, size := tickSizes(snakes); size == 0 || size > 32+4*snakes {
			t.Errorf("%d snakes: %d bytes", snakes, size)
		}
	}
}

func BenchmarkTickSize(b *testing.B) {
	for _, snakes := range []int{1, 4, 16} {
		b.Run(fmt.Sprintf("%d_snakes", snakes), func(b *testing.B) {
			ticks, bytes, largest := 0, 0, 0
			for b.Loop() {
				sizes, ordinary := tickSizes(snakes)
				ticks, largest = ticks+len(sizes), max(largest, ordinary)
				for _, size := range sizes {
					bytes += size
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(largest), "B/largest-ordinary-tick")
			b.ReportMetric(float64(bytes)/float64(ticks), "B/mean-tick")
		})
	}
}
