package syntax

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
)

// Remains stands, for an editor only, where a line of a procedure or an example could not be read.
type Remains struct {
	node
	Bad *Bad
}

// keepRemains keeps what follows the keywords of a line that failed, in the block that it was in.
func (l *line) keepRemains(tokens []token, decl *Decl, body *[]Stmt) {
	bad := &Bad{node{tokens[0].span}, tokens[min(l.start, len(tokens)):]}
	if body != nil {
		*body = append(*body, &Remains{bad.node, bad})
	} else {
		decl.Remains = append(decl.Remains, bad)
	}
}

// SoundParts returns the expressions that can be made of a broken one. It cuts the tokens wherever
// they go wrong, and closes what each piece leaves open, so `count(units, it.` gives count(units, it).
func (b *Bad) SoundParts() (parts []Expr) {
	p := &parser{diags: new(diag.List)}
	for tokens := withOpenBraces(b.tokens); len(tokens) > 0; {
		n, _ := newTranslation(tokens).run()
		if n == 0 {
			tokens = tokens[1:]
			continue
		}
		piece := finished(tokens[:n])
		x := p.expr(piece, piece)
		if _, failed := x.(*Bad); !failed {
			parts = append(parts, x)
		}
		tokens = tokens[n:]
	}
	return parts
}

// withOpenBraces adds the tokens in the braces of some text that was left unfinished.
func withOpenBraces(tokens []token) []token {
	if n := len(tokens); n > 0 && tokens[n-1].kind == badToken && opensText(tokens[n-1].span) {
		text := tokens[n-1].span
		if brace := strings.LastIndexByte(text.Text(), '{'); brace >= 0 {
			return slices.Concat(tokens, lex(text.From(brace+1)))
		}
	}
	return tokens
}

// finished returns the sound start of an expression with all that it lacks. A missing value is an empty name.
func finished(start []token) []token {
	t := newTranslation(start)
	_, _ = t.run() // it is sound
	end := start[len(start)-1].span.After()
	hole := token{kind: nameToken, span: end}
	then := token{kind: reservedToken, text: "then", span: end}
	otherwise := token{kind: reservedToken, text: "else", span: end}
	tokens := slices.Clone(start)
	if t.operand {
		tokens = append(tokens, hole)
	}
	for _, open := range slices.Backward(t.groups) {
		switch open.kind {
		case "if":
			tokens = append(tokens, then, hole, otherwise, hole)
		case "then":
			tokens = append(tokens, otherwise, hole)
		case "(", "[", "call", "index":
			tokens = append(tokens, token{kind: markToken, text: closing(start[open.token]), span: end})
		}
	}
	return tokens
}
