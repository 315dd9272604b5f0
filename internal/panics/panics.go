// Package panics keeps a panic from ending the process. What it does end is up to the caller.
package panics

import (
	"fmt"
	"log/slog"
	"runtime/debug"
)

// Panic is a panic that was caught.
type Panic struct {
	cause any
	stack string
}

func (p *Panic) Error() string { return fmt.Sprint("panic: ", p.cause) }

// Unwrap returns the cause, if that is an error.
func (p *Panic) Unwrap() error {
	err, _ := p.cause.(error)
	return err
}

// LogValue gives a log the stack too.
func (p *Panic) LogValue() slog.Value {
	return slog.GroupValue(slog.String("cause", fmt.Sprint(p.cause)), slog.String("stack", p.stack))
}

// Run returns a [*Panic] if work panics, and otherwise nil. One that is passed on from another
// goroutine keeps its stack.
func Run(work func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Panic:
			err = cause
		default:
			err = &Panic{cause, string(debug.Stack())}
		}
	}()
	work()
	return nil
}
