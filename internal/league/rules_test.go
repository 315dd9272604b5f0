package league

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/league/tournament"
	"github.com/coil-arena/coil/internal/testkit/bottest"
)

func TestHazardDamageDefaultsToTheMapsAndAStoredLadderKeepsItsOwn(t *testing.T) {
	onBoth(t, Config{Jobs: 4}, func(c club) {
		pools := model.Rules{Map: "healing_pools"}
		played := func(game model.NewGame) int {
			game.Bots = []string{"random"}
			return must(c.store.Load(c.ctx, c.stored(must(c.Queue.Add(c.ctx, host, game))).ID)).Ruleset.HazardDamage
		}
		position := []byte(`"hazardDamagePerTurn: 30\n> A ."`)
		c.check("games", []int{
			played(model.NewGame{Rules: pools}), played(model.NewGame{Rules: model.Rules{Map: "healing_pools", HazardDamage: new(0)}}),
			played(model.NewGame{Position: position}), played(model.NewGame{Position: position, Rules: model.Rules{HazardDamage: new(5)}}),
		}, []int{-14, 0, 30, 5})

		ladder := must(c.Ladders.Add(c.ctx, host, model.NewLadder{Name: "Pools", Rules: pools, Paused: true}))
		cup := must(c.Tournaments.Add(c.ctx, host, model.NewTournament{Name: "Maze", Deadline: time.Now().Add(time.Hour), Terms: model.Terms{Rules: model.Rules{Map: "arcade_maze"}}}))
		c.check("a ladder", *must(c.Ladders.Get(c.ctx, ladder)).Rules.HazardDamage, -14)
		c.check("a tournament", *must(c.Tournaments.Get(c.ctx, cup, tournament.AllGames)).Rules.HazardDamage, 100)
		c.exec(`UPDATE ladders SET rules = '{"ruleset":"standard","map":"healing_pools","width":11,"height":11,"timeoutMs":500}'`)
		c.check("an earlier release's", must(must(c.Ladders.Get(c.ctx, ladder)).Rules.Setup()).Ruleset.HazardDamage, 14)
	})
}

func TestABotThatTheNetworksLeaveOutIsNamedAndNotRated(t *testing.T) {
	onBoth(t, Config{Jobs: 4}, func(c club) {
		allow := func(networks ...string) model.Overview {
			c.ok(c.Bots.ChangePolicy(c.ctx, host, model.PolicyChange{Networks: &networks}))
			return must(c.Bots.Overview(c.ctx, host))
		}
		c.pace(false)
		allow("127.0.0.1")
		bot, _, err := c.Bots.Enter(c.ctx, model.Caller{}, model.NewBot{Name: "Ann", URL: bottest.NewStable(c.TB).Bot("ann", 1)})
		c.ok(err)
		c.check("left out", allow().Barred[0].Name, "Ann")
		c.check("let back", len(allow("127.0.0.1").Barred), 0)

		// As when a name comes to lead elsewhere, or a game was queued before the change.
		c.exec(`UPDATE league SET networks = ''`)
		c.pace(true, "random")
		c.await("its pause", func() bool {
			return must(c.Bots.Get(c.ctx, host, bot.ID)).Reason == "its network is not allowed; the host can allow it on the league's page"
		})
		c.pace(false)
		c.check("rated games", c.count(`SELECT count(*) FROM results`), 0)
	})
}

func TestEntrantsThatAreDownAreNamedAndSeedsOutlastTheirLadder(t *testing.T) {
	onBoth(t, Config{}, func(c club) {
		stable := bottest.NewStable(c.TB)
		c.pace(false)
		ann, bob := c.enter("Ann", stable.Bot("ann", 1)), c.enter("Bob", stable.Bot("bob", 1))
		cup := must(c.Tournaments.Add(c.ctx, host, model.NewTournament{Name: "Cup", Deadline: time.Now().Add(time.Hour), Terms: model.Terms{Everyone: true}}))
		state := func() model.TournamentState { return must(c.Tournaments.Get(c.ctx, cup, tournament.AllGames)) }
		c.exec(`UPDATE ratings SET mu = 99, games = 50 WHERE bot = $1`, bob)
		c.ok(c.Ladders.Remove(c.ctx, host, 1))
		c.check("the first seed, and who is down", []any{state().Entrants[0].Bot.Name, len(state().Down)}, []any{"Bob", 0})

		stable.Intercept(func(w http.ResponseWriter, r *http.Request, _ bottest.Call) bool {
			fails := strings.Contains(r.URL.Path, "ann")
			if fails {
				w.WriteHeader(http.StatusBadGateway)
			}
			return fails
		})
		c.ok(c.Tournaments.Start(c.ctx, host, cup))
		c.check("down", state().Down, []model.Badge{must(c.Bots.Get(c.ctx, host, ann)).Badge})

		local := time.Date(2020, 1, 2, 15, 30, 0, 0, time.FixedZone("", -5*3600))
		_, err := c.Tournaments.Add(c.ctx, host, model.NewTournament{Name: "Late", Deadline: local})
		c.checkRefused(err, "2020-01-02 15:30 (UTC-05:00)")
	})
}
