package check

import (
	"cmp"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
)

// A blame records what was found wrong in one rule, and what it calls.
type blame struct {
	called map[*rule]bool
	found  diag.List
}

// blameVariants moves to a variant the mistakes that its replacements cause in a base.
func (c *Checker) blameVariants() {
	for _, def := range c.merged.Defs {
		switch {
		case def.Beneath == nil:
		case def.Space() == layers.Called:
			c.blameRule(c.rules[def])
		case def.Mode == syntax.Replace:
			c.blameNames(def)
		}
	}
	c.blamed = nil
}

// under reports whether an error is in a layer beneath that of def.
func (c *Checker) under(d *diag.Diagnostic, def *layers.Def) bool {
	layer := c.merged.LayerOf(d.Span)
	return d.Severity == diag.Error && layer != nil && layer.Index < def.Layer.Index
}

// blameRule blames a rule of another type or kind than the one beneath for the errors in its callers.
func (c *Checker) blameRule(r *rule) {
	for _, b := range c.blamed {
		for _, d := range b.found {
			if b.called[r] && c.under(d, r.def) {
				c.blameResult(d, r, c.ruleOf(r.def.Beneath))
			}
		}
	}
}

func (c *Checker) blameResult(d *diag.Diagnostic, r, old *rule) {
	was, now := c.resultOf(old), r.Result
	switch {
	case value.Common(was, now) != nil && r.Kind == old.Kind:
	case namedAlike(was, now):
		moveBlame(d, r.Span, r.Name)
	default:
		*d = *diag.BreaksBase.Errorf(r.Span, "this version of %s gives %s, but the base needs %s",
			r.Name, now.Describe(), was.Describe()).
			See(d.Span, "used here").Hintf("Give the same type, or replace the rules that use it too.")
	}
}

// namedAlike reports whether a message could not tell two types apart. Two tables of one name have different rows.
func namedAlike(a, b *value.Type) bool {
	switch {
	case a.Kind != b.Kind:
		return false
	case a.Kind == value.RowKind:
		return a.Record.Name == b.Record.Name
	case a.Item != nil && b.Item != nil:
		return namedAlike(a.Item, b.Item)
	}
	return a.Words == b.Words && a.Record == b.Record && a.Item == b.Item
}

// moveBlame makes d the fault of a variant's change. Any fix is dropped, since it would edit the base.
func moveBlame(d *diag.Diagnostic, change source.Span, name string) *diag.Diagnostic {
	d.Code = diag.BreaksBase
	d.Fix = nil
	return d.Blame(change, name)
}

// blameNames blames a replaced type or value for the errors at the names that it took away or retyped.
func (c *Checker) blameNames(def *layers.Def) {
	lost := slices.DeleteFunc(parts(def.Beneath), func(name string) bool { return slices.Contains(parts(def), name) })
	if def.Space() == layers.Values && value.Common(c.typeOf(c.globalOf(def).declared), c.typeOf(c.globalOf(def.Beneath).declared)) == nil {
		lost = append(lost, def.Name.Key())
	}
	for _, d := range *c.diags {
		if name := d.Span.Text(); c.under(d, def) && slices.Contains(lost, names.Loose(name)) {
			*d = *lostName(def, name).See(d.Span, "used here")
		}
	}
}

// lostName makes the error for a replacement that retypes a value, or leaves out a word or field that its base uses.
func lostName(def *layers.Def, name string) *diag.Diagnostic {
	if def.Space() == layers.Values {
		return diag.BreaksBase.Errorf(def.Name.Span, "this version of %s has another type than the base needs",
			def.Name.Text).
			Hintf("Keep its type, or replace the rules that use it too.")
	}
	return diag.BreaksBase.Errorf(def.Name.Span, "this version of %s leaves out %s, which the base uses",
		def.Name.Text, name).
		Hintf("Keep it, or replace the rules that use it too. `amend %s` adds to what is there.", def.Keyword)
}

// parts returns the names of a declaration's words or fields.
func parts(def *layers.Def) []string {
	return append(names.Of(def.Words, func(w syntax.Word) string { return w.Name.Key() }),
		names.Of(def.Fields, func(f *syntax.Field) string { return f.Name.Key() })...)
}

// blameEffects moves the error for a call's effects to the rule in a variant that gave it them.
func (c *Checker) blameEffects(d *diag.Diagnostic, call *ir.Node, effects ir.Effects) *diag.Diagnostic {
	var culprit *ir.Func
	here := c.Program.Layer(call.Span.File)
	(&ir.Func{Body: call}).Reach(func(n *ir.Node) {
		if n.Op == ir.Call && n.Func.Effects&effects != 0 && here >= 0 && c.Program.Layer(n.Func.Span.File) > here {
			culprit = cmp.Or(culprit, n.Func)
		}
	})
	if culprit != nil {
		moveBlame(d, culprit.Span, culprit.Name).
			Hintf("Keep that out of %s, or replace the rules that use it too.", culprit.Name)
	}
	return d
}
