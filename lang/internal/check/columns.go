package check

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/syntax"
)

// splitHeading separates "result: text" into its words and its type, which may be nil.
func (s *scope) splitHeading(heading source.Span) (string, *syntax.Type) {
	if i := strings.LastIndexByte(heading.Text(), ':'); i >= 0 {
		var diags diag.List
		t := syntax.ParseType(heading.From(i+1), &diags)
		if t != nil && len(diags) == 0 && (t.Name.Text == "" || headsDice(heading, t) || otherTypes[t.Name.Key()] != "" || names.Nearest(t.Name.Text, s.typeNames(heading)) != "") {
			return heading.Slice(0, i).Trim().Text(), t
		}
	}
	return heading.Text(), nil
}

func (s *scope) headingText(heading source.Span) string {
	text, _ := s.splitHeading(heading)
	return text
}

// column checks the results from one column up to another as one type, and returns it.
// Known is that type if the trial has found it.
func (s *scope) column(chart *ir.Chart, rows []*chartRow, from, to int, heading source.Span, known *value.Type) *value.Type {
	label, written := s.splitHeading(heading)
	var cells, amended []source.Span
	for _, row := range s.layout().grids[0].Rows {
		cells = append(cells, row.Cells[from+1:to+1]...)
	}
	for _, row := range rows {
		amended = append(amended, row.Cells[from+1:to+1]...)
	}
	t := known
	switch {
	case written != nil:
		t = s.resolve(written)
	case t == nil || t.IsUnknown():
		t = s.textOrNumbers(s.columnType(cells, label), cells, heading)
	}
	reader := s.readColumn(t, amended)
	if written == nil {
		s.noteIfText(t, cells)
	}
	for i, row := range rows {
		for j := from; j < to; j++ {
			chart.Cells[i][j] = reader.cell(row.Cells[j+1])
			if label != "" && chart.Across == nil {
				labelThrows(chart.Cells[i][j], label)
			}
		}
	}
	return reader.finish()
}

// labelThrows says in the working what the dice in a cell are for.
func labelThrows(cell *ir.Node, label string) {
	cell.Walk(func(n *ir.Node) bool {
		if n.Op == ir.Throw {
			n.Text = label
		}
		return true
	})
}

// columnType works out the type of a column that does not state one.
func (s *scope) columnType(cells []source.Span, label string) *value.Type {
	sets, odd := s.commonWords(cells)
	t, doubtful := value.Unknown, false
	if len(sets) > 0 {
		t = s.oneSet(sets, cells, label)
	}
	for _, cell := range cells {
		found := t
		switch shape := syntax.ShapeOf(cell); {
		case shape == syntax.Prose && len(sets) == 0:
			return textBecause(odd)
		case shape == syntax.Prose, shape == syntax.Empty && len(sets) == 0, cell.Text() == "0" && len(sets) == 0:
		case shape == syntax.Empty:
			return textBecause(cell)
		default:
			found = s.tentative(cell, t)
			doubtful = doubtful || found.IsUnknown()
		}
		if t = value.Common(t, found); t == nil {
			return textBecause(cell)
		}
	}
	if t.IsUnknown() && !doubtful && len(sets) == 0 {
		t = value.Number
	}
	if t.IsAmount() && s.ambiguous(cells, label) {
		return value.Unknown
	}
	return t
}

func textBecause(cell source.Span) *value.Type {
	return &value.Type{Kind: value.TextKind, Because: cell}
}

// quiet returns a scope like s whose messages go unread.
func (s *scope) quiet() *scope {
	trial := *s
	trial.trial = true
	trial.diags = new(diag.List)
	trial.explained = map[*ir.Local]bool{}
	return &trial
}

// tentative returns the type of a cell, leaving its mistakes to be reported when it is checked in earnest.
func (s *scope) tentative(cell source.Span, hint *value.Type) *value.Type {
	trial := s.quiet()
	if hint.IsUnknown() {
		hint = s.hint
	}
	return trial.value(syntax.ParseCell(cell, trial.diags), hint).Type
}

// commonWords returns the sets that hold every plain cell. If there is none, odd is the cell most to blame.
func (s *scope) commonWords(cells []source.Span) (sets []*value.Type, odd source.Span) {
	prose := slices.DeleteFunc(slices.Clone(cells), func(cell source.Span) bool {
		return syntax.ShapeOf(cell) != syntax.Prose || s.holdsCursor(cell) // what is being typed says nothing yet
	})
	if len(prose) == 0 {
		return nil, odd
	}
	odd, most := prose[0], 0
	for _, t := range append([]*value.Type{value.YesNo}, s.cellSets(odd)...) {
		if t.IsUnknown() {
			return []*value.Type{t}, odd
		}
		strangers := slices.DeleteFunc(slices.Clone(prose), func(cell source.Span) bool {
			_, found := wordsOf(t).Find(cell.Text())
			return found
		})
		if len(strangers) == 0 {
			sets = append(sets, t)
		} else if known := len(prose) - len(strangers); known > most {
			odd, most = strangers[0], known
		}
	}
	return sets, odd
}

// oneSet chooses among the sets that hold all of a column's words.
func (s *scope) oneSet(sets []*value.Type, cells []source.Span, label string) *value.Type {
	for _, t := range sets {
		if len(sets) == 1 || t == s.hint || names.Loose(wordsOf(t).Name) == names.Loose(label) {
			return t
		}
	}
	s.errorf(diag.AmbiguousWord, cells[0], "the words in this column are all in %s",
		names.Some(names.Of(sets, (*value.Type).String), "and in")).
		Hintf("Say which in the heading, as in `%s: %s`.", orResult(label), sets[0])
	return value.Unknown
}

func orResult(label string) string {
	if label == "" {
		return "result"
	}
	return label
}

// ambiguous reports cells that mean different things in different games.
func (s *scope) ambiguous(cells []source.Span, label string) bool {
	codes := true
	for _, cell := range cells {
		switch syntax.ShapeOf(cell) {
		case syntax.Fraction:
			s.errorf(diag.AmbiguousCell, cell, "%s could be a fraction or a pair of results", cell.Text()).
				Hintf("Say which in the heading: `%[1]s: number` or `%[1]s: text`.", orResult(label))
			return true
		case syntax.Capitals, syntax.Empty:
		default:
			codes = false
		}
	}
	if i := slices.IndexFunc(cells, func(cell source.Span) bool { return syntax.ShapeOf(cell) == syntax.Capitals }); codes && i >= 0 {
		s.errorf(diag.AmbiguousCell, cells[i], "%s could be a die to throw or the code of a result", cells[i].Text()).
			Hintf("Say which in the heading: `%[1]s: number` or `%[1]s: text`.", orResult(label))
		return true
	}
	return false
}

// cell checks one result.
func (s *scope) cell(cell source.Span, t *value.Type) *ir.Node {
	at, shape, words := ir.At(cell), syntax.ShapeOf(cell), wordsOf(t)
	s.offerWordsOf(cell, t)
	switch {
	case t.IsUnknown() && shape == syntax.Braced:
		return s.value(syntax.ParseCell(cell, s.diags), nil)
	case t.IsUnknown() || s.diags.Full():
		return at.Broken()
	case t.Kind == value.DiceKind && shape != syntax.Braced:
		return s.diceCell(cell)
	case t.Kind == value.TextKind:
		return s.printed(syntax.ParseProse(cell, s.diags)).As(t)
	case t.IsAmount() && (shape == syntax.Empty || cell.Text() == "0"):
		return s.fit(at.Const(t, value.Int(0)), t, "this cell")
	case shape == syntax.Braced, shape != syntax.Prose && shape != syntax.Empty && words == nil:
		return s.need(syntax.ParseCell(cell, s.diags), t, "this cell")
	case words == nil:
		d := diag.WrongType.Errorf(cell, "this column holds %s, and %s is not that",
			t.Describe(), names.Quote(cell.Text())).
			Hintf("Correct it, or put an expression in braces, as in {hits + 1}.")
		return s.fail(adviseOnYesNo(d, cell, t))
	}
	if v, ok := words.Find(cell.Text()); ok {
		s.noteWordOf(cell, t)
		return at.Const(t, v)
	}
	d := diag.UnknownWord.Errorf(cell, "%s is not a word of %s", names.Quote(cell.Text()), words.Name)
	return s.fail(suggestOrList(d, words.Words, "Its words are"))
}
