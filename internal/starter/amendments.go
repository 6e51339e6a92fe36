package starter

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// An amendment is a change that might suit the base.
type amendment struct {
	change string   // finishes "the variant …"
	lookUp string   // a command that prints the rule as the base has it
	text   string   // as the rule file has it
	calls  []string // expressions whose value it may change
}

// A lesson is an amendment and the body of an example that shows it at work.
type lesson struct {
	amendment
	call    string // the one that the example makes
	example string
}

func (l lesson) String() string {
	return fmt.Sprintf(`
# ---- Rules ----
# This change is only here to show how. Make it your own, or take it out with its example.
# %s

%s
# ---- Examples ----
# rulesrun test runs these. Write one for each rule that you change.

example "Our change is in play"
%send
`, l.lookUp, l.text, l.example)
}

// amendments proposes changes to the base's rules, those easiest to follow first.
func (b *builder) amendments() iter.Seq[amendment] {
	rules := slices.Clone(b.base.Rules)
	slices.SortStableFunc(rules, func(x, y *ir.Func) int { return cmp.Compare(difficulty(x), difficulty(y)) })
	return func(yield func(amendment) bool) {
		for _, rule := range rules {
			for _, a := range b.amendmentsOf(rule) {
				a.lookUp = "To see the base's rule: rulesrun describe " + names.Shell(b.baseName()) + " " + rule.Name
				if !yield(a) {
					return
				}
			}
		}
	}
}

func difficulty(rule *ir.Func) int {
	if rule.Kind == ir.TableKind && !rule.NeedsArguments() {
		return 0
	}
	easiestFirst := []ir.FuncKind{
		ir.ModifiersKind, ir.TableKind, ir.LadderKind, ir.ArrivalKind, ir.FormulaKind, ir.ProcedureKind,
	}
	return 1 + slices.Index(easiestFirst, rule.Kind)
}

func (b *builder) amendmentsOf(rule *ir.Func) []amendment {
	one := "1"
	if rule.Result.Kind == value.PercentKind {
		one = "5%"
	}
	a := amendment{calls: b.calls(rule, "")}
	switch {
	case rule.Chart != nil && len(rule.Chart.Effects) > 0: // an example of its result would not show all that changed
		return nil
	case rule.Chart != nil && rule.Chart.Down.Picking.SharesDie():
		return b.reweighing(rule)
	case rule.Chart != nil:
		return b.rowSwaps(rule)
	case rule.Modifiers != nil:
		a.change = "adds a modifier to " + rule.Name
		a.text = fmt.Sprintf("# Put `when` and a condition after the label, to limit a modifier to some cases.\n\n"+
			"amend modifiers %s\n  +%s \"Club rule\"\nend\n", rule.Name, one)
	case rule.Arrival != nil:
		a.change = "changes the first turn of " + rule.Name
		a.text = fmt.Sprintf("# A clause here takes the place of the base's.\n\n"+
			"amend arrival %s\n  from turn 3\nend\n", rule.Name)
	case rule.Kind == ir.FormulaKind && rule.Result.IsAmount():
		params := strings.Join(names.Of(rule.Params, func(p *ir.Local) string { return p.Name }), ", ")
		a.change = fmt.Sprintf("adds %s to %s", one, rule.Name)
		a.text = fmt.Sprintf("# `base.` calls the rule that this one replaces.\n\n"+
			"replace formula %[1]s = base.%[1]s(%s) + %s\n", rule.Name, params, one)
	default:
		return nil
	}
	return []amendment{a}
}

// rowSwaps proposes giving the first row of a chart the results of the second, or the last those of the one before.
func (b *builder) rowSwaps(rule *ir.Func) []amendment {
	keys := rule.Chart.Down.Keys
	// Two rows alike would leave the setting that picks between them nothing to choose.
	bySetting := !rule.NeedsArguments() && rule.Effects&ir.Throws == 0
	if len(keys) < 2 || bySetting {
		return nil
	}
	var swaps []amendment
	for _, pair := range [][2]*ir.Key{{keys[0], keys[1]}, {keys[len(keys)-1], keys[len(keys)-2]}} {
		key, sample := fixedPart(rule.Chart.Down, pair[0])
		if rule.Chart.Down.Picking == ir.ByCondition {
			key, sample = pair[0].Span.Text(), ""
		}
		// Cells in braces may be all that reads some setting.
		if key == "" || strings.Contains(strings.Join(resultsOf(pair[0]), ""), "{") {
			continue
		}
		swaps = append(swaps, amendment{
			change: "changes a row of " + rule.Name,
			text: fmt.Sprintf("# Rows here lie over the base's, and the rest of the %[1]s stays.\n\n"+
				"amend %[1]s %s\n%send\n",
				rule.Kind, rule.Name, rowLike(rule.Chart, key, pair[1])),
			calls: b.calls(rule, sample),
		})
	}
	return swaps
}

// reweighing proposes a heavier first row for a table that has weights.
func (b *builder) reweighing(rule *ir.Func) []amendment {
	first := rule.Chart.Down.Keys[0]
	if rule.Chart.Down.Picking != ir.ByWeight || first.Weight.Op != ir.Const {
		return nil
	}
	return []amendment{{
		change: "makes a row of " + rule.Name + " likelier",
		text: fmt.Sprintf("# A row here changes the one with the same first result. Any other is added.\n\n"+
			"amend table %s\n%send\n", rule.Name, rowLike(rule.Chart, fmt.Sprint(first.Weight.Value.N+1), first)),
		calls: b.calls(rule, ""),
	}}
}

// fixedPart returns as much of a key as no setting can move, so that an amendment leaves the
// settings working, and one value from it.
func fixedPart(axis *ir.Axis, key *ir.Key) (text, sample string) {
	if len(key.Bands) == 0 {
		return "", ""
	}
	for _, bound := range []*ir.Bound{key.Bands[0].Low, key.Bands[0].High} {
		if bound != nil && bound.Moving == 0 && !bound.Outside && sample == "" {
			sample, _ = value.Literal(value.Heap(nil).Export(axis.Type, bound.Value))
		}
	}
	if len(axis.Moving) > 0 {
		return sample, sample
	}
	return key.Span.Trim().Text(), sample
}

func resultsOf(key *ir.Key) []string { return names.Of(key.Results, source.Span.Text) }

// rowLike writes a chart's header, and a row that has one key and another key's results.
func rowLike(chart *ir.Chart, key string, other *ir.Key) string {
	cells := append([]string{key}, resultsOf(other)...)
	if len(chart.Headings) == 0 {
		return "  | " + strings.Join(cells, " | ") + " |\n"
	}
	header, row := "  |", "  |"
	for i, cell := range cells {
		heading := chart.Headings[i]
		width := max(utf8.RuneCountInString(heading), utf8.RuneCountInString(cell))
		header += fmt.Sprintf(" %-*s |", width, heading)
		row += fmt.Sprintf(" %-*s |", width, cell)
	}
	return header + "\n" + row + "\n"
}

// calls returns ways to call a rule and get a plain value. Key, if not empty, is tried as each argument in turn.
func (b *builder) calls(rule *ir.Func, key string) []string {
	var needed []string
	for _, p := range rule.Params {
		if p.Default == nil {
			needed = append(needed, p.Name+": "+b.argument(p.Type))
		}
	}
	lists := [][]string{needed}
	for i := range needed {
		if name, _, _ := strings.Cut(needed[i], ":"); key != "" {
			lists = append(lists, slices.Replace(slices.Clone(needed), i, i+1, name+": "+key))
		}
	}
	fields := []string{""}
	if rule.Result.Kind == value.RowKind {
		fields = names.Of(rule.Result.Record.Fields, func(f *value.Field) string { return "." + f.Name })
	}
	var calls []string
	for _, args := range lists {
		for _, field := range fields {
			calls = append(calls, rule.Name+"("+strings.Join(args, ", ")+")"+field)
		}
	}
	return calls
}

// argument returns an expression of some type. A record is the first of its kind in the scenario.
func (b *builder) argument(t *value.Type) string {
	switch t.Kind {
	case value.ListKind:
		return "[]"
	case value.TextKind:
		return `"Blue"`
	case value.RecordKind:
		for _, g := range b.base.Globals {
			if g.Type.Item != nil && g.Type.Item.Record == t.Record {
				return "first(" + g.Name + ")"
			}
		}
	}
	return placeholder(t)
}

// placeholder returns some number, word or yes/no that fits a type.
func placeholder(t *value.Type) string {
	switch {
	case t.Range != nil:
		return fmt.Sprint(min(max(3, t.Range.Low), t.Range.High))
	case t.Kind == value.WordKind:
		return t.Words.Words[0]
	}
	return map[value.Kind]string{
		value.NumberKind: "3", value.PercentKind: "50%", value.RatioKind: "3:2", value.BoolKind: "no",
		value.DiceKind: "d6",
	}[t.Kind]
}

// addedTable is the lesson for a base that has nothing simple to amend.
func (b *builder) addedTable() lesson {
	name := "club_rations"
	for b.base.Rule(name) != nil {
		name = "our_" + name
	}
	return lesson{amendment{
		change: "adds a table, " + name,
		lookUp: "To see the base's rules: rulesrun describe " + names.Shell(b.baseName()),
		text: `# A variant can add rules, as well as amend and replace the base's.
table ` + name + ` "Days of rations" on d6
  | d6  | days |
  | 1-2 | 1    |
  | 3-6 | 3    |
end
`,
	}, name + "()", "  dice 2\n  expect " + name + "() is 1\n"}
}
