package queue

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/game"
	"github.com/coil-arena/coil/internal/formats"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/league/bots"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/players/fault"
	"github.com/coil-arena/coil/internal/players/outbound"
	"github.com/coil-arena/coil/internal/players/sandbox"
	"github.com/coil-arena/coil/internal/store/leaguedb"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/snake"
)

// seatPlayers sets the ending's failure if a bot cannot play.
func (q *Queue) seatPlayers(ctx context.Context, f *leaguedb.Fixture, e *ending) ([]match.Player, error) {
	entered, err := q.db.Read.Bots.Among(ctx, f.Bots())
	if err == nil {
		err = q.holdChildren(ctx, f, entered, e)
	}
	seated := make([]match.Player, len(f.Plan.Seats))
	for i := 0; i < len(seated) && err == nil; i++ {
		seat := f.Plan.Seats[i]
		var p *players.Entrant
		var problem string
		if row := slices.IndexFunc(entered, func(b leaguedb.Bot) bool { return b.ID == seat.Bot }); row < 0 {
			p, problem, err = q.seatVisitor(ctx, networksForRequests(f.Policy), seat, f.Plan.ByHost)
		} else if bots.LanguageOf(entered[row].Address) != "" {
			p, problem, err = q.seatProgram(ctx, &entered[row], &e.seats[i], e)
		} else {
			p, problem = q.seatEntered(f.Policy.Networks, &entered[row], &e.seats[i])
		}
		if err != nil {
			return nil, err
		}
		if e.seats[i].latencies = map[int64]int{}; problem != "" {
			e.failure = seat.Name + " " + problem
			continue
		}
		q.processors.Share(p)
		seated[i] = p.Seated()
	}
	return seated, err
}

// holdChildren waits until there is room for all of a game's programs.
func (q *Queue) holdChildren(ctx context.Context, f *leaguedb.Fixture, entered []leaguedb.Bot, e *ending) error {
	programs := 0
	for _, b := range entered {
		language := bots.LanguageOf(b.Address)
		// A bot may have changed its language since the game was queued.
		if err := language.Check(); err != nil {
			return err
		}
		if language != "" {
			programs++
		}
	}
	if programs == 0 {
		return nil
	}
	release, err := q.children.Take(ctx, sandbox.User{Address: string(f.Kind())}, programs)
	if err == nil {
		e.cleanUp = append(e.cleanUp, release)
	}
	return err
}

func (q *Queue) seatProgram(ctx context.Context, row *leaguedb.Bot, s *seatResult, e *ending) (_ *players.Entrant, problem string, _ error) {
	s.Address, s.HadFailed = row.Address, row.Failures > 0
	policy, err := q.db.Read.Policy.Get(ctx)
	if s.barred = !row.ByHost && !policy.Workshop; err != nil || s.barred {
		return nil, "may not run while the workshop is closed", err
	}
	program, err := q.bots.Program(ctx, row)
	e.cleanUp = append(e.cleanUp, program.Close)
	p := players.Enter(program)
	bots.Dress(p, row)
	return p, "", err
}

// seatEntered seats a bot even if it is down: in a league that loses the game.
func (q *Queue) seatEntered(networks string, row *leaguedb.Bot, s *seatResult) (_ *players.Entrant, problem string) {
	p, err := q.dialer.Entered(networks, row.Address, row.ByHost)
	if err != nil {
		return nil, "has been removed"
	}
	s.Address, s.HadFailed = row.Address, row.Failures > 0
	bots.Dress(p, row)
	return p, ""
}

// seatVisitor takes from a guest only what answers as a Battlesnake, so that a server cannot
// be made to post to just any site.
func (q *Queue) seatVisitor(ctx context.Context, networks string, seat leaguedb.Seat, byHost bool) (_ *players.Entrant, problem string, err error) {
	p, err := q.dialer.Player(networks, seat.Address, byHost)
	if err != nil {
		return nil, "is not a bot that this Coil knows", nil
	}
	p.Name = seat.Name
	err = p.Greet(ctx, 0)
	switch failure, failed := errors.AsType[*battlesnake.Fault](err); {
	case !failed || outbound.IsShortage(failure):
		return p, "", err
	case errors.Is(failure, outbound.ErrPrivate):
		return nil, "is at a private address, which only the host may use", nil
	case fault.IsDown(failure) || !byHost:
		return nil, fault.Public(failure).Message + " at GET /", nil
	}
	return p, "", nil
}

// newGame seats players on a plan's first board. The same plan always gives the same one.
func newGame(ctx context.Context, p *leaguedb.Plan, seated []match.Player) (*match.Game, error) {
	setup, err := p.Rules.Setup()
	if err != nil {
		return nil, err
	}
	if p.Position == "" {
		return setup.NewGame(uint64(p.Seed), seated)
	}
	file, err := formats.Read(ctx, "position", strings.NewReader(p.Position), gamefile.Hints{})
	if err != nil {
		return nil, err
	}
	setup.Ruleset, setup.Settings = file.Ruleset, file.Settings
	model.Assign(&setup.Ruleset.HazardDamage, p.Rules.HazardDamage)
	board := file.Last().Board
	board.Snakes = slices.DeleteFunc(slices.Clone(board.Snakes), snake.Snake.Eliminated)
	return setup.NewGame(uint64(p.Seed), seated, game.WithPosition(board, file.Last().Turn))
}
