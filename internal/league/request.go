package league

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/coil-arena/coil/internal/formats/gamefile"
	"github.com/coil-arena/coil/internal/text/sanitize"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
)

const (
	// Past this many queued games, only the host may add more.
	maxQueued, queuedForEachPerson = 5000, 10
	lookupTimeout                  = 3 * time.Second
)

// NewGame asks for one unrated game.
type NewGame struct {
	Bots  []string `json:"bots" minItems:"1" maxItems:"16" nullable:"false" doc:"By seat: URLs, or built-in bots. A private address needs the host's token"`
	Names []string `json:"names,omitempty" maxItems:"16" doc:"In the order of bots. Games are public, so a URL is never used as a name"`
	Rules
	Seed     *int64          `json:"seed,omitempty"`
	Position json.RawMessage `json:"position,omitempty" doc:"Where to start: a Battlesnake request, or a string with any file that Coil reads. Its living snakes go to the bots in order, and its rules are the defaults"`
}

// Queue returns a game's ID once the game is sure to be played.
func (l *League) Queue(ctx context.Context, caller Caller, request NewGame) (string, error) {
	if err := l.checkMayQueue(ctx, caller); err != nil {
		return "", err
	}
	f := newFixture(request.Rules)
	f.plan.ByHost, f.guest = caller.Host, caller.Address
	assign(&f.plan.Seed, request.Seed)
	if err := l.seatRequested(ctx, f, request); err != nil {
		return "", err
	}
	if request.Position != nil && string(request.Position) != "null" {
		err := caller.chore(ctx, func(ctx context.Context) error { return invalid(f.plan.startAt(ctx, request.Position)) })
		if err != nil {
			return "", err
		}
	}
	setup, err := f.plan.Rules.requested()
	if err == nil {
		f.plan.Rules = rulesOf(setup)
		_, err = f.plan.newGame(ctx, standIns(len(request.Bots)))
	}
	if err != nil {
		return "", invalid(err)
	}
	return f.id, l.store.Exclusively(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if !caller.Host {
			if err := checkQueueHasRoom(ctx, tx, caller); err != nil {
				return err
			}
		}
		return l.enqueue(ctx, tx, f)
	})
}

// checkMayQueue keeps those who may not enter a bot from making the server call one, or list their names.
func (l *League) checkMayQueue(ctx context.Context, caller Caller) error {
	if caller.Host {
		return nil
	}
	var may bool
	err := l.read.QueryRowContext(ctx, `SELECT entry = $1 OR EXISTS (SELECT 1 FROM bots WHERE token = $2) FROM league`, entryOpen, hashOf(caller.Token)).Scan(&may)
	if err == nil && !may {
		return refuse(Forbidden, "entry is not open, so only the host and the owners of bots may queue a game; send your token")
	}
	return err
}

func checkQueueHasRoom(ctx context.Context, tx *sql.Tx, caller Caller) error {
	var queued, own int
	err := tx.QueryRowContext(ctx, `SELECT (SELECT count(*) FROM fixtures WHERE status = 'queued'),
		(SELECT count(*) FROM fixtures WHERE guest = $1 AND guest <> '')`, caller.Address).Scan(&queued, &own)
	switch {
	case caller.Address != "" && own >= caller.share(queuedForEachPerson, maxQueued):
		return refuse(TooMany, "%d games from your network have yet to end; try again when some have", own)
	case queued >= maxQueued:
		return refuse(Busy, "%d games are waiting already; try again in a minute", queued)
	}
	return err
}

func (l *League) seatRequested(ctx context.Context, f *fixture, request NewGame) error {
	if len(request.Names) > len(request.Bots) {
		return refuse(Invalid, "there are %d names for %d bots", len(request.Names), len(request.Bots))
	}
	p, err := loadPolicy(ctx, l.read)
	if err != nil {
		return err
	}
	p = p.forQueuedGames()
	for i, address := range request.Bots {
		address = strings.TrimSpace(address)
		b, err := l.reach.bot(p, address, f.plan.ByHost)
		if err != nil {
			return refuse(Invalid, "bot %d: %v", i+1, err)
		}
		name := address
		if b.URL() != "" {
			if name = fmt.Sprint("Bot ", i+1); !f.plan.ByHost && isBarred(ctx, p, b) {
				return errPrivate
			}
		}
		if i < len(request.Names) && request.Names[i] != "" {
			if name, err = sanitize.Clean("name", request.Names[i], maxBotName); err != nil {
				return refuse(Invalid, "bot %d: %v", i+1, err)
			}
		}
		f.seat(seatPlan{Name: name, Address: address}, address)
	}
	distinctNames(f.plan.Seats)
	return nil
}

func distinctNames(seats []seatPlan) {
	players := make([]record.Player, len(seats))
	for i, seat := range seats {
		players[i].Name = seat.Name
	}
	for i, p := range record.Distinct(players) {
		seats[i].Name = p.Name
	}
}

func isBarred(ctx context.Context, p policy, b *match.Bot) bool {
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	address, err := url.Parse(b.URL())
	return err != nil || p.ranges().Bar(ctx, address.Hostname())
}

// startAt takes from a position the rules that the plan does not have.
func (p *plan) startAt(ctx context.Context, text []byte) error {
	const maxBytes, maxStoredBytes = 1 << 20, 128 << 10
	if file := ""; json.Unmarshal(text, &file) == nil {
		text = []byte(file)
	}
	r := &p.Rules
	file, err := gamefile.Read(ctx, "position", bytes.NewReader(text), gamefile.Hints{Width: r.Width, Height: r.Height, Ruleset: r.Ruleset, GuestBytes: maxBytes})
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
	*r = Rules{
		Ruleset: file.Ruleset.Name, Map: cmp.Or(r.Map, file.Map), Width: frame.Board.Width, Height: frame.Board.Height,
		TimeoutMs:    cmp.Or(r.TimeoutMs, min(max(int(file.Timeout.Milliseconds()), 0), maxTimeoutMs)),
		HazardDamage: cmp.Or(r.HazardDamage, &file.Ruleset.HazardDamage),
	}
	p.Position = string(gamefile.Encode(gamefile.Of(record.New(file.Header, frame))))
	if len(p.Position) > maxStoredBytes {
		return fmt.Errorf("the position takes %d KB as a record, over the limit of %d KB", len(p.Position)>>10, maxStoredBytes>>10)
	}
	return nil
}
