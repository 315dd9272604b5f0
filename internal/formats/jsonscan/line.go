package jsonscan

import (
	"errors"
	"fmt"
)

// LineError is an error at a line of a file.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

func (e *LineError) Unwrap() error { return e.Err }

// InFile starts an error with the name of its file.
func InFile(name string, err error) error {
	if _, ok := errors.AsType[*LineError](err); ok {
		return fmt.Errorf("%s %w", name, err)
	}
	return fmt.Errorf("%s: %w", name, err)
}
