package schema

import (
	"errors"
	"fmt"
)

// Code is the kind of an Error. The server turns it into an HTTP status.
type Code int

// The kinds of error. Internal is every error that is not an Error.
const (
	Internal Code = iota
	Invalid
	NotFound
	Conflict
	TooLarge
	Forbidden
)

// Error is a failure that the caller can mend. Its message says how.
type Error struct {
	Code    Code   `json:"-"`
	Message string `json:"error"`
}

func (e *Error) Error() string { return e.Message }

// Errorf makes an Error.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// CodeOf gives the code of the Error that err wraps, or Internal.
func CodeOf(err error) Code {
	if known, ok := errors.AsType[*Error](err); ok {
		return known.Code
	}
	return Internal
}
