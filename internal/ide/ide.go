// Package ide helps with a rule file while it is being written, for any editor.
//
// Analyse checks a file's present text, and the Analysis then answers questions about it. Nothing here
// parses or looks a name up: the parser and the checker note what they find, in a loaded.Study.
// Every position is an offset in bytes, into text whose lines end in "\n". Positions converts them.
package ide

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/loaded"
	"rulesrun/internal/source"
	"rulesrun/interp"
	"rulesrun/lang"
	"rulesrun/rulesets"
)

// A Request names a file, and says where those that it needs are.
type Request struct {
	// Name is a rule file, which need not have been saved yet, or a built-in ruleset such as marchon.
	Name string
	// Text is what the file holds at present. A built-in ruleset has its own.
	Text string
	// Files holds the user's other files. With nil, the disk does.
	Files fs.FS
	// Unsaved maps the names of other files to texts that stand in for what is saved.
	Unsaved map[string]string
	// Others names the folder's rule files, so that Uses and Rename reach those that are built on this one.
	Others []string
	// Scenario is a file to use in place of the rules' sample.
	Scenario string
	// Advise, if it is not nil, puts the advice in diagnostics into the front end's words.
	Advise func(diag.List) diag.List
}

// A Range is the bytes from Start up to End.
type Range struct{ Start, End int }

// A Place is a range in some file.
type Place struct {
	Range
	// File is a Request's Name: the path of a user's file, or the bare name of a built-in one.
	File    string
	Builtin bool
	// Text is all of that file, to show it or to convert the range.
	Text string
}

// An Edit puts NewText in place of what is at its Place. Those of one list never overlap, are in
// order within each file, and all refer to the text as it was before any of them.
type Edit struct {
	Place
	NewText string
}

// An Analysis is what is known of one version of a file. It is not safe for use by two goroutines at once.
type Analysis struct {
	request Request
	file    *source.File // as the checker knows it
	study   *loaded.Study
	rules   *lang.Rules // nil if the file could not be read at all
	found   diag.List
	charts  []interp.Chart // once a hover has asked for one
}

// Analyse checks a file as `check` does, however broken it is. Its error is the context's.
func Analyse(ctx context.Context, r Request) (*Analysis, error) {
	a := load(ctx, r, loaded.NoCursor)
	if a.rules != nil && !a.study.Incomplete {
		a.found, _ = interp.CheckContext(ctx, a.rules, a.setup()) // it fails only if it is cancelled
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return a, nil
}

// load is Analyse without the scenario and the proofs.
func load(ctx context.Context, r Request, cursor int) *Analysis {
	a := &Analysis{request: r, study: &loaded.Study{Opener: r.library(), Cursor: cursor}}
	a.rules, a.found = lang.LoadContext(ctx, r.Name, lang.Options{Files: a.study})
	if a.file = a.study.Main; a.file == nil {
		a.file = &source.File{Name: r.Name, Text: r.Text}
	}
	return a
}

func (a *Analysis) setup() interp.Setup { return interp.Setup{Scenario: a.request.Scenario} }

// library opens files, with the unsaved texts laid over them.
func (r Request) library() source.Library {
	library := source.Library{Builtin: rulesets.Files, FS: r.Files, Unsaved: map[string]string{}}
	for name, text := range r.Unsaved {
		library.Unsaved[library.ID(name)] = text
	}
	library.Unsaved[library.ID(r.Name)] = r.Text
	return library
}

// about returns the request for another file, in which this one keeps its present text.
func (r Request) about(name, text string) Request {
	unsaved := map[string]string{}
	maps.Copy(unsaved, r.Unsaved)
	unsaved[r.Name] = r.Text
	r.Name, r.Text, r.Unsaved, r.Scenario = name, text, unsaved, ""
	return r
}

// Text returns the text that positions refer to: the request's, with "\n" for its line ends and no byte-order mark.
func (a *Analysis) Text() string { return a.file.Text }

// isHere reports whether a place is in the analysed file, which is read twice over if it has parts.
func (a *Analysis) isHere(at source.Span) bool {
	return at.File == a.file || at.File != nil && at.File.ID == a.file.ID && at.File.Part == ""
}

func (a *Analysis) isBuiltin() bool { return a.file.Origin == source.Builtin }

func rangeOf(at source.Span) Range { return Range{at.Start, at.End} }

// holds reports whether a cursor is in the range, or touches it.
func (r Range) holds(offset int) bool { return r.Start <= offset && offset <= r.End }

func placeOf(at source.Span) Place {
	p := Place{Range: rangeOf(at), File: at.File.Name, Builtin: at.File.Origin == source.Builtin, Text: at.File.Text}
	if p.Builtin {
		p.File = strings.TrimSuffix(path.Base(p.File), ".rules")
	}
	return p
}

// Apply returns a text with some edits made, which must all be of that text.
func Apply(text string, edits []Edit) string {
	var out strings.Builder
	done := 0
	for _, edit := range edits {
		out.WriteString(text[done:edit.Start])
		out.WriteString(edit.NewText)
		done = edit.End
	}
	return out.String() + text[done:]
}

// Format returns the text laid out as `fmt` does it. It fails, with a diag.List, if the text does not parse.
func Format(name, text string) (string, error) {
	laid, problems := lang.Format(name, []byte(text))
	if laid == nil && problems.Failed() {
		return "", problems
	}
	return string(laid), nil
}
