package syntax

import (
	"cmp"
	"os"
	"regexp"
	"strings"
	"sync"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
)

// A habit is a turn of phrase from a spreadsheet, BASIC or plain English. Its pattern is matched
// against a line's tokens, with a space between each and with text emptied to "". The group
// called at is the place to point to. The message, hint and fix may use any group.
type habit struct {
	pattern, message, hint string

	fix  string    // if there is an exact edit, what to write for the group called old, or else for at
	code diag.Code // if it is not ForeignSyntax
}

const (
	namePart  = `[\pL_][\pL\pN_]*`
	valuePart = `[\pL\pN_%.]+(?: \. ` + namePart + `)*`
)

// These are tried, in order, only on a line that could not be read.
var habits = []habit{
	{
		pattern: `^(?P<at>//|['‘’]|rem\b)(?: [^(=:]|$)`,
		message: "a comment does not start with `$at`",
		hint:    "Start it with #.",
		fix:     "#",
	},
	{
		pattern: `^(?P<at>go ?to|gosub) [\pL\pN]`,
		message: "there is no `$at`",
		hint: "Put those steps in a procedure and call it, as in rally(). To go round again, " +
			"use `while` or `repeat`.",
	},
	{
		pattern: `^(?P<old>(?P<at>add) (?P<n>.+) to (?P<x>` + valuePart + `))$`,
		message: "no line starts with `$at`",
		hint:    "Write: set $x += $n",
		fix:     "set $x += $n",
	},
	{
		pattern: `^(?P<old>(?P<at>subtract|deduct|take) (?P<n>.+) from (?P<x>` + valuePart + `))$`,
		message: "no line starts with `$at`",
		hint:    "Write: set $x -= $n",
		fix:     "set $x -= $n",
	},
	{
		pattern: `^(?P<key>set|let) (?P<x>` + valuePart + `) (?P<at>to|be) (?P<v>.+)`,
		message: "`$key` takes = in place of `$at`",
		hint:    "Write: $key $x = $v",
		fix:     "=",
	},
	{
		pattern: `^for (?P<i>` + namePart + `) (?P<at>(?:=|in|from) (?P<a>` + valuePart + `) to (?P<b>` + valuePart +
			`))`,
		message: "a loop counts through a range, which has two dots",
		hint:    "Write: for $i in $a..$b",
		fix:     "in $a..$b",
	},
	{
		pattern: `^(?:choose ` + namePart + ` from|for ` + namePart + ` in) (?P<at>(?:` + valuePart + `|"")(?: , (?:` +
			valuePart + `|""))+)`,
		message: "a list needs square brackets round it",
		hint:    "Put [ before the first item, and ] after the last.",
		fix:     "[$at]",
	},
	{
		pattern: `^say (?P<old>(?P<at>` + namePart + ` ` + namePart + `(?: [\pL\pN_]+)*)(?: [.!])?)$`,
		message: "what is said needs quotes round it",
		hint:    `Write: say "$at"`,
		fix:     `"$old"`,
	},
	{
		pattern: `^(?P<key>table|ladder|modifiers|arrival|formula|procedure|question) (?P<at>"")`,
		message: "this $key has a title but no name",
		hint:    "Put a name of one word between `$key` and the title, for other rules to call it by.",
		code:    diag.UnfinishedLine,
	},
	{
		pattern: `^(?P<key>setting|state) (?P<old>(?P<x>` + namePart + `) (?P<at>:)) (?P<v>[\d.%]+|yes|no)(?: "")?$`,
		message: "a value comes after =, and a colon is for a type",
		hint:    "Write: $key $x = $v",
		fix:     "$x =",
	},
	{
		pattern: `^(?P<at>(?P<a>in|is|no|not|of) (?P<b>` + namePart + `)) :`,
		message: "a name cannot have a space or a hyphen in it",
		hint:    "Write ${a}_$b.",
		fix:     "${a}_$b",
		code:    diag.SpacedName,
	},
	{
		pattern: `^(?:setting |state |input )?` + namePart + ` : (?P<at>(?P<a>\d+) (?:-|to) (?P<b>\d+))`,
		message: "a range has two dots, except in a table",
		hint:    "Write $a..$b",
		fix:     "$a..$b",
	},
	{
		pattern: `(?:^|[=(,+*/-] )(?P<at>if) \( (?:[^(),]|\( [^()]*\))+ , `,
		message: "`$at` does not take its values in brackets, as it does in a spreadsheet",
		hint:    "Write: if CONDITION then ONE else OTHER",
	},
	{
		pattern: `(?:^if |^while | when |[=(,] )(?P<at>and|or) \(`,
		message: "`$at` goes between its conditions, not in front of them",
		hint:    "Write: CONDITION $at CONDITION",
	},
	{
		pattern: `\b(?P<old>(?P<x>\d*d\d+) (?P<at>(?:is )?between) (?P<a>\d+) and (?P<b>\d+))`,
		message: "there is no `between`",
		hint:    "Write: $x in $a..$b",
		fix:     "$x in $a..$b",
	},
	// The edit is exact only where the value is not the end of a longer one.
	{
		pattern: `(?:^if|^while|^expect|^require| when| where| =) ` +
			`(?P<old>(?P<x>` + valuePart + `) ` +
			`(?P<at>(?:is )?between) (?P<a>` + valuePart + `) and (?P<b>` + valuePart + `))`,
		message: "there is no `between`",
		hint:    "Write: $x >= $a and $x <= $b",
		fix:     "$x >= $a and $x <= $b",
	},
	{
		pattern: `(?P<x>` + valuePart + `) (?P<at>(?:is )?between) (?P<a>` + valuePart + `) and (?P<b>` + valuePart +
			`)`,
		message: "there is no `between`",
		hint:    "Write: $x >= $a and $x <= $b",
	},
	{
		pattern: ` (?P<at>(?:is )?(?:greater|more|higher|bigger) than or equal to) `,
		message: "`$at` is written as a sign",
		hint:    "Write >= in its place.",
		fix:     ">=",
	},
	{
		pattern: ` (?P<at>(?:is )?(?:less|fewer|lower|smaller) than or equal to) `,
		message: "`$at` is written as a sign",
		hint:    "Write <= in its place.",
		fix:     "<=",
	},
	{
		pattern: ` (?P<at>(?:is )?(?:greater|more|higher|bigger) than) `,
		message: "`$at` is written as a sign",
		hint:    "Write > in its place.",
		fix:     ">",
	},
	{
		pattern: ` (?P<at>(?:is )?(?:less|fewer|lower|smaller) than) `,
		message: "`$at` is written as a sign",
		hint:    "Write < in its place.",
		fix:     "<",
	},
	{
		pattern: ` (?P<at>(?:is )?equal to|equals) [\pL\pN"]`,
		message: "there is no `$at`",
		hint:    "To compare, write `is`. To give a name its value, write =.",
	},
	{
		pattern: `[\pL\pN")] (?P<old>(?P<at>unless) (?P<test>[\pL\pN(].*))`,
		message: "there is no `$at`",
		hint:    "Write `when not` in its place.",
		fix:     "when not ($test)",
	},
	{
		pattern: `(?:^|[=(,+-] |\b(?:if|on|when) )(?P<old>(?P<at>roll|throw) (?:an? )?(?P<dice>\d*d(?:\d+|%)))(?: |$)`,
		message: "`$at` is not needed before dice",
		hint:    "Write $dice alone: dice are thrown where they are written.",
		fix:     "$dice",
	},
	{
		pattern: `^[^'‘’]* (?P<old>(?P<x>` + namePart + `) (?P<at>['’] s) (?P<field>` + namePart + `))[^'‘’]*$`,
		message: "a field comes after a dot",
		hint:    "Write $x.$field",
		fix:     "$x.$field",
	},
	{
		pattern: `(?P<at>"" &|& "") ?`,
		message: "text is not joined with &",
		hint:    `Put the values in braces inside the text, as in "Turn {turn}".`,
	},
	{
		pattern: `^[^+-].* (?P<old>(?P<n>\d[\d.]*) (?P<at>inch|inches|cm|mm|yards|metres|meters|paces|miles|men|figures|points))(?: |$)`,
		message: "a number has no unit after it",
		hint:    "Write $n alone. The unit can go in a title or a comment.",
		fix:     "$n",
	},
	{
		pattern: `^[^(\[]*= (?P<at>(?P<a>\d+) , (?P<b>\d\d?))(?: "")?$`,
		message: "a decimal has a point, not a comma",
		hint:    "Write $a.$b, or [$a, $b] for a list.",
	},
}

var habitPatterns = sync.OnceValue(func() (patterns []*regexp.Regexp) {
	for _, h := range habits {
		patterns = append(patterns, regexp.MustCompile(h.pattern))
	}
	return patterns
})

// mostHabitTokens is the length of the longest line that is worth searching.
const mostHabitTokens = 200

// explain returns the habit that a line shows, if any, and otherwise the mistake that reading it found.
func explain(tokens []token, found *diag.Diagnostic) *diag.Diagnostic {
	if len(tokens) > mostHabitTokens || found.Limit {
		return found
	}
	words := names.Of(tokens, spell)
	text := strings.Join(words, " ")
	// tokenAt returns the token that a byte of text belongs to.
	tokenAt := func(offset int) token { return tokens[strings.Count(text[:offset], " ")] }
	for i, pattern := range habitPatterns() {
		match := pattern.FindStringSubmatchIndex(text)
		if match == nil {
			continue
		}
		return habits[i].report(func(group string) source.Span {
			n := 2 * pattern.SubexpIndex(group)
			if n < 0 {
				return source.Span{}
			}
			return tokenAt(match[n]).span.To(tokenAt(match[n+1] - 1).span)
		})
	}
	return found
}

// report makes the diagnostic for a line that shows the habit, given where each group of its pattern is.
func (h habit) report(place func(group string) source.Span) *diag.Diagnostic {
	whole := func(group string) string { return place(group).Text() }
	short := func(group string) string { return names.Short(whole(group)) }
	advice := tip{hint: os.Expand(h.hint, short)}
	if h.fix != "" {
		advice.at = cmp.Or(place("old"), place("at"))
		advice.text = os.Expand(h.fix, whole)
	}
	return advice.on(cmp.Or(h.code, diag.ForeignSyntax).Errorf(place("at"), "%s", os.Expand(h.message, short)))
}

// spell returns a token as habits see it, which is never with a space in it.
func spell(t token) string {
	switch {
	case t.kind == textToken, strings.Contains(t.span.Text(), " "):
		return `""`
	case t.text != "":
		return t.text
	}
	return t.span.Text()
}
