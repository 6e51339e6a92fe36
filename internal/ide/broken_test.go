package ide

import (
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/interp"
	"rulesrun/lang"
	"rulesrun/rulesets"
)

var cuts = flag.Int("cuts", 3, "how many times to cut each shipped file")

func analyseShipped(t testing.TB, path, text string) *Analysis {
	a, err := Analyse(t.Context(), Request{Name: path, Text: text, Files: rulesets.Files})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// checkTokens sees that the tokens are in order, keep within lines, and leave nothing out but space.
func checkTokens(t *testing.T, a *Analysis) {
	t.Helper()
	text, done := a.Text(), 0
	for _, token := range a.Tokens() {
		if token.Start < done || token.End <= token.Start || strings.Contains(text[token.Start:token.End], "\n") ||
			!slices.Contains(Kinds, token.Kind) {
			t.Fatalf("after %d comes %+v", done, token)
		}
		if gap := text[done:token.Start]; names.Loose(gap) != "" && !a.found.Full() {
			t.Fatalf("no token has %q", gap)
		}
		done = token.End
	}
}

// Were the checker to resolve some name without noting it, renaming would miss that name.
func TestEveryShippedNameIsKnown(t *testing.T) {
	for path, text := range shipped(t) {
		a := analyseShipped(t, path, text)
		checkTokens(t, a)
		for _, token := range a.Tokens() {
			if at := a.file.Span(token.Start, token.End); token.Kind == Name {
				t.Errorf("%s: nothing is known of %s", diag.Place(at), at.Text())
			}
		}
	}
}

// The shipped files are cut at random: from a name to the end of its line, to some way on, or to the end of the file.
func TestHelpGoesOnInABrokenFile(t *testing.T) {
	texts, random := shipped(t), rand.New(rand.NewPCG(1, 2))
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		text := texts[path]
		whole := analyseShipped(t, path, text)
		uses := slices.DeleteFunc(whole.Tokens(), func(t Token) bool {
			return t.Declares || !slices.Contains([]Kind{Field, Local, Parameter, Setting, State, Builtin}, t.Kind)
		})
		for i := 0; i < *cuts && len(uses) > 0; i++ {
			use := uses[random.IntN(len(uses))]
			rest := text[use.Start:]
			lineEnd := strings.IndexByte(rest, '\n')
			gone := []int{lineEnd, lineEnd + random.IntN(min(len(rest)-lineEnd, 300)), len(rest)}[i%3]
			a := analyseShipped(t, path, text[:use.Start]+strings.ToValidUTF8(rest[gone:], ""))
			askEverything(t, a, use.Start)
			checkSameAsCheck(t, a)
			offered := names.Of(a.Complete(t.Context(), use.Start).Items, func(c Completion) string { return c.Label })
			if lost := text[use.Start:use.End]; gone == lineEnd && !slices.Contains(offered, lost) {
				at := whole.file.Span(use.Start, use.End)
				t.Errorf("%s: %s is not offered, with the rest of this line gone:\n%s", diag.Place(at), lost,
					whole.file.Line(at.Line()).Text())
			}
		}
	}
}

func askEverything(t *testing.T, a *Analysis, offset int) {
	checkTokens(t, a)
	for _, d := range a.Diagnostics() {
		if d.Start > d.End || d.End > len(a.Text()) {
			t.Errorf("a mark is outside the file: %+v", d)
		}
	}
	for _, near := range []int{offset, offset - 2} {
		a.Hover(t.Context(), near)
		a.Definition(near)
		a.Uses(t.Context(), near)
		_, _ = a.CopyToVariant(a.request.Name, near)
	}
}

// checkSameAsCheck sees that taking notes has changed no diagnostic.
func checkSameAsCheck(t *testing.T, a *Analysis) {
	t.Helper()
	rules, _ := lang.Load(a.request.Name, lang.Options{Files: a.request.library()})
	if rules == nil {
		return
	}
	if want := interp.Check(rules, interp.Setup{}); want.Error() != a.found.Error() {
		t.Errorf("an editor is told:\n%v\nbut `check` says:\n%v", a.found, want)
	}
}

func FuzzHelp(f *testing.F) {
	for i := 0; i < len(club); i += 97 {
		f.Add(club[:i], "")
		f.Add("use \"club.rules\"\n"+club[:i], club[min(i+9, len(club)):])
	}
	f.Fuzz(func(t *testing.T, before, after string) {
		a, _ := at(t, before+after)
		a.Tokens()
		a.Diagnostics()
		a.Hover(t.Context(), len(before))
		a.Complete(t.Context(), len(before))
		_, _ = a.Rename(t.Context(), len(before), "fresh")
	})
}
