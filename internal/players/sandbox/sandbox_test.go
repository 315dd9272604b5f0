package sandbox

import (
	"context"
	"fmt"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/coil-arena/coil/battlesnake"
	"github.com/coil-arena/coil/internal/players"
	"github.com/coil-arena/coil/match"
	"github.com/coil-arena/coil/record"
	"github.com/coil-arena/coil/snake"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func needs(t testing.TB, language Language) {
	t.Helper()
	if err := language.Check(); err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skipf("skipped: %v", err)
	}
}

func opening(t testing.TB, timeout time.Duration) match.Turn {
	setup, _ := match.NamedSetup("", "")
	setup.Timeout = timeout
	g, err := setup.NewGame(1, players.StandIns(2))
	if err != nil {
		t.Fatal(err)
	}
	return match.Turn{Header: &g.Header, Frame: record.First(g.Start)}
}

// ask returns a program's move, and the first call that failed or else its last.
func ask(t *testing.T, language Language, source string, timeout time.Duration) (string, Call) {
	t.Helper()
	needs(t, language)
	var last Call
	b := New(Program{language, source})
	defer b.Close()
	b.Trace = func(c Call) {
		if last.Failure == nil {
			last = c
		}
	}
	move, _ := b.Move(t.Context(), opening(t, timeout))
	return battlesnake.MoveName(move), last
}

const ample = 20 * time.Second

func TestProgramsAsPeopleWriteThemPlay(t *testing.T) {
	t.Parallel()
	for _, p := range []Program{
		{Python, "def move(s):\n  print('turn', s['turn'])\n  return 'left'"},
		{Python, `import random, typing, collections, heapq, math, copy, dataclasses, itertools, time, re, enum, functools, statistics, datetime
@dataclasses.dataclass
class Way:
    name: str
def info() -> typing.Dict: return {"apiversion": "1"}
def move(game_state: typing.Dict) -> typing.Dict:
    print(f"turn {game_state['turn']}")
    return {"move": Way(random.choice(["left"])).name}
if __name__ == "__main__":
    from server import run_server`},
		{JavaScript, `function move(s) { console.log("turn", s.turn); return "left" }`},
		{JavaScript, "import runServer from './server.js';\nfunction go(s) { console.log(`turn ${s.turn}`); return {move: 'left'} }\nrunServer({move: go});"},
		{JavaScript, `export const move = async ({turn}) => { console.log("turn", await turn); return structuredClone({move: "left"}) }`},
		{JavaScript, "const go = (s) => (console.log('turn', s?.turn ?? 9), 'left')\nexport default {move: go}"},
		{JavaScript, "exports.move = (s) => (console.log('turn', s.turn), 'left')"},
	} {
		if move, call := ask(t, p.Language, p.Source, ample); move != "left" || call.Printed != "turn 0" || call.Failure != nil {
			t.Errorf("%s\nwent %s, printed %q and failed with %v", p.Source, move, call.Printed, call.Failure)
		}
	}
}

func TestAFailureHasItsKindAndLine(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		language     Language
		source, kind string
		line         int
	}{
		{Python, "def move(s):\nreturn 'up'", "IndentationError", 2},
		{Python, "def f(s):\n  return s['nope']\ndef move(s):\n  f(s)", "KeyError", 2},
		{Python, "def Move(s): pass", NoMove, 0},
		{Python, "def move(s): pass", BadAnswer, 0},
		{Python, "def move(s): return {'up'}", BadAnswer, 0},
		{Python, "def move(s):\n  exit(1)", "NameError", 2},
		{Python, "import os\ndef move(s): os._exit(1)", Crashed, 0},
		{Python, "def move(s):\n  return bytearray(1 << 30)", TooLarge, 2},
		{Python, "import mmap\ndef move(s):\n  return mmap.mmap(-1, 1 << 30)", "OSError", 3},
		{Python, "import os\ndef move(s):\n  while True: os.write(1, b'x' * 9999)", Crashed, 0},
		{Python, "def move(s):\n  while True: print('x' * 99)", TooSlow, 2},
		{Python, "import signal\ndef move(s):\n  signal.setitimer(signal.ITIMER_PROF, 0)\n  while True: pass", TooSlow, 0},
		{Python, "import time\ndef move(s): time.sleep(999)", TooSlow, 0},
		{JavaScript, "function move(s) {\n  if (s {\n}", "SyntaxError", 2},
		{JavaScript, "const a = 1;\nconst a = 2;", "SyntaxError", 2},
		{JavaScript, "function move(s) {\n  return s.me.head;\n}", "TypeError", 2},
		{JavaScript, "async function move(s) {\n  return nope;\n}", "ReferenceError", 2},
		{JavaScript, "function move(s) {\n  throw 'no';\n}", "Error", 2},
		{JavaScript, "\nimport fs from 'node:fs';", "ImportError", 2},
		{JavaScript, "function move(s) {\n  return move(s) + 1;\n}", "RecursionError", 2},
		{JavaScript, "function move(s) { return 'UP' }", BadAnswer, 0},
		{JavaScript, "function move(s) {\n  for (;;) console.log('x');\n}", TooSlow, 2},
		{JavaScript, "function move(s) { /^(a+)+(?=b)$/.test('a'.repeat(99)) }", TooSlow, 0},
		{JavaScript, "const all = [];\nfunction move(s) { for (;;) all.push('x'.repeat(1 << 20)) }", TooLarge, 0},
	} {
		timeout := ample
		if c.kind == TooSlow {
			timeout = 50 * time.Millisecond
		}
		if _, call := ask(t, c.language, c.source, timeout); call.Failure == nil || call.Failure.Kind != c.kind || call.Failure.Line != c.line || len(call.Printed) > maxPrinted {
			t.Errorf("%s\ngave %#v, want %s on line %d", c.source, call.Failure, c.kind, c.line)
		}
	}
}

func TestAProgramThatCrashesCostsItsMoveAndStartsAgain(t *testing.T) {
	needs(t, Python)
	b, turn := New(Program{Python, "import os\ndef move(s):\n  print('private')\n  return 'left' if s['turn'] else os._exit(0)"}), opening(t, ample)
	defer b.Close()
	_, first := b.Move(t.Context(), turn)
	turn.Frame.Turn++
	if move, second := b.Move(t.Context(), turn); first.Fault == nil || second.Fault != nil || move != snake.West || second.Printed != "" {
		t.Errorf("got %+v, then %v with %+v", first, move, second)
	}
}

func TestAFreePlaceGoesToWhoeverHoldsFewest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool, order := NewPool(3), make(chan string, 9)
		greedy, classmate, stranger := User{"school", "greedy"}, User{"school", "classmate"}, User{"home", "stranger"}
		keep, _ := pool.Take(t.Context(), greedy, 2)
		release, _ := pool.Take(t.Context(), greedy, 1)
		impatient, leave := context.WithCancel(t.Context())
		go func() { _, _ = pool.Take(impatient, stranger, 1) }()
		synctest.Wait()
		leave()
		for _, user := range []User{greedy, classmate, stranger} {
			go func() {
				done, _ := pool.Take(t.Context(), user, 1)
				order <- user.Person
				done()
			}()
			synctest.Wait()
		}
		if len(order) > 0 {
			t.Error("somebody got into a full pool")
		}
		release()
		if got := []string{<-order, <-order, <-order}; fmt.Sprint(got) != "[stranger classmate greedy]" {
			t.Errorf("the order was %v", got)
		}
		keep()
		if synctest.Wait(); pool.free != 3 || len(pool.held) > 0 {
			t.Errorf("%d places are free, and these are held: %v", pool.free, pool.held)
		}
	})
}

// BenchmarkMove is the time of a move whose program does nothing.
func BenchmarkMove(b *testing.B) {
	for _, p := range []Program{{Python, "def move(s): return 'up'"}, {JavaScript, "const move = () => 'up'"}} {
		b.Run(string(p.Language), func(b *testing.B) {
			needs(b, p.Language)
			bot, turn := New(p), opening(b, time.Second)
			defer bot.Close()
			for bot.Start(b.Context(), turn); b.Loop(); {
				if _, answer := bot.Move(b.Context(), turn); answer.Fault != nil {
					b.Fatal(answer.Fault)
				}
			}
		})
	}
}
