package diag

import (
	"fmt"

	"rulesrun/internal/source"
)

// A Code names a kind of mistake. Callers test it, and never a message's text: a message may be
// reworded in any release, but a code stays. Each diagnostic is made from its code.
type Code string

// Other is the code of a failure that is not ours to name, such as the operating system's.
const Other Code = "other"

// Errorf makes an error at a place.
func (c Code) Errorf(at source.Span, format string, args ...any) *Diagnostic {
	typed := at.File != nil && at.File.Origin == source.Typed
	return &Diagnostic{Code: c, Severity: Error, Span: at, Message: fmt.Sprintf(format, args...), Usage: typed}
}

// Warnf makes a warning at a place.
func (c Code) Warnf(at source.Span, format string, args ...any) *Diagnostic {
	d := c.Errorf(at, format, args...)
	d.Severity = Warning
	return d
}

// Problem makes an error whose place the caller will supply with At.
func (c Code) Problem(format string, args ...any) *Diagnostic {
	return c.Errorf(source.Span{}, format, args...)
}

// Usagef makes an error about a request as a whole, and not about any file.
func (c Code) Usagef(format string, args ...any) *Diagnostic {
	d := c.Problem(format, args...)
	d.Usage = true
	return d
}

// Refusef makes the refusal of a command.
func (c Code) Refusef(format string, args ...any) *Diagnostic {
	d := c.Problem(format, args...)
	d.Severity = Refusal
	return d
}
