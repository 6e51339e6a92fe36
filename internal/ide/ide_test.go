package ide

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"rulesrun/internal/diag"
)

func codes(a *Analysis) (list []diag.Code) {
	for _, d := range a.Diagnostics() {
		list = append(list, d.Code)
	}
	return list
}

func TestDiagnostics(t *testing.T) {
	const yours = "ruleset mine extends \"club.rules\"\n"
	var strangers strings.Builder
	for i := range 150 {
		fmt.Fprintf(&strangers, "formula f%d(u: unit) = theirs(u, raw) + bonus\n", i)
	}
	for text, want := range map[string][]diag.Code{
		club:                        nil,
		"":                          nil,
		yours + "formula f = bonsu": {diag.UnknownName},
		yours + "formula f(u: unit) = nonesuch(bonsu) + u.": {diag.UnfinishedLine},
		"ruleset mine extends \"gone.rules\"\nset bonus = 2\namend table t\n| 1 | 2 |\nend\n" +
			"replace formula power(u) = base.power(u) + u.stands\n" + strangers.String() +
			"formula g = 1 + yes": {diag.Unreadable, diag.WrongType},
		"use nonesuch\nset nonesuch.x = 1\nformula f = nonesuch.g(1)": {diag.UnknownRuleset},
	} {
		if a, _ := at(t, text); !slices.Equal(codes(a), want) {
			t.Errorf("%.80q has %v, want %v", text, codes(a), want)
		}
	}
}

func TestFixesProofsAndScenarios(t *testing.T) {
	a, _ := at(t, club+"formula f = bonsu")
	if got := Apply(a.Text(), []Edit{*a.Diagnostics()[0].Fix}); got != club+"formula f = bonus" {
		t.Errorf("fixed, it is %q", got)
	}
	if a, _ = at(t, strings.Replace(club, "1-4", "1-3", 1)); len(codes(a)) != 1 {
		t.Errorf("a gap gives %v", codes(a))
	}
	a, _ = at(t, club+`sample "day.yaml"`, "day.yaml", "bonsu: 2\n")
	d := a.Diagnostics()[0]
	if a.Text()[d.Start:d.End] != `"day.yaml"` || d.Elsewhere.File != "day.yaml" {
		t.Errorf("a scenario's mistake is %+v", d)
	}
}

func TestUnsavedTextsLieOverTheDisk(t *testing.T) {
	dir := t.TempDir()
	base := filepath.Join(dir, "base.rules")
	if err := os.WriteFile(base, []byte("setting old = 1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	a, err := Analyse(t.Context(), Request{
		Name: filepath.Join(dir, "new.rules"), Text: "ruleset v extends \"base.rules\"\r\nset fresh = 2\r\n",
		Unsaved: map[string]string{base: "setting fresh = 1\n"},
	})
	if err != nil || len(codes(a)) > 0 || strings.Contains(a.Text(), "\r") {
		t.Fatal(err, codes(a))
	}
	if to := a.Definition(strings.Index(a.Text(), "fresh")); to.File != base || to.Text[to.Start:to.End] != "fresh" {
		t.Errorf("it is declared at %+v", to)
	}
}

func TestTokens(t *testing.T) {
	a, _ := at(t, club+"formula broken(u: unit) = power(u, bonus) + count(units, it.grade is raw) + u.\n")
	var drawn strings.Builder
	for _, token := range a.Tokens() {
		if token.Kind != Operator {
			fmt.Fprintf(&drawn, "%s‹%s› ", token.Kind, a.Text()[token.Start:token.End])
		}
	}
	for _, want := range []string{
		`keyword‹words› type‹quality› word‹raw›`,
		`field‹grade› type‹quality› word‹raw› field‹stands› number‹4› keyword‹end› keyword‹setting› setting‹bonus›`,
		`comment‹# How a volley tells.› keyword‹table› rule‹volley› parameter‹extra› number‹0› text‹"Volley"› keyword‹on› dice‹d6›`,
		`bar‹|› heading‹d6› bar‹|› heading‹result›`,
		`key‹5-6› bar‹|› cell‹Hit › setting‹bonus› bar‹|› setting‹bonus› parameter‹extra›`,
		`word‹trained› key‹, › word‹Old Guard› bar‹|› word‹old guard›`,
		`setting‹bonus› comment‹# per unit›`,
		`keyword‹let› local‹lost› rule‹volley› field‹lost›`,
		`keyword‹when› parameter‹u› field‹grade› keyword‹is› word‹raw›`,
		`text‹"› parameter‹u› field‹name› text‹ loses › local‹lost› text‹"›`,
		`rule‹power› parameter‹u› setting‹bonus› builtin‹count› state‹units› local‹it› field‹grade› keyword‹is› word‹raw› parameter‹u›`,
	} {
		if !strings.Contains(drawn.String(), want) {
			t.Errorf("lacking %s\nin %s", want, &drawn)
		}
	}
}

func TestHover(t *testing.T) {
	for words, want := range map[string]string{
		"power(":    "formula power(u: unit, scale: number = 2): number",
		"bonus #":   "setting bonus: number = 1",
		"grade is":  "grade: quality",
		"lost when": "lost: number",
		"Old Guard": "old_guard: quality",
		"unit)":     "record unit(name: text, grade: quality, stands: number)",
	} {
		a, cursor := at(t, marked(club, words))
		if h := a.Hover(t.Context(), cursor); h == nil || h.Signature != want || h.CanCopy || h.From != "" {
			t.Errorf("over %s: %+v", words, h)
		}
	}
	a, cursor := at(t, "ruleset mine extends \"club.rules\"\nformula f = max(‸volley().lost, 1)")
	h := a.Hover(t.Context(), cursor)
	if h.Help != "How a volley tells." || h.From != "club.rules" || !h.CanCopy || len(h.Rows) != 2 ||
		!strings.HasPrefix(h.Rows[0].Chance, "66.") || h.Rows[0].Cells[1] != "Miss" {
		t.Errorf("over a table: %+v", h)
	}
	if h = a.Hover(t.Context(), cursor-2); h.Kind != Builtin || h.Help == "" || !strings.HasPrefix(h.Signature, "max(") {
		t.Errorf("over a built-in: %+v", h)
	}
}

func TestDefinition(t *testing.T) {
	const yours = "ruleset mine extends \"club.rules\"\n"
	for text, want := range map[string]string{
		yours + "formula f = ‸bonus":                    "club.rules: bonus = 1",
		yours + "set bonus = 2\nformula f = bonus‸":     "mine.rules: bonus = 2",
		yours + "set ‸bonus = 2":                        "club.rules: bonus = 1",
		yours + "set bonus = base.‸bonus":               "club.rules: bonus = 1",
		yours + "formula f(u: unit) = power(‸u: u)":     "club.rules: u: unit, scale",
		yours + "formula f(u: unit) = 1 + + u.‸grade (": "club.rules: grade: quality",
		"use \"club.rules\"\nformula f = club.‸raw":     "club.rules: raw, trained",
		"use \"club.rules\" as c\nformula f = ‸c.raw":   "mine.rules: c\n",
		"ruleset mine extends ‸simon":                   "simon: #",
	} {
		a, cursor := at(t, text)
		if to := a.Definition(cursor); to == nil || !strings.HasPrefix(to.File+": "+to.Text[to.Start:], want) {
			t.Errorf("%q leads to %.60v", text, to)
		}
	}
}

func TestExamples(t *testing.T) {
	a, _ := at(t, club+"example \"Wrong\"\n  expect bonus is 2\nend\n")
	list, err := a.Examples(t.Context())
	if err != nil || len(list) != 2 || !list[0].Passed || list[1].Passed || !list[1].Ran {
		t.Fatalf("%+v, %v", list, err)
	}
	if why := list[1].Diagnostics[0]; a.Text()[why.Start:why.End] != "bonus is 2" {
		t.Errorf("it failed with %+v", why)
	}
	a, _ = at(t, club+"formula f = (")
	if list, _ = a.Examples(t.Context()); len(list) != 1 || list[0].Ran {
		t.Errorf("with a mistake: %+v", list)
	}
}

func TestFormat(t *testing.T) {
	if got, err := Format("a.rules", "setting  a=1"); got != "setting a = 1\n" || err != nil {
		t.Errorf("%q, %v", got, err)
	}
	if _, err := Format("a.rules", "setting a = ("); err == nil {
		t.Error("a broken file was laid out")
	}
}

func TestPositions(t *testing.T) {
	const text = "aé\n🎲“x”\n\n\xffz"
	p := NewPositions(text)
	for offset := range text + " " {
		before := text[:offset]
		units := func(s string) int { return len(utf16.Encode([]rune(s))) }
		line, column := p.LineColumn(offset)
		if p.ToUTF16(offset) != units(before) || p.FromUTF16(units(before)) != offset || p.Offset(line, column) != offset ||
			line != strings.Count(before, "\n") || column != units(before[strings.LastIndex(before, "\n")+1:]) {
			t.Errorf("offset %d is unit %d, and %d:%d", offset, p.ToUTF16(offset), line, column)
		}
	}
	got := []int{p.Offset(0, 99), p.Offset(1, 1), p.Offset(99, 0), p.Offset(-1, 0), p.FromUTF16(999), p.ToUTF16(5)}
	if want := []int{3, 4, len(text), 0, len(text), 3}; !slices.Equal(got, want) {
		t.Errorf("places that do not exist become %v, want %v", got, want)
	}
}
