package league

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/internal/testkit/bottest"
)

const usualMaxGames = 2

func namesOf(standings []model.Standing) (names []string) {
	for _, s := range standings {
		names = append(names, fmt.Sprintf("%d.%s", s.Rank, s.Bot.Name))
	}
	return names
}

func TestALadderRanksItsBotsWithinTheirCapsAndCanBeRebuilt(t *testing.T) {
	onBoth(t, Config{Jobs: 16}, func(c club) {
		bots := bottest.NewStable(c)
		c.pace(false)
		weak, strong := c.enter("Weak", bots.Bot("a", 1)), c.enter("Strong", bots.Bot("b", 3))
		c.enter("Fair", bots.Bot("c", 2))
		c.ok(c.Bots.Change(c.ctx, host, strong, model.BotChange{MaxGames: new(1)}))
		c.pace(true)
		c.await("12 games each, and Weak below Fair", func() bool {
			all := must(c.Ladders.AllStandings(c.ctx, 1))
			return !slices.ContainsFunc(all, func(s model.Standing) bool { return s.Games < 12 }) && all[0].Bot.ID == strong && all[2].Bot.ID == weak
		})
		c.pace(false)
		standings := must(c.Ladders.AllStandings(c.ctx, 1))
		c.check("the best and the worst", []int64{standings[0].Losses, standings[2].Wins}, []int{0, 0})
		c.check("Strong's games at once", bots.MostAtOnce("b"), 1)
		c.check("Weak's are at most 2", bots.MostAtOnce("a") <= 2, true)

		games := must(c.Ladders.Get(c.ctx, 1)).Games
		c.check("games rated", standings[0].Games+standings[1].Games+standings[2].Games, 2*games)
		c.check("rebuilding what is right", must(c.Ladders.Rebuild(c.ctx, host, 1)), model.Rebuilt{Games: games, Corrected: 0})
		profile := must(c.Ladders.Profile(c.ctx, 1, weak))
		c.exec(`UPDATE ratings SET mu = 99, wins = 7 WHERE bot = $1`, weak)
		c.exec(`UPDATE placings SET mu = 99`)
		// Results outlive the records.
		must(c.store.Prune(c.ctx, store.Keep{Bytes: 1}, time.Now()))
		c.check("rebuilding what is wrong", must(c.Ladders.Rebuild(c.ctx, host, 1)), model.Rebuilt{Games: games, Corrected: 1})
		c.check("standings after that", must(c.Ladders.AllStandings(c.ctx, 1)), standings)
		c.check("profile after that", must(c.Ladders.Profile(c.ctx, 1, weak)), profile)

		played := profile.Standing.Games
		c.check("curve", []any{len(profile.Curve), profile.Curve[played-1].Rating}, []any{played, profile.Standing.Rating})
		c.check("deaths", profile.Deaths, map[string]int64{"snake-self-collision": played})
		c.check("moves", profile.Latency.Moves, 2*played)
		lost := 0
		for _, r := range profile.Rivals {
			lost += r.Losses - r.Wins - r.Draws
		}
		c.check("losses to rivals", lost, played)

		var paged []int64
		for page := (model.Paging{Limit: 5}); ; {
			got := must(c.Ladders.Games(c.ctx, 1, page))
			for _, game := range got.Items {
				paged = append(paged, -game.Seq)
				c.check("a deleted record's ID", game.Game, "")
			}
			if page.From = got.Next; got.Next == 0 {
				break
			}
		}
		c.check("paged games, the latest first", []any{len(slices.Compact(paged)), slices.IsSorted(paged)}, []any{games, true})
		c.check("Strong's losses", len(must(c.Bots.Games(c.ctx, strong, model.GameFilter{Lost: true}, wholeList)).Items), 0)
		c.check("Weak's losses", len(must(c.Bots.Games(c.ctx, weak, model.GameFilter{Ladder: 1, Lost: true}, wholeList)).Items), played)
		second := must(c.Ladders.Standings(c.ctx, 1, model.Paging{From: 1, Limit: 1}))
		c.check("a page of standings", []any{second.Items, second.Next}, []any{standings[1:2], 2})
	})
}

// planOnly has no worker, so that what planning queues stays to be counted.
func (c club) planOnly() int {
	c.ok(c.plan(c.ctx))
	return c.count(`SELECT count(*) FROM fixtures`)
}

func TestALadderQueuesOnlyWhatItsPaceAndItsBotsAllow(t *testing.T) {
	onBoth(t, Config{}, func(c club) {
		c.check("with yardsticks alone", c.planOnly(), 0)
		c.ok(c.Ladders.Change(c.ctx, host, 1, model.LadderChange{GamesPerHour: new(1)}))
		ann := c.enter("Ann", "simple")
		c.check("at one an hour", []int{c.planOnly(), c.planOnly()}, []int{1, 1})
		c.pace(true, "random")
		c.check("up to its cap", c.planOnly(), usualMaxGames)

		c.ok(c.Bots.Change(c.ctx, host, ann, model.BotChange{Paused: new(true), MaxGames: new(5)}))
		c.check("paused", c.planOnly(), usualMaxGames)
		c.ok(c.Ladders.SetPlaying(c.ctx, host, 1, ann, false))
		c.ok(c.Bots.Change(c.ctx, host, ann, model.BotChange{Paused: new(false)}))
		c.check("off the ladder", []any{c.planOnly(), namesOf(must(c.Ladders.AllStandings(c.ctx, 1)))}, []any{usualMaxGames, "[0.random]"})

		crowd := must(c.Ladders.Add(c.ctx, host, model.NewLadder{Name: "Crowd", Seats: 4, GamesPerHour: 1e6, Yardsticks: []string{"simple", "random"}}))
		c.check("with a seat empty", c.planOnly(), usualMaxGames)
		c.ok(c.Ladders.Change(c.ctx, host, crowd, model.LadderChange{Yardsticks: &[]string{"random", "simple", "expert:medium"}}))
		c.check("its cap is for all ladders", c.planOnly(), 5)
		c.check("seats", len(must(c.Ladders.Get(c.ctx, crowd)).Playing[0].Players), 4)
		c.ok(c.Ladders.Remove(c.ctx, host, crowd))
		c.check("after deleting that ladder", c.planOnly(), usualMaxGames)

		_, err := c.Ladders.Add(c.ctx, host, model.NewLadder{Name: "Tight", Seats: 16, Rules: model.Rules{Width: 3}})
		c.checkRefused(err, "")
		_, err = c.Ladders.Add(c.ctx, host, model.NewLadder{Name: "Typo", Yardsticks: []string{"simpel"}})
		c.checkRefused(err, `did you mean "simple"`)
		c.check("ladders", len(must(c.Ladders.List(c.ctx, wholeList)).Items), 1)
	})
}

func TestABotThatKeepsFailingIsPausedUntilItAnswersAndItsAddressStaysSecret(t *testing.T) {
	onBoth(t, Config{Jobs: 4, trialPause: 200 * time.Millisecond}, func(c club) {
		bots := bottest.NewStable(c)
		c.pace(false)
		id := c.enter("Flaky", bots.Bot("hidden", 2))
		bots.Intercept(func(w http.ResponseWriter, r *http.Request, _ bottest.Call) bool {
			http.Error(w, "nothing at "+r.Host+r.URL.Path, http.StatusNotFound)
			return true
		})
		c.pace(true, "simple")
		c.await("a failed trial", func() bool { return must(c.Bots.Get(c.ctx, host, id)).Trial.Problem != "" })
		c.pace(false)

		public, private := must(c.Bots.Get(c.ctx, model.Caller{}, id)), must(c.Bots.Get(c.ctx, host, id))
		c.check("status", public.Status, model.BotFailing)
		c.check("reason", public.Reason, "it failed most moves of 3 games in a row: it answered with status 404")
		c.check("what a guest sees of the rest", []any{public.URL, public.Trial == nil, public.LastFault}, []any{"", true, ""})
		c.check("the owner sees the whole fault", strings.Contains(private.LastFault, "/hidden/2/move"), true)
		record := string(coilfile.Encode(must(c.store.Load(c.ctx, must(c.Ladders.Games(c.ctx, 1, wholeList)).Items[0].Game))))
		if !strings.Contains(record, "status 404") || strings.Contains(record, "hidden") || strings.Contains(record, "127.0.0.1") {
			c.Errorf("the record is %s", record)
		}

		games := must(c.Ladders.Get(c.ctx, 1)).Games
		c.check("how it dies", must(c.Ladders.Profile(c.ctx, 1, id)).Deaths, map[string]int64{"fault": games})
		c.pace(true, "simple")
		c.check("games while it fails", c.planOnly(), 0)
		bots.Intercept(nil)
		c.await("more games", func() bool { return must(c.Ladders.Get(c.ctx, 1)).Games > games })
		c.check("status after", must(c.Bots.Get(c.ctx, model.Caller{}, id)).Status, model.BotActive)
	})
}

func TestStandingsAsCSVKeepNamesAsText(t *testing.T) {
	standings := []model.Standing{{Rank: 1, Bot: model.Badge{ID: 4, Name: `=1+1,"x"`, Status: model.BotActive}, Rating: -1.5, Mu: 3, Sigma: 1.5, Games: 10, Wins: 10}}
	const want = "rank,name,rating,mu,sigma,games,wins,draws,losses,status,yardstick,bot_id\n" + `1,"'=1+1,""x""",-1.500,3.000,1.500,10,10,0,0,active,false,4` + "\n"
	if got := string(model.StandingsCSV(standings)); got != want {
		t.Errorf("got %s", got)
	}
	if got := string(model.EntrantsCSV([]model.Entrant{{Bot: model.Badge{Name: "Zoë"}}})); !strings.HasPrefix(got, "\ufeffplace,") {
		t.Errorf("got %q", got)
	}
}
