package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The command line holds no game and no view, and never looks at whom an event or an error is for.
// So it has nothing to check, and what it is given by the service is all that it can show.
func TestCommandsHoldNoViewCheck(t *testing.T) {
	engine := []string{`"rulesrun/interp"`, `"rulesrun/lang"`, `"rulesrun/internal/loaded"`}
	marks := []string{"Audience", "Secret", "Side", "Guarded", "Includes", "For", "Harmless", "Naming", "IsUmpire", "HasSecrets"}
	files, _ := filepath.Glob("*.go")
	files = slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
	if len(files) == 0 {
		t.Fatal("there are no files")
	}
	places := token.NewFileSet()
	for _, name := range files {
		file, err := parser.ParseFile(places, name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for n := range ast.Preorder(file) {
			if spec, ok := n.(*ast.ImportSpec); ok && slices.Contains(engine, spec.Path.Value) {
				t.Errorf("%s imports %s", name, spec.Path.Value)
			}
			if use, ok := n.(*ast.SelectorExpr); ok && slices.Contains(marks, use.Sel.Name) {
				t.Errorf("%s reads %s", places.Position(use.Pos()), use.Sel.Name)
			}
		}
	}
}

const scheme = `procedure scheme "Scheme"
  set turn += 1
  for a in armies
    secret a
      omen(a.tag)
      show own(a) "hush{a.tag} list"
      choose way from ["hush{a.tag} left", "right"] "Way for hush{a.tag}" default "right"
    end
  end
end
`

// The service's own tests look for leaks in depth. This one sees that no format adds any.
func TestNoFormatShowsAnotherSidesSecrets(t *testing.T) {
	const folder = "../../internal/service/testdata/"
	rules, scenario := readFile(t, folder+"plot.rules"), readFile(t, folder+"plot.yaml")
	t.Chdir(t.TempDir())
	writeFile(t, "plot.rules", rules+scheme)
	writeFile(t, "plot.yaml", scenario)
	mustRun(t, "run", "plot.rules", "scheme", "--defaults", "--game", "plot.game", "--seed", "918273")
	saved, own := readFile(t, "plot.game"), 0
	for _, format := range []string{textFormat, jsonFormat, csvFormat, markdownFormat, htmlFormat} {
		for _, line := range []string{
			"run", "run scheme --defaults", "run scheme --ask --dice ask", "run stumble a=Blue", "run inspect u=horse",
			"log", "describe", "odds", "test", "sheet", "check", "reload",
		} {
			args := slices.Insert(strings.Fields(line), 1, "plot.game")
			shown := rulesrun(t, strings.Repeat("\n", 20), append(args, "--as", "Red", "--format", format)...).both
			if strings.Contains(shown, "hushblue") || strings.Contains(shown, "918273") {
				t.Errorf("%s in %s shows a secret:\n%s", line, format, shown)
			}
			own += strings.Count(shown, "hushred")
			writeFile(t, "plot.game", saved)
		}
	}
	if own == 0 {
		t.Error("Red was shown none of its own")
	}
}
