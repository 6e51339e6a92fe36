package syntax

import (
	"strings"
	"unicode/utf8"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

func (p *parser) broken(d *diag.Diagnostic) Expr {
	p.diags.Add(d)
	return &Bad{node: node{d.Span}}
}

// atom returns the expression that one token makes.
func (p *parser) atom(t token) Expr {
	switch {
	case t.kind == numberToken:
		return p.number(t.span)
	case t.kind == diceToken:
		return p.dice(t.span)
	case t.kind == textToken:
		return p.text(t)
	case t.is("yes", "no"):
		return &Literal{node{t.span}, value.YesNo, value.Bool(t.is("yes"))}
	}
	return &Ident{node{t.span}, t.name()}
}

func (p *parser) number(at source.Span) Expr {
	t, v, err := value.ParseAmount(at.Text())
	if err != nil {
		return p.broken(diag.At(at, err))
	}
	return &Literal{node{at}, t, v}
}

func (p *parser) dice(at source.Span) Expr {
	count, sides, err := value.CountAndSides(at.Text())
	if err != nil {
		return p.broken(diag.At(at, err))
	}
	return &Dice{node{at}, count, sides}
}

func inside(quoted source.Span) source.Span {
	_, first := utf8.DecodeRuneInString(quoted.Text())
	_, last := utf8.DecodeLastRuneInString(quoted.Text())
	return quoted.File.Span(quoted.Start+first, quoted.End-last)
}

func (p *parser) text(t token) *Text {
	parts := p.parts(inside(t.span))
	if isSingleQuoted(t) {
		replaceInChars(parts, "''", "'")
	}
	return &Text{node{t.span}, parts}
}

// replaceInChars undoes an escape in the fixed parts of some text.
func replaceInChars(parts []Expr, escape, meaning string) {
	for _, part := range parts {
		if chars, ok := part.(*Chars); ok {
			chars.Text = strings.ReplaceAll(chars.Text, escape, meaning)
		}
	}
}

// parts splits text into its characters and the expressions in braces.
func (p *parser) parts(in source.Span) []Expr {
	var parts []Expr
	var chars strings.Builder
	flush := func() {
		if chars.Len() > 0 {
			parts = append(parts, &Chars{node{in}, chars.String()})
			chars.Reset()
		}
	}
	for i, text := 0, in.Text(); i < len(text); i++ {
		if isEscape(text[i:]) {
			i++
		} else if text[i] == '{' {
			n, problem := braceLength(in.From(i), 1)
			if problem != nil {
				return append(parts, p.broken(problem))
			}
			flush()
			parts = append(parts, p.wholeExpr(in.Slice(i+1, i+n-1)))
			i += n - 1
			continue
		}
		chars.WriteByte(text[i])
	}
	flush()
	return parts
}

var unescape = strings.NewReplacer(`\"`, `"`, `\\`, `\`, "{{", "{", "}}", "}")

// title returns quoted text in which braces mean nothing.
func title(t token) string {
	if t.kind != textToken {
		return ""
	}
	return unescape.Replace(inside(t.span).Text())
}
