package lang

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
	"rulesrun/lang/internal/syntax"
	"rulesrun/rulesets"
)

var first = os.DirFS("../cmd/rulesrun/testdata/released/first")

// declared returns the names that a rule file declares, and those of the words and fields in it.
func declared(t *testing.T, files fs.FS, name string) (declarations, members []string) {
	t.Helper()
	text, err := fs.ReadFile(files, name)
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range syntax.Parse(&source.File{Text: string(text)}, new(diag.List)).Decls {
		if d.Mode == syntax.Declare && d.Keyword != "example" {
			declarations = append(declarations, d.Name.Key())
		}
		for _, word := range d.Words {
			members = append(members, d.Name.Key()+"."+word.Name.Key())
		}
		for _, field := range d.Fields {
			members = append(members, d.Name.Key()+"."+field.Name.Key())
		}
	}
	slices.Sort(declarations)
	return slices.Compact(declarations), members
}

// givenInSample reports whether a scenario that was in the first release has some key at its top today.
func givenInSample(key string) bool {
	samples, _ := fs.Glob(first, "scenarios/*.yaml")
	return slices.ContainsFunc(samples, func(sample string) bool {
		text, _ := fs.ReadFile(rulesets.Files, sample)
		return strings.Contains("\n"+string(text), "\n"+key+":")
	})
}

func TestReleasedNamesAreThoseOfTheFirstRelease(t *testing.T) {
	bases, _ := fs.Glob(first, "*.rules")
	variants, _ := fs.Glob(first, "variants/*.rules")
	if got, want := len(releasedNames()), len(bases)+len(variants); got != want {
		t.Errorf("released_names.txt has %d files, but the release had %d", got, want)
	}
	for _, file := range slices.Concat(bases, variants) {
		want, members := declared(t, first, file)
		listed := slices.Sorted(slices.Values(releasedNames()[strings.TrimSuffix(path.Base(file), ".rules")]))
		if !slices.Equal(listed, want) {
			t.Errorf("released_names.txt gives %s the names %v, but it had %v", file, listed, want)
		}
		current, today := declared(t, rulesets.Files, file)
		for _, name := range current {
			if !slices.Contains(want, name) && givenInSample(name) {
				t.Errorf("%s has gained %s, so no sample may give it: a variant's own would get the value", file, name)
			}
		}
		for _, member := range today {
			if !slices.Contains(members, member) {
				t.Errorf("%s has gained the word or field %s, which cannot give way to a variant's own", file, member)
			}
		}
	}
}
