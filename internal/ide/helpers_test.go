package ide

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"rulesrun/internal/diag"
	"rulesrun/rulesets"
)

// club has one of most things.
const club = `ruleset club "Club rules"

words quality = raw, trained, old_guard

record unit
  name: text
  grade: quality = raw
  stands = 4
end

setting bonus = 1 "Bonus to hit"
state turn = 0
input units: list of unit = []

# How a volley tells.
table volley(extra = 0) "Volley" on d6
  | d6  | result | lost |
  | 1-4 | Miss   | 0    |
  | 5-6 | Hit {bonus} | {bonus + extra} |
end

table promoted(q: quality) on q
  | quality | next |
  | raw | trained |
  | trained, Old Guard | old guard |
end

formula power(u: unit, scale = 2) = u.stands * scale + bonus # per unit

procedure fire(u: unit) "Fire"
  let lost = volley().lost
  set u.stands -= lost when u.grade is raw
  say "{u.name} loses {lost}"
end

example "Recruits learn"
  expect promoted(raw) is trained
end
`

// folder makes files of names and texts in turn.
func folder(pairs ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		files[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return files
}

// at analyses a text as mine.rules, beside club.rules and some other files. It returns where the text had a ‸.
func at(t testing.TB, text string, others ...string) (*Analysis, int) {
	t.Helper()
	files := folder(append([]string{"club.rules", club}, others...)...)
	r := Request{Name: "mine.rules", Text: strings.Replace(text, "‸", "", 1), Files: files}
	for i := 0; i < len(others); i += 2 {
		r.Others = append(r.Others, others[i])
	}
	a, err := Analyse(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	return a, strings.Index(text, "‸")
}

// marked puts a ‸ before some words of a text.
func marked(text, words string) string { return strings.Replace(text, words, "‸"+words, 1) }

func codeOf(err error) diag.Code {
	if err == nil {
		return ""
	}
	return diag.From(err)[0].Code
}

// shipped returns the texts of the built-in rule files, by their paths.
func shipped(t testing.TB) map[string]string {
	texts := map[string]string{}
	for _, pattern := range []string{"*.rules", "variants/*.rules"} {
		paths, _ := fs.Glob(rulesets.Files, pattern)
		for _, path := range paths {
			data, err := fs.ReadFile(rulesets.Files, path)
			if err != nil {
				t.Fatal(err)
			}
			texts[path] = string(data)
		}
	}
	return texts
}
