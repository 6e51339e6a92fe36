package syntax

import (
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
)

// A line is a logical line: one statement, or the head of a declaration.
type line struct {
	*parser
	tokens []token
	start  int    // the first token after the keywords
	form   string // what kind of line it is taken to be; a key of usages
	failed bool
}

func (l *line) at(i int) token {
	if i < 0 || i >= len(l.tokens) {
		return token{}
	}
	return l.tokens[i]
}

// has reports whether any of the line's tokens is one of these.
func (l *line) has(texts ...string) bool {
	return slices.ContainsFunc(l.tokens, func(t token) bool { return t.is(texts...) })
}

func (l *line) hasKind(kind tokenKind) bool {
	return slices.ContainsFunc(l.tokens, func(t token) bool { return t.kind == kind })
}

func (l *line) span() source.Span { return l.tokens[0].span.To(l.tokens[len(l.tokens)-1].span) }

func (l *line) indent() int { return l.tokens[0].span.Column() }

// fail reports a line's first mistake. Any others may only follow from it.
func (l *line) fail(d *diag.Diagnostic) {
	if !l.failed {
		l.diags.Add(d)
	}
	l.failed = true
}

// token returns the token that participle captured, which is the zero token if it captured none.
func (l *line) token(captured lexer.Token) token {
	if captured.Type == 0 {
		return token{}
	}
	return l.tokens[captured.Pos.Offset]
}

func (l *line) name(captured lexer.Token) Name {
	t := l.token(captured)
	if t.kind != endToken {
		l.outline.notKeywords(t)
	}
	return t.name()
}

// value parses a phrase, and returns nil for none.
func (l *line) value(p *phrase) Expr {
	if p == nil {
		return nil
	}
	if l.phrases != nil {
		l.phrases[l.tokens[p.from].span.Start] = l.tokens[p.to-1].span.End
	}
	l.outline.notKeywords(l.tokens[p.from:p.to]...)
	return l.expr(l.tokens[p.from:p.to], l.tokens)
}

func (l *line) values(phrases []*phrase) []Expr {
	var xs []Expr
	for _, p := range phrases {
		xs = append(xs, l.value(p))
	}
	return xs
}

// words returns captured text as an expression, and nil for none.
func (l *line) words(captured lexer.Token) Expr {
	if captured.Type == 0 {
		return nil
	}
	return l.text(l.token(captured))
}

// rest parses what is left of the line as one expression.
func (l *line) rest() Expr {
	if g := parse(l, valueGrammar); g != nil {
		return l.value(g.Value)
	}
	return l.bad()
}

func (l *line) bad() Expr { return &Bad{node: node{l.span()}} }

func (p *parser) more() bool { return p.pos < len(p.file.Source.Text) }

// peek returns the physical line that starts at an offset.
func (p *parser) peek(from int) source.Span {
	text := p.file.Source.Text
	from = min(from, len(text))
	if n := strings.IndexByte(text[from:], '\n'); n >= 0 {
		return p.file.Source.Span(from, from+n)
	}
	return p.file.Source.Span(from, len(text))
}

func (p *parser) nextPhysical() source.Span {
	physical := p.peek(p.pos)
	p.pos = physical.End + 1
	return physical
}

func withoutComment(tokens []token) []token {
	if n := len(tokens); n > 0 && tokens[n-1].kind == commentToken {
		return tokens[:n-1]
	}
	return tokens
}

// nextLine reads a logical line. It returns nil for one that is blank or only a comment.
func (p *parser) nextLine() *line {
	tokens := lex(p.nextPhysical())
	if len(tokens) == 0 {
		p.comments = nil
		return nil
	}
	p.outline.comment(tokens)
	if tokens[0].kind == commentToken {
		p.comments = append(p.comments, tokens[0].span)
		return nil
	}
	l := &line{parser: p}
	var open openings
	for more := withoutComment(tokens); more != nil; more = p.continuation(l, open) {
		for _, t := range more {
			open.add(t, len(l.tokens) == 0 || len(l.tokens) == 1 && l.at(0).is("else"))
			l.tokens = append(l.tokens, t)
		}
	}
	return l
}

// openings counts what a line has left unfinished.
type openings struct{ brackets, ifs int }

func (o *openings) add(t token, leading bool) {
	switch {
	case t.is("(", "["):
		o.brackets++
	case t.is(")", "]"):
		o.brackets--
	case t.is("if") && !leading:
		o.ifs++
	case t.is("else") && !leading:
		o.ifs--
	}
}

// continuation reads the next physical line if it belongs to l.
func (p *parser) continuation(l *line, open openings) []token {
	last := l.tokens[len(l.tokens)-1]
	unfinished := open.brackets > 0 || last.is(",", "=", "+=", "-=", "and", "or", "not", "where") ||
		last.is(comparisons...) || last.is(arithmetic[1:]...) || last.is("then") && open.ifs > 0 ||
		last.is("else") && len(l.tokens) > 1
	if last.kind == badToken || !unfinished && open.ifs <= 0 && !l.at(0).is("require") {
		return nil
	}
	for at := p.pos; at < len(p.file.Source.Text); {
		physical := p.peek(at)
		at = physical.End + 1
		next := &line{tokens: withoutComment(lex(physical))}
		if len(next.tokens) == 0 {
			continue
		}
		if next.at(0).is("then", "else") && len(next.tokens) > 1 && open.ifs > 0 ||
			unfinished && !next.standsAlone(p.peek(at)) || next.isMessageOf(l) {
			p.outline.comments(p.file.Source.Span(p.pos, physical.End))
			p.pos = at
			return next.tokens
		}
		break
	}
	return nil
}

// isMessageOf reports whether a line is only text, under a require whose condition left it no room.
func (l *line) isMessageOf(above *line) bool {
	return above.at(0).is("require") && len(l.tokens) == 1 && l.at(0).kind == textToken
}

// standsAlone reports whether a line cannot be the rest of the one above, so that one
// unclosed bracket does not swallow the file.
func (l *line) standsAlone(following source.Span) bool {
	first, second := l.at(0), l.at(1)
	switch {
	case first.is("if"):
		tokens := slices.Concat(l.tokens, lex(following))
		return !slices.ContainsFunc(tokens, func(t token) bool { return t.is("then") })
	case first.is("end", "else", "stop", "return") && second.kind == endToken:
		return true
	}
	leads := first.is(declarations...) || first.is(statements...) || first.is(clauses...) ||
		first.is("amend", "replace", "limit", "drop")
	return leads && !first.is("else") && second.kind != markToken && second.kind != endToken &&
		(second.kind != reservedToken || second.is("not", "yes", "no") && !l.at(2).is("in"))
}
