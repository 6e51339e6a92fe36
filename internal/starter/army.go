package starter

import (
	"path/filepath"

	"go.yaml.in/yaml/v3"

	"rulesrun/internal/names"
	"rulesrun/interp"
	"rulesrun/lang"
)

// armyScenario writes a scenario that reads the club's own spreadsheet where it lies, so that there is one
// copy to keep up. Any other input that must be given is made up.
func (b *builder) armyScenario(base *lang.Rules, army string) error {
	guess, err := interp.GuessArmy(base, army)
	if err != nil {
		return err
	}
	var entries []*yaml.Node
	if b.base.Global("title") == nil {
		entries = append(entries, scalar("title"), scalar(names.Label(b.name())))
	}
	for _, g := range b.base.Globals {
		t := g.Type
		if t.Item != nil {
			t = t.Item
		}
		first := ""
		if t.Record != nil {
			first = guess.First[t.Record.Name]
		}
		switch {
		case !mustBeGiven(g) || first != "" && g.Type.Item != nil:
		case first != "":
			entries = append(entries, scalar(g.Name), scalar(first))
		default:
			entries = append(entries, scalar(g.Name), b.invent(g.Type, g.Bare(), nil))
			b.invented = append(b.invented, g.Name)
		}
	}
	text, err := layOut(entries)
	text = b.scenarioHeader() + text + "\n# These are guessed from the sheet's cells, so check them.\n" +
		guess.Block(guess.List, b.pathTo(army), guess.Sheet)
	b.data = []File{{Path: b.stem + ".yaml", Text: text}}
	return err
}

// pathTo returns a file's name as the variant's own files would give it.
func (b *builder) pathTo(name string) string {
	folder, _ := filepath.Abs(filepath.Dir(b.stem)) // a failure here fails Rel too
	file, _ := filepath.Abs(name)
	if relative, err := filepath.Rel(folder, file); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}
