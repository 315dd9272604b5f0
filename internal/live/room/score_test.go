package room

import (
	"testing"
	"time"
)

func TestHazardsThatAreNotThereDoNotChangeTheTable(t *testing.T) {
	tableOf := func(settings string) (name string) {
		inRoom(t, Solo, settings, func(t *table) {
			t.join("Ann")
			t.inside(func(r *Room) { name = r.round.table() })
		})
		return name
	}
	if tableOf(`{"hazardDamage":100}`) != tableOf(`{}`) || tableOf(`{"map":"royale","hazardDamage":100}`) == tableOf(`{"map":"royale"}`) {
		t.Error("hazardDamage counts where there are no hazards, or does not where there are")
	}
}

func TestTheScoreOfAPlayerWhoGoesIsStoredAtOnceAndOnlyOnce(t *testing.T) {
	inRoom(t, Solo, `{"wrap":true}`, func(t *table) {
		ann := t.join("Ann")
		t.stage("> > A * . . . .\n. . . . . . . .", 0)
		t.wait(countdownLength + 4*time.Second)
		ann.drop()
		t.wait(scoreGrace)
		t.check("what was stored", []any{t.kept().Last().Turn, t.kept().ID, t.shelf.rounds[0].Run.Points}, []any{ann.Board.Turn, t.shelf.rounds[0].Header.ID, 1})
		t.check("the game on her return", t.join("Ann").Phase.Name, paused)
		t.hub.Close()
		t.check("rounds", len(t.shelf.rounds), 1)
	})
}

func TestAWinnerWhoHasLeftKeepsTheirName(t *testing.T) {
	inRoom(t, Friends, `{"wins":1}`, func(t *table) {
		ann, _ := t.duel(headingForWalls)
		t.wait(countdownLength + time.Second)
		ann.send(`{"type":"leave"}`)
		t.inside(func(r *Room) { t.check("the departed", r.departed()[0].Name, "Ann") })
	})
}
