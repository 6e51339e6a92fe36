package syntax

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
)

var statements = []string{
	"let", "set", "if", "else", "for", "repeat", "while", "stop", "return", "choose", "require",
	"say", "show", "secret", "given", "dice", "answer", "expect",
}

// IsStatement reports whether a name is the keyword of a statement.
func IsStatement(name Name) bool {
	return name.Key() == "end" || slices.Contains(statements, name.Key())
}

// ParseSet parses a `set` statement that was typed as a command. It returns nil if the text is not one.
func ParseSet(in source.Span, diags *diag.List) Stmt {
	l := &line{parser: &parser{diags: diags}, tokens: lex(in)}
	if !l.at(0).is("set") || l.at(1).kind != nameToken {
		return nil
	}
	l.keyword()
	return l.conditional(l.set)
}

func (l *line) here() node { return node{l.span()} }

func (l *line) statement() {
	in := l.top()
	l.recognise()
	var s Stmt
	switch l.form {
	case "else":
		l.otherwise(in)
		return
	case "if", "for", "repeat", "while", "secret":
		s = l.block()
	case "let":
		s = l.let()
	case "choose":
		s = l.choose()
	case "require":
		if g := parse(l, requireGrammar); g != nil {
			s = &Require{l.here(), l.value(g.Test), l.words(g.Message)}
		}
	case "given", "dice", "answer", "expect":
		s = l.exampleStatement()
	default:
		s = l.conditional(l.simple)
	}
	if s != nil {
		*in.body = append(*in.body, s)
	}
}

// recognise decides what kind of statement a line is, seeing through the common mistakes.
func (l *line) recognise() {
	first, second := l.at(0), l.at(1)
	switch {
	case first.is("elif", "elseif", "elsif", "otherwise") && !second.is("("):
		meant := "else if"
		if second.kind == endToken || second.is("if") {
			meant = "else"
		}
		l.fail(diag.UnknownKeyword.Errorf(first.span, "no line starts with %s", quoted(first)).
			Hintf("Write `else if CONDITION`, or `else` alone.").Replace(first.span, meant))
		l.tokens = []token{{kind: reservedToken, text: "else", span: first.span},
			{kind: reservedToken, text: "if", span: first.span}}
	case first.is(statements...):
	case first.is("rem", "go", "goto", "gosub", "add", "subtract", "deduct", "take"): // habits, and not misspelt keywords
		l.form = "call"
		return
	case second.kind == markToken || second.is("when") || second.kind == endToken && otherWords[first.text] == "" ||
		!l.mend(statements):
		l.form = "call"
		return
	}
	l.keyword()
}

// conditional reads a statement that may end in "when".
func (l *line) conditional(read func() Stmt) Stmt {
	var extent extent
	for i := l.start; i < len(l.tokens); i++ {
		t := l.tokens[i]
		opening := i == l.start && (l.form == "stop" || l.form == "return" && i+1 < len(l.tokens))
		if t.is("when") && (opening || extent.ends(t)) {
			tail := &line{parser: l.parser, tokens: l.tokens, start: i + 1, form: l.form}
			whole := l.here()
			l.tokens = l.tokens[:i]
			body := read()
			tail.failed = l.failed
			test := tail.rest()
			if l.failed = tail.failed; body == nil {
				return nil
			}
			return &If{whole, []*Branch{{test, []Stmt{body}}}}
		}
		if !t.is(",", ":", "=", "+=", "-=") {
			extent.add(t)
		} else if extent.depth == 0 {
			extent.complete = false
		}
	}
	return read()
}

func (l *line) simple() Stmt {
	done := l.start == len(l.tokens)
	switch {
	case l.form == "set":
		return l.set()
	case l.form == "say":
		return &Say{l.here(), l.rest()}
	case l.form == "show":
		return l.show()
	case l.form == "stop" && done:
		return &Stop{l.here()}
	case l.form == "stop":
		l.fail(l.unexpected(l.start))
		return nil
	case l.form == "return" && done:
		return &Return{node: l.here()}
	case l.form == "return":
		return &Return{l.here(), l.rest()}
	}
	return l.call()
}

func (l *line) call() Stmt {
	var extent extent
	for _, t := range l.tokens {
		if extent.ends(t) && t.is("=", "+=", "-=") {
			if !l.at(1).is("=") { // a field, an item or a sum, which `let` cannot take
				l.fail(diag.MissingKeyword.Errorf(l.at(0).span, "this line needs `set` in front").
					Hintf("Write: set %s", l.span().Text()).Replace(startOf(l.at(0)), "set "))
				return nil
			}
			l.fail(diag.MissingKeyword.Errorf(l.at(0).span, "this line needs `set` or `let` in front").
				Hintf("To change it, write: set %[1]s. For a new name, write: let %[1]s", l.span().Text()))
			return &Let{node: l.here(), Name: l.at(0).name(), Value: l.bad()}
		}
		extent.add(t)
	}
	return &Do{l.here(), l.rest()}
}

func (l *line) set() Stmt {
	if g := parse(l, setGrammar); g != nil {
		return &Set{l.here(), l.value(g.Place), g.Op, l.value(g.Value)}
	}
	return nil
}

func (l *line) let() Stmt {
	g := parse(l, fieldGrammar)
	switch {
	case g == nil:
	case g.Early.Type != 0:
		l.fail(l.unexpected(g.Early.Pos.Offset))
	case g.Title.Type != 0:
		l.fail(l.unexpected(g.Title.Pos.Offset))
	case g.Default == nil:
		l.fail(l.unexpected(len(l.tokens)))
	default:
		return &Let{l.here(), l.name(g.Name), l.typeOf(g.Type), l.value(g.Default)}
	}
	return l.brokenName()
}

// brokenName stands in for a line that would have made a name.
func (l *line) brokenName() Stmt { return &Let{node: l.here(), Name: l.likelyName(), Value: l.bad()} }

func (l *line) choose() Stmt {
	if !l.has("default") && !l.hasKind(badToken) {
		l.fail(diag.MissingClause.Errorf(l.span(), "this choice has no default").
			Hintf("End it with `default` and what to take when nobody is asked. %s", l.usage()))
	}
	if g := parse(l, chooseGrammar); g != nil {
		return &Choose{l.here(), l.name(g.Name), l.value(g.From), l.words(g.Prompt), l.value(g.By), l.value(g.Default)}
	}
	return l.brokenName()
}

func (l *line) show() Stmt {
	if l.has("across") {
		l.form = "grid"
	}
	g := parse(l, showGrammar)
	if g == nil {
		return nil
	}
	s := &Show{node: l.here(), List: l.value(g.List), Title: l.words(g.Title)}
	s.Across, s.AcrossOver = l.value(g.Across), l.value(g.AcrossOver)
	s.Down, s.DownOver = l.value(g.Down), l.value(g.DownOver)
	for _, column := range g.Columns {
		s.Columns = append(s.Columns, Column{l.words(column.Heading), l.value(column.Value)})
	}
	return s
}

// block reads the first line of a statement that has a body.
func (l *line) block() Stmt {
	b := &block{take: (*line).statement}
	var s Stmt
	switch l.form {
	case "if":
		branch := &Branch{Test: l.condition()}
		if branch.Test == nil {
			return nil
		}
		b.chain = &If{l.here(), []*Branch{branch}}
		s, b.body = b.chain, &branch.Body
	case "for":
		loop := l.forLoop()
		s, b.body = loop, &loop.Body
	case "repeat":
		loop := &Repeat{node: l.here(), Times: l.bad()}
		if g := parse(l, repeatGrammar); g != nil {
			loop.Times = l.value(g.Times)
		}
		s, b.body = loop, &loop.Body
	case "while":
		loop := &While{node: l.here(), Test: l.rest()}
		s, b.body = loop, &loop.Body
	default:
		secret := &Secret{node: l.here()}
		if len(l.tokens) > 1 {
			secret.Side = l.rest()
		}
		s, b.body = secret, &secret.Body
	}
	l.begin(b)
	return s
}

func (l *line) forLoop() *For {
	if l.at(1).is("each", "every") && l.at(2).kind == nameToken {
		l.fail(diag.UnexpectedToken.Errorf(l.at(1).span, "%s is not needed", quoted(l.at(1))).Advise(l.usage()).
			Replace(withGap(l.at(1).span), ""))
		l.start++
	}
	if g := parse(l, forGrammar); g != nil {
		return &For{node: l.here(), Name: l.name(g.Name), List: l.value(&g.List.phrase), Where: l.value(g.Where)}
	}
	return &For{node: l.here(), Name: l.likelyName(), List: l.bad()}
}

// condition reads the test of an `if`. It returns nil for "if … then …" on one line, which opens no block.
func (l *line) condition() Expr {
	ifs := 0
	for i := l.start; i < len(l.tokens); i++ {
		switch t := l.tokens[i]; {
		case t.is("if"):
			ifs++
		case t.is("then") && ifs > 0:
			ifs--
		case t.is("then") && i == len(l.tokens)-1:
			l.fail(diag.UnexpectedToken.Errorf(t.span, "an `if` that starts a line has no `then`").
				Hintf("Take it out.").Replace(withGap(t.span), ""))
			return l.bad()
		case t.is("then"):
			l.fail(diag.UnexpectedToken.Errorf(t.span, "an `if` that starts a line has no `then`").
				Hintf("Put the steps on the lines below and close them with `end`, or write: STATEMENT when CONDITION"))
			return nil
		}
	}
	return l.rest()
}

func (l *line) otherwise(in *block) {
	branch := &Branch{}
	if l.at(1).is("if") {
		l.start++
		if branch.Test = l.condition(); branch.Test == nil {
			branch.Test = l.bad()
		}
	} else if len(l.tokens) > 1 {
		l.fail(diag.UnexpectedToken.Errorf(l.at(1).span, "`else` stands alone on its line, or before `if`").
			Hintf("Move the rest to the next line."))
	}
	switch {
	case in.chain == nil && !in.head.is("if"):
		l.fail(diag.StrayElse.Errorf(l.at(0).span, "this `else` has no `if`").
			Hintf("Look above it for an `end` too many, or a block that lacks one."))
	case in.chain == nil:
	case in.chain.Branches[len(in.chain.Branches)-1].Test == nil:
		l.fail(diag.StrayElse.Errorf(l.at(0).span, "this `if` already has its last `else`").
			Hintf("Put each `else if` first, and the plain `else` last."))
	default:
		in.chain.Branches, in.body = append(in.chain.Branches, branch), &branch.Body
	}
}

func (l *line) exampleStatement() Stmt {
	switch second, third := l.at(1), l.at(2); {
	case l.form == "given" && second.is("scenario") && !third.is("="):
		l.start++
		if scenario := l.path(); scenario != nil {
			return &Given{node: l.here(), Scenario: scenario}
		}
	case l.form == "given", l.form == "answer":
		return l.namedValues()
	case l.form == "dice":
		if g := parse(l, valuesGrammar); g != nil {
			return &Faces{l.here(), l.values(g.Values)}
		}
	case second.is("refusal") && (third.kind == textToken || third.is("from")):
		l.form = "refusal"
		if g := parse(l, refusalGrammar); g != nil {
			s := &Expect{l.here(), l.value(g.Call), l.words(g.Message)}
			if s.Refusal == nil {
				s.Refusal = &Text{node: l.here()}
			}
			return s
		}
	default:
		return &Expect{node: l.here(), Test: l.rest()}
	}
	return nil
}

func (l *line) namedValues() Stmt {
	switch g := parse(l, answerGrammar); {
	case g == nil:
	case l.form == "answer":
		return &Answer{l.here(), l.name(g.Name), l.values(g.Values)}
	case len(g.Values) > 1:
		l.fail(diag.UnexpectedToken.Errorf(l.at(g.Values[0].to).span, "`given` takes one value").
			Hintf("A list goes in square brackets, as in [1, 2, 3]."))
	default:
		return &Given{node: l.here(), Name: l.name(g.Name), Value: l.value(g.Values[0])}
	}
	return nil
}
