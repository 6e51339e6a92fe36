package grid

import (
	"math"
	"regexp"
	"strings"

	"rulesrun/internal/numeral"
	"rulesrun/internal/source"
	"rulesrun/internal/xlsx"
)

// written returns a cell of a text file as it stands there, less any quotes round it.
func (g *Grid) written(cell Cell) string {
	if !cell.quoted {
		return g.Span(cell).Text()
	}
	open := strings.LastIndexByte(g.File.Text[:cell.start], '"')
	return strings.ReplaceAll(g.File.Text[open+1:closingQuote(g.File.Text, open)], `""`, `"`)
}

// writeText copies each row that needs no change, with its own spaces and quotes.
func (g *Grid) writeText(separator rune, changes map[xlsx.Ref]xlsx.Cell) []byte {
	w := textWriter{Grid: g, separator: string(separator), hazard: regexp.MustCompile(hazardPattern)}
	switch notation := g.notation(g.allRows()); {
	case g.Sheet == "" && notation == numeral.DecimalComma, separator == ';' && notation == numeral.EitherNotation:
		w.point = ","
	default:
		w.point = "."
	}
	var out strings.Builder
	line, inCells := 1, 0
	records := g.records(changes)
	for i, r := range records {
		out.WriteString(strings.Repeat("\n", max(0, r.line-line-(r.wrapped-inCells))))
		line, inCells = r.line+1, r.wrapped
		text, same := w.row(r)
		if same && g.Sheet == "" && separator == g.Separator {
			end := len(g.File.Text)
			if i+1 < len(records) && records[i+1].line < g.End() {
				end = g.File.Line(records[i+1].line).Start
			}
			text = strings.TrimRight(g.File.Text[g.File.Line(r.line).Start:end], "\n")
		}
		out.WriteString(text + "\n")
	}
	form := g.File.Form
	if g.Sheet != "" {
		form = source.Form{LineEnd: "\r\n"}
	}
	return form.Encode(out.String(), g.Sheet == "" && !source.IsASCII(g.File.Text))
}

// hazardPattern fits a formula, or a pair of numbers that would become a date. Any other cell that is the club's own
// is left to open as it did before.
const hazardPattern = `^[=@＝＠].|(^|;)\s*` + formulaMark + `.*[\pL(]|^[-+].*\d\s*[-+*/^&]|^\d\d?[-/]\d\d?$`

type textWriter struct {
	*Grid
	separator, point string
	hazard           *regexp.Regexp
}

// row returns a record as a line of text, and whether all its cells are as they were.
func (w textWriter) row(r *record) (text string, same bool) {
	same = len(r.changed) == 0
	texts := make([]string, len(r.cells))
	for i, cell := range r.cells {
		switch own := w.Sheet == "" && i < len(r.own) && !r.changed[i]; {
		case own && w.hazard.MatchString(w.written(r.own[i])):
			texts[i], same = Inert(r.own[i].Text), false
		case own && w.separator != string(w.Separator) && cell.Kind != xlsx.Text:
			texts[i] = w.figure(cell.Text)
		case own && r.own[i].quoted || own && len(cell.Text) < math.MaxUint16:
			texts[i] = w.written(r.own[i])
		case cell.Kind == xlsx.Number && !strings.Contains(cell.Text, "/"), cell.Kind == xlsx.Percent:
			texts[i] = w.figure(cell.Text)
		case cell.Kind == xlsx.Truth, cell.Kind == xlsx.Date && !formula.MatchString(cell.Text):
			texts[i] = cell.Text
		default:
			texts[i] = Inert(cell.Text)
		}
		if strings.ContainsAny(texts[i], w.separator+"\"\n") {
			texts[i] = `"` + strings.ReplaceAll(texts[i], `"`, `""`) + `"`
		}
	}
	return strings.Join(texts, w.separator), same
}

// figure writes a number with the file's decimal mark. Three places after it could be read as thousands, unless
// commas between the cells settle the matter, so then there are four.
func (w textWriter) figure(text string) string {
	digits := strings.TrimSuffix(text, "%")
	whole, part, pointed := strings.Cut(digits, ".")
	if !pointed {
		return text
	}
	if len(part) == 3 && (w.separator != "," || w.point != ".") {
		part += "0"
	}
	return whole + w.point + part + text[len(digits):]
}
