package queue

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/coil-arena/coil/internal/formats"
	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/league/bots"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/league/schedule"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/internal/store/leaguedb"
	"github.com/coil-arena/coil/internal/text/sanitize"
	"github.com/coil-arena/coil/record"
)

const (
	// Past this many queued games, only the host may add more.
	maxQueued, queuedForEachPerson = 5000, 10
	// These are the limits of [model.Rules], to which a position is held too.
	maxTimeoutMs, maxSide = 5000, 64
)

// Add returns an unrated game's ID once the game is sure to be played.
func (q *Queue) Add(ctx context.Context, caller model.Caller, request model.NewGame) (string, error) {
	if err := q.checkMayQueue(ctx, caller); err != nil {
		return "", err
	}
	f := schedule.NewFixture(request.Rules)
	f.Plan.ByHost, f.Guest = caller.Host, caller.Address
	model.Assign(&f.Plan.Seed, request.Seed)
	if err := q.seatRequested(ctx, f, request); err != nil {
		return "", err
	}
	if request.Position != nil && string(request.Position) != "null" {
		if err := caller.Spend(ctx, func(ctx context.Context) error { return model.AsInvalid(startAt(ctx, &f.Plan, request.Position)) }); err != nil {
			return "", err
		}
	}
	setup, err := f.Plan.Rules.Setup()
	if err == nil {
		f.Plan.Rules = model.RulesOf(setup)
		_, err = newGame(ctx, &f.Plan, players.StandIns(len(request.Bots)))
	}
	if err != nil {
		return "", model.AsInvalid(err)
	}
	return f.ID, q.db.Exclusively(ctx, func(ctx context.Context, tx leaguedb.Tables) error {
		if err := checkRoom(ctx, tx, caller); err != nil {
			return err
		}
		return q.Enqueue(ctx, tx, f)
	})
}

// checkMayQueue keeps those who may not enter a bot from making the server call one, or list their names.
func (q *Queue) checkMayQueue(ctx context.Context, caller model.Caller) error {
	if caller.Host {
		return nil
	}
	may, err := q.db.Read.Policy.Admits(ctx, model.HashOf(caller.Token))
	if err == nil && !may {
		return model.Refuse(model.Forbidden, "entry is not open, so only the host and the owners of bots may queue a game; send your token")
	}
	return err
}

func checkRoom(ctx context.Context, tx leaguedb.Tables, caller model.Caller) error {
	if caller.Host {
		return nil
	}
	queued, _, own, err := tx.Fixtures.Count(ctx, caller.Address)
	switch {
	case caller.Address != "" && own >= caller.Share(queuedForEachPerson, maxQueued):
		return model.Refuse(model.TooMany, "%d games from your network have yet to end; try again when some have", own)
	case queued >= maxQueued:
		return model.Refuse(model.Busy, "%d games are waiting already; try again in a minute", queued)
	}
	return err
}

// networksForRequests keeps those who may not enter a bot off the host's networks too.
func networksForRequests(p leaguedb.Policy) string {
	if p.Entry != model.EntryOpen {
		return ""
	}
	return p.Networks
}

func (q *Queue) seatRequested(ctx context.Context, f *leaguedb.Fixture, request model.NewGame) error {
	if len(request.Names) > len(request.Bots) {
		return model.Refuse(model.Invalid, "there are %d names for %d bots", len(request.Names), len(request.Bots))
	}
	policy, err := q.db.Read.Policy.Get(ctx)
	if err != nil {
		return err
	}
	networks, names := networksForRequests(policy), make([]string, len(request.Bots))
	for i, address := range request.Bots {
		address = strings.TrimSpace(address)
		p, err := q.dialer.Player(networks, address, f.Plan.ByHost)
		if err != nil {
			return model.Refuse(model.Invalid, "bot %d: %v", i+1, err)
		}
		if !f.Plan.ByHost && bots.IsBarred(ctx, networks, p) {
			return bots.ErrPrivate
		}
		if names[i] = address; p.Address != "" {
			names[i] = fmt.Sprint("Bot ", i+1)
		}
		if i < len(request.Names) && request.Names[i] != "" {
			if names[i], err = bots.CleanName(request.Names[i]); err != nil {
				return model.Refuse(model.Invalid, "bot %d: %v", i+1, err)
			}
		}
		schedule.Seat(f, leaguedb.Seat{Address: address}, address)
	}
	for i, name := range sanitize.Distinct(names) {
		f.Plan.Seats[i].Name = name
	}
	return nil
}

// startAt takes from a position the rules that the plan does not have.
func startAt(ctx context.Context, p *leaguedb.Plan, text []byte) error {
	const maxBytes, maxStoredBytes = 1 << 20, 128 << 10
	if file := ""; json.Unmarshal(text, &file) == nil {
		text = []byte(file)
	}
	r := &p.Rules
	file, err := formats.Read(ctx, "position", bytes.NewReader(text), gamefile.Hints{Width: r.Width, Height: r.Height, Ruleset: r.Ruleset, GuestBytes: maxBytes})
	if err != nil {
		return err
	}
	frame, err := file.Turn(gamefile.AnyTurn)
	switch b := frame.Board; {
	case err != nil:
		return err
	case cmp.Or(r.Width, b.Width) != b.Width || cmp.Or(r.Height, b.Height) != b.Height:
		return fmt.Errorf("the position's board is %d×%d, which width and height cannot change", b.Width, b.Height)
	case max(b.Width, b.Height) > maxSide:
		return fmt.Errorf("the position's board is %d×%d, but a side may be at most %d", b.Width, b.Height, maxSide)
	case len(frame.Living()) != len(p.Seats):
		return fmt.Errorf("give one bot for each snake that is alive in the position: that is %d, not %d", len(frame.Living()), len(p.Seats))
	}
	*r = model.Rules{
		Ruleset: file.Ruleset.Name, Map: cmp.Or(r.Map, file.Map), Width: frame.Board.Width, Height: frame.Board.Height,
		TimeoutMs:    cmp.Or(r.TimeoutMs, min(max(int(file.Timeout.Milliseconds()), 0), maxTimeoutMs)),
		HazardDamage: cmp.Or(r.HazardDamage, &file.Ruleset.HazardDamage),
	}
	p.Position = string(coilfile.Encode(gamefile.Of(record.New(file.Header, frame))))
	if len(p.Position) > maxStoredBytes {
		return fmt.Errorf("the position takes %d KB as a record, over the limit of %d KB", len(p.Position)>>10, maxStoredBytes>>10)
	}
	return nil
}
