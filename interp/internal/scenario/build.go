package scenario

import (
	"context"
	"errors"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// Sources says where a game's values come from. Each beats those before it.
type Sources struct {
	// Context, if it is not nil, can stop the building. The setup is then unfinished, and no
	// diagnostic says so: the caller asks the context.
	Context context.Context
	Files   source.Opener
	// Scenario stands in for the rules' sample, if it is not nil.
	Scenario *ir.Reference
	// Shared is a scenario that gives way to the rules' own settings in every layer but the
	// files named here, and to those of their sample. It is for comparing two rulesets.
	Shared *Shared
	Set    []string // each "name=value"
	Givens map[*ir.Global]*ir.Func
	// Partial lets inputs go without a value, for rules that are only being checked.
	Partial bool
}

// Shared is another ruleset's sample.
type Shared struct {
	Sample *ir.Reference
	Layers []*source.File
}

// A Setup is a game before anything has happened.
type Setup struct {
	Title   string
	World   machine.World
	Known   []bool        // for each global, whether it has a value
	Given   []bool        // for each global, whether a scenario or a setting gave it
	Places  []source.Span // and where; it may be nil
	Missing []*ir.Global  // the inputs that were never given
	Sheets  []*Sheet      // those that its records were made from
}

type builder struct {
	reader
	sources    Sources
	setup      *Setup
	given      map[*ir.Global]*node
	claims     map[*ir.Global]claim // of the keys in the scenario that is being read
	begun      []bool
	fromSheets map[*ir.Global]bool // the inputs that hold the parents that sheets made
	documents  []document
	lenient    bool // keys that the rules lack are passed over
}

// Build works out every global. What it can it works out even if the rules or the scenario have mistakes.
func Build(p *ir.Program, sources Sources, diags *diag.List) *Setup {
	return build(p, sources, diags).setup
}

func build(p *ir.Program, sources Sources, diags *diag.List) *builder {
	n := len(p.Globals)
	b := &builder{sources: sources, setup: &Setup{Known: make([]bool, n)}, given: map[*ir.Global]*node{}, begun: make([]bool, n)}
	b.setup.Given = make([]bool, n)
	b.setup.Places = make([]source.Span, n)
	b.setup.World.Globals = make([]value.Value, n)
	b.reader = newReader(p, &b.setup.World, sources.Files, diags)
	b.prepare = b.workOutAll
	b.lists = b
	b.fromSheets = map[*ir.Global]bool{}
	b.compiler.Context = sources.Context
	before := len(*diags)
	b.gather()
	unread := (*diags)[before:].Failed()
	b.share()
	b.workOutAll(p.Globals)
	b.link()
	b.offerSweeps((*diags)[before:])
	b.setup.Sheets = b.sheets
	if len(p.Parts) > 0 {
		*diags = append((*diags)[:before], once((*diags)[before:])...)
	}
	if !sources.Partial && !unread {
		for _, g := range b.setup.Missing {
			diags.Add(MissingInput(g))
		}
	}
	return b
}

// MissingInput makes the error for an input that was never given.
func MissingInput(g *ir.Global) *diag.Diagnostic {
	return diag.MissingInput.Errorf(g.Span, "nothing gives a value for the input %s", g.Name).
		Hintf("Put `%s:` in a scenario, such as one that a `sample` line names.", g.Bare()).Offer(diag.GiveInput, g.Name)
}

// gather finds the text, if any, that gives each global its value.
func (b *builder) gather() {
	p := b.program
	switch shared := b.sources.Shared; {
	case b.sources.Scenario != nil:
		b.scenario(b.sources.Scenario, "", func(*ir.Global) bool { return true })
	case shared != nil && shared.Sample != nil:
		inherited := func(at source.Span) bool {
			return slices.ContainsFunc(shared.Layers, func(f *source.File) bool { return f.ID == at.File.ID })
		}
		b.lenient = true
		b.scenario(shared.Sample, "", func(g *ir.Global) bool {
			return g.Kind != ir.Setting || inherited(g.Span) && !outranks(p.Layers, g, shared.Sample)
		})
		if b.lenient = false; p.Sample != nil && !inherited(p.Sample.Span) {
			title := b.setup.Title
			b.scenario(p.Sample, "", func(g *ir.Global) bool {
				return !outranks(p.Layers, g, p.Sample) && (g.Kind == ir.Setting || b.given[g] == nil)
			})
			b.setup.Title = title
		}
	case p.Sample != nil:
		b.scenario(p.Sample, "", func(g *ir.Global) bool { return !outranks(p.Layers, g, p.Sample) })
	default:
		b.samples()
	}
	b.claims = map[*ir.Global]claim{}
	for _, text := range b.sources.Set {
		name, typedValue, ok := strings.Cut(text, "=")
		if !ok {
			b.diags.Add(diag.BlankValue.Usagef("%s has no value", text).Offer(diag.GiveSetting, text+"=3"))
			continue
		}
		key := typed(source.ArgumentAs(source.SettingRole, "", name).Whole())
		given := typed(source.ArgumentAs(source.SettingRole, name, typedValue).Whole())
		b.set(key, given)
	}
}

// severalValues matches what is typed for a sweep: 4..6, 4-6, 4,5,6 or all.
var severalValues = pattern.New(`(?i)\.\.|\d\s*[-–…]\s*\d|,|^\s*all\s*$`)

// offerSweeps says how to try several values, where some mistakes are that a setting was typed with several.
func (b *builder) offerSweeps(mistakes diag.List) {
	for _, d := range mistakes {
		typed := d.Span.File
		if typed == nil || typed.Role != source.SettingRole || !severalValues.MatchString(typed.Text) {
			continue
		}
		for g, n := range b.given {
			if n.span.File == typed && g.Kind == ir.Setting && g.Type.Kind != value.ListKind {
				d.Hint = "It takes just one value."
				d.Offer(diag.SweepSetting, typed.Name+"="+typed.Text)
			}
		}
	}
}

// set deals with a value from the command line. An input goes to every part that has it, since the parts share
// their armies. Settings of one name may mean different things, so one that is typed must say whose it is.
func (b *builder) set(key, given *node) {
	p := b.program
	meant := b.settable(key, "")
	if slices.ContainsFunc(meant, func(g *ir.Global) bool { return g.Kind == ir.Setting }) {
		full, doubt := p.FullName(key.text, p.GlobalNames(ir.Setting, ir.Input))
		if doubt != nil {
			b.diags.Add(doubt)
			return
		}
		meant = slices.DeleteFunc(meant, func(g *ir.Global) bool { return g != p.Global(full) })
	}
	for _, g := range meant {
		b.give(g, given, claimOf(key.text, ""))
	}
}

// scenario reads a file for one part, or with "" for the whole game.
func (b *builder) scenario(named *ir.Reference, part string, counts func(*ir.Global) bool) {
	b.claims = map[*ir.Global]claim{}
	if namesSheetFile(named.Name) {
		b.wholeSheet(named, part)
		return
	}
	file, err := b.files.Open(named.Span.File, named.Name, source.Scenario)
	if err != nil {
		b.diags.Add(unreadable(named.Name, named.Span, err, source.Scenario))
		return
	}
	top, err := parse(file)
	b.documents = append(b.documents, document{file, top, part})
	switch {
	case err != nil:
		b.diags.Add(diag.At(file.Span(0, 0), err))
	case top.shape == mapping:
		b.entries(top, part, counts)
	case top.shape != blank:
		b.diags.Add(diag.BadYAML.Errorf(top.span, "a scenario is made of lines that each start with a name and a colon")).
			Hintf("Write them as in `title: Crossroads`, with a space after the colon.")
	}
}

func unreadable(name string, at source.Span, err error, kind source.Kind) *diag.Diagnostic {
	d := diag.Unreadable.Errorf(at, "cannot read %s: %s", name, err)
	switch {
	case at.File == nil:
		d.Usage = errors.Is(err, source.ErrMissing) || !kind.Fits(name)
	case errors.Is(err, source.ErrMissing) && !d.Usage:
		d.Hintf("The name is taken from the folder that this file is in.")
	case source.IsOtherSpreadsheet(name):
		d.Hintf("Then give the name of that copy here.")
	}
	return d
}

// entries deals out the keys of a mapping that stands under the name of a part, or with "" at the top.
func (b *builder) entries(top *node, under string, counts func(*ir.Global) bool) {
	seen := map[string]*node{}
	for i, key := range top.keys {
		if b.repeats(key, seen) {
			continue
		}
		item := top.items[i]
		unknown := len(b.meant(key.text, under)) == 0
		isTitle := names.Loose(key.text) == "title"
		if isTitle {
			b.setup.Title = item.text
			b.warnOfHash(item, value.Text)
		}
		switch part := b.program.Part(names.Full(under, key.text)); {
		case part != nil && (item.shape == mapping || unknown && item.shape == blank):
			b.entries(item, part.Name, counts)
		case unknown && (isTitle || b.lenient):
		default:
			for _, g := range b.settable(key, under) {
				if counts(g) {
					b.give(g, item, claimOf(key.text, under))
				}
			}
		}
	}
}

// settable returns the settings and inputs that a key names, or reports that there are none.
func (b *builder) settable(key *node, under string) []*ir.Global {
	meant := b.meant(key.text, under)
	open := slices.DeleteFunc(slices.Clone(meant), func(g *ir.Global) bool { return g.Kind == ir.State })
	switch {
	case len(open) > 0 || b.diags.Full():
	case len(meant) > 0:
		b.diags.Add(diag.CannotSet.Errorf(key.span, "%s is state, which starts the same in every game", meant[0].Name)).
			Hintf("To give it a value here, declare it as an `input`.")
	case b.program.Part(names.Full(under, key.text)) != nil:
		b.diags.Add(diag.WrongType.Errorf(key.span, "%s is a part of the game, so it takes no value itself", key.text)).
			Hintf("Name one of its settings or inputs: indented on the next line, or as in %s.NAME.", key.text)
	default:
		b.unknownKey(key, under)
	}
	return open
}

func (b *builder) unknownKey(key *node, under string) {
	known := b.known(under)
	prefix, _ := names.Split(key.text)
	if part := b.program.Part(names.Full(under, prefix)); part != nil {
		known = names.Of(b.known(part.Name), func(name string) string { return names.Full(prefix, name) })
	}
	rules := "the rules"
	if under != "" {
		rules += " of " + under
	}
	d := diag.UnknownSetting.Errorf(key.span, "%s have no setting or input called %s", rules, names.Short(key.text))
	d.Advise(names.SuggestOrList(key.text, known, "They have"), "Declare it in the rules first.")
	b.diags.Add(key.offerNearest(d, known))
}

// workOutAll works out some globals, and reports whether all of them have values.
func (b *builder) workOutAll(globals []*ir.Global) bool {
	all := true
	for _, g := range globals {
		if !b.begun[g.Index] {
			b.begun[g.Index] = true
			b.setup.Known[g.Index] = b.workOut(g)
		}
		all = all && b.setup.Known[g.Index]
	}
	return all
}

func (b *builder) workOut(g *ir.Global) bool {
	store := func(v value.Value) { b.world.Globals[g.Index] = v }
	n := b.given[g]
	switch {
	case g.Type.IsUnknown():
		return false
	case b.sources.Givens[g] != nil:
		return b.evaluate(b.sources.Givens[g], store)
	case b.joinsSheets(g):
		return b.setup.Known[g.Index]
	case n != nil && (n.shape != blank || g.Init == nil):
		b.setup.Given[g.Index] = true
		b.setup.Places[g.Index] = n.span
		return b.read(n, g.Type, g.Name, store)
	case g.Init != nil:
		return b.evaluate(g.Init, store)
	}
	b.setup.Missing = append(b.setup.Missing, g)
	return false
}

// evaluate works out a value that the rules declare.
func (r *reader) evaluate(f *ir.Func, store func(value.Value)) bool {
	if f.Body.Op != ir.Const && r.prepare != nil && !r.ready(f.Reads()) {
		return false
	}
	v, err := r.compiler.Eval(f, r.world, limit.Steps)
	if err != nil && !errors.Is(err, machine.ErrBroken) && !machine.Cancelled(err) {
		r.diags.Add(diag.At(f.Span, err))
	}
	store(v)
	return err == nil
}

// ready works out the settings that a declared value reads, and finds any records that they name.
func (r *reader) ready(settings []*ir.Global) bool {
	if !r.prepare(settings) {
		return false
	}
	if len(r.links) == 0 || !slices.ContainsFunc(settings, func(g *ir.Global) bool { return holdsRecords(g.Type) }) {
		return true
	}
	r.prepare(slices.DeleteFunc(slices.Clone(r.program.Globals), func(g *ir.Global) bool { return g.Kind != ir.Input }))
	return r.link()
}

func holdsRecords(t *value.Type) bool {
	return t.Kind == value.RecordKind || t.Item != nil && holdsRecords(t.Item)
}
