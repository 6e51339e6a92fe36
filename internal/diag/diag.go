// Package diag holds the one type that reports a mistake, whether parsing, checking or
// running found it. Drawing one is left to the caller.
package diag

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"rulesrun/internal/limit"
	"rulesrun/internal/source"
)

// Severity says how much a diagnostic matters.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Refusal Severity = "refused" // a `require` that was not met
)

// A Diagnostic says what was found, where, and what to write instead.
type Diagnostic struct {
	Code     Code
	Severity Severity
	Span     source.Span
	Message  string
	Hint     string
	Fix      *Fix   // the hint as an exact edit, if it is one
	Advice   Advice // what a front end can add to the hint, in its own terms
	Paste    string // whole lines, after the hint, for the user to copy
	Related  []Related
	Notes    []string // the calls and dice that led here
	Usage    bool     // the fault is in the command line, not in a file
	Limit    bool     // a limit on size was passed
	Naming   bool     // its hint names records, which a side may not be meant to know of
	Harmless bool     // any view may see it
	For      string   // the side that alone may see a refusal, if one may
	Lost     bool     // a declaration was passed over because of it
}

// Related is another place that explains a diagnostic.
type Related struct {
	Span  source.Span
	Label string
}

// At returns err as a diagnostic, placed at span unless it has a place already.
func At(span source.Span, err error) *Diagnostic {
	d, ok := errors.AsType[*Diagnostic](err)
	if !ok {
		return Other.Errorf(span, "%s", err)
	}
	if d.Span.File != nil || span.File == nil {
		return d
	}
	placed := *d
	placed.Span, placed.Usage = span, d.Usage || span.File.Origin == source.Typed
	return &placed
}

// Hintf sets what to do about it.
func (d *Diagnostic) Hintf(format string, args ...any) *Diagnostic {
	d.Hint = fmt.Sprintf(format, args...)
	return d
}

// Advise sets the hint to the first of these that says anything.
func (d *Diagnostic) Advise(hints ...string) *Diagnostic {
	d.Hint = cmp.Or(hints...)
	return d
}

// See adds a related place.
func (d *Diagnostic) See(at source.Span, label string) *Diagnostic {
	if at.File != nil {
		d.Related = append(d.Related, Related{at, label})
	}
	return d
}

// Blame moves d to a variant's change to some name, which caused it, and keeps its old place in view.
func (d *Diagnostic) Blame(change source.Span, name string) *Diagnostic {
	d.Related = []Related{{d.Span, "in the base"}}
	d.Span, d.Message = change, "with this change to "+name+", "+d.Message
	return d
}

// Place returns "file:line:column", a workbook's sheet and cell, or less where less is known.
func Place(at source.Span) string {
	switch {
	case at.File == nil:
		return ""
	case at.File.Origin == source.Typed:
		return at.File.Name
	case at.File.Sheet != "" && at.Cell() == "":
		return fmt.Sprintf("%s, sheet %s, row %d", at.File.Name, at.File.Sheet, at.Line())
	case at.File.Sheet != "":
		return fmt.Sprintf("%s, sheet %s, cell %s", at.File.Name, at.File.Sheet, at.Cell())
	}
	return fmt.Sprintf("%s:%d:%d", at.File.Name, at.Line(), at.Column())
}

func (d *Diagnostic) Error() string {
	text := string(d.Severity) + ": " + d.Message
	if place := Place(d.Span); place != "" {
		return place + ": " + text
	}
	return text
}

// A List gathers diagnostics.
type List []*Diagnostic

// Add appends d and returns it.
func (l *List) Add(d *Diagnostic) *Diagnostic {
	*l = append(*l, d)
	return d
}

// Errorf adds an error with the code Other.
//
// Deprecated: Add a diagnostic that was made from its Code.
func (l *List) Errorf(at source.Span, format string, args ...any) *Diagnostic {
	return l.Add(Other.Errorf(at, format, args...))
}

// Warnf adds a warning with the code Other.
//
// Deprecated: Add a diagnostic that was made from its Code.
func (l *List) Warnf(at source.Span, format string, args ...any) *Diagnostic {
	return l.Add(Other.Warnf(at, format, args...))
}

// Full reports whether more diagnostics would go unread, so that costly hints can be skipped.
func (l List) Full() bool { return len(l) > 2*limit.Mistakes }

// Failed reports whether any is worse than a warning.
func (l List) Failed() bool {
	return slices.ContainsFunc(l, func(d *Diagnostic) bool { return d.Severity != Warning })
}

// Err returns the list as an error if it has failed, and otherwise nil.
func (l List) Err() error {
	if l.Failed() {
		return l.Sorted()
	}
	return nil
}

func (l List) Error() string {
	errs := make([]error, len(l))
	for i, d := range l {
		errs[i] = d
	}
	return fmt.Sprint(errors.Join(errs...))
}

// From returns the diagnostics that err holds, or makes one of it.
func From(err error) List {
	if list, ok := errors.AsType[List](err); ok || err == nil {
		return list
	}
	return List{At(source.Span{}, err)}
}

// Sorted returns the list in file order, less repeats.
func (l List) Sorted() List {
	type identity struct {
		file    string
		start   int
		message string
	}
	files, seen := map[*source.File]int{}, map[identity]bool{}
	var sorted List
	for _, d := range l {
		id := identity{start: d.Span.Start, message: d.Message}
		if d.Span.File != nil {
			id.file = d.Span.File.Name
		}
		if _, ok := files[d.Span.File]; !ok {
			files[d.Span.File] = len(files)
		}
		if !seen[id] {
			seen[id], sorted = true, append(sorted, d)
		}
	}
	slices.SortStableFunc(sorted, func(a, b *Diagnostic) int {
		return cmp.Or(files[a.Span.File]-files[b.Span.File], a.Span.Start-b.Span.Start)
	})
	return sorted
}
