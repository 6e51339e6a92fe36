package syntax

import (
	"github.com/alecthomas/participle/v2/lexer"

	"rulesrun/internal/diag"
)

type (
	carryLine struct {
		Items []carryItem `parser:"@@ (',' @@)*"`
	}
	carryItem struct {
		Names []carryName `parser:"@@ ('.' @@)*"`
	}
	carryName struct {
		Token lexer.Token `parser:"@Name"`
	}
)

var carryGrammar = grammar[carryLine]()

// isCarry reports whether a line outside any block is a `carry`. Inside one, that is anyone's name.
func (l *line) isCarry() bool {
	return l.at(0).is("carry") && (l.at(1).kind == nameToken || len(l.tokens) == 1 && !l.lost)
}

// carry reads a list such as `unit.men, depots`. Each item becomes one name, with its dots.
func (l *line) carry() {
	l.keyword()
	for i := l.start + 1; i < len(l.tokens); i++ {
		if last, next := l.at(i-1), l.at(i); last.kind == nameToken && next.kind == nameToken {
			l.fail(diag.UnexpectedToken.Errorf(next.span, "what is carried needs commas between, and nothing else").
				Advise(l.usage()))
			return
		}
	}
	g := parse(l, carryGrammar)
	if g == nil {
		return
	}
	for _, item := range g.Items {
		whole := l.name(item.Names[0].Token)
		for _, captured := range item.Names[1:] {
			next := l.name(captured.Token)
			whole = Name{whole.Text + "." + next.Text, whole.Span.To(next.Span)}
		}
		l.file.Carried = append(l.file.Carried, whole)
	}
}
