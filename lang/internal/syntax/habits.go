package syntax

import (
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
// called at is the place to point to. The message and hint may use any group.
type habit struct{ pattern, message, hint string }

const (
	namePart  = `[\pL_][\pL\pN_]*`
	valuePart = `[\pL\pN_%.]+(?: \. ` + namePart + `)*`
)

// These are tried, in order, only on a line that could not be read.
var habits = []habit{
	{`^(?P<at>//|['‘’]|rem\b)(?: [^(=:]|$)`, "a comment does not start with `$at`", "Start it with #."},
	{`^(?P<at>go ?to|gosub) [\pL\pN]`, "there is no `$at`", "Put those steps in a procedure and call it, as in rally(). To go round again, use `while` or `repeat`."},
	{`^(?P<at>add) (?P<n>.+) to (?P<x>` + valuePart + `)$`, "no line starts with `$at`", "Write: set $x += $n"},
	{`^(?P<at>subtract|deduct|take) (?P<n>.+) from (?P<x>` + valuePart + `)$`, "no line starts with `$at`", "Write: set $x -= $n"},
	{`^(?P<key>set|let) (?P<x>` + valuePart + `) (?P<at>to|be) (?P<v>.+)`, "`$key` takes = in place of `$at`", "Write: $key $x = $v"},
	{`^for (?P<i>` + namePart + `) (?P<at>(?:=|in|from) (?P<a>` + valuePart + `) to (?P<b>` + valuePart + `))`, "a loop counts through a range, which has two dots", "Write: for $i in $a..$b"},
	{`^(?:choose ` + namePart + ` from|for ` + namePart + ` in) (?P<at>(?:` + valuePart + `|"")(?: , (?:` + valuePart + `|""))+)`, "a list needs square brackets round it", "Put [ before the first item, and ] after the last."},
	{`^say (?P<at>` + namePart + ` ` + namePart + `(?: [\pL\pN_]+)*)(?: [.!])?$`, "what is said needs quotes round it", `Write: say "$at"`},
	{`^(?P<key>table|ladder|modifiers|arrival|formula|procedure|question) (?P<at>"")`, "this $key has a title but no name", "Put a name of one word between `$key` and the title, for other rules to call it by."},
	{`^(?P<key>setting|state) (?P<x>` + namePart + `) (?P<at>:) (?P<v>[\d.%]+|yes|no)(?: "")?$`, "a value comes after =, and a colon is for a type", "Write: $key $x = $v"},
	{`^(?P<at>(?P<a>in|is|no|not|of) (?P<b>` + namePart + `)) :`, "a name cannot have a space or a hyphen in it", "Write ${a}_$b."},
	{`^(?:setting |state |input )?` + namePart + ` : (?P<at>(?P<a>\d+) (?:-|to) (?P<b>\d+))`, "a range has two dots, except in a table", "Write $a..$b"},
	{`(?:^|[=(,+*/-] )(?P<at>if) \( (?:[^(),]|\( [^()]*\))+ , `, "`$at` does not take its values in brackets, as it does in a spreadsheet", "Write: if CONDITION then ONE else OTHER"},
	{`(?:^if |^while | when |[=(,] )(?P<at>and|or) \(`, "`$at` goes between its conditions, not in front of them", "Write: CONDITION $at CONDITION"},
	{`\b(?P<x>\d*d\d+) (?P<at>(?:is )?between) (?P<a>\d+) and (?P<b>\d+)`, "there is no `between`", "Write: $x in $a..$b"},
	{`(?P<x>` + valuePart + `) (?P<at>(?:is )?between) (?P<a>` + valuePart + `) and (?P<b>` + valuePart + `)`, "there is no `between`", "Write: $x >= $a and $x <= $b"},
	{` (?P<at>(?:is )?(?:greater|more|higher|bigger) than or equal to) `, "`$at` is written as a sign", "Write >= in its place."},
	{` (?P<at>(?:is )?(?:less|fewer|lower|smaller) than or equal to) `, "`$at` is written as a sign", "Write <= in its place."},
	{` (?P<at>(?:is )?(?:greater|more|higher|bigger) than) `, "`$at` is written as a sign", "Write > in its place."},
	{` (?P<at>(?:is )?(?:less|fewer|lower|smaller) than) `, "`$at` is written as a sign", "Write < in its place."},
	{` (?P<at>(?:is )?equal to|equals) [\pL\pN"]`, "there is no `$at`", "To compare, write `is`. To give a name its value, write =."},
	{`[\pL\pN")] (?P<at>unless) [\pL\pN(]`, "there is no `$at`", "Write `when not` in its place."},
	{`(?:^|[=(,+-] |\b(?:if|on|when) )(?P<at>roll|throw) (?:an? )?(?P<dice>\d*d(?:\d+|%))(?: |$)`, "`$at` is not needed before dice", "Write $dice alone: dice are thrown where they are written."},
	{`^[^'‘’]* (?P<x>` + namePart + `) (?P<at>['’] s) (?P<field>` + namePart + `)[^'‘’]*$`, "a field comes after a dot", "Write $x.$field"},
	{`(?P<at>"" &|& "") ?`, "text is not joined with &", `Put the values in braces inside the text, as in "Turn {turn}".`},
	{`^[^+-].* (?P<n>\d[\d.]*) (?P<at>inch|inches|cm|mm|yards|metres|meters|paces|miles|men|figures|points)(?: |$)`, "a number has no unit after it", "Write $n alone. The unit can go in a title or a comment."},
	{`^[^(\[]*= (?P<at>(?P<a>\d+) , (?P<b>\d\d?))(?: "")?$`, "a decimal has a point, not a comma", "Write $a.$b, or [$a, $b] for a list."},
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
		group := func(name string) source.Span {
			n := 2 * pattern.SubexpIndex(name)
			return tokenAt(match[n]).span.To(tokenAt(match[n+1] - 1).span)
		}
		fill := func(template string) string {
			return os.Expand(template, func(name string) string { return names.Short(group(name).Text()) })
		}
		return diag.Errorf(group("at"), "%s", fill(habits[i].message)).Advise(fill(habits[i].hint))
	}
	return found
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
