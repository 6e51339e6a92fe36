package ide

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"rulesrun/internal/diag"
	"rulesrun/internal/loaded"
	"rulesrun/internal/source"
)

// renamed returns the files that a renaming changes, as it leaves them.
func renamed(t *testing.T, a *Analysis, cursor int, name string) map[string]string {
	t.Helper()
	edits, err := a.Rename(t.Context(), cursor, name)
	if err != nil {
		t.Fatal(err)
	}
	byFile, texts := map[string][]Edit{}, map[string]string{}
	for _, edit := range edits {
		byFile[edit.File] = append(byFile[edit.File], edit)
	}
	for file, edits := range byFile {
		texts[file] = Apply(edits[0].Text, edits)
	}
	return texts
}

func TestRenameInOneFile(t *testing.T) {
	for words, want := range map[string]*strings.Replacer{
		"bonus #":   strings.NewReplacer("bonus", "fresh"),
		"old_guard": strings.NewReplacer("old_guard", "fresh", "Old Guard", "fresh", "old guard", "fresh"),
		"stands *":  strings.NewReplacer("stands", "fresh"),
		"lost when": strings.NewReplacer("let lost", "let fresh", "lost when", "fresh when", "{lost}", "{fresh}"),
		"lost |":    strings.NewReplacer("| lost", "| fresh", ".lost", ".fresh"),
		"extra}":    strings.NewReplacer("extra", "fresh"),
	} {
		a, cursor := at(t, marked(club, words))
		if got := renamed(t, a, cursor, "fresh")["mine.rules"]; got != want.Replace(club) {
			t.Errorf("renaming at %s gives\n%s", words, got)
		}
	}
}

func TestRenameAcrossFiles(t *testing.T) {
	const mine = "ruleset mine extends \"club.rules\"\nsample \"day.yaml\"\nreplace formula power(u: unit, scale) = u.stands\n" +
		"amend words quality = green before raw\ncarry unit.stands\nformula f(u: unit) = power(u, scale: bonus)\n"
	files := map[string]string{
		"mine.rules": mine, "club.rules": club,
		"game.rules":  "use \"club.rules\" as c\nset c.bonus = 3\nsample \"game.yaml\"\nformula g(u: c.unit) = u.grade is raw\n",
		"game.yaml":   "c:\n  bonus: 1\n  units: units.csv\n",
		"units.csv":   "name,grade,stands\nA,raw,2\nB,\"raw\",3\n",
		"day.yaml":    "bonus: 2\nunits:\n  - {name: A, grade: raw, stands: 3}\n  - {name: B, grade: raw, stands: 1}\n",
		"apart.rules": "setting Bonus = 1\n",
	}
	var others []string
	for name, text := range files {
		others = append(others, name, text)
	}
	for _, old := range []string{"bonus", "raw", "stands", "scale", "power"} {
		want := map[string]string{}
		for name, text := range files {
			if strings.Contains(text, old) {
				want[name] = strings.ReplaceAll(text, old, "quite_another")
			}
		}
		a, cursor := at(t, marked(mine, old), others...)
		if got := renamed(t, a, cursor, "quite_another"); !maps.Equal(got, want) {
			for name := range files {
				if got[name] != want[name] {
					t.Errorf("renaming %s leaves %s as %q", old, name, got[name])
				}
			}
		}
	}
	a, cursor := at(t, marked(mine, "bonus"), others...)
	if uses := a.Uses(t.Context(), cursor); len(uses) != 6 || uses[0].File != "mine.rules" {
		t.Errorf("bonus has %d uses", len(uses))
	}
}

func TestRenameIsRefused(t *testing.T) {
	for _, c := range []struct {
		text, name string
		want       diag.Code
	}{
		{marked(club, "bonus"), "turn", diag.NameTaken},
		{marked(club, "bonus"), "scale", diag.NameTaken}, // a parameter would hide it
		{marked(club, "scale"), "bonus", diag.NameTaken},
		{marked(club, "raw"), "trained", diag.NameTaken},
		{marked(club, "stands"), "name", diag.NameTaken},
		{marked(club, "power"), "volley", diag.NameTaken},
		{marked(club, "power"), "count", diag.NameTaken},
		{marked(club, "bonus"), "where", diag.NameTaken},
		{marked(club, "bonus"), "d6", diag.NameTaken},
		{marked(club, "bonus"), "two words", diag.CannotRename},
		{marked(club, "bonus"), "", diag.CannotRename},
		{marked(club, "bonus"), "Bonus", ""},
		{marked(club, "procedure"), "x", diag.CannotRename},
		{"formula f = ‸max(1, 2)", "x", diag.CannotRename},
		{"ruleset v extends marchon\nformula f = ‸turn", "x", diag.CannotRename},
		{"use \"club.rules\"\nformula f = ‸club.bonus", "x", diag.CannotRename},
		{"use \"club.rules\" as c\nformula f = ‸c.bonus", "x", ""},
	} {
		a, cursor := at(t, c.text)
		if _, err := a.Rename(t.Context(), cursor, c.name); codeOf(err) != c.want {
			t.Errorf("renaming %.12q as %q: %v", a.Text()[cursor:], c.name, err)
		}
	}
}

func TestCopyToVariant(t *testing.T) {
	for text, want := range map[string]string{
		"ruleset v extends \"club.rules\"\nformula f = ‸bonus": "\n\nset bonus = 1\n",
		"use \"club.rules\"\nformula f(u: club.unit) = club.‸power(u)\n": "\nreplace formula " +
			"club.power(u: club.unit, scale = 2) = u.stands * scale + club.bonus\n",
		"ruleset v extends \"club.rules\"\nset ‸bonus = 2":                        "",
		"use \"club.rules\" as scale\nformula f(u: scale.unit) = scale.‸power(u)": "",
		"formula f = ‸max(1, 2)":                                                  "",
	} {
		a, cursor := at(t, text)
		if edit, err := a.CopyToVariant("mine.rules", cursor); edit.NewText != want || (err != nil) != (want == "") {
			t.Errorf("%q gains %q, %v", text, edit.NewText, err)
		}
	}
}

// A copy of every declaration of a shipped ruleset, made from inside that file, leaves a variant with no mistakes.
func TestEverythingShippedCanBeCopied(t *testing.T) {
	for _, name := range []string{"simon", "marchon_acw", "bivouac_ecw", "nbscale", "scouting"} {
		for _, head := range []string{"ruleset mine extends " + name, "use " + name + " as other_rules"} {
			a, _ := at(t, head+"\n")
			text := a.Text()
			for _, symbol := range a.study.Declared {
				from := placeOf(symbol.Span)
				edit, err := a.CopyToVariant(from.File, from.Start)
				if err != nil && !usesBase(a, symbol.Written) {
					t.Errorf("%s: %v", symbol.Name, err)
				}
				text += edit.NewText
			}
			copied, _ := at(t, text)
			for i, d := range copied.Diagnostics() {
				if i < 3 {
					t.Errorf("%q: %s, at %.60q", head, d.Message, text[d.Start:])
				}
			}
		}
	}
}

func usesBase(a *Analysis, written []source.Span) bool {
	return slices.ContainsFunc(a.study.Uses, func(use loaded.Use) bool {
		return use.Beneath && slices.ContainsFunc(written, func(at source.Span) bool {
			return at.File == use.Span.File && rangeOf(at).holds(use.Span.Start)
		})
	})
}
