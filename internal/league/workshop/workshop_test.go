package workshop_test

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/lab/lessons"
	"github.com/coil-arena/coil/internal/league"
	"github.com/coil-arena/coil/internal/league/model"
	"github.com/coil-arena/coil/internal/league/workshop"
	"github.com/coil-arena/coil/internal/players/process"
	"github.com/coil-arena/coil/internal/players/sandbox"
	"github.com/coil-arena/coil/internal/store"
	"github.com/coil-arena/coil/snake"
)

var (
	teacher   = model.Caller{Host: true, Guest: "teacher"}
	languages = []sandbox.Language{sandbox.Python, sandbox.JavaScript}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t testing.TB, language sandbox.Language) *workshop.Service {
	if err := language.Check(); err != nil && os.Getenv("CI") == "" {
		t.Skipf("skipped: %v", err)
	}
	s := must(store.OpenFolder(t.Context(), t.TempDir()))
	l := must(league.Open(t.Context(), s, league.Config{}))
	t.Cleanup(func() { l.Close(); _ = s.Close() })
	if err := l.Workshop.Join(t.Context(), teacher, "Teacher", "", language); err != nil {
		t.Fatal(err)
	}
	return l.Workshop
}

// modelAnswers has the starter, and then the program after each lesson.
func modelAnswers(language sandbox.Language) []sandbox.Program {
	answers := []sandbox.Program{{Language: language, Source: lessons.Starters()[language]}}
	last := must(txtar.ParseFile("../../lab/lessons/testdata/simple.txtar")).Files
	marker := regexp.MustCompile(`(?m)^.*Add your rules above`)
	for i, l := range lessons.All() {
		solution := cmp.Or(l.Solutions[language], string(last[slices.IndexFunc(last, func(f txtar.File) bool { return f.Name == string(language) })].Data))
		at := marker.FindStringIndex(answers[i].Source)[0]
		answers = append(answers, sandbox.Program{Language: language, Source: answers[i].Source[:at] + solution + answers[i].Source[at:]})
	}
	return answers
}

func TestEachLessonIsPassedByItsAnswerAndNotByTheOneBefore(t *testing.T) {
	for _, language := range languages {
		t.Run(string(language), func(t *testing.T) {
			t.Parallel()
			w, answers, ctx := open(t, language), modelAnswers(language), t.Context()
			for i, l := range lessons.All() {
				before, after := must(w.Check(ctx, teacher, l.ID, answers[i])), must(w.Check(ctx, teacher, l.ID, answers[i+1]))
				if before.Passed || before.Run.Record == "" || before.Run.Problem != nil || !after.Passed {
					t.Errorf("%s: the answer before got %q, and its own %q", l.ID, before.Message, after.Message)
				}
				if len(l.Boards) > 0 && !must(w.Check(ctx, teacher, l.ID, answers[len(answers)-2])).Passed {
					t.Errorf("%s fails once the later lessons are done", l.ID)
				}
			}
			if passed := must(w.State(ctx, teacher)).Author.Passed; len(passed) != len(lessons.All()) {
				t.Errorf("these are passed: %v", passed)
			}
		})
	}
}

// The servers stand in for the official starters', which call all four functions.
func TestADownloadPlaysAsAFileAndInAStarterAndPastedBack(t *testing.T) {
	for language, c := range map[sandbox.Language]struct{ program, file, server string }{
		sandbox.Python: {"python3", "server.py", `def run_server(h):
    h["start"]({}), h["end"]({})
    print(h["info"]()["apiversion"], h["move"]({})["move"])`},
		sandbox.JavaScript: {"node", "server.js", `export default (h) => { h.start({}); h.end({}); console.log(h.info().apiversion, h.move({}).move) }`},
	} {
		t.Run(string(language), func(t *testing.T) {
			w, dir, ctx := open(t, language), t.TempDir(), t.Context()
			if _, err := exec.LookPath(c.program); err != nil {
				t.Skipf("skipped: %s is missing", c.program)
			}
			source := map[sandbox.Language]string{sandbox.Python: "def move(s): return 'left'", sandbox.JavaScript: "const move = () => 'left'"}[language]
			name, content := workshop.AsFile(sandbox.Program{Language: language, Source: source})
			write := func(name, text string) {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			write(name, string(content))
			asFile := must(process.New(ctx, filepath.Join(dir, name), nil))
			defer asFile.Close()
			if move, answer := asFile.Ask(ctx, battlesnake.Request{Game: battlesnake.Game{Timeout: 30_000}}); move != snake.West {
				t.Errorf("as a file it gave %+v", answer)
			}

			write(c.file, c.server)
			write("package.json", `{"type":"module"}`)
			if said, err := exec.CommandContext(ctx, c.program, filepath.Join(dir, name)).CombinedOutput(); string(said) != "1 left\n" {
				t.Errorf("in a starter it said %s (%v)", said, err)
			}
			if run := must(w.Run(ctx, teacher, model.NewRun{Program: sandbox.Program{Language: language, Source: string(content)}})); run.Outcome != "lost" {
				t.Errorf("pasted back, it gave %+v", run.Problem)
			}
		})
	}
}

func TestADraftThatAnotherTabWouldOverwriteIsKeptAsAVersion(t *testing.T) {
	w, ctx := open(t, sandbox.JavaScript), t.Context()
	code := func(source string) sandbox.Program {
		return sandbox.Program{Language: sandbox.JavaScript, Source: source}
	}
	start := must(w.State(ctx, teacher)).DraftTag
	first := must(w.SaveDraft(ctx, teacher, code("// an hour's work"), start))
	second := must(w.SaveDraft(ctx, teacher, code("// and more"), first.Tag))
	stale := must(w.SaveDraft(ctx, teacher, code("// a stray key"), start))
	if first.Kept+second.Kept != 0 || stale.Kept == 0 || must(w.Version(ctx, teacher, stale.Kept)) != code("// and more") {
		t.Errorf("got %v, %v and %v", first, second, stale)
	}
	if err := w.Join(ctx, model.Caller{Host: true, Guest: "another"}, "teacher", "", sandbox.JavaScript); err == nil {
		t.Error("two have one name")
	}
}

func TestAdviceNamesTheMistakeThatWasMade(t *testing.T) {
	w, starters := open(t, sandbox.Python), lessons.Starters()
	for want, p := range map[string]sandbox.Program{
		"left edge":      {Language: sandbox.Python, Source: strings.Replace(starters[sandbox.Python], "points = 0\n", "points = 0\nif cell == me['body'][1]:\n    points -= 1\n", 1)},
		"other language": {Language: sandbox.JavaScript, Source: starters[sandbox.Python]},
		"console.log":    {Language: sandbox.JavaScript, Source: "function move(s) { print(s) }"},
	} {
		if run := must(w.Run(t.Context(), teacher, model.NewRun{Program: p})); run.Problem == nil || !strings.Contains(run.Problem.Advice, want) {
			t.Errorf("got %+v, and not %q", run.Problem, want)
		}
	}
}
