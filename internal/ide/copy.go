package ide

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/loaded"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
)

// CopyToVariant returns the edit that adds a `replace` or `set` of a base's or a part's declaration to the
// analysed file. File is that file's name, for the name at an offset there, or the File of a Place in a base,
// for the declaration around an offset there. Its error is a diagnostic that says why not.
func (a *Analysis) CopyToVariant(file string, offset int) (Edit, error) {
	symbol := a.declarationAt(file, offset)
	if use := a.useAt(offset); file == a.request.Name && use != nil {
		symbol = use.Symbol
	}
	copied, err := a.copyOf(symbol)
	if err != nil {
		return Edit{}, err
	}
	text := a.Text()
	gap := strings.Repeat("\n", max(2-(len(text)-len(strings.TrimRight(text, "\n"))), 0))
	return Edit{placeOf(a.file.Whole().After()), gap + copied + "\n"}, nil
}

// declarationAt returns the declaration that has some version around a place, or nil.
func (a *Analysis) declarationAt(file string, offset int) *loaded.Symbol {
	around := func(at source.Span) bool { return rangeOf(at).holds(offset) && placeOf(at).File == file }
	for _, top := range a.study.Declared {
		for version := top; version != nil; version = version.Beneath {
			if slices.ContainsFunc(version.Written, around) {
				return top
			}
		}
	}
	return nil
}

// copyOf writes a change that leaves a declaration as it is, ready to be altered.
func (a *Analysis) copyOf(symbol *loaded.Symbol) (string, error) {
	i := slices.IndexFunc(a.study.Declared, func(top *loaded.Symbol) bool {
		return symbol != nil && top.First == symbol.First && top.Kind == symbol.Kind
	})
	switch {
	case a.isBuiltin():
		return "", diag.CannotCopy.Problem("%s is built in, so nothing can be added to it", a.request.Name).
			Hintf("Make a variant of it first.")
	case i < 0:
		return "", diag.CannotCopy.Problem("there is nothing here to copy").
			Hintf("Put the cursor in a table, a setting or another rule of the ruleset that yours is built on.")
	case a.isHere(a.study.Declared[i].Span):
		return "", diag.CannotCopy.Problem("%s is in this file already", symbol.Name).
			Hintf("Change it at line %d.", a.study.Declared[i].Span.Line())
	}
	top := a.study.Declared[i]
	if top.Keyword == "setting" {
		value, err := a.transplant(top, top.Value)
		return "set " + top.Name + " = " + value, err
	}
	var versions []string
	for _, written := range top.Written {
		text, err := a.transplant(top, written)
		if err != nil {
			return "", err
		}
		versions = append(versions, text)
	}
	versions[0] = asReplacement(versions[0]) // the rest amend it
	return strings.Join(versions, "\n\n"), nil
}

// transplant returns some of a declaration's text, with the prefixes that its names need in the analysed file.
func (a *Analysis) transplant(of *loaded.Symbol, text source.Span) (string, error) {
	if text.File == nil {
		return "", diag.CannotCopy.Problem("%s has a mistake in it, so it cannot be copied", of.Name)
	}
	var prefixes []Edit
	outermost, _, _ := strings.Cut(text.File.Part, ".")
	hidden, needed := false, false // whether a local has the part's name, and whether a value must start with that
	for _, use := range a.study.Uses {
		switch part := text.File.Part; {
		case use.Span.File != text.File || use.Span.Start < text.Start || use.Span.End > text.End:
		case use.Beneath:
			return "", diag.CannotCopy.Problem("%s is built on base.%s, which would mean something else in a copy",
				of.Name, use.Span.Text()).
				Hintf("Write a change of your own, in which base.%s stands for this version.",
					names.Within(of.Part, of.Name))
		case use.Symbol.Kind == Local || use.Symbol.Kind == Parameter:
			hidden = hidden || names.Fold(use.Span.Text()) == names.Fold(outermost)
		case part != "" && use.Prefix > 0 && !isInnerWord(use, part):
			at := use.Prefix - text.Start
			prefixes = append(prefixes, Edit{Place{Range: Range{at, at}}, part + "."})
			needed = needed || use.Symbol.Kind != Rule && use.Symbol.Kind != Type
		}
	}
	if hidden && needed {
		return "", diag.CannotCopy.Problem("%s has a value of its own called %s, which would hide the part of that name",
			of.Name, outermost).Hintf("Give the part another name first, with `as` on its `use` line.")
	}
	slices.SortFunc(prefixes, func(x, y Edit) int { return x.Start - y.Start })
	return Apply(text.Text(), prefixes), nil
}

// isInnerWord reports whether a use is a bare word of a part inside another, which its place alone makes clear.
func isInnerWord(use loaded.Use, part string) bool {
	return use.Symbol.Kind == Word && use.Prefix == use.Span.Start && use.Symbol.Type.Words.Part != part
}

// asReplacement puts `replace` in front of a declaration, below its comment.
func asReplacement(declaration string) string {
	head := 0
	for line := range strings.Lines(declaration) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			break
		}
		head += len(line)
	}
	if strings.HasPrefix(names.Fold(strings.TrimSpace(declaration[head:])), "replace") {
		return declaration
	}
	return declaration[:head] + "replace " + declaration[head:]
}
