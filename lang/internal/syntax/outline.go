package syntax

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/loaded"
	"rulesrun/internal/source"
)

// An Outline is what the parser notes of a file for an editor.
type Outline struct {
	Lexemes []loaded.Lexeme
	// Cursor is the offset whose line is wanted, and Spot is where in that line it is.
	Cursor int
	Spot   *Spot

	named map[int]bool // the starts of the line's tokens that the grammar took as names or values
}

// ParseOutlined is Parse, but fills in an outline, and keeps what is left of the lines that it cannot read.
func ParseOutlined(file *source.File, outline *Outline, diags *diag.List) *File {
	*outline = Outline{Cursor: outline.Cursor, named: map[int]bool{}}
	outline.Lexemes = make([]loaded.Lexeme, 0, len(file.Text)/5)
	p := &parser{file: &File{Source: file}, diags: diags, outline: outline}
	return p.read(func(l *line) {
		tokens, within := slices.Clone(l.tokens), ""
		decl, in := p.decl, p.top()
		var body *[]Stmt
		if in != nil && !l.isDeclaration() {
			within, body = decl.Keyword, in.body
		}
		clear(outline.named)
		p.line(l)
		if l.failed && within != "" {
			l.keepRemains(tokens, decl, body)
		}
		outline.line(l, tokens, within)
	})
}

func (o *Outline) add(at source.Span, kind loaded.Kind) {
	if o != nil && at.Start < at.End {
		o.Lexemes = append(o.Lexemes, loaded.Lexeme{Start: at.Start, End: at.End, Kind: kind})
	}
}

// comment notes the comment that ends some tokens, if one does.
func (o *Outline) comment(tokens []token) {
	if n := len(tokens); n > 0 && tokens[n-1].kind == commentToken {
		o.add(tokens[n-1].span, loaded.Comment)
	}
}

// comments notes those in some whole lines.
func (o *Outline) comments(lines source.Span) {
	if o != nil && strings.Contains(lines.Text(), "#") {
		for _, physical := range linesOf(lines) {
			o.comment(lex(physical))
		}
	}
}

func linesOf(text source.Span) (lines []source.Span) {
	start := 0
	for line := range strings.SplitSeq(text.Text(), "\n") {
		lines = append(lines, text.Slice(start, start+len(line)))
		start += len(line) + 1
	}
	return lines
}

// notKeywords notes that the grammar took some tokens as names or values.
func (o *Outline) notKeywords(tokens ...token) {
	if o != nil {
		for _, t := range tokens {
			o.named[t.span.Start] = true
		}
	}
}

// line notes the tokens of a line that has been read. Most keywords are not reserved, so they are
// the names that the grammar had no other use for.
func (o *Outline) line(l *line, tokens []token, within string) {
	var before extent
	namesRulesets := l.form == "ruleset" || l.form == "use" // which the grammar takes as files, and not as names
	for i, t := range tokens {
		keyword := t.kind == nameToken && !o.named[t.span.Start]
		if keyword && (l.failed || namesRulesets) {
			keyword = i < l.start || i == 0 && t.is("end") || i > 0 && slices.Contains(keywordsOf(l.form), t.text)
		}
		if t.kind == nameToken && t.span.Start <= o.Cursor && o.Cursor < t.span.End {
			o.Spot = &Spot{Name: t.name(), within: within, form: l.form, afterValue: before.complete}
			for _, earlier := range tokens[:i] {
				o.Spot.before = append(o.Spot.before, earlier.text)
			}
		}
		before.add(t)
		switch {
		case keyword, l.form == "ladder" && i > 0 && tokens[i-1].is("round") && t.is("down", "up", "nearest"):
			before.complete = !keyword
			o.add(t.span, loaded.Keyword)
		case t.kind == nameToken && namesRulesets:
			o.add(t.span, loaded.Part)
		default:
			o.token(t)
		}
	}
}

// keywordsOf returns the words that may follow the first in a kind of line.
func keywordsOf(form string) []string { return laterKeywords[form] }

var laterKeywords = map[string][]string{
	"ruleset": {"extends"}, "use": {"as"}, "words": {"before", "after"}, "procedure": {"by"},
	"question": {"after", "given"},
	"table":    {"on", "across"}, "ladder": {"on", "round", "shift"}, "arrival": {"on"}, "modifier": {"per", "when"},
	"limit": {"to"}, "set": {"when"}, "stop": {"when"}, "return": {"when"}, "call": {"when"}, "say": {"when"},
	"repeat": {"times"}, "choose": {"from", "by", "default"}, "show": {"with", "across", "when"},
	"grid": {"across", "over", "down", "with", "when"}, "refusal": {"from"},
}

var lexemeKinds = [...]loaded.Kind{
	nameToken: loaded.Name, reservedToken: loaded.Keyword, numberToken: loaded.Number, diceToken: loaded.Dice,
	markToken: loaded.Operator, commentToken: loaded.Comment, badToken: loaded.Operator,
}

func (o *Outline) token(t token) {
	switch {
	case t.kind == textToken, t.kind == badToken && opensText(t.span):
		o.prose(t.span, loaded.Text)
	case t.is("base") && strings.HasPrefix(t.span.File.Text[t.span.End:], "."):
		o.add(t.span, loaded.Keyword)
	case t.kind == nameToken && strings.Contains(t.text, "."): // it starts with a part's name
		dot := strings.IndexByte(t.span.Text(), '.')
		rest := t.span.From(dot + 1)
		o.add(t.span.Slice(0, dot), loaded.Part)
		o.add(t.span.Slice(dot, dot+1), loaded.Operator)
		o.token(token{kind: nameToken, text: rest.Text(), span: rest})
	case t.is("yes", "no"):
		o.add(t.span, loaded.Number)
	default:
		o.add(t.span, lexemeKinds[t.kind])
	}
}

// prose notes some text or a cell, and the tokens in its braces.
func (o *Outline) prose(in source.Span, kind loaded.Kind) {
	text, done := in.Text(), 0
	for i := 0; i < len(text); i++ {
		if isEscape(text[i:]) {
			i++
		} else if text[i] == '{' {
			n, problem := braceLength(in.From(i), 1)
			if problem != nil {
				break
			}
			o.add(in.Slice(done, i), kind)
			for _, t := range lex(in.Slice(i, i+n)) {
				o.token(t)
			}
			done = i + n
			i = done - 1
		}
	}
	o.add(in.From(done), kind)
}

// passedOver notes a line of a table that is not a row.
func (o *Outline) passedOver(physical source.Span) {
	if physical = physical.Trim(); strings.HasPrefix(physical.Text(), "#") {
		o.add(physical, loaded.Comment)
	} else {
		o.add(physical, loaded.Bar)
	}
}

// rows notes a table's lines. Those that could not be made rows are still cut at their bars.
func (o *Outline) rows(r *rowReader) {
	if o == nil {
		return
	}
	grid := r.decl.Grids[0]
	var cells []source.Span
	kinds := map[int]loaded.Kind{}
	for _, row := range append([]*Row{grid.Header}, grid.Rows...) {
		for i := 0; row != nil && i < len(row.Cells); i++ {
			cell, kind := row.Cells[i], loaded.Cell
			if row == grid.Header {
				kind = loaded.Heading
			} else if i == 0 && (len(row.Cells) > 1 || r.decl.Value != nil) {
				kind = loaded.Key
			}
			if cell.File == r.file.Source && cell.Start < cell.End {
				cells, kinds[cell.Start] = append(cells, cell), kind
			}
		}
	}
	slices.SortFunc(cells, func(a, b source.Span) int { return a.Start - b.Start })
	for _, physical := range r.lines {
		n := 0
		for n < len(cells) && cells[n].Start < physical.End {
			n++
		}
		own := cells[:n]
		if cells = cells[n:]; n == 0 {
			own = splitRow(physical.Trim())
		}
		o.row(physical, own, kinds)
	}
}

func (o *Outline) row(rest source.Span, cells []source.Span, kinds map[int]loaded.Kind) {
	for _, cell := range cells {
		if cell.Start < rest.Start || cell.End > rest.End {
			continue
		}
		o.add(rest.Slice(0, cell.Start-rest.Start).Trim(), loaded.Bar)
		if kind, known := kinds[cell.Start]; known {
			o.prose(cell, kind)
		} else {
			o.prose(cell, loaded.Cell)
		}
		rest.Start = cell.End
	}
	o.add(rest.Trim(), loaded.Bar)
}
