package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/live/arena"
	"github.com/coil-arena/coil/internal/players/humanlike"
	"github.com/coil-arena/coil/snake"
)

const arenaTick = 125 * time.Millisecond

// visit is a scripted player's time in the arena. Its counts are for a minute.
type visit struct {
	kills, crashes float64
	first          float64 // the share of the time
}

func (v visit) String() string {
	return fmt.Sprintf("%.2f kills and %.2f crashes a minute, and first for %.0f%% of the time", v.kills, v.crashes, 100*v.first)
}

func visitArena(skill humanlike.Skill, minutes int) (v visit) {
	trial := arena.NewTrial(context.Background(), arena.UsualTerms)
	player, turns := humanlike.New(skill, rand.Uint64()), minutes*int(time.Minute/arenaTick)
	for range turns {
		outcome := trial.Play(func(p bot.Position) (snake.Move, bool) {
			move := player.Move(p, arenaTick)
			return move, player.Boosts()
		})
		if v.kills += float64(outcome.Kills) / float64(minutes); outcome.Crashed {
			v.crashes += 1 / float64(minutes)
			player = humanlike.New(skill, rand.Uint64())
		} else if outcome.Rank == 1 {
			v.first += 1 / float64(turns)
		}
	}
	return v
}
