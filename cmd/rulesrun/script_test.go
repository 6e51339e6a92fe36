package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sebdah/goldie/v2"
	"golang.org/x/tools/txtar"
)

// TestScripts runs each testdata/scripts/NAME.txtar in an empty folder that holds its files,
// and compares all that it prints with NAME.golden. `go test ./cmd/rulesrun -update` rewrites those.
//
// A script's lines are comments, `rulesrun ARGS [< FILE]`, `cat FILE`, `cp FILE FILE` and `rm FILE`.
func TestScripts(t *testing.T) {
	folder, err := filepath.Abs("testdata/scripts")
	if err != nil {
		t.Fatal(err)
	}
	scripts, _ := filepath.Glob(filepath.Join(folder, "*.txtar"))
	if len(scripts) == 0 {
		t.Fatal("there are no scripts")
	}
	for _, script := range scripts {
		name := strings.TrimSuffix(filepath.Base(script), ".txtar")
		t.Run(name, func(t *testing.T) {
			archive, err := txtar.ParseFile(script)
			if err != nil {
				t.Fatal(err)
			}
			t.Chdir(t.TempDir())
			for _, file := range archive.Files {
				writeFile(t, file.Name, string(file.Data))
			}
			var transcript bytes.Buffer
			for line := range strings.Lines(string(archive.Comment)) {
				transcript.WriteString(scriptLine(t, strings.TrimSpace(line)))
			}
			goldie.New(t, goldie.WithFixtureDir(folder)).Assert(t, name, transcript.Bytes())
		})
	}
}

func scriptLine(t *testing.T, line string) string {
	words := shellWords(line)
	switch {
	case len(words) == 0:
		return ""
	case words[0] == "cat":
		return "$ " + line + "\n" + readFile(t, words[1]) + "\n"
	case words[0] == "cp":
		writeFile(t, words[2], readFile(t, words[1]))
		return "$ " + line + "\n\n"
	case words[0] == "rm":
		if err := os.Remove(words[1]); err != nil {
			t.Fatal(err)
		}
		return "$ " + line + "\n\n"
	case words[0] != "rulesrun":
		t.Fatalf("a script cannot run %q", line)
	}
	input := ""
	if n := len(words); n > 2 && words[n-2] == "<" {
		words, input = words[:n-2], readFile(t, words[n-1])
	}
	r := rulesrun(t, input, words[1:]...)
	if r.status != 0 {
		r.both += fmt.Sprintf("[exit %d]\n", r.status)
	}
	return "$ " + line + "\n" + r.both + "\n"
}

var wordPattern, quotedPattern = regexp.MustCompile(`("[^"]*"|'[^']*'|[^\s"'])+`), regexp.MustCompile(`"[^"]*"|'[^']*'`)

// shellWords splits a line as a shell would, up to any comment.
func shellWords(line string) []string {
	var words []string
	for _, word := range wordPattern.FindAllString(line, -1) {
		if word[0] == '#' {
			break
		}
		words = append(words, quotedPattern.ReplaceAllStringFunc(word, func(quoted string) string { return quoted[1 : len(quoted)-1] }))
	}
	return words
}

// A result is what a run of the program printed. In both, each line of standard error starts with "! ".
type result struct {
	out, err, both string
	status         int
}

// rulesrun runs the program in this process.
func rulesrun(t testing.TB, input string, args ...string) result {
	var out, err, both strings.Builder
	a := &app{in: strings.NewReader(input), out: tee{&out, &both, ""}, err: tee{&err, &both, "! "}}
	status := a.main(t.Context(), args)
	return result{out.String(), err.String(), both.String(), status}
}

type tee struct {
	own, both *strings.Builder
	mark      string
}

func (w tee) Write(p []byte) (int, error) {
	for line := range strings.Lines(string(p)) {
		if so := w.both.String(); so == "" || strings.HasSuffix(so, "\n") {
			line = strings.Replace(w.mark+line, "! \n", "!\n", 1)
		}
		w.both.WriteString(line)
	}
	return w.own.Write(p)
}

func writeFile(t testing.TB, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func readFile(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
