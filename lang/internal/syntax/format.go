package syntax

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
)

// Format returns a file's text laid out evenly. If the file does not parse, it adds the mistakes
// to diags and returns the text as it is.
//
// The parser reads the file as usual, and each line is drawn as the parser takes it. No line is
// joined to another or split, so a comment stays beside or above whatever it was before.
func Format(file *source.File, diags *diag.List) string {
	file = file.InPart("", anyPart) // only its other files could say which parts it has
	f := &formatter{parser: &parser{file: &File{Source: file}, diags: diags, phrases: map[int]int{}}}
	if f.read(f.take); diags.Failed() {
		return file.Text
	}
	f.between(len(file.Text), func(source.Span) int { return 0 })
	f.dropBlank()
	return f.out.String()
}

type formatter struct {
	*parser
	out   page
	drawn int         // where the first physical line that is not yet drawn starts
	head  source.Span // the first line of the declaration in hand
	body  int         // where in out that declaration's body starts
}

// take has the parser read a logical line, and draws it with all that lies above it.
func (f *formatter) take(l *line) {
	tokens, in, before := l.tokens, f.top(), len(f.open) // the parser may cut l.tokens short
	if f.line(l); f.diags.Failed() {
		return
	}
	after := len(f.open)
	depth := min(before, after)
	if in != nil && l.form == "else" {
		depth--
	}
	first := tokens[0].span
	if in != nil && in.rows != nil {
		f.table(in.rows, lineOf(first).Start)
	}
	f.between(lineOf(first).Start, func(comment source.Span) int {
		if l.form == "else" && comment.Column() <= first.Column() {
			return depth // it is about the branch that starts here
		}
		return before
	})
	if depth < before {
		f.dropBlank()
	}
	f.statement(tokens, f.label(l), depth, depth < after)
	switch {
	case before == 0:
		f.head, f.body = first.To(tokens[len(tokens)-1].span), len(f.out)
	case after == 0 && f.decl.Keyword == "modifiers":
		f.out[f.body:].alignModifiers()
	}
}

func lineOf(at source.Span) source.Span { return at.File.Line(at.Line()) }

// label returns where the label of a modifier starts, and -1 for any other line.
func (f *formatter) label(l *line) int {
	if l.form != "modifier" {
		return -1
	}
	return f.decl.Modifiers[len(f.decl.Modifiers)-1].Label.Span().Start
}

// next returns the first physical line that is not yet drawn, and moves past it.
func (f *formatter) next() source.Span {
	physical := f.peek(f.drawn)
	f.drawn = physical.End + 1
	return physical
}

// between draws the comments and blank lines that come before an offset.
func (f *formatter) between(end int, depthOf func(comment source.Span) int) {
	for f.drawn < end {
		if comment := f.next().Trim(); comment.Text() != "" {
			f.out = append(f.out, printed{depth: depthOf(comment), text: comment.Text()})
		} else {
			f.addBlank()
		}
	}
}

// addBlank adds a blank line, unless it would be a second one or the first line of a file or block.
func (f *formatter) addBlank() {
	if n := len(f.out); n > 0 && f.out[n-1].text != "" && !f.out[n-1].joined {
		f.out = append(f.out, printed{})
	}
}

func (f *formatter) dropBlank() {
	if n := len(f.out); n > 0 && f.out[n-1].text == "" {
		f.out = f.out[:n-1]
	}
}

// statement draws a logical line, broken where its author broke it.
func (f *formatter) statement(tokens []token, label, depth int, opens bool) {
	gaps := f.gaps(tokens)
	indents := hanging{first: depth, rest: depth + 1}
	if opens {
		indents.rest++ // to stand apart from the body below
	}
	for from := 0; from < len(tokens); {
		physical := lineOf(tokens[from].span)
		to := len(tokens)
		if n := slices.IndexFunc(tokens[from:], func(t token) bool { return t.span.Start > physical.End }); n >= 0 {
			to = from + n
		}
		f.between(physical.Start, func(source.Span) int { return indents.inside() })
		f.next()
		drawn := writeOut(tokens[from:to], gaps[from:to], label)
		drawn.depth, drawn.joined = indents.of(tokens[from:to], from == 0), opens || to < len(tokens)
		drawn.comment = physical.File.Span(tokens[to-1].span.End, physical.End).Trim().Text()
		f.out, from, label = append(f.out, drawn), to, -1
	}
}

// writeOut writes out the tokens of one physical line.
func writeOut(tokens []token, gaps []bool, label int) printed {
	var drawn printed
	var text strings.Builder
	for i, t := range tokens {
		if t.span.Start == label {
			drawn.amountEnd, drawn.labelEnd = text.Len(), text.Len()+1+len(t.span.Text())
		}
		if i > 0 && gaps[i] {
			text.WriteByte(' ')
		}
		text.WriteString(t.span.Text())
	}
	drawn.text = text.String()
	return drawn
}

// A hanging works out the depths of the physical lines of one logical line.
type hanging struct {
	first, rest int
	brackets    []int // the depth of the line that opened each
}

// inside returns the depth of a line that goes on from the last.
func (h *hanging) inside() int {
	if n := len(h.brackets); n > 0 {
		return max(h.rest, h.brackets[n-1]+1)
	}
	return h.rest
}

// of returns the depth of the next line, and takes note of its brackets.
func (h *hanging) of(tokens []token, first bool) int {
	depth := h.inside()
	if first {
		depth = h.first
	} else if n := len(h.brackets); n > 0 && tokens[0].is(")", "]") {
		depth = h.brackets[n-1]
	}
	for _, t := range tokens {
		if n := len(h.brackets); n > 0 && t.is(")", "]") {
			h.brackets = h.brackets[:n-1]
		} else if t.is("(", "[") {
			h.brackets = append(h.brackets, depth)
		}
	}
	return depth
}
