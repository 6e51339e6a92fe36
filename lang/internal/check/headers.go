package check

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/syntax"
)

var (
	plainNumberPattern = pattern.New(`^[-+−–]?\d+(\.\d+)?%?$`)
	mistypedKeyPattern = pattern.New(`^[^\pL]*[lIO]?[^\pL]*\d[^\pL]*[lO]?$`)
)

// restoreRows makes a row again of each first row that was taken for headings.
func (s *scope) restoreRows(a *ir.Axis) {
	l := s.layout()
	for layer, grid := range l.grids {
		switch {
		case layer == 0 && s.rule.def.Across != nil, !s.lostRow(a, grid):
		case layer == 0 && len(grid.Header.Cells) > 2:
			s.errorf(diag.MissingRows, grid.Header.Span, "%s starts a row, and a table with more than one result "+
				"needs a header above it", names.Quote(grid.Header.Cells[0].Text())).
				Hintf("Add a first row that names each column.")
			a.Doubtful = true
		default:
			l.whole = slices.Clone(l.whole) // it may be the declaration's own
			l.whole[layer], l.grids[layer] = unheaded(l.whole[layer]), unheaded(grid)
		}
	}
}

func unheaded(grid *syntax.Grid) *syntax.Grid {
	return &syntax.Grid{Rows: slices.Concat([]*syntax.Row{grid.Header}, grid.Rows)}
}

// lostRow reports whether what the parser took for a header is the table's first row. Only the type of the keys can
// tell: its key is one of them, or is one misspelt, and no other row has it. A misspelt one is then reported as any is.
func (s *scope) lostRow(a *ir.Axis, grid *syntax.Grid) bool {
	header := grid.Header
	if header == nil || len(header.Cells) < 2 || !header.Span.File.ReadAs(source.PrintedReading) {
		return false
	}
	text := header.Cells[0].Text()
	if names.Loose(text) == names.Loose(a.On.Span.Text()) {
		return false
	}
	words := wordsOf(a.Type)
	numbers := !slices.ContainsFunc(header.Cells[1:], func(cell source.Span) bool {
		return !plainNumberPattern.MatchString(cell.Text())
	})
	switch {
	case names.Fold(text) == "otherwise":
		return true
	case a.Type.IsAmount():
		return mistypedKeyPattern.MatchString(text)
	case a.Type.Kind == value.TextKind:
		return numbers && len(header.Cells) == 2
	case words == nil || names.Loose(text) == names.Loose(words.Name):
		return false
	}
	free := unnamedWords(words, grid.Rows)
	if key, ok := syntax.ParseKey(header.Cells[0], words, new(diag.List)); ok {
		return slices.ContainsFunc(free, func(word string) bool { return namesWord(key, words, word) })
	}
	if near := names.Nearest(text, free); near != "" && (numbers || len(header.Cells) == 2 && closely(text, near)) {
		return true
	}
	if numbers && len(header.Cells) == 2 {
		s.diags.Add(diag.MissingRows.Warnf(header.Span, "this row is taken for the headings, as %s is not a word of %s",
			names.Quote(text), words.Name).
			Hintf("If it is a row, correct its key. If not, head the second column with a word."))
	}
	return false
}

// closely reports whether two words that are much alike also start alike, as a slip of the hand leaves them.
func closely(a, b string) bool {
	a, b = names.Loose(a), names.Loose(b)
	return min(len(a), len(b)) > 3 && a[:2] == b[:2] && max(len(a)-len(b), len(b)-len(a)) < 2
}

// unnamedWords returns the words that none of some rows has in its key.
func unnamedWords(words *value.WordSet, rows []*syntax.Row) []string {
	named := make([]bool, len(words.Words))
	for _, row := range rows {
		if key, ok := syntax.ParseKey(row.Cells[0], words, new(diag.List)); ok {
			for _, band := range key.Bands {
				for i := wordIndex(words, band.Low, 0); i <= wordIndex(words, band.High, len(named)-1); i++ {
					named[i] = true
				}
			}
		}
	}
	var free []string
	for i, word := range words.Words {
		if !named[i] {
			free = append(free, word)
		}
	}
	return free
}

func namesWord(key syntax.Key, words *value.WordSet, word string) bool {
	v, _ := words.Find(word)
	return slices.ContainsFunc(key.Bands, func(b syntax.Band) bool {
		return wordIndex(words, b.Low, 0) <= int(v.N) && int(v.N) <= wordIndex(words, b.High, len(words.Words))
	})
}

// wordIndex returns where the end of a band comes among its words, or open if it is no word.
func wordIndex(words *value.WordSet, end syntax.Expr, open int) int {
	if word, ok := end.(*syntax.Ident); ok {
		v, _ := words.Find(word.Name.Text)
		return int(v.N)
	}
	return open
}
