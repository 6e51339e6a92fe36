// Package ir is the lowered program: what is left of the rules once they have been checked.
//
// Tables, ladders, modifiers, arrivals, formulas and procedures all become a Func whose body
// is a tree of a few kinds of Node, so nothing that runs rules needs to know one from another.
// What the proofs and the printed sheets need of a rule's layout is kept beside its body.
package ir

import (
	"slices"

	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// A Program is a ruleset with its variants merged in.
type Program struct {
	Name, Title, Help string
	Layers            []*source.File // bases and parts first
	Main              *source.File   // the file that was asked for
	Sample            *Reference
	Start             *Func
	Parts             []*Part // in the order of use, each before those inside it

	Words     []*value.Type
	Records   []*value.Type
	Defaults  map[*value.Field]*Func
	Globals   []*Global
	Rules     []*Func // in the order of declaration
	Beneath   []*Func // replaced rules that are still reached through base
	Questions []*Question
	Examples  []*Example
	Choices   []*Choice
	Written   []Written
	Secrets   bool // there is a secret block
}

// Written is the text of a declaration, with the amendments that were laid over it.
type Written struct {
	Keyword, Name, Help string
	Part                string
	Spans               []source.Span
	// Of the versions that variants have changed: the latest help, and every name that they mention, folded.
	FormerHelp  string
	FormerNames []string
}

// A Reference is a file's name as another file gives it.
type Reference struct {
	Name string
	Span source.Span
}

// GlobalKind tells settings, inputs and state apart.
type GlobalKind string

// The kinds of global.
const (
	Setting GlobalKind = "setting"
	Input   GlobalKind = "input"
	State   GlobalKind = "state"
)

// A Global is a value that lasts for the whole game.
type Global struct {
	Kind              GlobalKind
	Part              string
	Name, Title, Help string
	Span              source.Span
	Type              *value.Type
	Index             int
	Init              *Func // nil for an input that must be given
	Carried           bool  // it outlasts a game
}

// FuncKind is the keyword that declared a rule.
type FuncKind string

// The kinds of rule. A Fragment is a piece of one, or a line that the user typed.
const (
	TableKind     FuncKind = "table"
	LadderKind    FuncKind = "ladder"
	ModifiersKind FuncKind = "modifiers"
	ArrivalKind   FuncKind = "arrival"
	FormulaKind   FuncKind = "formula"
	ProcedureKind FuncKind = "procedure"
	DieKind       FuncKind = "die"
	Fragment      FuncKind = ""
)

// A Func is anything that can be called.
type Func struct {
	Kind              FuncKind
	Part              string
	Name, Title, Help string
	Span              source.Span
	Params            []*Local
	Result            *value.Type
	Body              *Node
	Effects           Effects
	By                *Order // whose order a procedure is, or nil if anyone may give it

	Chart     *Chart // a table or a ladder
	Modifiers *Modifiers
	Arrival   *Arrival
}

// An Order says who may give a procedure as a command.
type Order struct {
	// Owners has the procedure's parameters, and gives a side, a record or a list of them.
	// It throws no dice and changes nothing. It is nil if the order is the umpire's.
	Owners *Func
	Span   source.Span
}

// Label names the rule in a message: by its title, if it has one.
func (f *Func) Label() string {
	if f.Title != "" {
		return names.Quote(f.Title)
	}
	return f.Name
}

// IsCommand reports whether the rule is one that players give: a procedure with a title.
func (f *Func) IsCommand() bool { return f.Kind == ProcedureKind && f.Title != "" }

// NeedsArguments reports whether some parameter has no default.
func (f *Func) NeedsArguments() bool {
	return slices.ContainsFunc(f.Params, func(p *Local) bool { return p.Default == nil })
}

// Wrap makes a fragment of an expression, whose parameters are the names that it borrows.
func Wrap(body *Node) *Func {
	effects := body.Effects() &^ Rebinds
	return &Func{Span: body.Span, Params: body.Borrowed(), Result: body.Type, Body: body, Effects: effects}
}

// A Local is a parameter, a name made by let, for or choose, or a value that the lowering holds.
type Local struct {
	Name    string
	Type    *value.Type
	Span    source.Span
	Default *Func // of a parameter
}

// A Question is something that odds reports on.
type Question struct {
	Part              string
	Name, Title, Help string
	Ask               *Func // does the `after` call, then gives the value
	Given             *Condition
}

// ResultName is what a Condition calls the outcome, unless the rules have a value of that name.
const ResultName = "result"

// A Condition narrows a question to the games in which it holds at the end.
type Condition struct {
	Text   string
	Result *Local
	Test   *Func // it may borrow Result
}

// An Example is a test written in the rules.
type Example struct {
	Title    string
	Span     source.Span
	Scenario *Reference
	Givens   map[*Global]*Func
	Body     *Func
}

// A Choice is one place where a player decides.
type Choice struct {
	Part   string
	Name   string
	Prompt string // as it is written
	Pinned bool   // a tactic stands in for its default
	Type   *value.Type
	Span   source.Span
}

// Rule returns the rule of that name, or nil.
func (p *Program) Rule(name string) *Func {
	return find(p.Rules, name, func(f *Func) string { return f.Name })
}

// Global returns the setting, input or state of that name, or nil.
func (p *Program) Global(name string) *Global {
	return find(p.Globals, name, func(g *Global) string { return g.Name })
}

// Question returns the question of that name, or nil.
func (p *Program) Question(name string) *Question {
	return find(p.Questions, name, func(q *Question) string { return q.Name })
}

// Choice returns the first choice of that name, or nil.
func (p *Program) Choice(name string) *Choice {
	return find(p.Choices, name, func(c *Choice) string { return c.Name })
}

// ChoiceNames lists the choices, each name once.
func (p *Program) ChoiceNames() []string {
	list := names.Of(p.Choices, func(c *Choice) string { return c.Name })
	slices.Sort(list)
	return slices.Compact(list)
}

// Layer returns a file's place among the layers, or -1.
func (p *Program) Layer(file *source.File) int { return slices.Index(p.Layers, file) }

// find returns the item of that name or, failing that, the first whose name differs only in its gaps.
func find[T any](items []*T, name string, nameOf func(*T) string) *T {
	for _, form := range []func(string) string{names.Fold, names.Loose} {
		key := form(name)
		if i := slices.IndexFunc(items, func(item *T) bool { return form(nameOf(item)) == key }); i >= 0 {
			return items[i]
		}
	}
	return nil
}
