package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// driver is the little that a browser other than Chromium is asked to do.
type driver interface {
	open(url string) error
	// eval returns the JSON of an expression's value, once that has settled.
	eval(expression string) (string, error)
	// act performs WebDriver's actions, which count as a person's.
	act(actions any) error
}

type object = map[string]any

// spawn starts a program that is given a free port, with a home of its own.
func spawn(t *testing.T, command func(port string) []string, environment ...string) (port string) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	_, port, _ = net.SplitHostPort(listener.Addr().String())
	_ = listener.Close()
	words := command(port)
	cmd := exec.CommandContext(context.WithoutCancel(t.Context()), words[0], words[1:]...)
	home, _ := os.MkdirTemp("", "coil-browser-") //nolint:usetesting // a browser's helpers may still write to it as they exit
	cmd.Env = append(append(os.Environ(), "HOME="+home), environment...)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(os.Interrupt)
		defer time.AfterFunc(5*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
		_ = cmd.Wait()
		_ = os.RemoveAll(home)
	})
	return port
}

func needs(t *testing.T, program, debianPackage string) {
	if _, err := exec.LookPath(program); err != nil {
		missing(t, program+" was not found; install Debian's "+debianPackage)
	}
}

func keepTrying(t *testing.T, try func() error) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		if err := try(); err == nil {
			return
		} else if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}

// webKit speaks classic WebDriver.
type webKit struct{ url string }

func startWebKit(t *testing.T) driver {
	needs(t, "WebKitWebDriver", "webkit2gtk-driver")
	needs(t, "Xvfb", "xvfb")
	// A port's number serves as a display's that is free.
	display := spawn(t, func(port string) []string {
		return []string{"Xvfb", ":" + port, "-screen", "0", "1280x1024x24", "-nolisten", "tcp"}
	})
	keepTrying(t, func() error { _, err := os.Stat("/tmp/.X11-unix/X" + display); return err })
	port := spawn(t, func(port string) []string { return []string{"WebKitWebDriver", "--port=" + port} },
		"DISPLAY=:"+display, "WEBKIT_DISABLE_COMPOSITING_MODE=1", "NO_AT_BRIDGE=1")
	w := &webKit{"http://127.0.0.1:" + port + "/session"}
	var session struct{ SessionID string }
	keepTrying(t, func() error { return w.call(http.MethodPost, "", object{"capabilities": object{}}, &session) })
	w.url += "/" + session.SessionID
	t.Cleanup(func() { _ = w.call(http.MethodDelete, "", object{}, new(any)) })
	return w
}

func (w *webKit) call(method, path string, body, into any) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	text, _ := json.Marshal(body)
	request, _ := http.NewRequestWithContext(ctx, method, w.url+path, bytes.NewReader(text))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil || response.StatusCode != http.StatusOK {
		return errors.Join(err, errors.New(string(answer.Value)))
	}
	return json.Unmarshal(answer.Value, into)
}

func (w *webKit) open(url string) error {
	return w.call(http.MethodPost, "/url", object{"url": url}, new(any))
}

func (w *webKit) eval(expression string) (value string, err error) {
	err = w.call(http.MethodPost, "/execute/sync", object{"script": "return " + expression + ".then(JSON.stringify)", "args": []any{}}, &value)
	return value, err
}

func (w *webKit) act(actions any) error {
	return w.call(http.MethodPost, "/actions", object{"actions": actions}, new(any))
}

// firefox speaks WebDriver BiDi, which needs no driver.
type firefox struct {
	conn *websocket.Conn
	tab  string
	sent int
}

func startFirefox(t *testing.T) driver {
	needs(t, "firefox-esr", "firefox-esr")
	port := spawn(t, func(port string) []string {
		return []string{"firefox-esr", "--headless", "--no-remote", "--remote-debugging-port", port}
	})
	f := new(firefox)
	keepTrying(t, func() (err error) {
		f.conn, _, err = websocket.Dial(t.Context(), "ws://127.0.0.1:"+port+"/session", nil) //nolint:bodyclose // Dial closes it
		return err
	})
	t.Cleanup(func() { _ = f.conn.CloseNow() })
	var tab struct{ Context string }
	if err := errors.Join(f.call("session.new", object{"capabilities": object{}}, new(any)), f.call("browsingContext.create", object{"type": "tab"}, &tab)); err != nil {
		t.Fatal(err)
	}
	f.tab = tab.Context
	return f
}

func (f *firefox) call(method string, params, into any) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	f.sent++
	var answer struct {
		Result  json.RawMessage
		Message string
	}
	if err := errors.Join(wsjson.Write(ctx, f.conn, object{"id": f.sent, "method": method, "params": params}), wsjson.Read(ctx, f.conn, &answer)); err != nil {
		return err
	}
	if answer.Result == nil {
		return fmt.Errorf("%s: %s", method, answer.Message)
	}
	return json.Unmarshal(answer.Result, into)
}

func (f *firefox) open(url string) error {
	return f.call("browsingContext.navigate", object{"context": f.tab, "url": url, "wait": "complete"}, new(any))
}

func (f *firefox) eval(expression string) (string, error) {
	var outcome struct{ Result struct{ Value string } }
	err := f.call("script.evaluate", object{"expression": expression + ".then(JSON.stringify)", "target": object{"context": f.tab}, "awaitPromise": true}, &outcome)
	return outcome.Result.Value, err
}

func (f *firefox) act(actions any) error {
	return f.call("input.performActions", object{"context": f.tab, "actions": actions}, new(any))
}
