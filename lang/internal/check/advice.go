package check

import (
	"cmp"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
)

// didYouMean suggests some text in place of what is at a span, both as a hint and as a fix.
func didYouMean(d *diag.Diagnostic, at source.Span, text string) *diag.Diagnostic {
	return d.Hintf("Did you mean %s?", text).Replace(at, text)
}

// suggest offers the candidate nearest to the name at a span. If none is near, the hint is left as it was.
func suggest(d *diag.Diagnostic, at source.Span, candidates []string) *diag.Diagnostic {
	if near := names.Nearest(at.Text(), candidates); near != "" {
		return didYouMean(d, at, near)
	}
	return d
}

// suggestOrList is suggest for the name at d's own place. It falls back on listing the candidates
// after a lead, such as "Its fields are".
func suggestOrList(d *diag.Diagnostic, candidates []string, lead string) *diag.Diagnostic {
	if len(candidates) > 0 {
		d.Hintf("%s %s.", lead, names.Some(candidates, "and"))
	}
	return suggest(d, d.Span, candidates)
}

// askForParameterType explains a mistake that comes of a parameter's having no type.
// Want is the type that its use needs, as far as that is known.
func (s *scope) askForParameterType(d *diag.Diagnostic, param *ir.Local, want *value.Type) {
	d.See(param.Span, "it has no type, so it is a number")
	d.Fix = nil
	if example := s.typeFor(param, want); example != "" {
		d.Hintf("Give the parameter a type, as in %s: %s", param.Name, example)
	} else {
		d.Hintf("Declare a `record` or some `words` for it, and write their name after %q.", param.Name+":")
	}
}

// typeFor names a type that can be written for a parameter. Where its use does not say, its name may.
func (s *scope) typeFor(param *ir.Local, want *value.Type) string {
	switch {
	case want.Kind == value.ListKind:
		return "list of " + cmp.Or(s.typeFor(param, cmp.Or(want.Item, value.Unknown)), "number")
	case !want.IsUnknown() && want.Kind != value.RowKind && want.Kind != value.NothingKind:
		return want.String()
	}
	return names.Nearest(param.Name, s.merged.Names(layers.Types, param.Span))
}

// askForListType is for a mistake in an argument that should be a list. It may be a parameter with no type.
func (s *scope) askForListType(d *diag.Diagnostic, list *ir.Node) *diag.Diagnostic {
	if s.lacksType(list) {
		s.askForParameterType(d, list.Local, &value.Type{Kind: value.ListKind})
	}
	return d
}

// adviseOnCall is for a rule's name that stands without its call. Someone who writes `weather` in
// several places means one throw, which brackets alone would turn into several.
func (s *scope) adviseOnCall(d *diag.Diagnostic, name syntax.Name, called *layers.Def) {
	call := callText(name.Text, called.Params)
	if !mayThrow(called) {
		s.offerCall(d.Hintf("Write %s.", call), name.Text, called.Params)
		return
	}
	d.Hintf("Each %s is a fresh throw. To throw once and use the result, start with `let %s = %s` in a procedure.",
		call, name.Text, call)
}

var diceWritten = pattern.New(`(?i)(\b|\d)d(\d|%)|\(`)

// mayThrow guesses from its first line whether a table throws dice. Nothing but a hint depends on it.
func mayThrow(def *layers.Def) bool {
	if def.Keyword != "table" {
		return false
	}
	if def.Value == nil {
		return len(def.Params) == 0
	}
	return diceWritten.MatchString(def.Value.Span().Text())
}

// offerCall adds the fix of calling a rule in place of the name at d, if each of its parameters has a namesake in scope.
func (s *scope) offerCall(d *diag.Diagnostic, rule string, params []*syntax.Field) {
	if !slices.ContainsFunc(params, func(p *syntax.Field) bool { return !s.isValue(p.Name) }) {
		d.Replace(d.Span, callText(rule, params))
	}
}

func callText(rule string, params []*syntax.Field) string {
	return rule + "(" + strings.Join(names.Of(params, func(p *syntax.Field) string { return p.Name.Text }), ", ") + ")"
}

// swapEnds adds the fix of making the two ends of a range change places.
func swapEnds(d *diag.Diagnostic, first, last source.Span) {
	if first.End <= last.Start {
		between := first.File.Span(first.End, last.Start)
		d.Replace(first.To(last), last.Text()+between.Text()+first.Text())
	}
}

// standsAlone reports whether n, as it is written, keeps its meaning next to any operator.
func standsAlone(n *ir.Node) bool {
	return slices.Contains([]ir.Op{ir.Const, ir.GetLocal, ir.GetGlobal, ir.GetField, ir.Call}, n.Op)
}

// A conversion is advice on making one type of another. If it is exact, rewrite is what to write in place of the value.
type conversion struct {
	hint, rewrite string
}

// surround advises writing something on each side of n. The hint is put together from lead, that, and stop.
func surround(n *ir.Node, lead, before, after, stop string) conversion {
	c := conversion{hint: lead + before + names.Short(n.Span.Text()) + after + stop}
	if before != "" || standsAlone(n) {
		c.rewrite = before + n.Span.Text() + after
	}
	return c
}

// convert says how to get the type that is wanted from n.
func convert(n *ir.Node, want *value.Type) conversion {
	found := n.Type
	if found.Kind == value.RowKind {
		for _, column := range found.Record.Fields {
			if value.Common(column.Type, want) != nil {
				return surround(n, "Take one result from the row, as in ", "", "."+column.Name, "")
			}
		}
	}
	switch {
	case want.Kind == value.PercentKind && found.IsNumber() && n.Op == ir.Const:
		return addPercentSign(n)
	case want.Kind == value.BoolKind && found.Kind == value.PercentKind:
		return surround(n, "To throw for it, write ", "chance(", ")", ".")
	case want.IsNumber() && found.Kind == value.BoolKind && n.Op == ir.Const:
		return conversion{hint: "Use numbers throughout, or only yes and no."}
	case want.IsNumber() && found.Kind == value.DiceKind:
		return surround(n, "To throw them, write ", "throw(", ")", ".")
	case want.Kind == value.DiceKind && found.IsNumber():
		return conversion{hint: "Dice that are kept are written out in full, as in 2d6+1. Add anything else when they are thrown."}
	case want.IsNumber() && found.Kind == value.BoolKind:
		return surround(n, "Write ", "(if ", " then 1 else 0)", ".")
	case want.Kind == value.TextKind && found.Record != nil && found.Record.NameField() != nil:
		return surround(n, "Write ", "", ".name", "")
	case want.Kind == value.TextKind:
		return surround(n, "To make text of it, write ", `"{`, `}"`, ".")
	case want.Kind == value.ListKind:
		c := surround(n, "A list goes in square brackets: ", "[", "]", "")
		if value.Common(value.List(found), want) == nil {
			c.rewrite = ""
		}
		return c
	case found.Kind == value.TextKind && n.Op == ir.Const && readsAs(n.Value.Text(), want):
		return conversion{"Only text goes in quotes, so take them off.", unquoted(n.Value.Text(), want)}
	}
	return conversion{hint: looseAdvice(n, want)}
}

// addPercentSign advises a percent sign after a number. A ratio cannot take one.
func addPercentSign(n *ir.Node) conversion {
	c := surround(n, "Write ", "", "%", ".")
	if !readsAs(c.rewrite, value.Percent) {
		c.rewrite = ""
	}
	return c
}

// looseAdvice is for a value of the wrong type, where only its author can say what was meant.
func looseAdvice(n *ir.Node, want *value.Type) string {
	text, found := names.Short(n.Span.Text()), n.Type
	switch {
	case want.Kind == value.PercentKind && found.IsNumber():
		return "To make a percent of a number, multiply it by one, as in d10 * 10%."
	case want.IsNumber() && found.Kind == value.PercentKind && n.Op == ir.Const:
		return "Write " + value.Decimal(n.Value) + " for that many points, or " + text + " of something for a share of it."
	case want.IsNumber() && found.Kind == value.PercentKind:
		return "For a share of a number write `of`, as in 50% of men. For the points in a percent, divide it by 1%."
	case want.Kind == value.BoolKind && found.IsNumber():
		return "Compare it with something, as in " + text + " > 0."
	case want.Kind == value.BoolKind && found.Kind == value.WordKind:
		return "Compare something with it, as in `x is " + text + "`. For one of several, write x in [a, b]."
	case found.Kind == value.ListKind:
		return "Take one item, as in first(…), or a total with sum, count, min or max."
	case found.Kind == value.TextKind && want.Kind == value.RecordKind:
		return "Find it by name in its list, as in units[" + text + "]."
	case want.Words != nil:
		return "Its words are " + names.Some(want.Words.Words, "and") + "."
	}
	return "Change the value, or the type where it is declared."
}

// readsAs reports whether text, without its quotes, would be a value of a type.
func readsAs(text string, t *value.Type) bool {
	if words := wordsOf(t); words != nil {
		_, found := words.Find(text)
		return found
	}
	_, _, err := value.ParseAmount(text)
	return t.IsAmount() && err == nil
}

// unquoted returns text that reads as a t, as an expression: "light horse" gives light_horse.
func unquoted(text string, t *value.Type) string {
	if words := wordsOf(t); words != nil {
		v, _ := words.Find(text)
		return words.Words[v.N]
	}
	return text
}

// setOfWord returns a set that has the word in a cell, or Unknown.
func (s *scope) setOfWord(cell source.Span) *value.Type {
	if sets := s.possibleSets(syntax.Name{Text: names.Loose(cell.Text()), Span: cell}); len(sets) > 0 {
		return sets[0]
	}
	return value.Unknown
}

// meantAsWord reports whether a key that is no number is a declared word, or opens its table as one would.
func (s *scope) meantAsWord(cell source.Span) bool {
	opens := cell == s.rule.def.Grids[0].Rows[0].Cells[0] && !strings.ContainsAny(cell.Text(), "0123456789{")
	return opens || len(s.possibleSets(syntax.Name{Text: names.Loose(cell.Text()), Span: cell})) > 0
}
