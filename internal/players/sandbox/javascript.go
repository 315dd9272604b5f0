package sandbox

import (
	"bufio"
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"reflect"
	"regexp"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
)

// This file runs in the child.

const scriptName, maxCallDepth = "bot.js", 5000

type script struct {
	vm        *goja.Runtime
	functions *goja.Object
	printed   []byte

	mu       sync.Mutex
	deadline time.Duration // by the processor's clock, or 0 between calls
}

// prelude gives a program the little that it may expect of Node.
//
//go:embed prelude.js
var prelude string

func serveJavaScript(questions io.Reader, replies io.Writer) error {
	runtime.GOMAXPROCS(1)
	debug.SetMemoryLimit(maxMemoryBytes * 3 / 2)
	s := &script{vm: goja.New()}
	s.vm.SetMaxCallStackSize(maxCallDepth)
	// Otherwise a comment could name a file for the parser to read.
	s.vm.SetParserOptions(parser.WithDisableSourceMaps)
	_ = s.vm.Set("print", func(text string) {
		s.printed = append(s.printed, text[:min(len(text), 4*maxPrinted-len(s.printed))]...)
	})
	if _, err := s.vm.RunScript("prelude", prelude); err != nil {
		return err
	}
	go s.watch()
	lines, encoder := bufio.NewReader(questions), json.NewEncoder(replies)
	for r := (reply{}); encoder.Encode(r) == nil; {
		line, err := lines.ReadString('\n')
		parts := strings.SplitN(line, " ", 3)
		if err != nil || len(parts) < 3 {
			return nil //nolint:nilerr // the parent has gone
		}
		allowed, _ := time.ParseDuration(parts[1] + "us")
		began := ownProcessorTime()
		s.setDeadline(began + allowed)
		r, s.printed = s.answer(parts[0], parts[2]), s.printed[:0]
		r.Used = ownProcessorTime() - began
		s.setDeadline(0)
	}
	return nil
}

func (s *script) setDeadline(deadline time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.deadline = deadline
	s.vm.ClearInterrupt()
}

// watch holds a call to its time and memory. goja cannot be interrupted within a built-in function.
func (s *script) watch() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for range time.Tick(2 * watchInterval) {
		s.mu.Lock()
		if s.deadline > 0 {
			over := ownProcessorTime() - s.deadline
			switch metrics.Read(live); {
			case live[0].Value.Uint64() > maxMemoryBytes:
				exitSaying("out of memory")
			case over > grace:
				exitSaying(TooSlow)
			case over > 0:
				s.vm.Interrupt(TooSlow)
			}
		}
		s.mu.Unlock()
	}
}

func exitSaying(why string) {
	fmt.Fprintln(os.Stderr, why)
	os.Exit(1)
}

func (s *script) answer(route, argument string) (r reply) {
	var err error
	if route == "load" {
		err = s.load(argument)
	} else {
		r.Result, err = s.call(route, argument)
	}
	if err != nil {
		r.Failure = s.describe(err)
	}
	r.Printed = fmt.Sprintf("%.*s", maxPrinted, s.printed)
	return r
}

// goja has no modules. Each of these is replaced within its line, so that lines keep their numbers.
var (
	serverImport  = regexp.MustCompile(`(?m)^(import runServer from|const runServer = require\()[ \t]*["']\./server(\.js)?["']\)?`)
	otherImport   = regexp.MustCompile(`(?m)^import\b[^\n(]*?(["'][^"'\n]+["'])`)
	defaultExport = regexp.MustCompile(`(?m)^export[ \t]+default[ \t]+\{`)
	listExport    = regexp.MustCompile(`(?m)^export[ \t]*\{`)
	plainExport   = regexp.MustCompile(`(?m)^export[ \t]+(default[ \t]+)?`)
)

const findFunctions = `({...{` +
	`info: typeof info === "function" && info, start: typeof start === "function" && start,` +
	`move: typeof move === "function" && move, end: typeof end === "function" && end}, ...module.exports})`

func (s *script) load(argument string) error {
	var source string
	if err := json.Unmarshal([]byte(argument), &source); err != nil {
		return err
	}
	source = serverImport.ReplaceAllString(source, "")
	source = otherImport.ReplaceAllString(source, "require($1)")
	source = listExport.ReplaceAllString(defaultExport.ReplaceAllString(source, ";module.exports = {"), ";module.exports = {")
	tree, err := parser.ParseFile(nil, scriptName, plainExport.ReplaceAllString(source, ""), 0, parser.WithDisableSourceMaps)
	if err != nil {
		return err
	}
	// It is strict, as a module is under Node, so that a bot does the same in both.
	program, err := goja.CompileAST(tree, true)
	if err == nil {
		_, err = s.vm.RunProgram(program)
	}
	var found goja.Value
	if err == nil {
		found, err = s.vm.RunString(findFunctions)
	}
	if err != nil {
		return err
	}
	s.functions = found.ToObject(s.vm)
	if _, ok := goja.AssertFunction(s.functions.Get("move")); !ok {
		return &Failure{Kind: NoMove, Message: "there is no function move(gameState)"}
	}
	return nil
}

func (s *script) call(route, argument string) (json.RawMessage, error) {
	function, ok := goja.AssertFunction(s.functions.Get(route))
	if !ok {
		return []byte("{}"), nil
	}
	codec := s.vm.Get("JSON").ToObject(s.vm)
	parse, _ := goja.AssertFunction(codec.Get("parse"))
	request, err := parse(nil, s.vm.ToValue(cmp.Or(strings.TrimSpace(argument), "null")))
	if err != nil {
		return nil, err
	}
	result, err := function(goja.Undefined(), request)
	if err != nil {
		return nil, err
	}
	if object, ok := result.(*goja.Object); ok && object.ExportType() == reflect.TypeFor[*goja.Promise]() {
		promise := object.Export().(*goja.Promise)
		if result = cmp.Or(promise.Result(), goja.Undefined()); promise.State() == goja.PromiseStateRejected {
			return nil, s.thrown(result)
		}
	}
	if route == "start" || route == "end" {
		return []byte("{}"), nil
	}
	stringify, _ := goja.AssertFunction(codec.Get("stringify"))
	text, err := stringify(nil, result)
	switch {
	case err != nil:
		return nil, err
	case goja.IsUndefined(text):
		return []byte("null"), nil
	case len(text.String()) > maxPrinted:
		return nil, &Failure{Kind: BadAnswer, Message: fmt.Sprintf("%s gave back %.80s…, which is too long", route, text)}
	}
	return []byte(text.String()), nil
}

var placeInScript = regexp.MustCompile(`bot\.js:(?: Line )?(\d+)`)

func lineIn(text string) (line int) {
	if found := placeInScript.FindStringSubmatch(text); found != nil {
		line, _ = strconv.Atoi(found[1])
	}
	return line
}

func (s *script) describe(err error) *Failure {
	switch e := err.(type) { //nolint:errorlint // goja wraps none of them, and an exception would unwrap to its own value
	case *Failure:
		return e
	case parser.ErrorList:
		return &Failure{Kind: "SyntaxError", Message: e[0].Message, Line: lineIn(e[0].Error())}
	case *goja.CompilerSyntaxError:
		return &Failure{Kind: "SyntaxError", Message: e.Message, Line: lineIn(e.Error())}
	case *goja.InterruptedError:
		return &Failure{Kind: TooSlow, Line: lineIn(e.String())}
	case *goja.StackOverflowError:
		return &Failure{Kind: "RecursionError", Message: "too many calls within calls", Line: lineIn(e.String())}
	case *goja.Exception:
		failure := s.thrown(e.Value())
		failure.Line = cmp.Or(failure.Line, lineIn(e.String()))
		return failure
	}
	return &Failure{Kind: Crashed, Message: err.Error()}
}

func (s *script) thrown(value goja.Value) *Failure {
	failure := &Failure{Kind: "Error"}
	_ = s.vm.Try(func() {
		failure.Message = fmt.Sprintf("%.300s", value.String())
		if object, ok := value.(*goja.Object); ok && object.ClassName() == "Error" {
			failure.Kind, failure.Message = fmt.Sprintf("%.40s", object.Get("name")), fmt.Sprintf("%.300s", object.Get("message"))
			failure.Line = lineIn(fmt.Sprint(object.Get("stack")))
		}
	})
	return failure
}
