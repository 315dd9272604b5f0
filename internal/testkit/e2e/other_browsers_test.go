package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"testing"
)

// other is a page in a browser that is not Chromium.
type other struct {
	*testing.T
	driver
}

func (o other) must(err error) {
	o.Helper()
	if err != nil {
		o.Fatal(err)
	}
}

func (o other) await(format string, args ...any) {
	o.Helper()
	condition := fmt.Sprintf(format, args...)
	keepTrying(o.T, func() error {
		if value, err := o.eval(fmt.Sprintf(scope, "Boolean("+condition+")")); value != "true" {
			shown, _ := o.eval(fmt.Sprintf(scope, "document.body.innerText"))
			return fmt.Errorf("never true: %s (%w); the page shows %s", condition, err, shown)
		}
		return nil
	})
}

func (o other) click(selector string) {
	o.Helper()
	o.await(`$(%q)?.checkVisibility()`, selector)
	text, err := o.eval(fmt.Sprintf(scope, fmt.Sprintf(`$(%q).scrollIntoView({block: "center"}), $(%[1]q).getClientRects()[0]`, selector)))
	o.must(err)
	var box struct{ X, Y, Width, Height float64 }
	o.must(json.Unmarshal([]byte(text), &box))
	o.must(o.act([]object{{"type": "pointer", "id": "mouse", "actions": []object{
		{"type": "pointerMove", "x": int(box.X + box.Width/2), "y": int(box.Y + box.Height/2)}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	}}}))
}

func (o other) press(key string) {
	o.Helper()
	o.must(o.act([]object{{"type": "key", "id": "keys", "actions": []object{{"type": "keyDown", "value": key}, {"type": "keyUp", "value": key}}}}))
}

func TestARoundIsPlayedAndReplayedInOtherBrowsers(t *testing.T) {
	for name, start := range map[string]func(*testing.T) driver{"WebKit": startWebKit, "Firefox": startFirefox} {
		t.Run(name, func(t *testing.T) {
			s, o := startSite(t), other{t, start(t)}
			o.must(o.open(s.openRoom("solo", `{"turnSeconds":60,"tickMs":20,"size":8}`)))
			o.await(`room?.phase.name === "playing"`)

			keepTrying(t, func() error {
				o.press(map[bool]string{true: "w", false: "a"}[o.holds(`room.gaze(room.mySnakes[0]) !== "s"`)])
				if o.holds(`room.phase.name === "paused"`) {
					o.press(" ")
				}
				if !o.holds(`text("#replay-link")`) {
					return errors.New("the round does not end")
				}
				return nil
			})
			o.await(`location.assign($("#replay-link").href) ?? true`) // a click would open another tab
			o.click("#start-review")
			o.click("#show-me")
			o.await(`text("#moment-title").includes("(you)") && text("#moment-why").includes("hits the wall")`)
			o.await(`$("#board").getContext("2d").getImageData(20, 20, 1, 1).data[3] > 0`)
			o.click("#request-box summary")
			o.click("[data-tool=json]")
			o.await(`text("#toast") === "Request copied"`)

			// Firefox waits ever longer after each socket that fails, so an outage must see none.
			o.must(o.open(s.URL + "/arena"))
			o.await(`arena?.connection === "connected"`)
			o.await(`(window.opened = 0, window.WebSocket = new Proxy(WebSocket, { construct: (real, args) => (opened++, new real(...args)) }))`)
			o.await(`(window.asked = 0, window.fetch = new Proxy(fetch, { apply: (real, _, args) => (asked++, real(...args)) }))`)
			s.setDown(true)
			o.await(`asked >= 2 || opened`)
			s.setDown(false)
			o.await(`arena.connection === "connected" && opened === 1`)
		})
	}
}

func (o other) holds(condition string) bool {
	value, _ := o.eval(fmt.Sprintf(scope, "Boolean("+condition+")"))
	return value == "true"
}
