package battlesnake

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/coil-arena/coil/bot"
	"github.com/coil-arena/coil/internal/testkit/memtest"
)

func FuzzHandler(f *testing.F) {
	f.Add(cornered)
	f.Add(`{"board":{"width":1,"height":1},"you":{"body":[{"x":-5,"y":7}]}}`)
	f.Add(`{"game":{"map":"royale","timeout":500,"ruleset":{"name":"wrapped","settings":{"hazardDamagePerTurn":14,"royale":{"shrinkEveryNTurns":2}}}},
		"turn":9,"you":{"id":"a"},"board":{"width":7,"height":5,"food":[{"x":1,"y":1}],"hazards":[{"x":0,"y":0}],"snakes":[
		{"id":"a","health":9,"latency":"7","body":[{"x":2,"y":2},{"x":2,"y":3}]},{"id":"b","health":100,"body":[{"x":4,"y":2},{"x":4,"y":2}]}]}}`)
	f.Add(`{"board":{"snakes":[` + strings.Repeat("{},", 100_000) + `{}]}}`)
	f.Fuzz(func(t *testing.T, body string) {
		memtest.Check(t, len(body), func() { ask(t, bot.Simple{}, http.MethodPost, "/move", body) })
		for _, b := range []bot.Bot{bot.Random{}, bot.Simple{}, bot.Expert{Nodes: 200}} {
			if w := ask(t, b, http.MethodPost, "/move", body); w.Code != http.StatusOK && w.Code != http.StatusBadRequest {
				t.Errorf("%T: got %d %s", b, w.Code, w.Body)
			}
		}
	})
}

// cannedAnswer is a transport that connects to nothing.
type cannedAnswer string

func (c cannedAnswer) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(string(c)))}, nil
}

func FuzzClient(f *testing.F) {
	f.Add("localhost:8000", `{"move":"up","shout":"hi"}`)
	f.Add("https://ann:secret@[::1]:1/a%2Fb?key=x://", `{"apiversion":"1","color":7}`)
	f.Fuzz(func(t *testing.T, address, body string) {
		client, err := NewClient(address, cannedAnswer(body))
		if err != nil {
			return
		}
		_, infoErr := client.Info(t.Context())
		var answer Answer
		var moveErr error
		memtest.Check(t, len(address+body), func() { answer, moveErr = client.Move(t.Context(), Request{Game: Game{Timeout: patient}}) })
		for _, err := range []error{infoErr, moveErr} {
			if fault, ok := errors.AsType[*Fault](err); err != nil && (!ok || strings.ContainsAny(fault.Message, "\n\x1b")) {
				t.Errorf("got %q", err)
			}
		}
		if _, err := ParseMove(answer.Move); moveErr == nil && (err != nil || utf8.RuneCountInString(answer.Shout) > maxShout) {
			t.Errorf("took %+v", answer)
		}
	})
}
