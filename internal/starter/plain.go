package starter

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"rulesrun/internal/diag"
	"rulesrun/internal/loaded"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang"
)

// A Plain makes short files, with no lesson in them, for someone who will go on in the workbench.
type Plain struct {
	builder
	title string
}

// device matches the names that Windows gives to no file, whatever its ending.
var device = pattern.New(`^(con|prn|aux|nul|(com|lpt)[0-9¹²³])$`)

const longestStem = 60

// NewPlain makes files that are named after a title, in a way that suits every system.
func NewPlain(title string, library source.Opener) (*Plain, error) {
	blank := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	title = strings.Join(strings.FieldsFunc(title, blank), " ")
	if source.Rules.Fits(title) {
		title = title[:len(title)-len(source.Rules.Endings[0])]
	}
	letters := []rune(names.FromHeading(strings.NewReplacer("'", "", "’", "").Replace(title)))
	stem := strings.Trim(string(letters[:min(len(letters), longestStem)]), "_")
	switch {
	case stem == "":
		return nil, diag.WrongFile.Usagef("the name needs a letter or a digit in it").
			Hintf("Try one such as Crimea 1854.")
	case device.MatchString(stem) || slices.Contains(lang.Builtin(), stem):
		stem = "club_" + stem
	}
	return &Plain{builder{stem: stem, library: library}, title}, nil
}

// Name is that of the rule file.
func (p *Plain) Name() string { return p.stem + ".rules" }

func (p *Plain) header() string { return "ruleset " + p.identifier() + " " + value.QuoteText(p.title) }

// Blank returns a file with no rules in it yet.
func (p *Plain) Blank() []File {
	return p.files(p.header() + `

# Write your rules below. To try this one, take the # from the start of each of its lines.
#
# table weather "Weather" on d6
#   1-4 Fine
#   5-6 Rain
# end
`)
}

// Variant returns a variant that changes nothing yet. If a spreadsheet is named, its scenario reads that.
func (p *Plain) Variant(base *lang.Rules, army string) ([]File, error) {
	text := fmt.Sprintf("%s extends %s\n", p.header(), p.reference(base))
	if army != "" {
		if err := p.armyScenario(base, army); err != nil {
			return nil, err
		}
		text += "sample " + value.QuoteText(p.stem+".yaml") + "\n"
	}
	return p.files(text), nil
}

// Combined returns a game of several parts, each of which reads its own sample.
func (p *Plain) Combined(parts []*lang.Rules) []File {
	text := p.header() + "\n\n"
	taken := map[string]bool{}
	for _, part := range parts {
		line := "use " + p.reference(part)
		stem := strings.TrimSuffix(p.base.Main.Name[strings.LastIndexAny(p.base.Main.Name, `/\`)+1:], ".rules")
		name := p.partName(line, names.FromHeading(stem), taken)
		if name != stem {
			line += " as " + name
		}
		taken[name] = true
		text += line + "\n"
	}
	return p.files(text)
}

// partName makes a part's name of its file's, which may be taken, a number or a reserved word.
func (p *Plain) partName(use, name string, taken map[string]bool) string {
	probe := File{p.Name(), use + " as " + name + "\n"}
	_, diags := lang.Load(probe.Path, lang.Options{Files: overlay{[]File{probe}, p.library}})
	if diags.Failed() {
		name = "part_" + name
	}
	free := name
	for n := 2; taken[free]; n++ {
		free = fmt.Sprintf("%s_%d", name, n)
	}
	return free
}

// reference makes some rules the base, and returns their name as a rule file gives it.
func (p *Plain) reference(rules *lang.Rules) string {
	p.base = loaded.Open(rules).Program
	if p.base.Main.Origin == source.Builtin {
		return p.baseName()
	}
	return value.QuoteText(p.baseName())
}
