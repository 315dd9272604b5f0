package room

import (
	"fmt"
	"testing"

	"github.com/coil-arena/coil/rules"
)

func TestAnOwnerUndoesARemoval(t *testing.T) {
	inRoom(t, Friends, `{}`, func(t *table) {
		ann, bob, cy := t.join("Ann"), t.join("Bob"), t.join("Cy")
		ann.send(`{"type":"remove","player":%d}`, bob.You)
		cy.send(`{"type":"readmit","player":%d}`, bob.You)
		cy.checkError("only the room's owner")
		t.check("before", t.join("Bob").goodbye, "kicked")
		ann.send(`{"type":"readmit","player":%d}`, bob.You)
		t.check("after", t.join("Bob").goodbye, "")
	})
}

func TestABoardGrowsUntilNoHeadsCanMeetOnTheFirstTurn(t *testing.T) {
	for _, ruleset := range rules.All()[:6] {
		var ids []string
		for snakes := 1; snakes <= maxSeated; snakes++ {
			ids = append(ids, fmt.Sprint(snakes))
			for _, size := range []int{0, 6, 7, 11} {
				s := Settings{Ruleset: ruleset.Name, Map: "standard", Size: size, TickMs: 100}
				b := s.deal(ids).Board()
				// The official games keep their sizes.
				stays := size == 0 || snakes == 1 || size == 7 && snakes <= 4 || size == 11 && snakes <= 8
				if headsCanMeet(b) || b.Width > 19 || stays && b.Width != s.side(ruleset, snakes) {
					t.Errorf("%d snakes at size %d got\n%v", snakes, size, b)
				}
			}
		}
	}
}
