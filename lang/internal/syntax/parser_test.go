package syntax

import (
	"strings"
	"testing"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
)

func TestAProcedureSaysWhoseOrderItIs(t *testing.T) {
	for head, want := range map[string]string{
		`procedure enter(troops: list of unit) "March on" by troops`: "troops",
		`procedure dawn by umpire`:                                   "umpire",
		`procedure meet(a: unit, b: unit): number by [a, b]`:         "[a, b]",
		`procedure by(by: unit) "By" by by`:                          "by",
		`procedure by(by: unit)`:                                     "",
	} {
		var diags diag.List
		file := &source.File{Text: head + "\nend\n"}
		got := ""
		if by := Parse(file, &diags).Decls[0].By; by != nil {
			got = by.Span().Text()
		}
		if got != want || len(diags) > 0 {
			t.Errorf("%s: got %q, %v", head, got, diags)
		}
		if laid := Format(file, &diags); laid != file.Text {
			t.Errorf("%s was laid out as %s", head, laid)
		}
	}
}

func TestMistakesWithBy(t *testing.T) {
	for text, want := range map[string]string{
		"procedure p(u: unit) by\nend":          `"Title" by SIDE`,
		"procedure p(u: unit) by u \"Go\"\nend": "The title goes before",
		"procedure p by a, b\nend":              "square brackets",
		`formula f(u: unit) "F" by u = 1`:       "Only a procedure",
		`formula losses by range = 1`:           "losses_by_range",
	} {
		var diags diag.List
		Parse(&source.File{Text: text}, &diags)
		if len(diags) != 1 || !strings.Contains(diags[0].Hint, want) {
			t.Errorf("%s: got %v, but want the hint %q", text, diags, want)
		}
	}
}

func TestSingleQuotesMakeTypedText(t *testing.T) {
	for typed, want := range map[string]string{
		`'Guards'`:            "Guards",
		`''`:                  "",
		`'King''s Own'`:       "King's Own",
		`'King's Own'`:        "King's Own",
		`'Guards'' Brigade'`:  "Guards' Brigade",
		`‘King’s Own’`:        "King’s Own",
		`'6" guns, #2'`:       `6" guns, #2`,
		`"King''s 'Own' 6'"`:  "King''s 'Own' 6'",
		`"a{units['}'].men}"`: "a",
	} {
		var diags diag.List
		text, ok := ParseExpr(source.Argument("command", typed).Whole(), &diags).(*Text)
		if !ok || len(diags) > 0 {
			t.Errorf("%s: %v", typed, diags)
			continue
		}
		got := ""
		for _, part := range text.Parts {
			if chars, ok := part.(*Chars); ok {
				got += chars.Text
			}
		}
		if got != want {
			t.Errorf("%s is %q, but want %q", typed, got, want)
		}
	}
}

func TestMistakesWithSingleQuotes(t *testing.T) {
	for file, want := range map[*source.File]string{
		{Text: `f('Guards')`}:                                 "double quotes",
		source.Argument("command", `f('Guards)`):              "End it with '",
		source.Argument("command", `f('Guards' Brigade')`):    "write it twice",
		source.Argument("command", `1 + u's men`):             "u.men",
		source.Argument("command", `x is 'a'or y is 'b' + 1`): "write it twice",
	} {
		var diags diag.List
		ParseExpr(file.Whole(), &diags)
		if len(diags) != 1 || !strings.Contains(diags[0].Hint, want) {
			t.Errorf("%s: got %v, but want the hint %q", file.Text, diags, want)
		}
	}
}
