package interp

import (
	"slices"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// An Entry is one of the things that a ruleset declares.
type Entry struct {
	// Kind is the keyword that declares it, such as "table" or "setting".
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Part is the part of the game that it belongs to, with which its Name starts. The game's own have none.
	Part  string `json:"part,omitempty"`
	Title string `json:"title,omitempty"`
	Help  string `json:"help,omitempty"`
	// Type is what it holds or gives, as a rule file writes it.
	Type string `json:"type,omitempty"`
	// List says that what it holds or gives is a list.
	List bool `json:"-"`
	// By is whose order a procedure is, as it is written.
	By string `json:"by,omitempty"`
	// Value is a setting's value, as it would be typed.
	Value string `json:"value,omitempty"`
	// Carried says that an input outlasts a game.
	Carried bool `json:"carried,omitempty"`
	// Params are a rule's parameters or a record's fields. A setting, an input or a choice has one, itself.
	Params []Param `json:"parameters,omitempty"`
	// Text is its declaration, followed by those of any amendments.
	Text string `json:"-"`
}

// A Param is a value that can be typed.
type Param struct {
	Name     string `json:"name"`
	Title    string `json:"title,omitempty"`
	Type     string `json:"type"`
	Optional bool   `json:"optional,omitempty"`
	Default  string `json:"default,omitempty"`
	// Carried says that a field outlasts a game.
	Carried bool `json:"carried,omitempty"`
	// List says that it takes several values.
	List bool `json:"-"`
	// Options are its possible values, if they are words or records or yes and no.
	Options []string `json:"options,omitempty"`
	// Sample is a value to try.
	Sample string `json:"-"`

	item *value.Type // its type or, if it is a list, that of each item
}

// IsCommand reports whether e is a procedure with a title, which players may run.
func (e Entry) IsCommand() bool { return e.Kind == string(ir.ProcedureKind) && e.Title != "" }

// IsRule reports whether e is something to call.
func (e Entry) IsRule() bool {
	switch ir.FuncKind(e.Kind) {
	case ir.TableKind, ir.LadderKind, ir.ModifiersKind, ir.ArrivalKind, ir.FormulaKind, ir.ProcedureKind, ir.DieKind:
		return true
	}
	return false
}

// Try returns the words of a command line that runs a rule.
func (e Entry) Try() string {
	words := []string{e.Name}
	for _, p := range e.Params {
		if !p.Optional {
			words = append(words, p.Name+"="+names.Shell(p.Sample))
		}
	}
	return strings.Join(words, " ")
}

// Catalog lists what the rules declare: the settings, inputs and state, the rules, and then
// the questions, choices, words and records. A side is told only of its own records.
func (g *Game) Catalog(view View) []Entry {
	var entries []Entry
	p := g.program
	for _, global := range p.Globals {
		entries = append(entries, g.globalEntry(global, view))
	}
	for _, rule := range p.Rules {
		entries = append(entries, g.entry(rule, view))
	}
	for _, q := range p.Questions {
		entries = append(entries, Entry{Kind: "question", Name: q.Name, Title: q.Title}.holding(q.Ask.Result))
	}
	for _, name := range p.ChoiceNames() {
		c := p.Choice(name)
		self := g.param(name, c.Type, nil, view)
		choice := Entry{Kind: "choice", Name: name, Title: c.Prompt, Params: []Param{self}}
		entries = append(entries, choice.holding(c.Type))
	}
	for _, t := range p.Words {
		entries = append(entries, Entry{Kind: "words", Name: t.String(), Value: strings.Join(t.Words.Words, ", ")})
	}
	for _, t := range p.Records {
		entries = append(entries, g.recordEntry(t, view))
	}
	written := map[[2]string]ir.Written{}
	for _, w := range p.Written {
		written[[2]string{w.Keyword, w.Name}] = w
	}
	for i, e := range entries {
		w := written[[2]string{e.Kind, e.Name}]
		entries[i].Text = strings.Join(names.Of(w.Spans, source.Span.Text), "\n\n")
		entries[i].Help = w.Help
		entries[i].Part = g.partOf(e.Name)
	}
	return entries
}

// A Part is a ruleset that a game has brought in with `use`.
type Part struct {
	Name  string `json:"name"`
	Title string `json:"title,omitempty"`
	Help  string `json:"help,omitempty"`
}

// Heading returns what stands above the things that belong to it.
func (p Part) Heading() string { return names.PartHeading(p.Name, p.Title) }

// Parts lists the game's parts in the order of use, each before those inside it.
func (g *Game) Parts() (parts []Part) {
	for _, part := range g.program.Parts {
		parts = append(parts, Part{part.Name, part.Title, part.Help})
	}
	return parts
}

func (g *Game) partOf(full string) string {
	if part, _ := names.Split(full); part != "" && g.program.Part(part) != nil {
		return part
	}
	return ""
}

// Bare returns the name as the entry's own part writes it.
func (e Entry) Bare() string { return names.Within(e.Part, e.Name) }

// holding returns e with the type of what it holds or gives.
func (e Entry) holding(t *value.Type) Entry {
	e.Type = t.String()
	e.List = t.Kind == value.ListKind
	return e
}

func (g *Game) globalEntry(global *ir.Global, view View) Entry {
	self := g.param(global.Name, global.Type, nil, view)
	self.Optional = global.Init != nil
	e := Entry{Kind: string(global.Kind), Name: global.Name, Title: global.Title, Params: []Param{self}}
	e = e.holding(global.Type)
	e.Carried = global.Carried
	if g.start.Known[global.Index] && (global.Kind == ir.Setting || !view.limited || !g.HasSecrets()) {
		e.Value = typeable(g.start.World.Heap, global.Type, g.start.World.Globals[global.Index])
	}
	return e
}

func (g *Game) recordEntry(t *value.Type, view View) Entry {
	e := Entry{Kind: "record", Name: t.String()}
	for _, field := range t.Record.Fields {
		p := g.param(field.Name, field.Type, g.program.Defaults[field], view)
		p.Title = field.Title
		p.Carried = field.Carried
		e.Params = append(e.Params, p)
	}
	return e
}

func (g *Game) entry(rule *ir.Func, view View) Entry {
	e := Entry{Kind: string(rule.Kind), Name: rule.Name, Title: rule.Title}
	if rule.Result.Kind != value.NothingKind {
		e = e.holding(rule.Result)
	}
	if rule.By != nil {
		e.By = rule.By.Span.Text()
	}
	earlier := map[*value.Record]int{} // so that the line to try does not set a unit against itself
	for _, local := range rule.Params {
		p := g.param(local.Name, local.Type, local.Default, view)
		if kind := local.Type.Record; kind != nil && len(p.Options) > 0 {
			if earlier[kind] > 0 {
				p.Sample = p.Options[max(0, len(p.Options)-earlier[kind])] // the other side is usually listed last
			}
			earlier[kind]++
		}
		e.Params = append(e.Params, p)
	}
	return e
}

func (g *Game) param(name string, t *value.Type, fallback *ir.Func, view View) Param {
	p := Param{Name: name, Type: t.String(), List: t.Kind == value.ListKind, Optional: fallback != nil}
	world := g.start.World
	world.Heap = slices.Clip(world.Heap)
	if fallback != nil {
		if v, err := machine.NewCompiler(machine.Unattended).Eval(fallback, &world, g.setup.MaxSteps); err == nil {
			p.Default = typeable(world.Heap, t, v)
		}
	}
	for t.Item != nil {
		t = t.Item
	}
	p.item = t
	p.Options = g.options(t, view)
	p.Sample = map[value.Kind]string{value.PercentKind: "50%", value.RatioKind: "3:2", value.NumberKind: "3"}[t.Kind]
	switch {
	case len(p.Options) > 0:
		p.Sample = p.Options[0]
	case t.Range != nil:
		p.Sample = value.Decimal(value.Int(min(max(3, t.Range.Low), t.Range.High)))
	case p.Sample == "":
		p.Sample = strings.ToUpper(name[strings.LastIndex(name, ".")+1:])
	}
	return p
}

func (g *Game) options(t *value.Type, view View) []string {
	switch {
	case t.Kind == value.BoolKind:
		return []string{"yes", "no"}
	case t.Kind == value.WordKind:
		return t.Words.Words
	case t.Kind == value.RecordKind && t.Record.NameField() != nil:
		return g.recordNames(view, t)
	}
	return nil
}

// typeable prints a value so that it can be typed again.
func typeable(heap value.Heap, t *value.Type, v value.Value) string {
	switch {
	case t.Kind == value.WordKind:
		return t.Words.Words[v.N]
	case t.Kind == value.ListKind:
		items := names.Of(v.Items(), func(item value.Value) string { return typeable(heap, t.Item, item) })
		return strings.Join(items, ", ")
	case t.Kind == value.NumberKind:
		if shown, _ := value.ParseNumber(value.Decimal(v)); !value.Equal(shown, v) {
			return v.Rat().RatString()
		}
	}
	return heap.Print(t, v)
}
