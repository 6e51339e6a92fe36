package check

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
	"rulesrun/lang/internal/syntax"
)

// A layout is the grids of a table or ladder, one for each layer, brought to one form: a column
// that picks the row, and then the results.
type layout struct {
	picking ir.Picking
	whole   []*syntax.Grid // with an empty first column, where the rows share a die equally
	effects []int          // the columns of whole that hold effects
	grids   []*syntax.Grid // whole, less those columns
}

func (s *scope) layout() *layout {
	if s.rule.layout != nil {
		return s.rule.layout
	}
	def := s.rule.def
	l := &layout{picking: pickingOf(def.Decl), whole: def.Grids}
	if l.picking == ir.ByLot {
		l.whole = nil
		for layer, grid := range def.Grids {
			if layer > 0 {
				grid = s.listAmendment(grid)
			}
			l.whole = append(l.whole, recut(grid, func(row *syntax.Row) []source.Span {
				return slices.Concat([]source.Span{row.Span.Slice(0, 0)}, row.Cells)
			}))
		}
	}
	l.effects = s.effectColumns(l.whole)
	for _, grid := range l.whole {
		l.grids = append(l.grids, recut(grid, func(row *syntax.Row) (cells []source.Span) {
			for i, cell := range row.Cells {
				if !slices.Contains(l.effects, i) {
					cells = append(cells, cell)
				}
			}
			return cells
		}))
	}
	s.rule.layout = l
	return l
}

func pickingOf(table *syntax.Decl) ir.Picking {
	if table.Value != nil {
		return ir.ByKey
	}
	if len(table.Grids) == 0 || table.Grids[0].Header == nil {
		return ir.ByLot
	}
	headings := table.Grids[0].Header.Cells
	switch first := names.Fold(strings.TrimRight(headings[0].Text(), " .:…")); {
	case first == "when":
		return ir.ByCondition
	case first == "weight" && len(headings) > 1:
		return ir.ByWeight
	}
	return ir.ByLot
}

// recut returns a copy of a grid with other cells in each row, and in its header.
func recut(grid *syntax.Grid, cells func(*syntax.Row) []source.Span) *syntax.Grid {
	cut := func(row *syntax.Row) *syntax.Row {
		copied := *row
		copied.Cells = cells(row)
		return &copied
	}
	copied := *grid
	copied.Rows = make([]*syntax.Row, len(grid.Rows))
	for i, row := range grid.Rows {
		copied.Rows[i] = cut(row)
	}
	if grid.Header != nil {
		copied.Header = cut(grid.Header)
	}
	return &copied
}

// listAmendment settles whether the first line of an amendment of one column is its heading,
// which the parser could not know without the base.
func (s *scope) listAmendment(change *syntax.Grid) *syntax.Grid {
	if change.Header != nil || len(change.Rows) < 2 || len(change.Rows[0].Cells) > 1 {
		return change
	}
	headings := []string{s.rule.Name, s.rule.Title, "result"}
	if header := s.rule.def.Grids[0].Header; header != nil {
		headings = []string{s.headingText(header.Cells[0])}
	}
	first := names.Loose(s.headingText(change.Rows[0].Cells[0]))
	if !slices.ContainsFunc(headings, func(heading string) bool { return names.Loose(heading) == first }) {
		return change
	}
	return &syntax.Grid{Header: change.Rows[0], Rows: change.Rows[1:]}
}

var (
	diceHeadingPattern = pattern.New(`(?i)^\d*d(\d+|%)$`)
	testPattern        = pattern.New(`^([\pL\d_]+)(\.[\pL\d_.]+)?(\s*[<>=≤≥]|\s+is\s)`)
	throwHeadings      = []string{"roll", "throw", "score", "die", "dieroll", "diceroll"}
)

// lacksOn reports a table that has keys but no `on`, whose rows would otherwise share a die.
func (s *scope) lacksOn() bool {
	if s.layout().picking != ir.ByLot {
		return false
	}
	grid := s.rule.def.Grids[0]
	if last := grid.Rows[len(grid.Rows)-1]; len(last.Cells) > 1 && names.Fold(last.Cells[0].Text()) == "otherwise" {
		s.errorf(diag.MissingClause, s.rule.Span, "the table %s has `otherwise`, but neither `on` nor `when`",
			s.rule.Name).
			Hintf("If its rows start with conditions, head that column `when`. " +
				"If they start with keys, end this line with what is thrown or looked up, as in: on d6")
		return true
	}
	if test := testPattern.FindStringSubmatch(grid.Rows[0].Cells[0].Text()); test != nil && grid.Header != nil &&
		slices.ContainsFunc(s.rule.Params, func(p *ir.Local) bool { return names.Fold(p.Name) == names.Fold(test[1]) }) {
		heading := grid.Header.Cells[0]
		s.errorf(diag.MissingClause, heading, "the rows of %s start with conditions, but would be picked by a die",
			s.rule.Name).Hintf("Head this column `when`.").Replace(heading, "when")
		return true
	}
	on, keyed := "d6", syntax.Ranged(grid.Rows)
	switch {
	case grid.Header == nil:
		underHeadings := grid.Rows[1:]
		keyed = keyed || syntax.Numbered(grid.Rows) || syntax.Ranged(underHeadings) || syntax.Numbered(underHeadings)
	case len(grid.Header.Cells) == 1:
		return false
	default:
		heading := grid.Header.Cells[0].Text()
		parameter := slices.IndexFunc(s.rule.Params, func(p *ir.Local) bool {
			return names.Loose(p.Name) == names.Loose(heading)
		})
		switch {
		case parameter >= 0:
			on, keyed = s.rule.Params[parameter].Name, true
		case diceHeadingPattern.MatchString(heading):
			on, keyed = heading, true
		default:
			headless := slices.Concat([]*syntax.Row{grid.Header}, grid.Rows)
			keyed = keyed || slices.Contains(throwHeadings, names.Loose(heading)) ||
				syntax.Ranged(headless) || syntax.Numbered(headless)
		}
	}
	if keyed {
		s.errorf(diag.MissingClause, s.rule.Span, "the table %s has keys, but no `on`", s.rule.Name).
			Hintf("Say what is thrown or looked up, by ending this line with: on %s. "+
				"If its rows are to share a die, take the keys out, or put a `weight` column first.", on)
	}
	return keyed
}
