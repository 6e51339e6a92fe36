package main

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
)

// The go command is asked where each package is, since a test built with -trimpath does not know.
var standardLibrary = importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
	export, err := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path).Output()
	if err != nil {
		return nil, err
	}
	return os.Open(strings.TrimSpace(string(export)))
})

func checked(t *testing.T, outline []byte) *types.Package {
	t.Helper()
	places := token.NewFileSet()
	file, err := parser.ParseFile(places, "outline", outline, 0)
	if err != nil {
		t.Fatal(err)
	}
	p, err := (&types.Config{Importer: standardLibrary}).Check("api", places, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// breaks lists the changes between two outlines that could stop a caller from building.
func breaks(t *testing.T, before, after []byte) string {
	t.Helper()
	var report strings.Builder
	if err := apidiff.Changes(checked(t, before), checked(t, after)).TextIncompatible(&report, false); err != nil {
		t.Fatal(err)
	}
	return report.String()
}

func outlineOf(t *testing.T, folder string) []byte {
	t.Helper()
	text, err := outline(folder)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// NEVER regenerate or edit a release's outline: if this fails, put back what has gone.
func TestReleasedAPIsAreKept(t *testing.T) {
	today := outlineOf(t, "../../..")
	releases, _ := filepath.Glob("testdata/*.api")
	if len(releases) == 0 {
		t.Fatal("there are no releases")
	}
	for _, release := range releases {
		released, err := os.ReadFile(release)
		if err != nil {
			t.Fatal(err)
		}
		if found := breaks(t, released, today); found != "" {
			t.Errorf("since %s:\n%s", release, found)
		}
	}
}

const hidden = `package hidden
type Note struct { Place; Span *Span; own int }
type Place struct { Line int }
type Span struct { End int }
func (n *Note) Text() string { return "" }
func (s Span) Trim() {}
func Unreached() {}
`

// outlineWith outlines a module whose one public type is an alias into a package with this source.
func outlineWith(t *testing.T, source string) []byte {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":               "module m\ngo 1.26\n",
		"internal/hidden/a.go": source,
		"lang/a.go":            "package lang\nimport \"m/internal/hidden\"\ntype Note = hidden.Note\n",
		"interp/a.go":          "package interp",
		"rulesets/a.go":        "package rulesets",
		"stdlib/a.go":          "package stdlib",
	} {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return outlineOf(t, folder)
}

func TestChangesBehindAnAliasAreSeen(t *testing.T) {
	before := outlineWith(t, hidden)
	for _, c := range []struct{ from, to, want string }{
		{"Text()", "text()", "Text: removed"},
		{"Trim()", "trim()", "Trim: removed"},
		{"End int", "End string", "End: changed from int to string"},
		{"Line int", "", "Line: removed"},
		{"own int", "own []int", "old is comparable, new is not"},
		{"own int", "Added int", ""},
		{"Unreached", "unreached", ""},
	} {
		got := breaks(t, before, outlineWith(t, strings.Replace(hidden, c.from, c.to, 1)))
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%q to %q: got %q, want %q", c.from, c.to, got, c.want)
		}
	}
}
