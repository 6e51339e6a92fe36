package check

// Cells such as 4+, 2D6" or 0108 are text or numbers, as the rules use them. This file decides which,
// and number_columns.go reads those that are numbers.

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/numeral"
	"rulesrun/internal/ops"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
)

// A textColumn is a column that is text unless it is used as a number. It lasts from one pass to the next.
type textColumn struct {
	value.Column
	heading source.Span
	numbers *value.Type // what it would be
	unit    numeral.Unit
	dice    source.Span // the first cell that has any
	figures bool        // its cells are plain numbers, and are text only so that they keep their form
}

// textColumns holds the columns by their first cells.
type textColumns map[source.Span]*textColumn

func (columns textColumns) usedAsNumbers() (n int) {
	for _, column := range columns {
		if column.UsedAsNumber {
			n++
		}
	}
	return n
}

// of returns the column that a type comes from, if its cells could be numbers.
func (columns textColumns) of(t *value.Type) *textColumn {
	if t.Column == nil || !t.Column.Numeric {
		return nil
	}
	return columns[t.Column.Cells[0]]
}

func asPrinted(cell source.Span) bool { return cell.File.ReadAs(source.PrintedReading) }

// textOrNumbers settles the type of a column whose cells, at face value, are of type t.
func (s *scope) textOrNumbers(t *value.Type, cells []source.Span, heading source.Span) *value.Type {
	because := t.Because
	figures := t.IsNumber() && keepsForm(cells)
	if figures {
		because = cells[slices.IndexFunc(cells, losesForm)]
	} else if because.File == nil {
		return t
	}
	column := s.texts[cells[0]]
	if column == nil {
		column = &textColumn{Column: value.Column{Cells: cells}, heading: heading, figures: figures}
		s.texts[cells[0]] = column
	}
	numbers, odd := s.printedType(column)
	column.numbers = numbers
	column.Numeric = numbers != nil && asPrinted(cells[0])
	switch {
	case column.Numeric && column.UsedAsNumber:
		return numbers
	case odd.File != nil && 2*len(slices.DeleteFunc(slices.Clone(cells), s.notNumber)) >= len(cells):
		because = odd
	}
	return &value.Type{Kind: value.TextKind, Because: because, Column: &column.Column}
}

// keepsForm reports whether a column of numbers is better taken as text, as times and hex numbers are.
// One with dice or braces is plainly there to be worked out.
func keepsForm(cells []source.Span) bool {
	return slices.ContainsFunc(cells, losesForm) && !slices.ContainsFunc(cells, func(cell source.Span) bool {
		return strings.ContainsAny(cell.Text(), "dD{")
	})
}

var leadingZero = pattern.New(`^0\d+$`)

// losesForm reports whether a cell, such as 0108 or 10:30, would print as something else if it were a plain number.
func losesForm(cell source.Span) bool {
	text := cell.Text()
	if !asPrinted(cell) || !strings.Contains(text, ":") {
		return asPrinted(cell) && leadingZero.MatchString(text)
	}
	t, v, err := value.ParseAmount(text)
	return err == nil && value.Heap(nil).Print(t, v) != text
}

// printedType returns the type that a column would have as numbers, or else the first cell that is no number.
func (s *scope) printedType(column *textColumn) (t *value.Type, odd source.Span) {
	t = value.Unknown
	for _, cell := range column.Cells {
		if syntax.ShapeOf(cell) == syntax.Empty || cell.Text() == "0" {
			continue
		}
		found, p := s.cellAsNumber(cell)
		if found == nil {
			return nil, cell
		}
		if t = value.Common(t, found.Bare().Unbounded()); t == nil {
			return nil, cell
		}
		if column.unit == "" {
			column.unit = p.Unit
		}
		if column.dice.File == nil && p.Dice {
			column.dice = cell
		}
	}
	if t.IsUnknown() {
		return value.Number, odd
	}
	return t, odd
}

// cellAsNumber returns the type of a cell that can be read as a printed number, and otherwise nil.
func (s *scope) cellAsNumber(cell source.Span) (*value.Type, syntax.Printed) {
	trial := s.quiet()
	p, ok := syntax.ParsePrinted(cell, numeral.DecimalPoint, trial.diags)
	if !ok {
		return nil, p
	}
	t := trial.value(p.Expr, nil).Type
	if !t.IsAmount() && !t.IsUnknown() {
		return nil, p
	}
	return t, p
}

func (s *scope) notNumber(cell source.Span) bool {
	t, _ := s.cellAsNumber(cell)
	return t == nil && syntax.ShapeOf(cell) != syntax.Empty
}

// noteIfText keeps a column that is left as text, to warn of any dice in it.
func (s *scope) noteIfText(t *value.Type, cells []source.Span) {
	if column := s.texts[cells[0]]; !s.trial && t.Kind == value.TextKind && column != nil && column.Numeric {
		s.stillText = append(s.stillText, column)
	}
}

// warnOfUnthrownDice warns of columns such as 2D6" that have stayed text. An error may be hiding their use.
func (c *Checker) warnOfUnthrownDice() {
	if c.diags.Failed() {
		return
	}
	for _, column := range c.stillText {
		if column.dice.File != nil {
			d := diag.UnthrownCell.Warnf(column.dice, "%s is only text here, so its dice are not thrown",
				column.dice.Text())
			d.Hintf("To throw them, head the column `%[1]s: number`. To keep the text, head it `%[1]s: text`.",
				orResult(column.heading.Text()))
			c.diags.Add(column.headAsNumber(d))
		}
	}
}

func (column *textColumn) headAsNumber(d *diag.Diagnostic) *diag.Diagnostic {
	if column.heading.Text() != "" {
		d.Replace(column.heading, column.heading.Text()+": number")
	}
	return d
}

// keyOnColumn decides whether a key of a table that is looked up by some column's text makes numbers of it.
// The key 4+ is the text of a cell 4+, but 4 and 2-5 can only be numbers.
func (s *scope) keyOnColumn(t *value.Type, key source.Span) {
	column := s.texts.of(t)
	if column == nil {
		return
	}
	if _, numeric := syntax.ParseKey(key, nil, new(diag.List)); !numeric {
		return
	}
	for text := range strings.SplitSeq(key.Text(), ",") {
		if column.figures || !column.couldHold(strings.TrimSpace(text)) {
			t.UseAsNumber()
		}
	}
}

func (column *textColumn) couldHold(text string) bool {
	number, unit := numeral.CutUnit(text)
	if _, err := (numeral.Reader{}).Number(number); err == nil && unit != "" && unit.Is(column.unit) {
		return true
	}
	return slices.ContainsFunc(column.Cells, func(cell source.Span) bool { return cell.Text() == text })
}

// comparedCells readies the sides of a comparison, either of which may come from a column of printed numbers.
func comparedCells(op string, a, b *ir.Node) (*ir.Node, *ir.Node) {
	switch {
	case standsForText(a.Type, b.Type):
		a = ops.Format(ir.At(a.Span), a)
	case standsForText(b.Type, a.Type):
		b = ops.Format(ir.At(b.Span), b)
	case op != "is" && op != "is not" && couldBeNumber(a.Type) && couldBeNumber(b.Type):
		a.Type.UseAsNumber() // as text, 12" would come before 6"
		b.Type.UseAsNumber()
	}
	return a, b
}

func couldBeNumber(t *value.Type) bool { return t.Column != nil && t.Column.Numeric }

// standsForText reports whether a printed number is wanted as text, which it still is to any rule that took it so.
func standsForText(t, want *value.Type) bool {
	return t.Printing != nil && want.Kind == value.TextKind && !couldBeNumber(want)
}

// blameCell makes the error for text from a column where another type is wanted.
// It points to a cell that is not of it.
func (s *scope) blameCell(n *ir.Node, want *value.Type, needs string) *diag.Diagnostic {
	t, words := *n.Type, wordsOf(want)
	misfit := slices.IndexFunc(t.Column.Cells, func(cell source.Span) bool {
		if words == nil {
			return want.IsAmount() && !s.terse() && s.notNumber(cell)
		}
		_, found := words.Find(cell.Text())
		return !found && syntax.ShapeOf(cell) != syntax.Braced
	})
	if misfit >= 0 {
		t.Because = t.Column.Cells[misfit]
	}
	d := ops.Mismatch(n.As(&t), needs, "")
	switch column := s.texts.of(&t); {
	case want.Words != nil && misfit < 0 && want.Words.Part != layers.PartAt(t.Because):
		set := names.Within(layers.PartAt(t.Because), words.Name)
		return d.Hintf("For a part's words, give the column their type in its heading, as in `result: %s`.", set)
	case want.Words != nil:
		return suggest(d.Hintf("Add it to the words of %s, or correct it.", words.Name), t.Because, words.Words)
	case want.Kind == value.BoolKind:
		return d.Hintf("Write yes or no in every cell of the column.")
	case want.IsAmount() && column != nil:
		return column.headAsNumber(d.Hintf("Head the column `%s: number`.", orResult(column.heading.Text())))
	case want.IsAmount():
		d.Hintf("Write a number in its place, or give it a column of its own.")
	}
	return adviseOnYesNo(d, t.Because, want)
}

// adviseOnYesNo gives the one hint for a cell of yes or no where a number is wanted.
func adviseOnYesNo(d *diag.Diagnostic, cell source.Span, want *value.Type) *diag.Diagnostic {
	if v, found := yesNoWords.Find(cell.Text()); found && want.IsNumber() {
		d.Hintf("Write %d in place of %s, or give the yes and no a column of their own.", v.N, names.Fold(cell.Text())).
			Replace(cell, value.Decimal(v))
	}
	return d
}
