package syntax

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

var declarations = []string{
	"table", "modifiers", "ladder", "arrival", "formula", "procedure", "words", "record",
	"setting", "input", "state", "question", "example", "ruleset", "sample", "start",
}

// keyword takes the next token as the line's keyword.
func (l *line) keyword() string {
	l.form = l.at(l.start).text
	l.start++
	return l.form
}

func (l *line) declaration() {
	d := &Decl{Help: l.help(), Span: l.span()}
	if len(l.comments) > 0 {
		d.Span = l.comments[0].To(d.Span)
	}
	if !l.lead(d) {
		l.lost = true
		return
	}
	l.lost = false
	if d.Mode != Declare {
		l.joinChangedName()
	}
	switch d.Keyword {
	case "use":
		l.use()
		return
	case "carry":
		l.carry()
		return
	case "ruleset":
		l.ruleset(d)
		return
	case "sample", "start":
		l.sampleOrStart()
		return
	case "example":
		if g := parse(l, textGrammar); g != nil {
			d.Title, d.Name.Span = title(l.token(g.Text)), l.span()
		}
	case "words":
		l.wordSet(d)
	case "die":
		l.die(d)
	case "setting", "input", "state":
		l.global(d)
	case "procedure":
		l.procedure(d)
	default:
		l.rule(d)
	}
	if d.Broken = l.failed; d.Broken && d.Name.Text == "" && d.Keyword != "example" {
		d.Name = l.likelyName()
	}
	l.file.Decls = append(l.file.Decls, d)
	l.openBody(d)
}

// lead reads the keywords that start a declaration.
func (l *line) lead(d *Decl) bool {
	first := l.at(0)
	switch {
	case first.is("set") && !l.lost:
		d.Mode, d.Keyword = Reset, "setting"
		l.keyword()
		return true
	case l.isCarry():
		d.Keyword = "carry"
		return true
	case l.isUse():
		d.Keyword = "use"
		return true
	case first.is("amend", "replace"), first.is("drop") && l.at(1).is("question"):
		d.Mode, l.start = Mode(first.text), 1
	}
	next := l.at(l.start + 1)
	// `die` is kept out of the declarations, since inside a block it is anyone's name.
	if l.at(l.start).is("die") && (next.kind == nameToken || !l.lost && !next.is("(", "=", ":")) {
		d.Keyword = l.keyword()
		return true
	}
	plausible := !l.lost && !first.is(statements...) && (next.kind == nameToken || next.kind == textToken)
	if l.at(l.start).is(declarations...) && !(l.lost && next.kind == markToken) || plausible && l.mend(declarations) {
		d.Keyword = l.keyword()
		return true
	}
	if !l.lost {
		problem := l.stranger(d)
		problem.Lost = true
		l.fail(problem)
	}
	return false
}

// stranger explains a line outside any block that declares nothing.
func (l *line) stranger(d *Decl) *diag.Diagnostic {
	first := l.at(0)
	problem := diag.UnknownKeyword.Errorf(first.span, "no declaration starts with %s", quoted(first))
	switch {
	case first.kind == badToken:
		return explain(l.tokens, first.problem)
	case first.is("rem"):
		return explain(l.tokens, problem.Hintf("Start a comment with #."))
	case d.Mode != Declare:
		return diag.MissingKeyword.Errorf(l.span(), "say what kind of thing to %s", d.Mode).
			Hintf("As in: %s table %s", d.Mode, l.at(1).span.Text())
	case first.is("let") && l.at(1).kind == nameToken:
		return diag.OutOfPlace.Errorf(first.span, "`let` can only stand inside a procedure or an example").
			Hintf("For a value that all the rules can use, write `setting` in its place. " +
				"If it is meant to be inside, look for an extra `end` above.")
	case first.is(statements...), l.at(1).is("("):
		return diag.OutOfPlace.Errorf(first.span, "%s can only stand inside a procedure or an example", quoted(first)).
			Hintf("Put it between `procedure NAME` and `end`. If it is there already, look for an extra `end` above.")
	case l.at(1).is("=", ":"):
		if l.at(1).is("=") {
			problem.Replace(startOf(first), "setting ")
		}
		return problem.Hintf("For a value that the rules can use, write: setting %s = VALUE", first.span.Text())
	}
	return problem.Hintf("Start a comment with #. A declaration starts with %s.", names.Join(declarations[:13], "or"))
}

// likelyName returns the name on a line that could not be read, so that its uses are not reported too.
func (l *line) likelyName() Name {
	if joined := l.spacedName(l.start + 1); joined.Text != "" {
		return joined
	}
	return l.at(l.start).name()
}

func (l *line) ruleset(d *Decl) {
	f := l.file
	g := parse(l, rulesetGrammar)
	if g == nil {
		f.Flawed = f.Flawed || l.has("extends")
		return
	}
	if f.Name.Text != "" {
		l.fail(diag.RepeatedClause.Errorf(l.span(), "a file holds only one `ruleset`").See(f.Name.Span, "the first").
			Hintf("Move this one to a file of its own."))
		return
	}
	f.Name, f.Title, f.Help = l.name(g.Name), title(l.token(g.Title)), d.Help
	for _, base := range g.Extends {
		f.Extends = append(f.Extends, path(l.token(base.Token)))
	}
}

func path(t token) Path {
	if t.kind == textToken {
		return Path{inside(t.span).Text(), t.span}
	}
	return Path{t.span.Text(), t.span}
}

func (l *line) path() *Path {
	if l.at(l.start).kind != textToken {
		l.fail(l.unexpected(l.start))
	} else if g := parse(l, textGrammar); g != nil {
		named := path(l.token(g.Text))
		return &named
	}
	return nil
}

func (l *line) sampleOrStart() {
	f := l.file
	switch {
	case l.form == "sample" && f.Sample == nil:
		f.Sample = l.path()
	case l.form == "start" && f.Start == nil:
		f.Start = l.rest()
	default:
		l.fail(diag.RepeatedClause.Errorf(l.span(), "this file already has a `%s`", l.form).Hintf("Keep one of them."))
	}
}

func (l *line) wordSet(d *Decl) {
	g := parse(l, wordsGrammar)
	if g == nil {
		for i := l.start + 1; i < len(l.tokens); i++ {
			d.Words = append(d.Words, Word{Name: l.at(i).name()}, Word{Name: l.spacedName(i + 1)})
		}
		return
	}
	d.Name, d.Title = l.name(g.Name), title(l.token(g.Title))
	for _, item := range g.Words {
		d.Words = append(d.Words, Word{l.name(item.Name), l.name(item.Beside), item.Side == "after"})
		if item.Side != "" && d.Mode != Amend {
			l.fail(diag.OutOfPlace.Errorf(l.name(item.Beside).Span, "`%s` is only for `amend words`", item.Side).
				Hintf("List the words in their order."))
		}
	}
}

func (l *line) die(d *Decl) {
	g := parse(l, dieGrammar)
	if g == nil {
		return
	}
	d.Name = l.name(g.Name)
	d.Title = title(l.token(g.Title))
	d.HasParams = true // it takes none, even from a rule that it replaces
	for _, face := range g.Faces {
		d.Faces = append(d.Faces, l.value(face))
	}
	if _, reported := d.Faces[0].(*Bad); len(d.Faces) == 1 && !reported {
		l.fail(diag.MissingValue.Errorf(d.Faces[0].Span(), "a die needs at least two faces, with commas between").
			Advise(l.usage()))
	}
}

func (l *line) global(d *Decl) {
	g := parse(l, fieldGrammar)
	if g == nil {
		return
	}
	f := l.field(g)
	d.Name, d.Type, d.Value, d.Title = f.Name, f.Type, f.Default, f.Title
	switch {
	case d.Value == nil && d.Keyword != "input":
		l.fail(diag.MissingValue.Errorf(d.Name.Span, "%s needs a value to start with", d.Name.Text).Advise(l.usage()))
	case d.Value == nil && d.Type == nil:
		l.fail(diag.NeedsType.Errorf(d.Name.Span, "the input %s needs a type", d.Name.Text).Advise(l.usage()))
	}
}

func (l *line) field(g *fieldItem) *Field {
	return &Field{l.name(g.Name), l.typeOf(g.Type), l.value(g.Default),
		title(l.token(g.Early)) + title(l.token(g.Title))}
}

// ParseType parses the type in a table's heading.
func ParseType(in source.Span, diags *diag.List) *Type {
	l := &line{parser: &parser{diags: diags}, tokens: lex(in), form: "type"}
	if len(l.tokens) == 0 {
		return nil
	}
	return l.typeOf(parse(l, typeGrammar))
}

func (l *line) typeOf(g *typeItem) *Type {
	if g == nil {
		return nil
	}
	t := &Type{Span: l.token(g.Tokens[0]).span.To(l.token(g.Tokens[len(g.Tokens)-1]).span), Lists: len(g.Lists)}
	switch {
	case t.Lists > limit.Nesting:
		l.fail(tooDeep(t.Span, "lists"))
	case g.YesNo:
		t.Name = Name{"yes/no", t.Span}
	case g.Name.Type != 0:
		t.Name = l.name(g.Name)
	default:
		t.Range = &value.Range{Low: l.bound(g.Low, math.MinInt64), High: l.bound(g.High, math.MaxInt64)}
		if t.Range.Low > t.Range.High || g.Low == nil && g.High == nil {
			l.fail(diag.WrongWayRound.Errorf(t.Span, "the range %s holds no numbers", t.Span.Text()).
				Hintf("Put the lower number first, as in 1..6."))
		}
	}
	t.Broken = l.failed
	return t
}

func (l *line) bound(g *boundItem, open int64) int64 {
	if g == nil {
		return open
	}
	at := l.token(g.Number).span
	t, v, err := value.ParseAmount(g.Sign + at.Text())
	if err != nil || t != value.Number || !v.Plain() {
		l.fail(diag.OutOfRange.Errorf(at, "the ends of a range are whole numbers, and %s is not",
			names.Short(at.Text())).
			Hintf("For fractions, use the type number."))
	}
	return v.N
}

// ruleClauses lists what may follow each kind of rule's title. The first must.
var ruleClauses = map[string][]string{
	"table": {"on", "across"}, "ladder": {"on", "round", "shift"}, "arrival": {"on"},
	"formula": {"="}, "question": {"=", "after", "given"},
}

// head reads what every kind of rule starts with.
func (l *line) head(d *Decl, head ruleHead) {
	d.Name = l.name(head.Name)
	d.Title = title(l.token(head.Title))
	d.HasParams = head.Open
	for _, param := range head.Params {
		d.Params = append(d.Params, l.field(param))
	}
	if d.Type = l.typeOf(head.Result); d.Type == nil {
		d.Type = l.typeOf(head.Late)
	}
}

func (l *line) procedure(d *Decl) {
	if g := parse(l, procedureGrammar); g != nil {
		l.head(d, g.Head)
		d.By = l.value(g.By)
	}
}

func (l *line) rule(d *Decl) {
	g := parse(l, ruleGrammar)
	if g == nil {
		return
	}
	l.head(d, g.Head)
	l.ruleClauses(d, g)
	d.Across, d.Shift, d.After, d.Rounding = l.value(g.Across), l.value(g.Shift), l.value(g.After), l.name(g.Rounding)
	if g.Given != nil && g.Late != nil {
		l.fail(diag.RepeatedClause.Errorf(l.at(g.Late.from-1).span, "%s already has a `given`", d.Name.Text).
			Hintf("Join the two conditions with `and`."))
	}
	d.Given = l.value(cmp.Or(g.Given, g.Late))
	if d.Value = l.value(g.On); d.Value == nil {
		d.Value = l.value(g.Value)
	}
	if len(d.Params) > 0 && (d.Keyword == "record" || d.Keyword == "question") {
		l.fail(diag.UnexpectedToken.Errorf(d.Params[0].Name.Span, "a %s takes nothing in brackets", d.Keyword).
			Advise(l.usage()))
	}
}

// ruleClauses checks that a rule has the clauses of its kind, and no others.
func (l *line) ruleClauses(d *Decl, g *ruleLine) {
	allowed := ruleClauses[d.Keyword]
	if d.Mode == Amend || d.Mode == Drop {
		allowed = nil
	}
	var found []string
	rounding := &phrase{from: g.Rounding.Pos.Offset}
	for _, clause := range []*phrase{g.On, g.Across, rounding, g.Shift, g.After, g.Given, g.Value, g.Late} {
		if clause == nil || clause.from == 0 {
			continue
		}
		keyword := l.at(clause.from - 1)
		found = append(found, keyword.text)
		if d.Mode == Amend {
			l.fail(diag.WrongChange.Errorf(keyword.span, "`amend` cannot change what %s is thrown or looked up on",
				d.Name.Text).
				Hintf("Write just: amend %s %s. To change this part too, use `replace`.", d.Keyword, d.Name.Text))
		} else if !keyword.is(allowed...) {
			l.fail(l.unexpected(clause.from - 1))
		}
	}
	keyless := d.Keyword == "table" && len(found) == 0 // its rows say how one is picked
	if len(allowed) > 0 && !keyless && !slices.Contains(found, allowed[0]) {
		l.fail(diag.MissingClause.Errorf(d.Name.Span, "the %s %s has no `%s`", d.Keyword, d.Name.Text, allowed[0]).
			Advise(l.usage()))
	}
}

func (l *line) openBody(d *Decl) {
	b := &block{}
	switch d.Keyword {
	case "table", "ladder":
		b.rows = &rowReader{parser: l.parser, decl: d}
	case "record":
		b.take = (*line).recordField
	case "modifiers":
		b.take = (*line).modifier
	case "arrival":
		b.take = (*line).clause
	case "procedure", "example":
		b.take, b.body = (*line).statement, &d.Body
	default:
		l.lost = d.Broken
		return
	}
	l.decl = d
	l.begin(b)
}

func (l *line) recordField() {
	l.form = "field"
	f := &Field{Name: l.likelyName(), Type: &Type{Broken: true}}
	if g := parse(l, fieldGrammar); g != nil {
		f = l.field(g)
	}
	if f.Type == nil && f.Default == nil {
		l.fail(diag.NeedsType.Errorf(f.Name.Span, "the field %s needs a type", f.Name.Text).
			Hintf("Write %[1]s: text, or %[1]s: number, or %[1]s: yes/no", f.Name.Text))
		f.Type = &Type{Broken: true}
	}
	if f.Title == "" {
		f.Title = l.help()
	}
	l.decl.Fields = append(l.decl.Fields, f)
}

func (l *line) modifier() {
	d := l.decl
	switch {
	case l.at(0).is("limit") && l.at(1).kind != textToken:
		l.keyword()
		if g := parse(l, limitGrammar); g != nil {
			d.Clauses = append(d.Clauses, &Clause{Name: l.at(0).name(), Value: l.value(g.Low), To: l.value(g.High)})
		}
	case l.at(0).is("drop") && len(l.tokens) == 2 && l.at(1).kind == textToken:
		d.Modifiers = append(d.Modifiers, &Modifier{Label: l.text(l.at(1)), Drop: true})
	default:
		l.modifierLine()
	}
}

func (l *line) modifierLine() {
	l.form = "modifier"
	if first := l.at(0); first.kind == textToken || first.kind == nameToken && !l.hasKind(textToken) {
		l.fail(diag.UnfinishedLine.Errorf(first.span, "a modifier starts with its amount").Advise(l.usage()))
	}
	g := parse(l, modifierGrammar)
	if g == nil || l.failed {
		return
	}
	m := &Modifier{Amount: l.value(g.Amount), Label: l.text(l.token(g.Label)), Per: l.value(g.Per),
		When: l.value(g.When)}
	if m.Amount == nil {
		m.Amount = l.value(g.Braced)
	}
	if g.Sign != "" {
		m.Amount = &Unary{node{l.at(0).span.To(l.at(g.Braced.to).span)}, g.Sign, m.Amount}
	}
	l.decl.Modifiers = append(l.decl.Modifiers, m)
}

var clauses = []string{"needs", "eases", "at", "from", "certain"}

// needsOrMore reports whether tokens are `needs 5+`, which is short for `needs 5 or more`.
func needsOrMore(tokens []token) bool {
	return len(tokens) == 3 && tokens[0].is("needs") && tokens[1].kind == numberToken && tokens[2].is("+")
}

// clause reads a line of an arrival, whose fixed words are those before the number in its usage.
func (l *line) clause() {
	if !l.at(0).is(clauses...) && !l.mend(clauses) {
		l.fail(diag.UnknownKeyword.Errorf(l.at(0).span, "no line of an arrival starts with %s", quoted(l.at(0))).
			Hintf("Its lines are like these: %s.",
				strings.Join(names.Of(clauses, func(c string) string { return usages[c] }), "; ")))
		return
	}
	c := &Clause{Name: Name{l.keyword(), l.at(0).span}}
	for _, word := range strings.Fields(usages[l.form])[1:] {
		if isDigit(word, 0) {
			break
		}
		if !l.at(l.start).is(word) {
			l.fail(l.unexpected(l.start))
			return
		}
		l.start++
	}
	if n := len(l.tokens); needsOrMore(l.tokens) {
		l.tokens = l.tokens[:n-1]
	} else if l.form == "needs" {
		if !l.at(n-2).is("or") || !l.at(n-1).is("more", "less") {
			l.fail(diag.UnfinishedLine.Errorf(l.span(), "`needs` must end in `or more` or `or less`").Advise(l.usage()))
			return
		}
		c.OrLess, l.tokens = l.at(n-1).is("less"), l.tokens[:n-2]
	}
	c.Value = l.rest()
	l.decl.Clauses = append(l.decl.Clauses, c)
}
