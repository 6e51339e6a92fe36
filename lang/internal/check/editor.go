package check

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/loaded"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
)

// An Editor asks for a study of the rules to be filled in.
type Editor struct {
	*loaded.Study
	Spot     *syntax.Spot // the cursor's, unless that is outside any line of tokens
	Rulesets []string     // the built-in ones
}

// CheckFor is Check for an editor.
func CheckFor(editor *Editor, merged *layers.Rules, diags *diag.List) *Checker {
	c := checkFully(merged, nil, editor, diags)
	c.diags = new(diag.List)
	s := c.scope()
	s.offerAtSpot()
	c.settleSymbols()
	editor.Uses, editor.Offers = c.notes.uses, c.notes.sortedOffers()
	for _, def := range merged.Defs {
		editor.Declared = append(editor.Declared, c.notes.symbolOf(def))
	}
	c.notes = nil
	return c
}

// noteDeclarations notes every name that is declared or changed, in the versions that variants have put aside too.
func (c *Checker) noteDeclarations() {
	if c.notes == nil {
		return
	}
	s := c.scope()
	versions := map[source.Span]*layers.Def{}
	for _, top := range c.merged.Defs {
		for def := top; def != nil; def = def.Beneath {
			versions[def.Name.Span] = def
		}
	}
	firsts := map[memberKey]*loaded.Symbol{}
	for _, layer := range c.merged.Layers {
		for _, d := range layer.Decls {
			if def := versions[d.Name.Span]; def != nil {
				s.noteName(d.Name, loaded.Use{Symbol: c.notes.symbolOf(def), Declares: true, Prefix: d.Name.Span.Start})
				s.noteMembers(d, def, firsts)
			}
		}
	}
	for _, part := range c.merged.Parts {
		s.note(loaded.Use{Span: part.Use.Name.Span, Symbol: c.partSymbol(part)})
	}
}

// A memberKey is the same for a word, field or parameter in every version of its declaration.
type memberKey struct {
	owner *layers.Def
	name  string
}

func (s *scope) noteMembers(d *syntax.Decl, def *layers.Def, firsts map[memberKey]*loaded.Symbol) {
	declare := func(kind loaded.Kind, name syntax.Name, title string) {
		if name.Text == "" || d.Broken {
			return
		}
		symbol := s.notes.member(kind, name.Text, name.Span)
		symbol.Owner, symbol.Title = def.Name.Text, title
		key := memberKey{def.First(), name.Key()}
		if first := firsts[key]; first != nil {
			symbol.First = first.First
		} else {
			firsts[key] = symbol
		}
		s.note(loaded.Use{Span: name.Span, Symbol: symbol})
	}
	for _, word := range d.Words {
		declare(loaded.Word, word.Name, "")
		if beside := firsts[memberKey{def.First(), word.Beside.Key()}]; beside != nil {
			s.note(loaded.Use{Span: word.Beside.Span, Symbol: beside})
		}
	}
	for _, field := range d.Fields {
		declare(loaded.Field, field.Name, field.Title)
	}
	for _, param := range d.Params {
		declare(loaded.Parameter, param.Name, param.Title)
	}
}

// settleSymbols gives the symbols their types, which are all known by now.
func (c *Checker) settleSymbols() {
	n := c.notes
	for _, def := range c.merged.Defs {
		n.symbolOf(def)
	}
	for def, symbol := range n.defs {
		symbol.Type = c.types[def]
		if r := c.rules[def]; r != nil {
			symbol.Func, symbol.Type = r.Func, r.Result
		} else if g := c.globals[def]; g != nil {
			symbol.Type = g.declared.t
		}
	}
	for _, t := range c.Program.Records {
		for _, field := range t.Record.Fields {
			n.fieldSymbol(t, field)
		}
	}
	for _, set := range c.Program.Words {
		for i := 0; set.Words != nil && i < len(set.Words.Words); i++ {
			n.wordSymbol(set, set.Words.Words[i])
		}
	}
	// One `answer` serves every choice of its name, so they are all one thing.
	firsts := map[string]source.Span{}
	for _, choice := range c.Program.Choices {
		key := names.Fold(choice.Name)
		if _, known := firsts[key]; !known {
			firsts[key] = choice.Span
		}
		n.member(loaded.Local, choice.Name, choice.Span).First = firsts[key]
	}
}

// doubtful lists the mistakes that may be only for want of a file.
var doubtful = []diag.Code{
	diag.UnknownName, diag.UnknownRule, diag.UnknownType, diag.UnknownWord, diag.UnknownField, diag.UnknownChoice,
	diag.NothingBeneath, diag.NotCallable, diag.NeedsPart, diag.PartName, diag.NeedsType, diag.CannotCarry,
}

// excuse takes back the latest mistakes that a file which could not be read may account for. A change
// takes its types from what it changes, so none of its mistakes can be trusted.
func (c *Checker) excuse(since int) {
	if !c.merged.Incomplete {
		return
	}
	kept := slices.DeleteFunc((*c.diags)[since:], func(d *diag.Diagnostic) bool {
		layer := c.merged.LayerOf(d.Span)
		changes := func(decl *syntax.Decl) bool {
			return decl.Mode != syntax.Declare && decl.Span.Start <= d.Span.Start && d.Span.End <= decl.Span.End
		}
		return slices.Contains(doubtful, d.Code) || layer != nil && slices.ContainsFunc(layer.Decls, changes)
	})
	*c.diags = (*c.diags)[:since+len(kept)]
}
