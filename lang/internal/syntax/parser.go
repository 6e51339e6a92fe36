package syntax

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
)

type parser struct {
	file     *File
	diags    *diag.List
	pos      int           // where the next physical line starts
	comments []source.Span // the comment lines directly above it
	open     []*block
	decl     *Decl  // the declaration that the open blocks belong to
	suspect  *block // one whose `end` was out of line with it
	lost     bool   // lines are being passed over until the next declaration

	phrases map[int]int // where each expression ends, by where it starts; nil unless Format is reading
	outline *Outline    // nil unless an editor is
}

// A block waits for its `end`.
type block struct {
	head   token
	indent int
	take   func(*line) // reads one of its lines
	rows   *rowReader  // in place of take, for a table or ladder
	body   *[]Stmt
	chain  *If // the `if` that an `else` would continue
}

// Parse reads a rule file, adding its mistakes to diags.
func Parse(file *source.File, diags *diag.List) *File {
	p := &parser{file: &File{Source: file}, diags: diags}
	return p.read(p.line)
}

// read goes through the file, handing each logical line to take.
func (p *parser) read(take func(*line)) *File {
	for p.more() && !p.diags.Full() {
		if top := p.top(); top != nil && top.rows != nil && top.rows.take() {
			continue
		}
		if l := p.nextLine(); l != nil {
			take(l)
			p.comments = nil
		}
	}
	if !p.more() {
		p.abandon("the file ends")
	}
	return p.file
}

func (p *parser) top() *block {
	if len(p.open) == 0 {
		return nil
	}
	return p.open[len(p.open)-1]
}

// begin opens a block at l.
func (l *line) begin(b *block) {
	b.head, b.indent = l.tokens[max(l.start-1, 0)], l.indent()
	l.open = append(l.open, b)
	if len(l.open) == limit.Nesting+2 {
		l.fail(tooDeep(b.head.span, "blocks"))
	}
	if len(l.open) > limit.Nesting+1 {
		b.body, b.chain = new([]Stmt), nil
	}
}

func (p *parser) line(l *line) {
	switch {
	case l.isEnd():
		p.end(l)
	case len(p.open) == 0:
		l.declaration()
	case l.isDeclaration(), l.indent() <= p.open[0].indent && l.isMisspeltDeclaration():
		p.interruption(l)
	default:
		p.top().take(l)
		p.decl.Flawed = p.decl.Flawed || l.failed
	}
}

func (l *line) isEnd() bool {
	first, second := l.at(0), l.at(1)
	if first.is("endif", "endfor", "endwhile", "}") {
		return len(l.tokens) == 1
	}
	if top := l.top(); top != nil && top.head.is("for", "while", "repeat") && first.is("next", "wend", "loop", "done") {
		return len(l.tokens) == 1 || len(l.tokens) == 2 && second.kind == nameToken
	}
	return first.is("end") && len(l.tokens) <= 3 && !second.is(":", "=")
}

func (l *line) isDeclaration() bool {
	second := l.at(1)
	return (l.at(0).is(declarations...) || l.at(0).is("amend", "replace")) &&
		(second.kind == nameToken || second.kind == textToken)
}

func (l *line) isMisspeltDeclaration() bool {
	first := l.at(0)
	return first.kind == nameToken && l.at(1).kind == nameToken &&
		slices.Contains(declarations, names.Nearest(first.text,
			slices.Concat(statements, clauses, []string{"limit", "drop"}, declarations)))
}

func (p *parser) end(l *line) {
	top := p.top()
	switch {
	case top == nil && p.lost:
		return
	case top == nil:
		l.fail(diag.StrayEnd.Errorf(l.span(), "this `end` closes nothing").
			Hintf("Take it out. A formula, a setting and a statement with `when` take one line, and need no `end`.").
			Replace(withGap(l.span()), ""))
		return
	case len(l.tokens) > 1 || !l.at(0).is("end"):
		l.fail(diag.StrayEnd.Errorf(l.span(), "a block closes with `end` alone").Hintf("Write just: end").
			Replace(l.span(), "end"))
	}
	if l.indent() < top.indent && p.suspect == nil {
		p.suspect = top
	}
	p.close(l.span())
}

func (p *parser) close(at source.Span) {
	if rows := p.top().rows; rows != nil {
		rows.finish()
		p.outline.rows(rows)
	}
	if p.open = p.open[:len(p.open)-1]; len(p.open) == 0 {
		p.decl.Span, p.suspect = p.decl.Span.To(at), nil
	}
}

// interruption handles a declaration that stands inside a block.
func (p *parser) interruption(l *line) {
	if l.indent() > p.open[0].indent && l.at(0).is("setting", "state", "input", "formula", "words") {
		p.diags.Add(diag.OutOfPlace.Errorf(l.at(0).span, "%s cannot stand inside %s",
			quoted(l.at(0)), quoted(p.open[0].head))).
			Hintf("Move it outside. For a name of your own here, write: let NAME = VALUE")
	} else {
		p.abandon("the next declaration starts")
	}
	l.declaration()
}

// abandon closes the open blocks, blaming the one most likely to lack its `end`.
func (p *parser) abandon(when string) {
	culprit := p.top()
	if culprit == nil {
		return
	}
	if p.suspect != nil {
		culprit = p.suspect
	}
	p.diags.Add(diag.MissingEnd.Errorf(culprit.head.span, "this %s has no `end` before %s",
		quoted(culprit.head), when)).
		Hintf("Add a line that says `end` after its last line.")
	p.decl.Flawed = true
	for len(p.open) > 0 {
		p.close(culprit.head.span)
	}
}

// help returns the comment above the line in hand, as paragraphs.
func (p *parser) help() string {
	var paragraphs []string
	continued := false
	for _, comment := range p.comments {
		text := strings.TrimSpace(strings.TrimLeft(comment.Text(), "#"))
		switch {
		case !strings.ContainsFunc(text, names.IsLetter):
			continued = false
		case continued:
			paragraphs[len(paragraphs)-1] += " " + text
		default:
			paragraphs, continued = append(paragraphs, text), true
		}
	}
	return strings.Join(paragraphs, "\n")
}

// mend takes the first word of a line for the keyword that was meant, if there is one.
func (l *line) mend(keywords []string) bool {
	first := &l.tokens[l.start]
	meant := otherWords[first.text]
	if !slices.Contains(keywords, meant) {
		meant = names.Nearest(first.text, keywords)
	}
	if meant == "" || first.kind != nameToken {
		return false
	}
	l.fail(diag.UnknownKeyword.Errorf(first.span, "no line starts with %s", quoted(*first)).
		Hintf("Did you mean %s?", meant).Replace(first.span, meant))
	first.text = meant
	return true
}
