package check

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
)

// markCarried marks the fields and inputs that any layer says outlast a game.
func (c *Checker) markCarried() {
	for _, layer := range c.merged.Layers {
		for _, name := range layer.Carried {
			if problem := c.carry(name, layer); problem != nil && !layer.Flawed {
				c.diags.Add(problem)
			}
		}
	}
}

func (c *Checker) carry(name syntax.Name, layer *layers.Layer) *diag.Diagnostic {
	owner, field := names.Split(name.Text)
	record := c.merged.Find(layers.Types, syntax.Name{Text: owner, Span: name.Span})
	global := c.merged.Find(layers.Values, name)
	switch {
	case global != nil && global.Keyword == "input":
		c.scope().noteDef(name, global)
		g := c.globalOf(global)
		g.Carried = true
		return onlyRulesMake(name, g.Type)
	case record != nil && record.Keyword == "record":
		c.scope().noteCarried(name, record)
		return c.carryField(name, field, record, layer)
	case global != nil && global.Keyword == "state":
		return diag.CannotCarry.Errorf(name.Span, "%s is state, which starts the same in every game", name.Text).
			See(global.Name.Span, "declared here").Hintf("To carry it, declare it with `input` in place of `state`.")
	case global != nil:
		return diag.CannotCarry.Errorf(name.Span, "%s is a setting, which play cannot change", name.Text).
			Hintf("The next game keeps it anyway, so take it out of this line.")
	}
	return c.nothingToCarry(name)
}

func (c *Checker) carryField(name syntax.Name, field string, def *layers.Def, layer *layers.Layer) *diag.Diagnostic {
	record := c.types[def].Record
	if record == nil {
		return nil
	}
	if f := record.Field(field); f != nil {
		f.Carried = true
		return onlyRulesMake(name, f.Type)
	}
	// A variant may replace the record with one that lacks what its base carries.
	isIt := func(f *syntax.Field) bool { return f.Name.Key() == names.Fold(field) }
	for version := def; version != nil; version = version.Beneath {
		if slices.ContainsFunc(version.Fields, isIt) && !layer.Sees(def.Layer) {
			return nil
		}
	}
	if record.Incomplete {
		return nil
	}
	at := name.Span.From(len(name.Span.Text()) - len(field))
	problem := diag.UnknownField.Errorf(at, "%s has no field called %s", record.Name, field).
		Advise(names.SuggestOrList(field, record.FieldNames(), "Its fields are"))
	syntax.Suggest(problem, at, field, record.FieldNames())
	return problem
}

// onlyRulesMake refuses to carry a table's row, which a scenario has no way to give.
func onlyRulesMake(name syntax.Name, t *value.Type) *diag.Diagnostic {
	for t.Item != nil {
		t = t.Item
	}
	if t.Kind != value.RowKind {
		return nil
	}
	return diag.CannotCarry.Errorf(name.Span, "%s holds %s, which a scenario cannot give", name.Text, t.Describe()).
		Hintf("Keep what is wanted of the row in a field of its own, and carry that.")
}

// nothingToCarry explains a name that is neither an input nor a record's field.
func (c *Checker) nothingToCarry(name syntax.Name) *diag.Diagnostic {
	here := layers.PartAt(name.Span)
	var known []string
	for _, def := range c.merged.Defs {
		written := names.Within(here, def.Name.Text)
		switch {
		case !names.Inside(def.Part, here):
		case def.Keyword == "input":
			known = append(known, written)
		case def.Keyword == "record":
			for _, field := range def.Fields {
				known = append(known, written+"."+field.Name.Text)
			}
		}
	}
	problem := diag.CannotCarry.Errorf(name.Span, "%s is neither an input nor a record's field", name.Text)
	_, last := names.Split(name.Text)
	meant := names.Completions(name.Text, known)
	if len(meant) == 0 {
		meant = names.Completions(last, known) // as for units.men, which names the list and not the record
	}
	switch len(meant) {
	case 0:
		problem.Advise(names.Suggest(name.Text, known), "Name a record and its field, as in: carry unit.men")
		syntax.Suggest(problem, name.Span, name.Text, known)
	case 1:
		problem.Hintf("Write %s.", meant[0]).Replace(name.Span, meant[0])
	default:
		problem.Hintf("Say which: %s.", names.Some(meant, "or"))
	}
	return problem
}
