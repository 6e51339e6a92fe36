package ide

import (
	"slices"
	"strings"
	"testing"
)

func TestCompletion(t *testing.T) {
	const variant, game = "ruleset mine extends \"club.rules\"\n", "ruleset mine\nuse \"club.rules\"\n"
	in := func(lines string) string {
		return variant + "procedure p(u: unit)\n  let near = 1\n" + lines + "\n  let late = 2\nend\n"
	}
	// First is how the list starts, and "only" that it has no more. Bars part the items.
	for _, c := range []struct{ text, first, has, lacks string }{
		{in("say u.‸"), "name|grade|stands|only", "", ""},
		{in("say power(u) + u.gra‸"), "name|grade|stands|only", "", ""},
		{in("say power(u.‸"), "name", "", ""},
		{in("say 1 + * u.‸"), "name", "", ""},
		{in("say nonesuch(u.‸)"), "name", "", ""},
		{in("set u.‸"), "name", "", ""},
		{in("require u.‸"), "name", "", ""},
		{in(`say "It is {u.‸}"`), "name", "", ""},
		{in(`say "It is {u.‸`), "name", "", ""},
		{in("say count(units, it.‸"), "name", "", ""},
		{in("say count(v in units where v.stands > 0, ‸)"), "", "v|it", ""},
		{in("for v in units where v.‸\nend"), "name", "", ""},
		{in("say volley().‸"), "result|lost|only", "", ""},
		{in("say near.‸"), "only", "", ""},
		{in("say ‸"), "near|u", "bonus|power(|count(|raw|yes", "late|let|it|odds("},
		{in("if yes\nlet inner = 1\nend\nsay ‸"), "near", "", "inner"},
		{in("if u.grade is ‸\nend"), "raw|trained|old_guard", "", ""},
		{in("say u.grade in [‸]"), "raw", "", ""},
		{in("set u.grade = in‸"), "raw", "", ""},
		{in("say promoted(‸"), "raw", "q: ", ""},
		{in("say quality.‸"), "raw|trained|old_guard|only", "", ""},
		{in("say power(u, ‸)"), "near", "scale: ", "u: "},
		{in("say power(scale: 1, ‸)"), "u: |only", "", ""},
		{in("say pow‸(u)"), "", "power|count", "bonus"},
		{in("set ‸"), "near|u", "turn|units", "bonus|power("},
		{in("‸"), "let", "end|fire(", "table|expect"},
		{in("say near ‸"), "when|and", "", "near"},
		{in("let ‸"), "only", "", ""},
		{in("let x: ‸"), "", "unit|number", "near"},
		{in("# a comment on u.‸"), "only", "", ""},
		{in(`say "text ‸"`), "only", "", ""},
		{in("say 1.‸"), "only", "", ""},
		{variant + "‸", "set|amend|replace", "table", "let"},
		{variant + "set ‸", "bonus|only", "", ""},
		{variant + "set bonus = base.‸", "bonus", "", "turn"},
		{variant + "amend ‸", "words", "table", "formula"},
		{variant + "amend table ‸", "volley|promoted|only", "", ""},
		{variant + "replace formula ‸", "power|only", "", ""},
		{variant + "formula f(u: ‸", "quality|unit", "number", ""},
		{variant + "formula f(u: unit) = u.‸", "name", "", ""},
		{variant + "formula ‸", "only", "", ""},
		{variant + "table t ‸", "on|across|only", "", ""},
		{variant + "carry unit.‸", "name", "", ""},
		{variant + "amend table promoted\n| raw | trained |\n| ‸ | raw |\nend", "raw", "otherwise", ""},
		{variant + "amend table promoted\n| raw | ‸ |\nend", "raw|trained|old_guard|only", "", ""},
		{variant + "table t on d6\n| 1-3 | raw |\n| 4-6 | tr‸ |\nend", "raw", "", ""},
		{variant + "table t(u: unit) on d6\n| 1-6 | {u.‸} |\nend", "name", "", ""},
		{variant + "modifiers m(u: unit)\n+1 \"Raw\" when u.‸\nend", "name", "", ""},
		{variant + "modifiers m(u: unit)\n+1 when u.‸\nend", "name", "", ""},
		{variant + "example \"E\"\ngiven ‸\nend", "bonus|units|only", "", ""},
		{variant + "example \"E\"\nexpect ‸\nend", "", "odds(", ""},
		{"ruleset mine extends ‸", "", "marchon|simon", ""},
		{"ruleset mine extends nonesuch\nrecord r\n a = 1\nend\nformula f(x: r) = x.‸", "a|only", "", ""},
		{game + "formula f = ‸", "", "club.|club.bonus", "bonus"},
		{game + "formula f = club.‸", "", "bonus|volley(|raw", "count(|f()|club.bonus"},
		{game + "formula f = club.promoted(‸)", "raw", "", ""},
		{game + "set ‸", "club.|club.bonus|only", "", ""},
		{game + "set club.‸", "bonus|only", "", ""},
		{game + "amend table club.‸", "volley|promoted|only", "", ""},
	} {
		a, cursor := at(t, c.text)
		var got []string
		for _, item := range a.Complete(t.Context(), cursor).Items {
			got = append(got, item.Insert)
		}
		list := strings.Join(append(slices.Clone(got), "only"), "|")
		ok := strings.HasPrefix(list, c.first)
		for item := range strings.SplitSeq(c.has, "|") {
			ok = ok && (item == "" || slices.Contains(got, item))
		}
		for item := range strings.SplitSeq(c.lacks, "|") {
			ok = ok && !slices.Contains(got, item)
		}
		if !ok {
			t.Errorf("%q\noffers %.200s\nbut should start %q, have %q and lack %q", c.text, list, c.first, c.has, c.lacks)
		}
	}
}

func TestCompletionHasItsPlaceAndHelp(t *testing.T) {
	a, cursor := at(t, club+"formula f = vo‸l + 1")
	found := a.Complete(t.Context(), cursor)
	i := slices.IndexFunc(found.Items, func(c Completion) bool { return c.Label == "volley" })
	want := Completion{"volley", "volley(", Rule, "table volley(extra: number = 0): volley", "Volley\nHow a volley tells."}
	if word := a.Text()[found.Start:found.End]; word != "vol" || found.Items[i] != want {
		t.Errorf("in place of %q: %+v", word, found.Items[i])
	}
}
