package check

import (
	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
)

const umpire = "umpire"

// order checks a procedure's `by`, which says whose command it is. It returns nil if there is none.
func (c *Checker) order(r *rule) *ir.Order {
	by := r.def.By
	if by == nil || r.Kind != ir.ProcedureKind {
		return nil
	}
	// An inherited `by` means what it meant where it was written, so the parameters that
	// a replacement adds are kept out of its sight.
	author := r.def
	for author.Beneath != nil && author.Beneath.By == by {
		author = author.Beneath
	}
	s := c.ruleScope(r)
	for _, p := range r.Params[:min(len(author.Params), len(r.Params))] {
		s.bind(p)
	}
	if r.Title == "" && author == r.def {
		s.warnf(diag.IdleClause, by.Span(), "%s has no title, so it is not a command, and `by` does nothing", r.Name).
			Hintf("Put a title in quotes before `by`, or take `by` off.")
	}
	order := &ir.Order{Span: by.Span()}
	if !s.isUmpire(by) {
		body := s.output(s.owners(by), "`by`")
		order.Owners = &ir.Func{Span: by.Span(), Params: r.Params, Result: body.Type, Body: body}
		c.funcs = append(c.funcs, order.Owners)
	}
	return order
}

// isUmpire reports whether x is the word umpire, and not a value that the rules call by that name.
func (s *scope) isUmpire(x syntax.Expr) bool {
	ident, ok := syntax.Bare(x).(*syntax.Ident)
	if !ok || ident.Name.Key() != umpire || s.local(ident.Name.Text) != nil {
		return false
	}
	global := s.merged.Find(layers.Values, ident.Name)
	return global == nil || !s.sees(ident.Name, global)
}

// isMisspeltUmpire reports whether a name is nearer to umpire than to any value's.
func (s *scope) isMisspeltUmpire(name syntax.Name) bool {
	return !s.isValue(name) && names.Nearest(name.Text, append(s.valueNames(name.Span), umpire)) == umpire
}

// owners checks what follows `by`: a side, a record, or a list of either.
func (s *scope) owners(x syntax.Expr) *ir.Node {
	if name, ok := x.(*syntax.Ident); ok && s.isMisspeltUmpire(name.Name) {
		d := diag.UnknownName.Errorf(x.Span(), "nothing is called %s", name.Name.Text)
		return s.fail(didYouMean(d, x.Span(), umpire))
	}
	n := s.value(x, nil)
	one := n.Type
	if one.Kind == value.ListKind && one.Item != nil {
		one = one.Item
	}
	switch one.Kind {
	case value.UnknownKind, value.TextKind, value.WordKind, value.RecordKind:
		return n
	}
	d := ops.Mismatch(n, "`by` needs a side, a record or a list of them",
		"Name whose order it is, as in `by troops`, `by \"French\"` or `by umpire`.")
	if s.lacksType(n) {
		s.askForParameterType(d, n.Local, value.Text)
	}
	return s.fail(d)
}
