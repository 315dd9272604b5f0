package league

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coil-arena/coil/internal/formats/coilfile"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/players/sandbox"
	"github.com/coil-arena/coil/internal/store"
)

var (
	teacher = model.Caller{Host: true, Guest: "teacher"}
	pupil   = model.Caller{Guest: "pupil", Address: "school", People: 40}
	goesUp  = sandbox.Program{Language: sandbox.JavaScript, Source: "function move() { console.log('private'); return 'up' }"}
)

func (c club) openWorkshop(open bool) {
	c.Helper()
	c.ok(c.Bots.ChangePolicy(c.ctx, host, model.PolicyChange{Workshop: &open}))
}

func TestOnlyTheHostRunsCodeUntilTheyOpenTheWorkshop(t *testing.T) {
	onBoth(t, Config{Jobs: 2}, func(c club) {
		entry := model.NewBot{Name: "Api", Language: goesUp.Language, Source: goesUp.Source}
		_, _, err := c.Bots.Enter(c.ctx, pupil, entry)
		c.checkRefused(err, "has not opened the workshop")
		c.checkRefused(c.Workshop.Join(c.ctx, pupil, "Fern", "", sandbox.JavaScript), "has not opened the workshop")
		c.ok(c.Workshop.Join(c.ctx, teacher, "Teacher", "", sandbox.JavaScript))
		c.check("the host's run", must(c.Workshop.Run(c.ctx, teacher, model.NewRun{Program: goesUp})).Outcome, "lost")

		c.openWorkshop(true)
		c.ok(c.Bots.ChangePolicy(c.ctx, host, model.PolicyChange{Entry: new(model.EntryInvite), InviteCode: new("cobra")}))
		c.checkRefused(c.Workshop.Join(c.ctx, pupil, "Fern", "adder", sandbox.JavaScript), "code is wrong")
		c.ok(c.Workshop.Join(c.ctx, pupil, "Fern", " Cobra", sandbox.JavaScript))
		_, _, err = c.Workshop.Enter(c.ctx, pupil, "", sandbox.Program{Language: sandbox.JavaScript, Source: "function move() {\n nope }"})
		c.checkRefused(err, "failed its trial: line 2: ReferenceError")
		bot, token, err := c.Workshop.Enter(c.ctx, pupil, "", goesUp)
		c.ok(err)
		c.check("its source, to its owner and to others", []string{
			must(c.Bots.Get(c.ctx, model.Caller{Token: token}, bot.ID)).Source, must(c.Bots.Get(c.ctx, model.Caller{}, bot.ID)).Source,
		}, []string{goesUp.Source, ""})

		c.pace(true, "random")
		c.await("a ladder's game", func() bool { return c.count(`SELECT count(*) FROM placings WHERE bot = $1 AND faults = 0`, bot.ID) > 0 })
		game := must(c.Bots.Games(c.ctx, bot.ID, model.GameFilter{}, wholeList)).Items[0].Game
		c.check("whether the record has what it printed", bytes.Contains(coilfile.Encode(must(c.store.Load(c.ctx, game))), []byte("private")), false)

		c.openWorkshop(false)
		c.ok(c.Bots.Try(c.ctx, host, bot.ID))
		c.check("its state", []string{must(c.Bots.Get(c.ctx, host, bot.ID)).Status, must(c.Bots.Get(c.ctx, host, bot.ID)).Reason}, []string{model.BotPaused, model.ClosedReason})
		_, err = c.Workshop.Run(c.ctx, pupil, model.NewRun{Program: goesUp})
		c.checkRefused(err, "has not opened the workshop")
		c.checkRefused(c.Bots.Change(c.ctx, model.Caller{Token: token}, bot.ID, model.BotChange{Source: &goesUp.Source}), "has not opened the workshop")
		c.check("her work", must(c.Workshop.Version(c.ctx, pupil, 1)), goesUp)
		c.openWorkshop(true)
		c.check("its state", must(c.Bots.Get(c.ctx, host, bot.ID)).Status, model.BotActive)
	})
}

func TestVersionsAreKeptComparedAndPrivate(t *testing.T) {
	onBoth(t, Config{}, func(c club) {
		c.openWorkshop(true)
		c.ok(errors.Join(c.Workshop.Join(c.ctx, pupil, "=Fern", "", sandbox.JavaScript), c.Workshop.Join(c.ctx, teacher, "Teacher", "", sandbox.JavaScript)))
		first, _, err := c.Workshop.Enter(c.ctx, pupil, "Fern", goesUp)
		c.ok(err)
		for i := range 32 {
			must(c.Workshop.Keep(c.ctx, pupil, sandbox.Program{Language: goesUp.Language, Source: fmt.Sprint(goesUp.Source, "//", i)}))
		}
		versions := must(c.Workshop.State(c.ctx, pupil)).Author.Versions
		c.check("the newest, the oldest and the entered one", []int{versions[0].Number, versions[29].Number, versions[30].Number}, []int{33, 4, 1})
		c.check("the same code again", must(c.Workshop.Keep(c.ctx, pupil, goesUp)), 1)
		_, err = c.Workshop.Version(c.ctx, teacher, 1)
		c.checkRefused(err, "there is no version 1")

		run := must(c.Workshop.Run(c.ctx, pupil, model.NewRun{Program: goesUp, Version: 33}))
		c.check("a game against a version", []any{len(run.Sent), strings.Count(run.Record, "private"), strings.Contains(run.Record, "Version 33")}, []any{run.Turns, run.Turns, true})
		again, token, err := c.Workshop.Enter(c.ctx, pupil, "", must(c.Workshop.Version(c.ctx, pupil, 33)))
		c.check("a second entry", []any{again.ID, token, err, must(c.Workshop.State(c.ctx, pupil)).Author.Entered}, []any{first.ID, "", nil, 33})

		run = must(c.Workshop.Run(c.ctx, pupil, model.NewRun{Program: sandbox.Program{Language: sandbox.JavaScript, Source: "const move = (s) =>\n s.turn < 1 ? 'up' : s.me.head"}}))
		c.check("a failure", []any{run.Outcome, run.Turns, run.Problem.Line, run.Problem.Advice[:26]}, "[failed 1 2 What stands before the dot]")
		table := string(model.ClassCSV(must(c.Workshop.Class(c.ctx)), []string{"walls"}))
		c.check("the class in "+table, strings.Contains(table, "'=Fern,0,false,javascript,line 2: TypeError"), true)
	})
}

func TestAStoredWorkshopOpens(t *testing.T) {
	folder := t.TempDir()
	content := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile("../store/testdata/version5.db.gz")))))))
	if err := os.WriteFile(filepath.Join(folder, "coil.db"), content, 0o600); err != nil {
		t.Fatal(err)
	}
	c, ann := openClub(t, func() (*store.Store, error) { return store.OpenFolder(t.Context(), folder) }, Config{}), model.Caller{Guest: "ann"}
	state := must(c.Workshop.State(c.ctx, ann))
	c.check("whether an upgrade opens it", state.Open, false)
	c.check("Ann's work", []any{state.Author.Passed, state.Author.Draft, must(c.Workshop.Version(c.ctx, ann, 1))},
		`[[neck] {python def move(s): return "up"} {python def move(s): return "left"}]`)
}
