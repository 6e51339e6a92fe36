package main

import (
	"strings"
	"testing"

	"rulesrun/internal/diag"
	"rulesrun/lang"
)

// olderThanItsBase declares, each as another kind of thing, names that bivouac has gained since the first release.
const olderThanItsBase = `ruleset club extends bivouac
setting most_dummies = 7
setting woken_by_shot = "Picket"
formula so_many(n) = 2 * n
words haste = keen_moves, slow_moves
record every_square
  name: text
end
`

func TestAGainedNameGivesWayToAVariants(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "club.rules", olderThanItsBase)
	writeFile(t, "club.yaml", "most_dummies: 9\n")
	writeFile(t, "fewer.rules", "set most_dummies = 1\n")
	writeFile(t, "own.rules", "setting most_dummies = 7\n")
	outputOf(t, "run", "club.rules", "camp", "--game", "friday.game", "--defaults")
	const both = "[most_dummies, base.most_dummies]"
	for want, args := range map[string][]string{
		"8 and 2":    {"club.rules", both, "--set", "most_dummies=8"},
		"9 and 2":    {"club.rules", both, "-s", "club.yaml"},
		"7 and 2":    {"friday.game", both, "--as", "umpire"},
		"7 and 1":    {"bivouac", both, "--with", "fewer.rules", "--with", "own.rules"},
		"Picket":     {"club.rules", "woken_by_shot"},
		"4":          {"club.rules", "so_many", "n=2"},
		"2 tents":    {"club.rules", `base.so_many(2, "tent", "tents")`},
		"keen moves": {"club.rules", "keen_moves"},
		"Flag":       {"club.rules", `every_square("Flag").name`},
	} {
		if got := strings.TrimSpace(string(outputOf(t, append([]string{"run"}, args...)...))); got != want {
			t.Errorf("run %v gives %q, but want %q", args, got, want)
		}
	}
	// The base still plays by its own.
	got := outputOf(t, "run", "club.rules", "--seed", "1", "--quiet")
	if want := outputOf(t, "run", "bivouac", "--seed", "1", "--quiet"); string(got) != string(want) {
		t.Errorf("the variant plays\n%s\nbut its base\n%s", got, want)
	}
}

func TestOnlyAGainedNameMayBeDeclaredAgain(t *testing.T) {
	t.Chdir(t.TempDir())
	for declaration, fails := range map[string]bool{"setting most_dummies = 7": false, "formula dawn = 1": true} {
		writeFile(t, "club.rules", "ruleset club extends bivouac\n"+declaration)
		_, diags := lang.Load("club.rules", lang.Options{})
		if len(diags) != 1 || diags[0].Code != diag.AlreadyDeclared || diags.Failed() != fails {
			t.Errorf("%s gives %v", declaration, diags)
		}
	}
}
