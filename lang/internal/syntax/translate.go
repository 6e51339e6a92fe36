package syntax

import (
	"strconv"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
)

// A translation spells our tokens the way expr reads them. Every name and literal becomes
// the placeholder tN, where N is the token's index, and so do our brackets, as calls, so
// that their places survive. Our own forms borrow some of expr's:
//
//	if c then a else b    tN((c), (a), (b))
//	x in xs where c       x in xs ? (c) : nil
//	not a is b, -a        tN(a == b), tN(a)
//	f(a, name: v)         f(tN, a, {tN: v})
//	xs[i]                 xs[tN(i)]
//	a of b                a % b
//
// It refuses whatever is not in our language, so expr sees nothing but what we mean.
type translation struct {
	tokens  []token
	out     strings.Builder
	groups  []*group
	closer  map[int]int // the closing bracket of each opening one
	operand bool        // a value comes next
}

// A group is something open: a bracket, or one of our forms that runs to the end of its operand.
type group struct {
	kind     string // "" outermost, or (, [, call, index, if, then, else, where, not, sign or label
	token    int
	compared bool // it has a comparison at its own level
	started  bool // its present item has begun
}

var (
	comparisons = []string{"is", "==", "!=", "<", "<=", ">", ">=", "in"}
	arithmetic  = []string{"..", "+", "-", "*", "/", "of"}
	exprClosers = map[string]string{"else": "))", "where": ") : nil", "not": ")", "sign": ")", "label": "}"}
)

func newTranslation(tokens []token) *translation {
	return &translation{tokens: tokens, groups: []*group{{}}, closer: map[int]int{}, operand: true}
}

// run takes tokens until one is wrong, and returns how many it took.
func (t *translation) run() (int, *diag.Diagnostic) {
	tokens := t.tokens
	for i := 0; i < len(tokens); {
		step := t.operator
		if t.operand {
			step = t.value
		}
		used, problem := step(i)
		switch {
		case tokens[i].kind == badToken:
			return i, tokens[i].problem
		case problem != nil:
			return i, problem
		case len(t.groups) > limit.Nesting+1:
			return i, tooDeep(tokens[i].span, "brackets")
		}
		i += used
	}
	return len(tokens), nil
}

func translate(tokens []token) (*translation, *diag.Diagnostic) {
	t := newTranslation(tokens)
	if _, problem := t.run(); problem != nil {
		return nil, problem
	}
	if last := tokens[len(tokens)-1]; t.operand && !last.is("(", "[") {
		return nil, missingValue(last)
	}
	if problem := t.finishItem(); problem != nil {
		return nil, problem
	}
	if len(t.groups) > 1 {
		return nil, neverClosed(tokens[t.top().token])
	}
	return t, nil
}

func neverClosed(open token) *diag.Diagnostic {
	return diag.UnmatchedBracket.Errorf(open.span, "this %s is never closed", open.text).
		Hintf("Add %s where it ends.", closing(open))
}

func closesNothing(t token) *diag.Diagnostic {
	return diag.UnmatchedBracket.Errorf(t.span, "this %s closes nothing", t.text).
		Hintf("Take it out, or add the bracket that opens it.")
}

func closing(open token) string {
	if open.is("[") {
		return "]"
	}
	return ")"
}

func missingValue(after token) *diag.Diagnostic {
	d := diag.MissingValue.Errorf(after.span, "a value is missing after %s", quoted(after))
	if after.is("+") {
		return d.Hintf("Add one, or for \"4 or more\" write >= 4.")
	}
	return d.Hintf("Add one, or take the %s out.", quoted(after))
}

func quoted(t token) string {
	if t.kind == textToken {
		return names.Short(t.span.Text())
	}
	return "`" + names.Short(t.span.Text()) + "`"
}

func (t *translation) top() *group { return t.groups[len(t.groups)-1] }

func (t *translation) at(i int) token {
	if i < 0 || i >= len(t.tokens) {
		return token{}
	}
	return t.tokens[i]
}

func (t *translation) open(kind string, i int, text string) {
	t.out.WriteString(text)
	t.groups = append(t.groups, &group{kind: kind, token: i})
	t.operand = true
}

func placeholder(i int) string { return "t" + strconv.Itoa(i) }

// value takes a token where a value must start, and returns how many tokens it used.
func (t *translation) value(i int) (int, *diag.Diagnostic) {
	tok, in := t.tokens[i], t.top()
	first := !in.started
	in.started = true
	switch {
	case tok.kind == nameToken && t.at(i+1).is(":") && in.kind == "call" && first:
		t.open("label", i, "{"+placeholder(i)+": ")
		return 2, nil
	case tok.kind == nameToken, tok.kind == numberToken, tok.kind == diceToken, tok.kind == textToken,
		tok.is("yes", "no", "it"):
		t.out.WriteString(placeholder(i))
		t.operand = false
	case tok.is("(", "["):
		t.open(tok.text, i, placeholder(i)+"(")
	case tok.is("+", "-"):
		t.open("sign", i, placeholder(i)+"(")
	case tok.is("not") && (first || t.at(i-1).is("and", "or")):
		t.open("not", i, placeholder(i)+"(")
	case tok.is("if") && first && in.kind != "not" && in.kind != "sign":
		t.open("if", i, placeholder(i)+"((")
	case tok.is("if", "not"):
		return 0, diag.NeedsGrouping.Errorf(tok.span, "this %s needs brackets round it", quoted(tok)).
			Hintf("As in: 1 + (if c then 2 else 3), or: a is (not b)")
	case tok.is(")", "]") && first && (in.kind == "call" || in.kind == "["):
		return t.close(i)
	case i > 0 && !t.at(i-1).is("(", "[") && (tok.is(")", "]", ",") || tok.kind == reservedToken):
		return 0, missingValue(t.at(i - 1))
	case tok.is("{"):
		return 0, diag.UnexpectedToken.Errorf(tok.span, "braces are not needed here").
			Hintf("They belong in text, table cells and a modifier's amount. A list goes in [square brackets].")
	case tok.is(comparisons...) && t.at(i-1).is("is"):
		return 0, diag.UnexpectedToken.Errorf(t.at(i-1).span.To(tok.span), "`is` is not needed before %s", quoted(tok)).
			Hintf("Write %s alone.", tok.text).Replace(t.at(i-1).span.To(tok.span), tok.text)
	default:
		return 0, diag.MissingValue.Errorf(tok.span, "expected a value, but found %s", quoted(tok)).
			Hintf("A value is a number, dice, a name, a call or text in quotes.")
	}
	return 1, nil
}

// operator takes a token that follows a complete value.
func (t *translation) operator(i int) (int, *diag.Diagnostic) {
	tok := t.tokens[i]
	switch {
	case tok.is("."):
		if next := t.at(i + 1); next.kind != nameToken && next.kind != reservedToken && next.kind != diceToken {
			return 0, diag.UnfinishedLine.Errorf(tok.span, "a field's name is missing after this dot").
				Hintf("Write it as in u.stands, or take the dot out.")
		}
		t.out.WriteString("." + placeholder(i+1))
		return 2, nil
	case tok.is("(") && t.at(i-1).kind == nameToken:
		t.open("call", i, "("+placeholder(i)+", ")
		return 1, nil
	case tok.is("["):
		t.open("index", i, "["+placeholder(i)+"(")
		return 1, nil
	}
	t.closeAll("sign")
	switch {
	case tok.is(")", "]"):
		return t.close(i)
	case tok.is(","):
		return t.comma(i)
	case tok.is("then", "else", "where"):
		return 1, t.clause(i)
	case tok.is("and", "or"):
		t.closeAll("not")
		t.top().compared = false
		return t.binary(tok.text, 1)
	case tok.is(comparisons...), tok.is("not") && t.at(i+1).is("in"):
		return t.comparison(i)
	case tok.is("of"):
		return t.binary("%", 1)
	case tok.is(arithmetic...):
		return t.binary(tok.text, 1)
	}
	return 0, t.stray(i)
}

func (t *translation) binary(text string, used int) (int, *diag.Diagnostic) {
	t.out.WriteString(" " + text + " ")
	t.operand = true
	return used, nil
}

func (t *translation) comparison(i int) (int, *diag.Diagnostic) {
	tok, next := t.tokens[i], t.at(i+1)
	if t.top().compared {
		return 0, diag.NeedsGrouping.Errorf(tok.span, "comparisons cannot be chained").
			Hintf("Join them with `and`, as in: 1 < x and x < 6")
	}
	t.top().compared = true
	switch {
	case tok.is("is") && (next.is("in") || next.is("not") && t.at(i+2).is("in")):
		return 0, diag.UnexpectedToken.Errorf(tok.span, "`is` is not needed before `in`").
			Hintf("Write `x in list`, or `x not in list`.").Replace(withGap(tok.span), "")
	case tok.is("is") && next.is("not"):
		return t.binary("!=", 2)
	case tok.is("is"):
		return t.binary("==", 1)
	case tok.is("not"):
		return t.binary("not in", 2)
	}
	return t.binary(tok.text, 1)
}

// closeAll closes the innermost groups for as long as they are of these kinds.
func (t *translation) closeAll(kinds ...string) {
	for (token{text: t.top().kind}).is(kinds...) {
		t.out.WriteString(exprClosers[t.top().kind])
		t.groups = t.groups[:len(t.groups)-1]
	}
}

// finishItem closes the forms that end with the item in hand.
func (t *translation) finishItem() *diag.Diagnostic {
	t.closeAll("sign", "not", "else", "where", "label")
	if in := t.top(); in.kind == "if" || in.kind == "then" {
		missing := map[string]string{"if": "then", "then": "else"}[in.kind]
		return diag.UnfinishedLine.Errorf(t.tokens[in.token].span, "this `if` has no `%s`", missing).
			Hintf("As a value it is written: if CONDITION then ONE else OTHER")
	}
	return nil
}

func (t *translation) clause(i int) *diag.Diagnostic {
	tok := t.tokens[i]
	if tok.is("where") {
		t.closeAll("not")
		t.open("where", i, " ? (")
		return nil
	}
	t.closeAll("not", "else", "where")
	in := t.top()
	if in.kind != map[string]string{"then": "if", "else": "then"}[tok.text] {
		if tok.is("else") && in.kind == "if" {
			return t.finishItem()
		}
		return diag.UnexpectedToken.Errorf(tok.span, "this %s has no `if` before it", quoted(tok)).
			Hintf("As a value it is written: if CONDITION then ONE else OTHER")
	}
	*in = group{kind: tok.text, token: in.token}
	t.out.WriteString("), (")
	t.operand = true
	return nil
}

func (t *translation) comma(i int) (int, *diag.Diagnostic) {
	if problem := t.finishItem(); problem != nil {
		return 0, problem
	}
	in := t.top()
	if in.kind != "call" && in.kind != "[" {
		return 0, diag.UnexpectedToken.Errorf(t.tokens[i].span, "only one value can stand here").
			Hintf("A list goes in square brackets, as in [1, 2, 3]. Numbers have no commas in them.")
	}
	in.compared, in.started = false, false
	return t.binary(",", 1)
}

func (t *translation) close(i int) (int, *diag.Diagnostic) {
	if problem := t.finishItem(); problem != nil {
		return 0, problem
	}
	tok, in := t.tokens[i], t.top()
	if in.kind == "" {
		return 0, closesNothing(tok)
	}
	if open := t.tokens[in.token]; !tok.is(closing(open)) {
		return 0, diag.UnmatchedBracket.Errorf(tok.span, "this %s does not match the %s before it",
			tok.text, open.text).
			Hintf("Write %s here.", closing(open)).Replace(tok.span, closing(open))
	}
	t.out.WriteString(")")
	if in.kind == "index" {
		t.out.WriteString("]")
	}
	t.closer[in.token], t.groups, t.operand = i, t.groups[:len(t.groups)-1], false
	return 1, nil
}

// stray explains a token that follows a value with nothing to join them.
func (t *translation) stray(i int) *diag.Diagnostic {
	before, tok := t.at(i-1), t.tokens[i]
	d := diag.UnexpectedToken.Errorf(tok.span, "%s cannot follow %s", quoted(tok), quoted(before))
	if tok.kind == diceToken && before.kind == nameToken {
		return t.varyingDice(i).on(d)
	}
	if usual := strayTip(before, tok, t.top().kind == "call"); usual.hint != "" {
		return usual.on(d)
	}
	return d.Hintf("Is an operator, a comma or a closing bracket missing between them?")
}

// poolTakers are the built-ins whose first argument is most often a pool of dice.
var poolTakers = []string{"count", "sum", "any", "all", "highest", "lowest", "sets", "sort", "map", "unique"}

// varyingDice is for `n d6`, which is a pool where a list is wanted, and otherwise its total.
func (t *translation) varyingDice(i int) tip {
	start := i - 1
	for t.at(start-1).is(".") && t.at(start-2).kind == nameToken {
		start -= 2
	}
	count, die := t.tokens[start].span.To(t.tokens[i-1].span), t.tokens[i].span
	thrown := "roll(" + count.Text() + ", " + die.Text() + ")"
	if !t.at(start-1).is("(") || !t.at(start-2).is(poolTakers...) {
		thrown = "sum(" + thrown + ")"
	}
	advice := tip{hint: "For a number of dice that varies, write " + thrown + "."}
	if t.at(start - 1).is(".") {
		return advice // the count begins further back
	}
	return tip{advice.hint, count.To(die), thrown}
}

func strayTip(before, tok token, inCall bool) tip {
	joined := before.span.Text() + tok.span.Text()
	switch {
	case isSingleQuoted(before) && tok.kind == nameToken:
		return tip{hint: quoteHint(before)}
	case tok.is("=") && inCall && before.kind == nameToken:
		return tip{hint: "To compare, write `is`. To name an argument, write " + before.span.Text() + ": VALUE"}
	case tok.is("="):
		return tip{"To compare, write `is` in place of =.", tok.span, "is"}
	case tok.is("not"):
		return tip{hint: "Write `is not`, or `not in`."}
	case tok.is("if"):
		return tip{hint: "To do something only sometimes, end the line with `when` and the condition."}
	case tok.is("x"):
		return tip{"Multiply with *.", tok.span, "*"}
	case tok.kind == diceToken && before.kind == numberToken:
		return tip{"Dice have no space in them: " + joined, before.span.To(tok.span), joined}
	case tok.kind == diceToken:
		return tip{hint: "For a number of dice that varies, write sum(roll(n, " + tok.span.Text() +
			")). To add or multiply, put + or * between them."}
	case tok.kind == numberToken && before.is("d"):
		return tip{"Dice have no space in them: d" + tok.span.Text(), before.span.To(tok.span), joined}
	case tok.is("("):
		return tip{"To multiply, put * between them.", before.span.After(), " * "}
	case tok.kind == nameToken && before.kind == nameToken:
		return tip{hint: "A name has no spaces. If this is one name, write " + before.span.Text() + "_" +
			tok.span.Text() + "."}
	}
	return tip{}
}
