package names

import (
	"os/exec"
	"strings"
	"testing"
)

var spellings = map[string]string{
	"Guards": `Guards`, "mêlée": `mêlée`, "50%": `50%`, "3:2": `3:2`, "-1": `-1`, "a/b.game": `a/b.game`, "007": `007`,
	"a b": `"a b"`, "70,00": `"70,00"`, "-a.b": `"-a.b"`, "=a": `"=a"`, "@a": `"@a"`, "#1": `"#1"`, "~": `"~"`,
	"King's Own": `"King's Own"`, "King’s": `"King’s"`, "a & b | c > (d); *": `"a & b | c > (d); *"`,
	`C:\games\a.game`: `"C:\games\a.game"`, "a != b": `"a != b"`, "5$": `"5$"`, "5% or 10%": `"5% or 10%"`,
}

func TestShell(t *testing.T) {
	for word, want := range spellings {
		if got := Shell(word); got != want || !Pasteable(word) {
			t.Errorf("%s: got %s, want %s; pasteable: %v", word, got, want, Pasteable(word))
		}
	}
}

func TestTextsInAnExpressionTakeSingleQuotes(t *testing.T) {
	const typed = `units["Old Guard"].men`
	if got := Shell(typed); got != `"units['Old Guard'].men"` || !PasteableExpression(typed) || Pasteable(typed) {
		t.Errorf("got %s; as an expression: %v, as a word: %v", got, PasteableExpression(typed), Pasteable(typed))
	}
}

func TestWordsWithNoCommonSpelling(t *testing.T) {
	for word, want := range map[string]string{
		"$HOME": `'$HOME'`, "$(ls)": `'$(ls)'`, "`ls`": "'`ls`'", "Charge!": `'Charge!'`, "%PATH%": `'%PATH%'`,
		`a\`: `'a\'`, `\\host\a`: `'\\host\a'`, `6" gun`: `'6" gun'`, "“a”": `'“a”'`, "a\nb": "'a\nb'",
		`units["King's"]`: `'units["King''s"]'`,
	} {
		if got := Shell(word); got != want || Pasteable(word) || PasteableExpression(word) {
			t.Errorf("%s: got %s, want %s; pasteable: %v", word, got, want, Pasteable(word))
		}
	}
}

// Each shell that is installed hands the words to a program, alone and as values.
func TestRealShellsAgree(t *testing.T) {
	printf, err := exec.LookPath("printf")
	if err != nil {
		t.Skip("there is no printf to hand them to")
	}
	line := printf + ` "%s\n"`
	var want strings.Builder
	for word := range spellings {
		line += " " + Shell(word) + " name=" + Shell(word)
		want.WriteString(word + "\nname=" + word + "\n")
	}
	for _, shell := range []string{"sh", "bash", "zsh", "pwsh"} {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil {
				t.Skip("it is not installed")
			}
			got, err := exec.Command(shell, "-c", line).CombinedOutput()
			if err != nil || string(got) != want.String() {
				t.Errorf("%s\ngave (%v)\n%s", line, err, got)
			}
		})
	}
}
