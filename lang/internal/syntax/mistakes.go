package syntax

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
)

// usages shows each kind of line written correctly.
var usages = map[string]string{
	"ruleset":   `ruleset NAME "Title" extends BASE`,
	"use":       `use RULES as NAME`,
	"sample":    `sample "armies.yaml"`,
	"carry":     `carry unit.men, unit.quality`,
	"start":     `start first_turn()`,
	"words":     `words quality = raw, trained, veteran`,
	"die":       `die average "Average die" = 2, 3, 3, 4, 4, 5`,
	"setting":   `setting NAME = VALUE "Title"`,
	"input":     `input units: list of unit`,
	"state":     `state turn = 0`,
	"record":    `record unit`,
	"field":     `NAME: TYPE = DEFAULT`,
	"formula":   `formula NAME(PARAMETERS) "Title" = VALUE`,
	"procedure": `procedure NAME(PARAMETERS) "Title"`,
	"order":     `procedure NAME(PARAMETERS) "Title" by SIDE`,
	"question":  `question NAME "Title" after CALL = VALUE`,
	"table":     `table NAME(PARAMETERS) "Title" on d6 across KEY`,
	"ladder":    `ladder NAME(PARAMETERS) "Title" on VALUE round down shift PLACES`,
	"arrival":   `arrival NAME(PARAMETERS) "Title" on d6`,
	"modifiers": `modifiers NAME(PARAMETERS) "Title"`,
	"modifier":  `+1 "Label" per COUNT when CONDITION`,
	"limit":     `limit -3 to +3`,
	"drop":      `drop "Label"`,
	"example":   `example "Title"`,
	"needs":     `needs 5 or more`,
	"eases":     `eases by 1`,
	"at":        `at best 2`,
	"from":      `from turn 2`,
	"certain":   `certain on turn 6`,
	"let":       `let NAME = VALUE`,
	"set":       `set NAME = VALUE when CONDITION`,
	"if":        `if CONDITION`,
	"else":      `else if CONDITION`,
	"for":       `for NAME in LIST where CONDITION`,
	"repeat":    `repeat 3 times`,
	"while":     `while CONDITION`,
	"stop":      `stop when CONDITION`,
	"return":    `return VALUE when CONDITION`,
	"call":      `NAME(VALUES) when CONDITION`,
	"choose":    `choose NAME from LIST "Prompt" by SIDE default VALUE`,
	"require":   `require CONDITION "Why it is refused"`,
	"say":       `say "Text, with {values} in braces" when CONDITION`,
	"show":      `show LIST "Title" with FIELD, "Heading": VALUE`,
	"grid":      `show LIST "Title" across VALUE over LIST down VALUE over LIST with VALUE`,
	"secret":    `secret SIDE`,
	"given":     `given NAME = VALUE`,
	"dice":      `dice 3, 5`,
	"answer":    `answer NAME = yes, no`,
	"expect":    `expect CONDITION`,
	"refusal":   `expect refusal "part of the message" from CALL`,
	"type":      `a type is number, 1..6, percent, ratio, yes/no, text, a name, or list of one of those`,
}

// otherWords are what other languages call our keywords.
var otherWords = map[string]string{
	"print": "say", "echo": "say", "write": "say", "display": "say", "output": "say",
	"var": "let", "break": "stop", "exit": "stop", "assert": "expect", "foreach": "for",
	"function": "procedure", "def": "procedure", "func": "procedure", "sub": "procedure", "rule": "procedure",
	"const": "setting", "enum": "words", "test": "example", "chart": "table", "struct": "record", "class": "record",
}

func (l *line) usage() string {
	form := l.form
	if l.saysWhose(len(l.tokens)) {
		form = "order"
	}
	return "It is written like this: " + usages[form]
}

// saysWhose reports whether this is a procedure's first line, with its `by` somewhere before token i.
func (l *line) saysWhose(i int) bool {
	if l.form != "procedure" {
		return false
	}
	var extent extent
	for _, t := range l.tokens[min(l.start+1, i):i] {
		if t.is("by") && extent.depth == 0 { // in brackets, it is a parameter's name
			return true
		}
		extent.add(t)
	}
	return false
}

var keywordPattern = pattern.New(`\b[a-z]{2,}\b`)

// keywordNear returns the keyword of this kind of line that t is a misspelling of, or "".
func (l *line) keywordNear(t token) string {
	keywords := keywordPattern.FindAllString(usages[l.form], -1)
	if t.kind != nameToken || slices.Contains(keywords, t.text) {
		return ""
	}
	return names.Nearest(t.text, keywords)
}

// wantsName reports whether a new name belongs at token i.
func (l *line) wantsName(i int) bool {
	naming := slices.Contains([]string{"let", "for", "choose", "field"}, l.form) ||
		slices.Contains(declarations, l.form)
	return naming && (i == l.start || l.at(i-1).is(",", "(") || l.form == "words" && l.at(i-1).is("="))
}

// spacedName returns the name that was meant, if token i is in the middle of a new one.
func (l *line) spacedName(i int) Name {
	if !l.wantsName(i-1) || l.at(i-1).kind != nameToken {
		return Name{}
	}
	words, end := []string{l.at(i - 1).span.Text()}, l.at(i-1).span
	for ; ; i++ {
		t := l.at(i)
		if t.is("-") && l.at(i+1).kind == nameToken {
			continue
		}
		if t.kind != nameToken && (t.kind != reservedToken || l.form == "for" || t.is("is")) ||
			t.is("on", "extends", "from", "default", "after", "before") {
			break
		}
		words, end = append(words, t.span.Text()), end.To(t.span)
	}
	next := l.at(i)
	if len(words) == 1 || l.form == "field" && !next.is(":") || next.kind == numberToken ||
		l.form == "for" && !next.is("in") {
		return Name{}
	}
	return Name{strings.Join(words, "_"), end}
}

// testing reports whether token i is where a condition may stand.
func (l *line) testing(i int) bool {
	return slices.Contains([]string{"if", "else", "while", "expect", "require", "return"}, l.form) ||
		slices.ContainsFunc(l.tokens[:i], func(t token) bool { return t.is("when", "where", "=", "default") })
}

// unexpected explains why a line could not be read past one of its tokens.
func (l *line) unexpected(i int) *diag.Diagnostic { return explain(l.tokens, l.misplaced(i)) }

// misplaced is unexpected for a line that shows none of the habits.
func (l *line) misplaced(i int) *diag.Diagnostic {
	if bad := slices.IndexFunc(l.tokens, func(t token) bool { return t.kind == badToken }); bad >= 0 {
		return l.tokens[bad].problem
	}
	if problem := unbalanced(l.tokens); problem != nil {
		return problem
	}
	before, t := l.at(i-1), l.at(i)
	if t.kind == endToken {
		return diag.UnfinishedLine.Errorf(before.span.After(), "this line stops too soon").Advise(l.usage())
	}
	if (t.kind == reservedToken || t.kind == diceToken) && l.wantsName(i) {
		return diag.ReservedName.Errorf(t.span, "%s is part of the language, so it cannot be a name", quoted(t)).
			Hintf("Choose another, such as %s_.", t.span.Text())
	}
	if joined := l.spacedName(i); joined.Text != "" {
		return diag.SpacedName.Errorf(joined.Span, "a name cannot have a space or a hyphen in it").
			Hintf("Write %s.", joined.Text).Replace(joined.Span, joined.Text)
	}
	return l.tipAt(i).on(diag.UnexpectedToken.Errorf(t.span, "%s does not belong here", quoted(t)))
}

// tipAt says what to do about token i, which does not belong where it is.
func (l *line) tipAt(i int) tip {
	if usual := l.formTip(i); usual.hint != "" {
		return usual
	}
	before, t := l.at(i-1), l.at(i)
	keyword := l.keywordNear(t)
	inValue := l.at(i-2).kind == markToken || l.at(i-2).kind == reservedToken
	switch {
	case t.is("=") && l.testing(i), t.is("x") && i > l.start:
		return strayTip(before, t, false)
	case t.is(":") && i == len(l.tokens)-1:
		return tip{"Take the colon out.", withGap(t.span), ""}
	case t.kind == nameToken && before.kind == textToken && before.span.End == t.span.Start:
		return tip{hint: quoteHint(before)}
	case keyword != "":
		return tip{"Did you mean " + keyword + "?", t.span, keyword}
	case t.kind == nameToken && before.kind == nameToken && inValue:
		return tip{hint: strayTip(before, t, false).hint + " Text goes in quotes."}
	}
	return tip{hint: l.usage()}
}

// formTip knows the mistakes that are usual at token i in this kind of line.
func (l *line) formTip(i int) tip {
	before, t, next := l.at(i-1), l.at(i), l.at(i+1)
	switch {
	case t.is(",") && before.kind == numberToken && next.kind == numberToken && next.span.Start == t.span.End:
		return tip{hint: "Numbers have no commas in them. A list goes in square brackets, as in [1, 2, 3]."}
	case t.is("by") && l.form != "procedure" && slices.Contains(declarations, l.form):
		return tip{hint: "Only a procedure can say whose order it is. " + l.usage()}
	case t.is(",") && l.saysWhose(i):
		return tip{hint: "To name more than one after `by`, put them in square brackets, as in: by [scouts, guide]"}
	case t.kind == textToken && l.saysWhose(i):
		return tip{hint: "The title goes before `by`. " + l.usage()}
	case t.is("at") && next.is("least", "most"):
		sign := map[string]string{"least": ">=", "most": "<="}[next.text]
		return tip{`Write >= for "at least", and <= for "at most".`, t.span.To(next.span), sign}
	case l.form == "ruleset" && t.is(".", "/", "-") &&
		slices.ContainsFunc(l.tokens[:i], func(t token) bool { return t.is("extends") }):
		return tip{hint: `A file's name goes in quotes, as in: extends "club.rules"`}
	case l.form == "modifier" && t.is("if"):
		return tip{"Write `when` in place of `if`.", t.span, "when"}
	case l.form == "modifier" && t.kind == nameToken && !l.hasKind(textToken):
		return tip{hint: "A modifier needs a label in quotes. " + l.usage()}
	case l.form == "field" && i == 1 && !t.is(","):
		const hint = "Put a colon between the field's name and its type, as in stands: 0..12"
		if t.kind == markToken { // it starts no type
			return tip{hint: hint}
		}
		return tip{hint, before.span.After(), ":"}
	case t.is("when") && slices.Contains([]string{"let", "choose", "require", "expect"}, l.form):
		return tip{hint: "`" + l.form + "` cannot end in `when`. Put it between `if CONDITION` and `end`, or use: " +
			"if CONDITION then ONE else OTHER"}
	case t.kind == diceToken && (l.form == "table" || l.form == "arrival") && !l.has("on"):
		return tip{"Put `on` before the dice.", startOf(t), "on"}
	}
	return tip{}
}

// unbalanced reports the first bracket that has no partner.
func unbalanced(tokens []token) *diag.Diagnostic {
	var open []token
	for _, t := range tokens {
		switch {
		case t.is("(", "["):
			open = append(open, t)
		case t.is(")", "]") && len(open) == 0:
			return closesNothing(t)
		case t.is(")", "]"):
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		return neverClosed(open[len(open)-1])
	}
	return nil
}
