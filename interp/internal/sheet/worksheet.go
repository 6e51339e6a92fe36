package sheet

import (
	"cmp"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
	"rulesrun/internal/worksheet"
)

// Worksheet gives the charts and settings cell by cell, in the sheet's own words, with the place of each.
func (r Rules) Worksheet() *worksheet.Sheet {
	w, sheet := r.wording(), &worksheet.Sheet{Uses: r.uses}
	for _, rule := range r.Program.Rules {
		w.part = rule.Part
		printed, charted := w.chart(rule)
		if !charted {
			continue
		}
		c := &worksheet.Chart{Name: rule.Name, Kind: rule.Kind, Trial: w.trial(rule, printed.Title)}
		switch {
		case rule.Chart != nil:
			w.tableCells(c, rule.Chart, printed)
		case rule.Modifiers != nil:
			w.modifierCells(c, rule, printed)
		default:
			w.arrivalCells(c, rule.Arrival)
		}
		sheet.Charts = append(sheet.Charts, c)
	}
	for _, global := range r.Program.Globals {
		if global.Kind == ir.Setting && r.Start.Known[global.Index] && typeable(global.Type) {
			sheet.Settings = append(sheet.Settings, w.changeable(global))
		}
	}
	for _, q := range r.Program.Questions {
		sheet.Questions = append(sheet.Questions, worksheet.Question{Ask: q.Name})
	}
	return sheet
}

func (r Rules) uses(q worksheet.Question, name string) (found bool) {
	look := func(n *ir.Node) {
		found = found || n.Op == ir.Call && n.Func.Name == name || n.Op == ir.GetGlobal && n.Global.Name == name
	}
	question := r.Program.Question(q.Ask)
	question.Ask.Reach(look)
	if question.Given != nil {
		question.Given.Test.Reach(look)
	}
	return found
}

// filled makes a cell that shows some expressions, and notes the settings that they read.
func filled(shown string, nodes ...*ir.Node) worksheet.Cell {
	cell := worksheet.Cell{Shown: shown}
	for _, n := range nodes {
		if n == nil {
			continue
		}
		n.Walk(func(n *ir.Node) bool {
			if n.Op == ir.GetGlobal && n.Global.Kind == ir.Setting && !slices.Contains(cell.Settings, n.Global.Name) {
				cell.Settings = append(cell.Settings, n.Global.Name)
			}
			return true
		})
	}
	return cell
}

func (w *wording) tableCells(c *worksheet.Chart, chart *ir.Chart, printed Chart) {
	down := chart.Down
	c.Axis = down
	for i, heading := range printed.Headings {
		column := worksheet.Column{Heading: heading}
		switch {
		case i == 0 && down.Picking == ir.ByCondition:
			column.Choices = w.tests(down.Owner)
		case i == 0:
			column.Choices = choices(down.Type)
			column.Fixed = down.Picking == ir.ByLot
		case i <= len(chart.Cells[0]):
			column.Choices = choices(chart.Cells[0][i-1].Type)
			column.Closed = column.Choices != nil
		}
		c.Columns = append(c.Columns, column)
	}
	shown := map[int]Row{}
	for row, i := range w.shownKeys(down, w.keys(down)) {
		shown[i] = printed.Rows[row]
	}
	moving, known := w.moving(down)
	for _, i := range w.keyOrder(down) {
		words, inUse := shown[i]
		if !inUse && down.Picking == ir.ByKey {
			continue // a variant has taken all its values
		}
		if !inUse {
			words.Cells = make([]string, len(c.Columns))
		}
		row := tableRow(chart, i, words.Cells)
		row.Idle = !inUse
		if known {
			row.Runs = worksheet.Runs(down.Runs(i, moving)).With(nil)
		}
		if known && down.Type.IsAmount() {
			row.Lowest = down.Lowest(i, moving)
		}
		if w.trimmed(down, i) {
			row.Cells[0].Written = words.Cells[0]
		}
		c.Rows = append(c.Rows, row)
	}
}

func tableRow(chart *ir.Chart, i int, words []string) *worksheet.Row {
	key := chart.Down.Keys[i]
	first := filled(words[0], key.When, key.Weight)
	if chart.Down.Picking == ir.ByKey {
		// A stacked key starts where the one above ends, which is no part of what it shows.
		inKey := slices.DeleteFunc(movingIn(chart.Down, key), func(n *ir.Node) bool {
			return n.Span.File != key.Span.File || n.Span.Start < key.Span.Start || n.Span.End > key.Span.End
		})
		first = filled(words[0], inKey...)
	}
	first.At = key.Span
	row := &worksheet.Row{Cells: []worksheet.Cell{first}}
	for j, n := range chart.Cells[i] {
		cell := filled(words[1+j], n)
		cell.At = key.Results[j]
		row.Cells = append(row.Cells, cell)
	}
	for _, column := range chart.Effects {
		row.Cells = append(row.Cells, filled(words[len(row.Cells)], column.Steps[i]))
	}
	return row
}

func (w *wording) modifierCells(c *worksheet.Chart, rule *ir.Func, printed Chart) {
	c.Columns = []worksheet.Column{
		worksheet.Label:  {Heading: "Modifier"},
		worksheet.Amount: {Heading: "Amount"},
		worksheet.When:   {Heading: "When", Choices: w.tests(rule)},
		worksheet.Per:    {Heading: "For each"},
	}
	for i, line := range rule.Modifiers.Lines {
		words := printed.Rows[i].Cells
		c.Rows = append(c.Rows, &worksheet.Row{
			Idle: line.When != nil && w.never(line.When, 0),
			Cells: []worksheet.Cell{
				worksheet.Label:  filled(words[0], line.Label),
				worksheet.Amount: filled(words[1], line.Amount),
				worksheet.When:   filled(w.clause(line.When), line.When),
				worksheet.Per:    filled(w.clause(line.Per), line.Per),
			},
		})
	}
}

// clause words something that may be left out.
func (w *wording) clause(n *ir.Node) string {
	if n == nil {
		return ""
	}
	return w.phrase(n)
}

// arrivalCells gives a row to each line that an arrival may have. Its key is written as that line's first word.
func (w *wording) arrivalCells(c *worksheet.Chart, a *ir.Arrival) {
	c.Columns = []worksheet.Column{{Heading: "Line", Fixed: true}, {Heading: "Number"}}
	add := func(word, label string, n *ir.Node, after string) {
		cells := []worksheet.Cell{{Shown: label, Written: word}, filled(w.clause(n)+after, n)}
		c.Rows = append(c.Rows, &worksheet.Row{Cells: cells})
	}
	add("needs", "Needs", a.Needs, direction(a))
	add("eases", "Easier each turn by", a.Eases, "")
	add("at", "At best", a.Best, "")
	add("from", "From turn", a.From, "")
	add("certain", "Certain on turn", a.Certain, "")
}

// choices lists the values of a type that has only a few.
func choices(t *value.Type) (list []worksheet.Choice) {
	var words []string
	switch t.Kind {
	case value.BoolKind:
		words = []string{"yes", "no"}
	case value.WordKind:
		words = t.Words.Words
	}
	for _, word := range words {
		list = append(list, worksheet.Choice{Typed: names.Spaced(word), Shown: names.Spaced(word)})
	}
	return list
}

// tests lists the simple conditions that a rule could have: on its parameters, their fields, and the game's values.
func (w *wording) tests(rule *ir.Func) (list []worksheet.Choice) {
	offer := func(name, label string, t *value.Type) {
		label = names.Spaced(label)
		switch t.Kind {
		case value.BoolKind:
			list = append(list, worksheet.Choice{Typed: name, Shown: label},
				worksheet.Choice{Typed: "not " + name, Shown: "not " + label})
		case value.WordKind:
			for _, word := range t.Words.Words {
				shown := label + " is " + names.Spaced(word)
				list = append(list, worksheet.Choice{Typed: name + " is " + word, Shown: shown})
			}
		}
	}
	for _, p := range rule.Params {
		offer(p.Name, p.Name, p.Type)
		if p.Type.Kind != value.RecordKind {
			continue
		}
		for _, field := range p.Type.Record.Fields {
			label := field.Name
			if ownersOf(rule) != nil {
				label = fieldOf(p.Name, field)
			}
			offer(p.Name+"."+field.Name, label, field.Type)
		}
	}
	for _, global := range w.Program.Globals {
		if global.Part == rule.Part {
			offer(global.Name, global.Bare(), global.Type)
		}
	}
	return list
}

func (w *wording) changeable(global *ir.Global) *worksheet.Setting {
	setting := &worksheet.Setting{
		Name:  global.Name,
		Part:  global.Part,
		Title: cmp.Or(global.Title, names.Label(global.Bare())),
		Value: typedValue(global.Type, w.world.Globals[global.Index]),
		YesNo: global.Type.Kind == value.BoolKind,
		Read:  func(typed string) (string, string, error) { return readValue(global.Type, typed) },
	}
	if !setting.YesNo {
		setting.Choices = choices(global.Type)
	}
	if w.Start.Places != nil {
		setting.Given = w.Start.Places[global.Index]
	}
	return setting
}
