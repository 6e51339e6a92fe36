package layers

import (
	"cmp"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/lang/internal/syntax"
)

// amend returns old with the changes of an `amend` or a `set` worked in. A version is amended only once,
// so the new one can add to its lists in place.
func (r *Rules) amend(old, change *syntax.Decl) *syntax.Decl {
	d := *old
	d.Mode, d.Flawed = change.Mode, old.Flawed || change.Flawed
	d.Name.Span, d.Name.Text = change.Name.Span, old.Name.Text
	d.Title, d.Value = cmp.Or(change.Title, old.Title), cmp.Or(change.Value, old.Value)
	if change.Help != "" && change.Mode == syntax.Amend {
		d.Help = old.Help + "\n" + change.Help
		if old.Help == "" {
			d.Help = change.Help
		}
	}
	if change.Type != nil || change.HasParams && !slices.EqualFunc(old.Params, change.Params, sameName) {
		r.diags.Add(diag.WrongChange.Errorf(change.Name.Span, "`%s` keeps the type and parameters of %s",
			change.Mode, old.Name.Text)).
			See(old.Name.Span, "declared here").Hintf("Leave them out here, or use `replace`.")
	}
	d.Words = r.addWords(old, change.Words)
	d.Fields = append(old.Fields, change.Fields...)
	d.Remains = change.Remains
	d.Grids = append(old.Grids, change.Grids...)
	d.Modifiers = r.swapModifiers(old, change.Modifiers)
	d.Clauses = append(slices.DeleteFunc(slices.Clone(old.Clauses), func(c *syntax.Clause) bool {
		return slices.ContainsFunc(change.Clauses,
			func(next *syntax.Clause) bool { return next.Name.Key() == c.Name.Key() })
	}), change.Clauses...)
	return &d
}

func sameName(a, b *syntax.Field) bool { return a.Name.Key() == b.Name.Key() }

// addWords puts each run of new words at the place that ends it, and the rest last.
func (r *Rules) addWords(old *syntax.Decl, added []syntax.Word) []syntax.Word {
	words := slices.Clone(old.Words)
	var run []syntax.Word
	for _, word := range added {
		if run = append(run, word); word.Beside.Text == "" {
			continue
		}
		i := slices.IndexFunc(words, func(w syntax.Word) bool { return w.Name.Key() == word.Beside.Key() })
		if i < 0 {
			known := names.Of(words, func(w syntax.Word) string { return w.Name.Text })
			problem := r.diags.Add(diag.UnknownWord.Errorf(word.Beside.Span, "%s is not a word of %s",
				word.Beside.Text, old.Name.Text)).
				Advise(names.SuggestOrList(word.Beside.Text, known, "Its words are"))
			syntax.Suggest(problem, word.Beside.Span, word.Beside.Text, known)
			continue
		}
		if word.After {
			i++
		}
		words, run = slices.Insert(words, i, run...), nil
	}
	return append(words, run...)
}

// swapModifiers puts a variant's lines in place of the base's with the same label.
func (r *Rules) swapModifiers(old *syntax.Decl, changes []*syntax.Modifier) []*syntax.Modifier {
	lines := old.Modifiers
	if old.Mode != syntax.Amend {
		for _, line := range lines {
			r.noteLabel(line)
		}
	}
	for _, change := range changes {
		label, i := r.spell(change), -1
		if r.labels.used[label.written] || r.labels.used[label.full] { // so that adding a line needs no search
			inBase := func(m *syntax.Modifier) bool {
				return label.repeats(r.labels.of[m]) && !slices.Contains(changes, m)
			}
			i = slices.IndexFunc(lines, inBase)
			lines = slices.DeleteFunc(slices.Clone(lines), inBase)
		}
		r.noteLabel(change)
		switch {
		case i < 0 && change.Drop:
			labels := names.Of(old.Modifiers, func(m *syntax.Modifier) string { return m.Label.Span().Text() })
			problem := r.diags.Add(diag.NothingToChange.Errorf(change.Label.Span(), "%s has no line %s to drop",
				old.Name.Text, change.Label.Span().Text())).
				See(old.Name.Span, "declared here").
				Advise(names.SuggestOrList(change.Label.Span().Text(), labels, "Its lines are"))
			syntax.Suggest(problem, change.Label.Span(), change.Label.Span().Text(), labels)
		case i < 0:
			lines = append(lines, change)
		case !change.Drop:
			lines = slices.Insert(lines, i, change)
		}
	}
	return lines
}
