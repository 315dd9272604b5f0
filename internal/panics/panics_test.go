package panics

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"
)

func misbehave() { panic("oops") }

func TestAPanicKeepsItsCauseAndFirstStack(t *testing.T) {
	if err := Run(func() {}); err != nil {
		t.Errorf("got %v from work that ended well", err)
	}
	first := Run(misbehave)
	passedOn := Run(func() { panic(first) })
	if logged := slog.AnyValue(passedOn).Resolve().String(); fmt.Sprint(passedOn) != "panic: oops" || !strings.Contains(logged, "misbehave") {
		t.Errorf("got %v, logged as %s", passedOn, logged)
	}
}
