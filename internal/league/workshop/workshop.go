// Package workshop is where people write a bot in the browser: their drafts and versions, their
// trial games and lessons, and the host's view of the class. It knows nothing of HTTP.
package workshop

import (
	"cmp"
	"context"
	"runtime"
	"strings"

	"github.com/coil-arena/coil/internal/lab/lessons"
	"github.com/coil-arena/coil/internal/league/bots"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/overload"
	"github.com/coil-arena/coil/internal/players/sandbox"
	"github.com/coil-arena/coil/internal/store/leaguedb"
)

const (
	maxAuthors, authorsForEachPerson = 2000, 5
	maxVersions                      = 30
	// A child mostly waits for its turn, so a processor can serve several.
	childrenPerProcessor = 4
)

// Service is safe for use by many goroutines.
type Service struct {
	db    *leaguedb.DB
	bots  *bots.Registry
	gauge *overload.Gauge
	pool  *sandbox.Pool
}

// NewService gives way to a gauge, which may be nil.
func NewService(db *leaguedb.DB, registry *bots.Registry, gauge *overload.Gauge) *Service {
	return &Service{db, registry, gauge, sandbox.NewPool(childrenPerProcessor * runtime.GOMAXPROCS(0))}
}

// State is the workshop as one caller finds it.
type State struct {
	Host      bool          `json:"host"`
	Open      bool          `json:"open" doc:"The host lets others run code"`
	Refusal   string        `json:"refusal,omitempty" doc:"Why the caller may not run code"`
	NeedsCode bool          `json:"needsCode,omitempty" doc:"The invite code would let them"`
	NoPython  string        `json:"noPython,omitempty" doc:"Why this server runs no Python"`
	Author    *model.Author `json:"author,omitempty" doc:"The caller, once they have joined"`
	DraftTag  string        `json:"draftTag,omitempty" doc:"Names the author's draft"`
}

// State needs no leave: an author can always read their own work.
func (s *Service) State(ctx context.Context, caller model.Caller) (State, error) {
	policy, err := s.db.Read.Policy.Get(ctx)
	if err != nil {
		return State{}, err
	}
	a, err := s.db.Read.Authors.Of(ctx, caller.Guest)
	state, invite := State{Host: caller.Host, Open: policy.Workshop}, ""
	if a != nil {
		state.Author, state.DraftTag, invite = &a.Author, tagOf(a.Draft), a.InviteHash
		a.Versions, err = s.db.Read.Authors.Versions(ctx, a.ID)
	}
	if refusal := bots.AdmitProgram(policy, caller, invite); refusal != nil {
		state.Refusal, state.NeedsCode = refusal.Error(), policy.Workshop && policy.Entry == model.EntryInvite
	}
	if why := sandbox.Python.Check(); why != nil {
		state.NoPython = why.Error()
	}
	return state, err
}

// Join makes the caller an author, or renames one.
func (s *Service) Join(ctx context.Context, caller model.Caller, name, inviteCode string, language sandbox.Language) (err error) {
	a := &leaguedb.Author{InviteHash: bots.HashOfCode(inviteCode)}
	a.Draft = sandbox.Program{Language: language, Source: lessons.Starters()[language]}
	if a.Name, err = bots.CleanName(name); err != nil {
		return err
	}
	if caller.Guest == "" {
		return errNoCookie
	}
	return s.db.Exclusively(ctx, func(ctx context.Context, tx leaguedb.Tables) error {
		policy, err := tx.Policy.Get(ctx)
		known, unread := tx.Authors.Of(ctx, caller.Guest)
		if known != nil {
			a.InviteHash = cmp.Or(a.InviteHash, known.InviteHash)
		}
		if err := cmp.Or(err, unread, bots.AdmitProgram(policy, caller, a.InviteHash)); err != nil {
			return err
		}
		if taken, err := tx.Authors.NameTaken(ctx, caller.Guest, a.Name); err != nil || taken && known == nil {
			return cmp.Or(err, model.Refuse(model.Conflict, "somebody here is called %s already; add a letter of your surname", a.Name))
		}
		address := model.HashOf(caller.Address)
		switch all, own, err := tx.Authors.Count(ctx, address); {
		case err != nil:
			return err
		case known != nil:
		case caller.Address != "" && own >= caller.Share(authorsForEachPerson, maxAuthors):
			return model.Refuse(model.TooMany, "%d people from your network have joined already; the host can remove some on the class page", own)
		case all >= maxAuthors:
			return model.Refuse(model.Conflict, "the workshop is full; the host can remove people on the class page")
		}
		return tx.Authors.Join(ctx, caller.Guest, address, a)
	})
}

var errNoCookie = model.Refuse(model.Forbidden, "the workshop knows you by a cookie; allow cookies, and load its page again")

func (s *Service) author(ctx context.Context, caller model.Caller) (*leaguedb.Author, error) {
	a, err := s.db.Read.Authors.Of(ctx, caller.Guest)
	if a == nil && err == nil {
		err = model.Refuse(model.Forbidden, "you have not joined the workshop; load its page again")
	}
	return a, err
}

// Admit returns a program ready to run, if its author may run code and this server can.
func (s *Service) Admit(ctx context.Context, caller model.Caller, p sandbox.Program) (*leaguedb.Author, sandbox.Program, error) {
	a, err := s.author(ctx, caller)
	if err != nil {
		return nil, p, err
	}
	policy, err := s.db.Read.Policy.Get(ctx)
	if err := cmp.Or(err, bots.AdmitProgram(policy, caller, a.InviteHash)); err != nil {
		return nil, p, err
	}
	p, err = p.Clean()
	return a, p, model.AsInvalid(cmp.Or(err, p.Language.Check()))
}

// Saved is a draft that has been stored.
type Saved struct {
	Tag  string `json:"tag"`
	Kept int    `json:"kept,omitempty" doc:"The version that has the draft before, which the editor had not seen"`
}

func tagOf(p sandbox.Program) string { return model.HashOf(p.Source)[:16] }

// SaveDraft works while the workshop is closed too, so that nothing typed is lost. For the same
// reason it keeps, as a version, a draft that another tab has saved since the one with that tag.
func (s *Service) SaveDraft(ctx context.Context, caller model.Caller, p sandbox.Program, seenTag string) (saved Saved, err error) {
	a, err := s.author(ctx, caller)
	p, invalid := p.Clean()
	if err := cmp.Or(err, model.AsInvalid(invalid)); err != nil {
		return saved, err
	}
	if saved.Tag = tagOf(p); seenTag != "" && seenTag != tagOf(a.Draft) && p != a.Draft {
		if saved.Kept, err = s.Keep(ctx, caller, a.Draft); err != nil {
			return saved, err
		}
	}
	return saved, s.db.Write.Authors.SaveDraft(ctx, a.ID, p)
}

// Keep returns the number of the version that has a program.
func (s *Service) Keep(ctx context.Context, caller model.Caller, p sandbox.Program) (number int, err error) {
	a, err := s.author(ctx, caller)
	p, invalid := p.Clean()
	if err := cmp.Or(err, model.AsInvalid(invalid)); err != nil {
		return 0, err
	}
	return number, s.db.Exclusively(ctx, func(ctx context.Context, tx leaguedb.Tables) (err error) {
		number, err = tx.Authors.Keep(ctx, a, p, maxVersions)
		return err
	})
}

// Version returns one of the caller's own, or for 0 their draft.
func (s *Service) Version(ctx context.Context, caller model.Caller, number int) (sandbox.Program, error) {
	switch a, err := s.author(ctx, caller); {
	case err != nil:
		return sandbox.Program{}, err
	case number == 0:
		return a.Draft, nil
	default:
		return s.db.Read.Authors.Version(ctx, a.ID, number)
	}
}

// Export returns all of a guest's code, by version, with their draft as 0.
func (s *Service) Export(ctx context.Context, guest string) (map[int]sandbox.Program, error) {
	a, err := s.db.Read.Authors.Of(ctx, guest)
	if a == nil {
		return nil, err
	}
	all := map[int]sandbox.Program{0: a.Draft}
	versions, err := s.db.Read.Authors.Versions(ctx, a.ID)
	for i := 0; i < len(versions) && err == nil; i++ {
		all[versions[i].Number], err = s.db.Read.Authors.Version(ctx, a.ID, versions[i].Number)
	}
	return all, err
}

// Enter keeps a program as a version, and has the caller's bot play it. The token is set if that bot is new.
func (s *Service) Enter(ctx context.Context, caller model.Caller, name string, p sandbox.Program) (bot model.Bot, token string, err error) {
	a, p, err := s.Admit(ctx, caller, p)
	if err != nil {
		return bot, "", err
	}
	if bot, token, err = s.bots.EnterProgram(ctx, caller, a.Bot, cmp.Or(strings.TrimSpace(name), a.Name), p); err != nil {
		return bot, "", err
	}
	return bot, token, s.db.Exclusively(ctx, func(ctx context.Context, tx leaguedb.Tables) error {
		number, err := tx.Authors.Keep(ctx, a, p, maxVersions)
		if err != nil {
			return err
		}
		return cmp.Or(tx.Authors.SetEntered(ctx, a.ID, bot.ID, number), tx.Bots.SetOwner(ctx, bot.ID, caller.Guest))
	})
}

// Class lists the authors by name. Only the host may see what it and [Service.Author] return.
func (s *Service) Class(ctx context.Context) ([]model.Author, error) {
	rows, err := s.db.Read.Authors.All(ctx)
	class := make([]model.Author, len(rows))
	for i := range rows {
		class[i] = rows[i].Author
	}
	return class, err
}

// Author returns one with their draft.
func (s *Service) Author(ctx context.Context, id int64) (model.Author, error) {
	a, err := s.db.Read.Authors.Get(ctx, id)
	return a.Author, err
}

// Remove is for the host.
func (s *Service) Remove(ctx context.Context, caller model.Caller, id int64) error {
	return s.db.ChangeAsHost(ctx, caller, func(ctx context.Context, tx leaguedb.Tables) error { return tx.Authors.Remove(ctx, id) })
}
