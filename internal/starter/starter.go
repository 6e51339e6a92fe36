// Package starter makes a variant of any ruleset, for its author to go on from.
//
// It knows nothing of what the rules mean. It proposes small amendments, loads each in memory,
// and keeps the first that is sound and that it can show, by an example, to change a result.
package starter

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/loaded"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp"
	"rulesrun/lang"
)

// A Variant is the new files, which have not been saved.
type Variant struct {
	Files    []File // the rules, the scenario, and any spreadsheets that it names
	Change   string // finishes "the variant …"
	Warnings diag.List
}

// A File is text and where it belongs.
type File struct{ Path, Text string }

// A builder gathers the parts of a new variant.
type builder struct {
	stem     string // the path of the new files, without an ending
	base     *ir.Program
	library  source.Opener
	settings map[string]interp.Value // as they are in the base's sample
	moved    map[*ir.Global]bool     // the settings that the sample gave, and `set` lines now give
	kept     map[*ir.Global]bool     // the settings that have to stay in the scenario
	head     string                  // the rule file, as far as its amendment
	data     []File
	invented []string // the inputs that were made up to go with a spreadsheet
}

// New makes a variant of base whose files are called stem.rules and stem.yaml.
func New(stem string, base *lang.Rules) (*Variant, error) { return ForArmy(stem, base, "") }

// ForArmy is New with a scenario that reads a spreadsheet, if one is named, in place of the base's sample.
func ForArmy(stem string, base *lang.Rules, army string) (*Variant, error) {
	if diags := interp.Check(base, interp.Setup{}); diags.Failed() {
		return nil, diags
	}
	game, err := interp.NewGame(base, interp.Setup{})
	if err != nil {
		return nil, err
	}
	parts := loaded.Open(base)
	b := &builder{
		stem:     stem,
		base:     parts.Program,
		library:  parts.Files,
		settings: game.Settings(),
		moved:    map[*ir.Global]bool{},
		kept:     map[*ir.Global]bool{},
	}
	if army != "" {
		err = b.armyScenario(base, army)
	} else {
		err = b.makeScenario()
	}
	if err != nil {
		return nil, err
	}
	b.head = b.heading() + b.settingLines()
	plain, err := b.try("")
	if err != nil {
		return nil, err
	}
	lesson := b.findLesson(plain)
	variant := &Variant{Files: b.files(lesson.String()), Change: lesson.change, Warnings: game.Warnings()}
	rules := &variant.Files[0]
	if laid, diags := lang.Format(rules.Path, []byte(rules.Text)); !diags.Failed() {
		rules.Text = string(laid)
	}
	if army != "" {
		variant.Warnings = plain.game.Warnings()
	}
	if len(b.invented) > 0 {
		const madeUp = "the spreadsheet does not give %s, so %s.yaml makes that up"
		invented := names.Some(b.invented, "or")
		variant.Warnings.Add(diag.MadeUpScenario.Warnf(source.Span{}, madeUp, invented, filepath.ToSlash(stem))).
			Hintf("Put your own in its place.")
	}
	if army == "" && b.base.Sample == nil && len(b.base.SampledParts()) == 0 && b.needsInputs() {
		const madeUp = "the base has no sample scenario, so the values in %s.yaml are made up"
		variant.Warnings.Add(diag.MadeUpScenario.Warnf(source.Span{}, madeUp, filepath.ToSlash(stem))).
			Hintf("Put your own in their place.")
	}
	return variant, nil
}

func (b *builder) name() string { return filepath.Base(b.stem) }

// files returns the variant, with body as the end of its rule file.
func (b *builder) files(body string) []File {
	return append([]File{{b.stem + ".rules", b.head + body}}, b.data...)
}

// baseName returns the base's name as a command in the variant's folder would give it.
func (b *builder) baseName() string {
	main := b.base.Main
	if main.Origin == source.Builtin {
		return strings.TrimSuffix(path.Base(main.Name), ".rules")
	}
	folder, _ := filepath.Abs(filepath.Dir(b.stem)) // a failure here fails Rel too
	file, _ := filepath.Abs(main.Name)
	relative, err := filepath.Rel(folder, file)
	if err != nil {
		relative = main.ID
	}
	return filepath.ToSlash(relative)
}

func (b *builder) heading() string {
	extends := b.baseName()
	if b.base.Main.Origin != source.Builtin {
		extends = value.QuoteText(extends)
	}
	title := names.Label(b.name())
	if b.base.Title != "" {
		title = b.base.Title + ": " + title
	}
	return fmt.Sprintf(`# Our own version of %s. Whatever this file does not change stays as it is there.
ruleset %s %s extends %s
sample "%s.yaml"
`, b.baseName(), b.identifier(), value.QuoteText(title), extends, b.name())
}

// identifier makes a ruleset's name of the file's, which may be a number, a die or a reserved word.
func (b *builder) identifier() string {
	name := names.FromHeading(b.name())
	probe := File{b.stem + ".rules", "ruleset " + name + "\n"}
	if _, diags := lang.Load(probe.Path, lang.Options{Files: overlay{[]File{probe}, b.library}}); diags.Failed() {
		return "club_" + name
	}
	return name
}

func (b *builder) settingLines() string {
	var lines, titles []string
	for _, g := range b.base.Globals {
		if g.Kind == ir.Setting {
			lines = append(lines, b.settingLine(g))
			titles = append(titles, g.Title)
		}
	}
	if len(lines) == 0 {
		return ""
	}
	const widest = 36 // longer lines do not push the other titles along
	width := 0
	for _, line := range lines {
		if n := utf8.RuneCountInString(line); n <= widest {
			width = max(width, n)
		}
	}
	text := "\n# ---- Settings ----\n" +
		"# To change one, take the # from the start of its line and give it your own value.\n\n"
	for i, line := range lines {
		if titles[i] != "" {
			line = fmt.Sprintf("%-*s  # %s", width, line, titles[i])
		}
		text += line + "\n"
	}
	return text
}

func (b *builder) settingLine(g *ir.Global) string {
	literal, plain := value.Literal(b.settings[g.Name])
	switch {
	case b.kept[g]:
		return fmt.Sprintf("# %s is given in %s.yaml", g.Name, b.name())
	case b.moved[g]:
		return fmt.Sprintf("set %s = %s", g.Name, literal)
	case !plain || len(g.Init.Reads()) > 0: // one that follows other settings should go on doing so
		literal = strings.Join(strings.FieldsFunc(g.Init.Span.Text(), unicode.IsControl), " ")
	}
	return fmt.Sprintf("# set %s = %s", g.Name, literal)
}
