package model

import (
	"errors"
	"fmt"
)

// Refusal is an error that is fit to show to the caller. Any other is the database's.
type Refusal struct {
	Kind    RefusalKind
	Message string
}

// RefusalKind says whose move it is.
type RefusalKind int

// The kinds of refusal.
const (
	Invalid RefusalKind = iota
	Forbidden
	NotFound
	Conflict
	Busy
	TooMany
)

func (r *Refusal) Error() string { return r.Message }

// Refuse returns a [*Refusal].
func Refuse(kind RefusalKind, format string, args ...any) error {
	return &Refusal{kind, fmt.Sprintf(format, args...)}
}

// AsInvalid makes an error the caller's fault. It passes nil through.
func AsInvalid(err error) error {
	if err == nil {
		return nil
	}
	return Refuse(Invalid, "%v", err)
}

// IsRefusal tells a [*Refusal] from an error of the database.
func IsRefusal(err error) bool {
	_, refused := errors.AsType[*Refusal](err)
	return refused
}
