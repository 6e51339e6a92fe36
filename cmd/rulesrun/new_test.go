package main

import (
	"maps"
	"regexp"
	"strings"
	"testing"

	"rulesrun/interp"
	"rulesrun/lang"
)

func TestNewFromEveryBuiltin(t *testing.T) {
	for _, base := range lang.Builtin() {
		t.Run(base, func(t *testing.T) {
			t.Chdir(t.TempDir())
			mustPass(t, "new", "club", "--from", base)
			mustPass(t, "check", "--strict", "club.rules")
			mustPass(t, "test", "club.rules")
			mustPass(t, "fmt", "--check", "club.rules")
			mustPass(t, "run", "club.rules", "--seed", "1")
			text := readFile(t, "club.rules")
			if !strings.Contains(text, "\namend ") {
				t.Errorf("nothing is amended:\n%s", text)
			}
			want := printedSettings(t, base)
			expectSettings(t, text, want)
			text = strings.ReplaceAll(text, "\n# set ", "\nset ")
			expectSettings(t, text, want)

			// Each yes/no setting is turned over, to show that the scenario beats none of them.
			text = yesNoSetting.ReplaceAllStringFunc(text, func(line string) string {
				name := strings.Fields(line)[1]
				want[name] = map[string]string{"yes": "no", "no": "yes"}[want[name]]
				return "set " + name + " = " + want[name]
			})
			writeFile(t, "club.rules", text)
			got := printedSettings(t, "club.rules")
			for _, found := range yesNoSetting.FindAllStringSubmatch(text, -1) {
				if got[found[1]] != want[found[1]] {
					t.Errorf("%s has no effect", found[0])
				}
			}
		})
	}
}

var yesNoSetting = regexp.MustCompile(`(?m)^set (\w+) = (yes|no)\b`)

func mustPass(t *testing.T, args ...string) {
	t.Helper()
	if r := rulesrun(t, "", args...); r.status != 0 {
		t.Fatalf("%v: exit %d\n%s", args, r.status, r.both)
	}
}

func expectSettings(t *testing.T, text string, want map[string]string) {
	t.Helper()
	writeFile(t, "club.rules", text)
	if got := printedSettings(t, "club.rules"); !maps.Equal(got, want) {
		t.Errorf("the settings are %v, but the base's are %v", got, want)
	}
}

func printedSettings(t *testing.T, name string) map[string]string {
	t.Helper()
	rules, diags := lang.Load(name, lang.Options{})
	if diags.Failed() {
		t.Fatal(diags)
	}
	game, err := interp.NewGame(rules, interp.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	printed := map[string]string{}
	for name, v := range game.Settings() {
		printed[name] = v.String()
	}
	return printed
}
