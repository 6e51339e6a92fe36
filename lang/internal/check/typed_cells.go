package check

// A typed command cannot change what the rules were checked to mean. So where it uses a column of
// text such as 4+ as a number, the text is read as one when the command runs.

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/numeral"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/syntax"
)

// findConversions tries a command, to learn which columns it needs numbers of.
func (s *scope) findConversions(try func(trial *scope)) {
	s.converted = map[*textColumn]bool{}
	for range mostPasses {
		for _, column := range s.stillText {
			column.UsedAsNumber = false
		}
		try(s.quiet())
		known := len(s.converted)
		for _, column := range s.stillText {
			if column.UsedAsNumber && column.convertible() {
				s.converted[column] = true
			}
		}
		if len(s.converted) == known {
			return
		}
	}
}

// convertible reports whether a cell's text is all that is needed to know its number.
func (column *textColumn) convertible() bool {
	gap := func(cell source.Span) bool { return syntax.ShapeOf(cell) == syntax.Empty }
	return column.dice.File == nil && !(column.unit.Is(numeral.Score) && slices.ContainsFunc(column.Cells, gap))
}

// convertCell makes a number of n, if it is text from a column that the command needs numbers of.
func (s *scope) convertCell(n *ir.Node) *ir.Node {
	if column := s.texts.of(n.Type); s.converted[column] {
		return ir.At(n.Span).Apply(cellNumber, column.numbers, n)
	}
	return n
}

var cellNumber = &ir.Native{Run: func(_ *ir.Context, args []value.Value) (value.Value, error) {
	text := args[0].Text()
	if text == "" || numeral.IsDash(text) {
		return value.Int(0), nil
	}
	number, _ := numeral.CutUnit(strings.TrimSuffix(text, "%"))
	v, err := numeral.Reader{Notation: numeral.DecimalPoint}.Number(number)
	if err != nil {
		return v, diag.NotANumber.Problem("a number is needed here, but the table gave %s", names.Quote(text)).
			Hintf("Write a number in that cell.")
	}
	return v, nil
}}
