package syntax

import (
	"path/filepath"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
)

// A Use brings some rules into a game as a part.
type Use struct {
	Rules Path
	Name  Name
}

type useLine struct {
	Rules lexer.Token `parser:"@(Name | Text)"`
	As    lexer.Token `parser:"('as' @Name)?"`
}

var useGrammar = grammar[useLine]()

// isUse reports whether a line outside any block is a `use`. Inside one, that is anyone's name.
func (l *line) isUse() bool {
	next := l.at(1)
	return l.at(0).is("use") && (next.kind == nameToken || next.kind == textToken || len(l.tokens) == 1)
}

func (l *line) use() {
	l.keyword()
	if use := l.readUse(); l.failed {
		l.file.Flawed = true
	} else {
		l.file.Uses = append(l.file.Uses, use)
	}
}

func (l *line) readUse() (use Use) {
	if file := l.spelt(1); strings.HasSuffix(names.Fold(file.Text()), ".rules") {
		l.fail(diag.UnexpectedToken.Errorf(file, "a file's name goes in quotes").
			Hintf(`Write: use "%s"`, file.Text()).Replace(file, `"`+file.Text()+`"`))
		return use
	}
	g := parse(l, useGrammar)
	if g == nil {
		return use
	}
	use = Use{path(l.token(g.Rules)), l.name(g.As)}
	if use.Name.Text == "" {
		file := use.Rules.Text[strings.LastIndexAny(use.Rules.Text, `/\`)+1:]
		use.Name = Name{strings.TrimSuffix(file, filepath.Ext(file)), use.Rules.Span}
	}
	tokens := lex(source.Argument("", use.Name.Text).Whole())
	oneName := len(tokens) == 1 && tokens[0].kind == nameToken && tokens[0].span.Text() == use.Name.Text
	if !oneName || tokens[0].is("base") {
		l.fail(diag.PartName.Errorf(use.Name.Span, "%s cannot be the name of a part", names.Quote(use.Name.Text)).
			Hintf("Give it a name of one word, as in: use %s as extra", use.Rules.Span.Text()))
	}
	return use
}

// spelt returns the place of a token and of all those that follow it with no gap.
func (l *line) spelt(from int) source.Span {
	at := l.at(from).span
	for i := from + 1; i < len(l.tokens) && l.tokens[i].span.Start == at.End; i++ {
		at = at.To(l.tokens[i].span)
	}
	return at
}

// joinParts makes one token of each name that starts with a part's, such as simon.hit.
// So wherever the grammar takes a name, it takes a full one.
func joinParts(tokens []token, hasPart func(string) bool) []token {
	joined := make([]token, 0, len(tokens))
	for len(tokens) > 0 {
		n := len(joined)
		isField := n > 0 && joined[n-1].is(".") && (n == 1 || !joined[n-2].is("base"))
		next, taken := tokens[0], 1
		if !isField {
			next, taken = fullName(tokens, hasPart)
		}
		joined, tokens = append(joined, next), tokens[taken:]
	}
	return joined
}

// fullName joins the names that start some tokens, for as long as they name a part. It says how many it took.
func fullName(tokens []token, hasPart func(string) bool) (name token, taken int) {
	name = tokens[0]
	for taken = 1; name.kind == nameToken && taken+1 < len(tokens); taken += 2 {
		dot, next := tokens[taken], tokens[taken+1]
		if !dot.is(".") || next.kind != nameToken || next.span.Start != name.span.End+1 || !hasPart(name.text) {
			break
		}
		name.text += "." + next.text
		name.span = name.span.To(next.span)
	}
	return name, taken
}

// anyPart takes every name before a dot for a part's.
func anyPart(string) bool { return true }

// joinChangedName joins the name of what a line changes even if it starts with no known part's,
// so that the mistake is reported as that.
func (l *line) joinChangedName() {
	if l.start < len(l.tokens) {
		name, taken := fullName(l.tokens[l.start:], anyPart)
		l.tokens = append(append(l.tokens[:l.start:l.start], name), l.tokens[l.start+taken:]...)
	}
}

// Apart reads a full name as a field of something instead. It returns nil for a name with no dot.
func Apart(x *Ident) *Member {
	at, dot := x.Name.Span, strings.LastIndexByte(x.Name.Text, '.')
	if dot < 0 || at.Text() != x.Name.Text {
		return nil
	}
	owner, field := at.Slice(0, dot), at.From(dot+1)
	return &Member{x.node, &Ident{node{owner}, Name{owner.Text(), owner}}, Name{field.Text(), field}}
}
