package lang_test

import (
	"strings"
	"testing"

	"rulesrun/internal/diag"
	"rulesrun/lang"
)

const fixesBase = `words mood = calm, angry
setting range = 3
state n = 0
modifiers fire
  +1 "Close range"
end
record unit
  stands: number = 3
end
`

func TestEachFixRemovesItsMistake(t *testing.T) {
	inBody := func(lines string) string { return "procedure p(u: unit)\n" + lines + "\nend" }
	inTable := func(lines string) string { return "table t(m: mood) on m\n| mood | r |\n" + lines + "\nend" }
	// Each case marks its mistake and what the fix makes of it as «before→after».
	for code, cases := range map[diag.Code][]string{
		diag.UnknownKeyword: {
			"«formla→formula» f = 1",
			"«→setting »depth = 3",
			inBody(`«print→say» "x"`),
			inBody("if n is 1\n«elif→else if» n is 2\nend"),
			inBody("if n is 1\n«otherwise→else»\nend"),
		},
		diag.MissingKeyword: {inBody("«→set »n += 1")},
		diag.ForeignSyntax: {
			"«//→#» a note",
			"«REM→#» a note",
			"formula f = yes«&&→ and »no",
			"formula f = yes «||→or» no",
			"formula f = «!→not »yes",
			"formula f = 1 «<>→is not» 2",
			"formula f = 1 «=>→>=» 2",
			"formula f = 1«…→..»2",
			"formula f = n «is greater than or equal to→>=» 2",
			"formula f = n «less than→<» 2",
			"formula f = «n between 1 and 3→n >= 1 and n <= 3»",
			"formula f = «d6 is between 1 and 3→d6 in 1..3»",
			"formula f = «roll a d6→d6» + 1",
			"formula f(u: unit) = «u's stands→u.stands»",
			"setting «depth:→depth =» 3",
			"setting depth = «3 inches→3»",
			"setting depth: «1-6→1..6» = 3",
			inBody("«add 2 to n→set n += 2»"),
			inBody("«take 1 from u.stands→set u.stands -= 1»"),
			inBody("set n «to→=» 2"),
			inBody("for i «= 1 to 3→in 1..3»\nend"),
			inBody("for i in «1, 2→[1, 2]»\nend"),
			inBody(`say «Well done!→"Well done!"»`),
			inBody("set n = 1 «unless n is 1 or n is 2→when not (n is 1 or n is 2)»"),
		},
		diag.SpacedName: {"setting «long range→long_range» = 3", "record r\n«in cover→in_cover»: yes/no\nend"},
		diag.UnexpectedToken: {
			"formula f = 2 «x→*» 3",
			"formula f = «2 d6→2d6»",
			"formula f = 2«→ * »(3)",
			"formula f = n «at least→>=» 3",
			"formula f = n «is >→>» 3",
			"formula f = n« is→» in [1]",
			"table t \"T\" «→on »d6\n1-6 | 1\nend",
			"record r\nmen«→:» 0..12\nend",
			"modifiers m\n+1 \"A\" «if→when» n is 1\nend",
			inBody("if n «=→is» 1\nend"),
			inBody("if n is 1«:→»\nend"),
			inBody("if n is 1« then→»\nend"),
			inBody("for« each→» i in 1..2\nend"),
			inBody("repeat 3 «tims→times»\nend"),
		},
		diag.UnclosedText:     {`setting depth = 3«"→»`},
		diag.UnmatchedBracket: {"formula f = (1 + 2«]→)»"},
		diag.StrayEnd:         {"formula f = 1\n«end→»", inBody("if n is 1\n«end if→end»")},
		diag.UnknownWord:      {"amend words mood = wary after «clam→calm»", inTable("| calm | 1 |\n| «angy→angry» | 2 |")},
		diag.NothingToChange: {
			"set «rnage→range» = 4",
			"amend modifiers «fyre→fire»\nend",
			"amend modifiers fire\ndrop «\"Close rang\"→\"Close range\"»\nend",
		},
		diag.UnknownRuleset: {"ruleset v extends «simno→simon»"},
	} {
		for _, marked := range cases {
			checkFix(t, code, marked)
		}
	}
}

func checkFix(t *testing.T, code diag.Code, marked string) {
	t.Helper()
	if !strings.HasPrefix(marked, "ruleset") {
		marked = "ruleset v extends \"base.rules\"\n" + marked
	}
	front, rest, _ := strings.Cut(marked, "«")
	wrong, rest, _ := strings.Cut(rest, "→")
	right, back, _ := strings.Cut(rest, "»")
	load := func(text string) lang.Diagnostics {
		_, diags := lang.Load("v.rules", lang.Options{FS: filesOf("base.rules", fixesBase, "v.rules", text)})
		return diags
	}

	text := front + wrong + back
	diags := load(text)
	if len(diags) == 0 || diags[0].Code != code || diags[0].Fix == nil {
		t.Errorf("%q: want %s with a fix, but got %v", text, code, diags)
		return
	}
	fix := diags[0].Fix
	fixed := text[:fix.Span.Start] + fix.Text + text[fix.Span.End:]
	if want := front + right + back; fixed != want {
		t.Errorf("fixed as %q, but want %q", fixed, want)
	}
	if left := load(fixed); left.Failed() {
		t.Errorf("%q still has mistakes: %v", fixed, left)
	}
}
