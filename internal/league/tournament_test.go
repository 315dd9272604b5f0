package league

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/league/bracket"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/league/tournament"
	"github.com/coil-arena/coil/internal/testkit/bottest"
)

func (c club) finished(id int64) model.TournamentState {
	c.Helper()
	c.await("the tournament's end", func() bool { return must(c.db.Read.Tournaments.Get(c.ctx, id)).Status == model.TournamentFinished })
	return must(c.Tournaments.Get(c.ctx, id, tournament.AllGames))
}

func placesOf(state model.TournamentState) (places []string) {
	for _, e := range state.Entrants {
		places = append(places, fmt.Sprintf("%d.%s(%d)", e.Place, e.Bot.Name, e.Seed))
	}
	return places
}

func TestAnEliminationRunsFromItsDeadlineToItsFinal(t *testing.T) {
	onBoth(t, Config{Jobs: 8}, func(c club) {
		bots := bottest.NewStable(c)
		c.pace(false)
		id := must(c.Tournaments.Add(c.ctx, host, model.NewTournament{Name: "Cup", Deadline: time.Now().Add(time.Hour), Terms: model.Terms{BestOf: 3, Replays: new(1)}}))
		// Seeds go against the order of entry. Cy and Di always draw, and Ed is removed after the draw.
		var entered []int64
		for i, bot := range []struct {
			name     string
			lastTurn int
		}{{"Ed", 9}, {"Ann", 2}, {"Bo", 1}, {"Cy", 1}, {"Di", 1}, {"Late", 9}} {
			entered = append(entered, c.enter(bot.name, bots.Bot(bot.name, bot.lastTurn)))
			c.exec(`UPDATE ratings SET mu = $2 WHERE bot = $1`, entered[i], []int{0, 10, 50, 30, 40, 0}[i])
			c.ok(c.Tournaments.SetEntered(c.ctx, host, id, entered[i], true))
		}
		c.ok(c.Tournaments.SetEntered(c.ctx, host, id, entered[5], false))
		c.check("Ann's tournaments", len(must(c.Tournaments.List(c.ctx, entered[1], wholeList)).Items), 1)
		c.check("Late's tournaments", len(must(c.Tournaments.List(c.ctx, entered[5], wholeList)).Items), 0)

		asked, removed := make(chan struct{}, 100), make(chan struct{})
		bots.Intercept(func(_ http.ResponseWriter, r *http.Request, _ bottest.Call) bool {
			if r.URL.Path == "/Ed/9/end" {
				asked <- struct{}{}
				<-removed
			}
			return false
		})
		c.exec(`UPDATE tournaments SET deadline_ms = $1, terms = replace(terms, '"timeoutMs":500', '"timeoutMs":60000')`, time.Now().UnixMilli())
		<-asked
		c.checkRefused(c.Tournaments.SetEntered(c.ctx, host, id, entered[5], true), "entry for Cup has closed")
		c.checkRefused(c.Tournaments.Change(c.ctx, host, id, model.TournamentChange{Deadline: new(time.Now().Add(time.Hour))}), "has begun")
		c.ok(c.Bots.Remove(c.ctx, host, entered[0]))
		close(removed)

		state := c.finished(id)
		c.check("places", placesOf(state), "[1.Ann(4) 2.Di(2) 3.Bo(1) 3.Cy(3) 5.Ed(5)]")
		walkover, level := state.Matches[1], state.Matches[5]
		c.check("Ann against Ed", []any{walkover.Wins, walkover.Games[0].ID != "", walkover.Games[1:]}, "[[2 1] true [{ 4} { 4}]]")
		c.check("Di against Cy", []any{level.Wins, len(level.Games), level.BySeed}, "[[0 0] 4 true]")
		final := state.Matches[6].Games
		c.check("seats", []string{c.stored(final[0].ID).Players[0].Name, c.stored(final[1].ID).Players[0].Name}, "[Ann Di]")
		c.check("the ladder's games", must(c.Ladders.Get(c.ctx, 1)).Games, 0)
		c.check("Ann's games", len(must(c.Bots.Games(c.ctx, entered[1], model.GameFilter{Tournaments: true}, wholeList)).Items), 7)

		start, beforeLast := must(c.Tournaments.Get(c.ctx, id, 0)), must(c.Tournaments.Get(c.ctx, id, 10))
		c.check("before any game", []any{placesOf(start), start.Status, *start.Next}, []any{"[1.Bo(1) 1.Di(2) 1.Cy(3) 1.Ann(4) 1.Ed(5)]", "running", model.NextGame{Match: 2, Game: walkover.Games[0].ID, Seats: []int{4, 5}}})
		c.check("at a walkover", *must(c.Tournaments.Get(c.ctx, id, 1)).Next, model.NextGame{Match: 2, Game: "", Seats: []int{5, 4}, Walkover: true})
		c.check("before the last", []any{beforeLast.Matches[6].Wins, beforeLast.Matches[6].Winner, beforeLast.Next.Game}, []any{"[1 0]", 0, final[1].ID})
		c.check("after the last", must(c.Tournaments.Get(c.ctx, id, 11)).Matches, state.Matches)
	})
}

func TestARoundRobinOfEveryoneGetsItsBotsFromABusyLadder(t *testing.T) {
	onBoth(t, Config{Jobs: 8}, func(c club) {
		bots := bottest.NewStable(c)
		terms := model.Terms{Format: bracket.RoundRobin, Everyone: true, Replays: new(0)}
		id := must(c.Tournaments.Add(c.ctx, host, model.NewTournament{Name: "Table", Deadline: time.Now().Add(time.Hour), Terms: terms}))
		c.checkRefused(c.Tournaments.Start(c.ctx, host, id), "at least two")
		c.exec(`UPDATE tournaments SET deadline_ms = $1`, time.Now().UnixMilli())
		c.planOnly()
		c.check("with nobody", must(c.Tournaments.Get(c.ctx, id, tournament.AllGames)).Status, model.TournamentCancelled)
		c.checkRefused(c.Tournaments.Change(c.ctx, host, id, model.TournamentChange{Deadline: new(time.Now())}), "has passed")
		c.ok(c.Tournaments.Change(c.ctx, host, id, model.TournamentChange{Deadline: new(time.Now().Add(time.Hour))}))

		for i, lastTurn := range []int{3, 2, 2, 1, 9} {
			bot := c.enter(fmt.Sprint("bot", i), bots.Bot(fmt.Sprint(i), lastTurn))
			c.ok(c.Bots.Change(c.ctx, host, bot, model.BotChange{MaxGames: new(1), Paused: new(lastTurn == 9)}))
		}
		c.checkRefused(c.Tournaments.SetEntered(c.ctx, host, id, 4, false), "every active bot plays")
		c.exec(`UPDATE tournaments SET deadline_ms = $1`, time.Now().Add(-time.Hour).UnixMilli())
		c.planOnly()
		held := must(c.Tournaments.Get(c.ctx, id, tournament.AllGames))
		c.check("long after its deadline", []any{held.Status, len(held.Entrants), held.LeftOut[0].Name}, "[held 4 bot4]")
		c.pace(true)
		c.ok(c.Tournaments.Start(c.ctx, host, id))
		var points []float64
		for _, e := range c.finished(id).Entrants {
			points = append(points, e.Points)
		}
		c.check("points", points, "[3 1.5 1.5 0]")
		c.ok(c.Tournaments.Remove(c.ctx, host, id))
		c.check("results left", c.count(`SELECT count(*) FROM placings WHERE ladder = 0`), 0)
	})
}
