// Package e2e tests the whole product in Chromium, as its players use it.
//
// Tests that must keep up with a clock run alone. The others are parallel.
package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/coil-arena/coil/internal/testkit/pgtest"
)

// patience bounds every wait. It is reached only by a test that is failing.
const patience = 60 * time.Second

var stopBrowser = func() {}

func TestMain(m *testing.M) {
	m.Run()
	stopBrowser()
	pgtest.Stop()
}

// missing skips a test for want of a tool, except in CI, which must have them all.
func missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("CI is set, but %s", what)
	}
	t.Skipf("skipped: %s", what)
}

// findChromium prefers the headless shell, which spends no time on drawing a browser round each page.
func findChromium() string {
	for _, name := range []string{
		os.Getenv("CHROMIUM"), "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

var browser = sync.OnceValues(func() (context.Context, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findChromium()),
		chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
	)
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(allocator)
	stopBrowser = func() { cancel(); release() }
	return ctx, chromedp.Do(ctx)
})

// page is one visitor's browser, with cookies and storage of its own.
type page struct {
	testing.TB
	ctx context.Context
}

func desktop(t testing.TB, url string) page {
	return visit(t, url, chromedp.EmulateViewport(1100, 720))
}

func phone(t testing.TB, url string) page {
	return visit(t, url, chromedp.EmulateViewport(360, 640, chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// visit fails the test if the page ever throws.
func visit(t testing.TB, url string, screen chromedp.Action[chromedp.Void]) page {
	t.Helper()
	if findChromium() == "" {
		missing(t, "Chromium was not found; install it, or set CHROMIUM to its path")
	}
	shared, err := browser()
	if err != nil {
		t.Fatal(err)
	}
	ctx, closeTab := chromedp.NewContext(shared, chromedp.WithNewBrowserContext(), chromedp.WithNewWindow(true))
	messages := chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Source == "security") {
				t.Errorf("in the page: %v", message)
			}
		}
	})
	t.Cleanup(func() { closeTab(); listening.Wait() })

	p := page{TB: t, ctx: ctx}
	p.must(chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}))
	p.do(screen, chromedp.Navigate(url))
	return p
}

func (p page) must(_ any, err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	p.must(nil, chromedp.Do(ctx, actions...))
}

// scope gives an expression $, text, on a game's page its send and its room, or arena and view, and on a replay's its replay.
const scope = `(async () => {
	const $ = (selector) => document.querySelector(selector);
	const text = (selector) => ($(selector)?.checkVisibility() ? $(selector).innerText : "");
	const ready = document.readyState === "complete" && $("#play");
	const inArena = document.readyState === "complete" && $("#arena");
	const { room, arena, view, send } = ready || inArena ? await import(ready ? "/static/room/controller/room.js" : "/static/arena/controller/arena.js") : {};
	const { replay } = document.readyState === "complete" && $("#transport") ? await import("/static/watch/controller/watch.js") : {};
	return (%s);
})()`

func tryEval[T any](p page, expression string) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[T](fmt.Sprintf(scope, expression), chromedp.EvalAwaitPromise))
}

func eval[T any](p page, format string, args ...any) T {
	p.Helper()
	value, err := tryEval[T](p, fmt.Sprintf(format, args...))
	p.must(value, err)
	return value
}

// await polls until a condition holds. Errors count as "not yet": the page may be loading.
func (p page) await(format string, args ...any) {
	p.Helper()
	condition := fmt.Sprintf(format, args...)
	poll := time.NewTicker(20 * time.Millisecond)
	defer poll.Stop()
	for deadline := time.Now().Add(patience); ; <-poll.C {
		holds, err := tryEval[bool](p, "Boolean("+condition+")")
		if holds {
			return
		}
		if time.Now().After(deadline) {
			shown, _ := tryEval[string](p, "document.body.innerText")
			p.Fatalf("never true: %s (%v); the page shows:\n%s", condition, err, shown)
		}
	}
}

func (p page) awaitText(selector, want string) {
	p.Helper()
	p.await(`text(%q).includes(%q)`, selector, want)
}

// expect checks a condition once, now.
func (p page) expect(format string, args ...any) {
	p.Helper()
	if condition := fmt.Sprintf(format, args...); !eval[bool](p, "Boolean(%s)", condition) {
		p.Errorf("not true: %s", condition)
	}
}

// centre waits for an element that can be used, and brings it into view. Of a link that wraps it
// takes the first line: the middle of the box round both lines is on other text.
func (p page) centre(selector string) (x, y float64) {
	p.Helper()
	// It is measured in the step that finds it, as the page may change between two. Chromium
	// drops the input of a page that it has yet to paint.
	p.await(`await (window.painted ??= new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))) &&
		$(%q)?.checkVisibility() && !$(%[1]q).disabled &&
		($(%[1]q).scrollIntoView({block: "center"}), window.aimedAt = $(%[1]q).getClientRects()[0]?.toJSON())`, selector)
	box := eval[struct{ X, Y, Width, Height float64 }](p, `window.aimedAt`)
	return box.X + box.Width/2, box.Y + box.Height/2
}

func (p page) click(selector string) {
	p.Helper()
	p.do(chromedp.MouseClickXY(p.centre(selector)))
}

func (p page) tap(selector string) {
	p.Helper()
	p.swipe(selector, 0, 0)
}

func (p page) swipe(selector string, dx, dy float64) {
	p.Helper()
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		params := input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)}
		p.must(chromedp.Call(p.ctx, input.DispatchTouchEvent, params))
	}
	x, y := p.centre(selector)
	touch(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: x, Y: y})
	for step := 1.0; step <= 4 && (dx != 0 || dy != 0); step++ {
		touch(input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{X: x + dx*step/4, Y: y + dy*step/4})
	}
	touch(input.DispatchTouchEventTypeTouchEnd)
}

func (p page) press(keys string) {
	p.Helper()
	p.do(chromedp.KeyEvent(keys))
}

// pressEnter presses Enter as a keyboard does. KeyEvent would go on to type it into
// the field, although the page has cancelled it.
func (p page) pressEnter() {
	p.Helper()
	enter := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: "Enter", Code: "Enter", Text: "\r"}
	p.must(chromedp.Call(p.ctx, input.DispatchKeyEvent, enter))
}

func (p page) prefer(feature, value string) {
	p.Helper()
	params := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: feature, Value: value}}}
	p.must(chromedp.Call(p.ctx, emulation.SetEmulatedMedia, params))
	p.await(`matchMedia(%s).matches`, strconv.Quote("("+feature+": "+value+")"))
}
