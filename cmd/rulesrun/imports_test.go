package main

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var layoutRow = regexp.MustCompile("(?m)^\\| *`([^`]+)`")

// layout returns the packages in the Layout table of the architecture page, from the top down.
func layout(t *testing.T) []string {
	_, section, _ := strings.Cut(readFile(t, "../../docs/architecture.md"), "\n## Layout\n")
	section, _, _ = strings.Cut(section, "\n## ")
	var order []string
	for _, row := range layoutRow.FindAllStringSubmatch(section, -1) {
		order = append(order, "rulesrun/"+row[1])
	}
	return order
}

// importsByPackage returns what each of the module's packages imports, leaving out its tests.
func importsByPackage(t *testing.T) map[string][]string {
	const format = `{{.ImportPath}} {{join .Imports " "}}`
	listing, err := exec.Command("go", "list", "-f", format, "rulesrun/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	imports := map[string][]string{}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		imports[paths[0]] = paths[1:]
	}
	return imports
}

// Every package has one row in the table, and imports only those below it.
func TestImportsRunOneWay(t *testing.T) {
	order := layout(t)
	imports := importsByPackage(t)
	for path := range imports {
		if !slices.Contains(order, path) {
			t.Errorf("%s has no row in the Layout table of docs/architecture.md", path)
		}
	}
	for row, path := range order {
		above := order[:row]
		if _, exists := imports[path]; !exists || slices.Contains(above, path) {
			t.Errorf("the row for %s is not that of one more package", path)
		}
		for _, imported := range imports[path] {
			if slices.Contains(above, imported) {
				t.Errorf("%s imports %s, which is above it", path, imported)
			}
		}
	}
}
