package interp_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"rulesrun/interp"
	"rulesrun/lang"
)

// TestLanguage runs the examples in testdata/language, which must all pass without a warning.
func TestLanguage(t *testing.T) {
	for _, path := range filesLike(t, "testdata/language/*.rules") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			found, examples := examine(path)
			for _, d := range found {
				t.Error(d)
			}
			if len(found) == 0 && examples == 0 {
				t.Error("it has no examples")
			}
		})
	}
}

// TestMistakes checks each rule file in the archives in testdata/mistakes and, if it can be
// played, runs its examples. Under each line at fault stands a mark with part of the message:
//
//	formula f = 1 +
//	#! error: a value is missing
//
// A second mark may give the line as the diagnostic's fix leaves it:
//
//	formula f = true
//	#! error: nothing is called true
//	#= formula f = yes
//
// Every mark must be met, nothing else may be reported, and every fix must remove its mistake.
// A rule file answers for the marks
// in any file that shares its name, such as its scenario.
func TestMistakes(t *testing.T) {
	for _, path := range filesLike(t, "testdata/mistakes/*.txtar") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			t.Chdir(t.TempDir())
			marks := map[string][]mark{}
			for _, file := range archive.Files {
				if err := os.WriteFile(file.Name, file.Data, 0o666); err != nil {
					t.Fatal(err)
				}
				stem := strings.TrimSuffix(file.Name, filepath.Ext(file.Name))
				marks[stem] = append(marks[stem], marksIn(file)...)
			}
			for _, file := range archive.Files {
				if stem, ok := strings.CutSuffix(file.Name, ".rules"); ok {
					found, _ := examine(file.Name)
					t.Run(stem, func(t *testing.T) {
						matchMarks(t, found, marks[stem])
						for _, d := range found {
							tryFix(t, file.Name, d)
						}
					})
				}
			}
		})
	}
}

func filesLike(t *testing.T, pattern string) []string {
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	return paths
}

// examine returns all that checking and testing a rule file reports, and how many examples ran.
func examine(path string) (found lang.Diagnostics, examples int) {
	rules, found := lang.Load(path, lang.Options{})
	if rules == nil {
		return found, 0
	}
	found = interp.Check(rules, interp.Setup{})
	if found.Failed() {
		return found, 0
	}
	game, err := interp.NewGame(rules, interp.Setup{})
	if err != nil {
		return err.(lang.Diagnostics), 0
	}
	verdicts := game.Test()
	for _, verdict := range verdicts {
		found = append(found, verdict.Diagnostics...)
	}
	return found, len(verdicts)
}

// A mark is a diagnostic that a line should get.
type mark struct {
	file, severity, words string
	line                  int
	fixed                 string // the line once it is fixed, if the mark says
}

var markPattern = regexp.MustCompile(`^\s*#! (error|warning|refused): (.+)`)

func marksIn(file txtar.File) (marks []mark) {
	marked := 0
	for i, line := range strings.Split(string(file.Data), "\n") {
		if found := markPattern.FindStringSubmatch(line); found != nil {
			marks = append(marks, mark{file: file.Name, severity: found[1], words: found[2], line: marked})
		} else if fixed, ok := strings.CutPrefix(strings.TrimSpace(line), "#= "); ok {
			marks[len(marks)-1].fixed = fixed
		} else {
			marked = i + 1
		}
	}
	return marks
}

func (m mark) fits(d *lang.Diagnostic) bool {
	return d.Span.File != nil && d.Span.File.Name == m.file && d.Span.Line() == m.line &&
		string(d.Severity) == m.severity && strings.Contains(d.Message+" "+d.Hint, m.words)
}

func matchMarks(t *testing.T, found lang.Diagnostics, marks []mark) {
	for _, d := range found {
		if i := slices.IndexFunc(marks, func(m mark) bool { return m.fits(d) }); i >= 0 {
			if want := marks[i].fixed; want != "" && fixedLine(d) != want {
				t.Errorf("%v\nthe fix gives %q, want %q", d, fixedLine(d), want)
			}
			marks = slices.Delete(marks, i, i+1)
		} else {
			t.Errorf("not marked: %v\n%s", d, d.Hint)
		}
	}
	for _, m := range marks {
		t.Errorf("not reported: %s:%d: %s: %s", m.file, m.line, m.severity, m.words)
	}
}

// fixedText returns the text of the file that d's fix is in, with the fix made.
func fixedText(d *lang.Diagnostic) string {
	at := d.Fix.Span
	return at.File.Text[:at.Start] + d.Fix.Text + at.File.Text[at.End:]
}

// fixedLine returns the line that d's fix leaves, or "" if it has none.
func fixedLine(d *lang.Diagnostic) string {
	if d.Fix == nil {
		return ""
	}
	return strings.TrimSpace(strings.Split(fixedText(d), "\n")[d.Fix.Span.Line()-1])
}

// tryFix makes d's fix, if it has one, and sees that the rules no longer have that mistake.
func tryFix(t *testing.T, rules string, d *lang.Diagnostic) {
	if d.Fix == nil {
		return
	}
	file := d.Fix.Span.File
	write := func(text string) {
		if err := os.WriteFile(file.Name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write(fixedText(d))
	defer write(file.Text)
	found, _ := examine(rules)
	for _, left := range found {
		if left.Code == d.Code && left.Error() == d.Error() {
			t.Errorf("%v\nis still there in: %s", d, fixedLine(d))
		}
	}
}
