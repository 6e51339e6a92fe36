package check

// For an editor, the checker notes what each name stands for as it resolves it. Every method here does
// nothing unless there are notes. Trials note nothing, and each pass starts afresh, so the last one stands.

import (
	"cmp"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/loaded"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
	"rulesrun/stdlib"
)

// notes are those of one pass.
type notes struct {
	*Editor
	uses    []loaded.Use
	placed  map[source.Span]int // where each is among the uses
	defs    map[*layers.Def]*loaded.Symbol
	members map[source.Span]*loaded.Symbol // words, fields and locals, by where they are declared
	lent    map[*ir.Local]syntax.Name      // the other name of an `it`
	seen    map[syntax.Expr]bool
	offers  []offer
	offered bool // the checker has come to the cursor
}

func newNotes(editor *Editor) *notes {
	if editor == nil {
		return nil
	}
	size := len(editor.Main.Text) / 16
	return &notes{
		Editor: editor, uses: make([]loaded.Use, 0, size), placed: make(map[source.Span]int, size),
		defs: map[*layers.Def]*loaded.Symbol{}, members: map[source.Span]*loaded.Symbol{},
		lent: map[*ir.Local]syntax.Name{}, seen: map[syntax.Expr]bool{},
	}
}

func (s *scope) noting() bool { return s.notes != nil && (!s.trial || s.salvaging) }

// note records a use. What is only salvaged gives way to what was checked in earnest.
func (s *scope) note(use loaded.Use) {
	n := s.notes
	use.Declares = use.Declares || use.Span == use.Symbol.Span
	switch i, known := n.placed[use.Span]; {
	case use.Span.Start == use.Span.End:
	case !known:
		n.placed[use.Span] = len(n.uses)
		n.uses = append(n.uses, use)
	case !s.salvaging:
		n.uses[i] = use
	}
}

// noteName records the use of a name that may start with a part's.
func (s *scope) noteName(name syntax.Name, use loaded.Use) {
	written, done := name.Span.Text(), 0
	for dot := range len(written) {
		if written[dot] != '.' {
			continue
		}
		if part := s.partCalled(names.Full(layers.PartAt(name.Span), written[:dot])); part != nil {
			s.note(loaded.Use{Span: name.Span.Slice(done, dot), Symbol: s.partSymbol(part)})
		}
		done = dot + 1
	}
	use.Span = name.Span.From(done)
	s.note(use)
}

func (c *Checker) partCalled(full string) *layers.Part {
	for _, part := range c.merged.Parts {
		if names.Fold(part.Name) == names.Fold(full) {
			return part
		}
	}
	return nil
}

func (s *scope) noteDef(name syntax.Name, def *layers.Def) {
	if s.noting() && def != nil {
		s.noteName(name, loaded.Use{Symbol: s.notes.symbolOf(def), Prefix: name.Span.Start})
	}
}

func (s *scope) noteBeneath(name syntax.Name, def *layers.Def) {
	if s.noting() {
		s.noteName(name, loaded.Use{Symbol: s.notes.symbolOf(def), Beneath: true})
	}
}

func (s *scope) noteBuiltin(name syntax.Name, builtin *stdlib.Builtin) {
	if s.noting() {
		s.note(loaded.Use{Span: name.Span, Symbol: builtinSymbol(builtin)})
	}
}

func (s *scope) notePlainType(name syntax.Name, t *value.Type) {
	if s.noting() && name.Span.Text() == name.Text {
		s.note(loaded.Use{Span: name.Span, Symbol: &loaded.Symbol{Kind: loaded.Type, Name: name.Key(), Type: t}})
	}
}

// noteWord is for a word that is written as a name.
func (s *scope) noteWord(name syntax.Name, set *value.Type) {
	if s.noting() {
		_, bare := names.Split(name.Text)
		if symbol := s.notes.wordSymbol(set, bare); symbol != nil {
			s.noteName(name, loaded.Use{Symbol: symbol, Prefix: name.Span.Start})
		}
	}
}

// noteWordOf is for a word whose place says which set it is from: in a cell, or after the set's name.
func (s *scope) noteWordOf(at source.Span, set *value.Type) {
	if s.noting() && set.Words != nil {
		if symbol := s.notes.wordSymbol(set, at.Text()); symbol != nil {
			s.note(loaded.Use{Span: at, Symbol: symbol})
		}
	}
}

func (s *scope) noteChoice(name syntax.Name, choice *ir.Choice) {
	if s.noting() {
		s.noteName(name, loaded.Use{Symbol: s.notes.member(loaded.Local, choice.Name, choice.Span)})
	}
}

// noteCarried notes such as unit.men, whose record is declared by def.
func (s *scope) noteCarried(name syntax.Name, def *layers.Def) {
	if dot := strings.LastIndexByte(name.Span.Text(), '.'); s.noting() && dot > 0 {
		owner, field := name.Span.Slice(0, dot).Trim(), name.Span.From(dot+1).Trim()
		s.noteDef(syntax.Name{Text: owner.Text(), Span: owner}, def)
		s.noteField(field, s.types[def], s.types[def].Record.Field(field.Text()))
	}
}

func (s *scope) noteField(at source.Span, owner *value.Type, field *value.Field) {
	if s.noting() && field != nil {
		s.note(loaded.Use{Span: at, Symbol: s.notes.fieldSymbol(owner, field)})
	}
}

// noteColumns notes the headings that give a table's rows their fields.
func (s *scope) noteColumns(t *value.Type, written *value.Record) {
	if !s.noting() {
		return
	}
	for i, field := range written.Fields {
		at, _, _ := strings.Cut(field.Span.Text(), field.Title)
		if len(at) < len(field.Span.Text()) {
			label := field.Span.Slice(len(at), len(at)+len(field.Title))
			s.note(loaded.Use{Span: label, Symbol: s.notes.fieldSymbol(t, t.Record.Fields[i]), Declares: true})
		}
	}
}

func (s *scope) noteLocal(at source.Span, local *ir.Local) {
	if !s.noting() || at.File == nil {
		return
	}
	named := *local
	if lent, found := s.notes.lent[local]; found && names.Fold(at.Text()) == lent.Key() {
		named.Name, named.Span = lent.Text, lent.Span
	}
	if names.Fold(at.Text()) == names.Fold(named.Name) { // an inherited `by` may have been renamed
		s.note(loaded.Use{Span: at, Symbol: s.notes.localSymbol(&named)})
	}
}

// salvage notes what it can of expressions that a mistake has kept from being checked.
func (s *scope) salvage(xs ...syntax.Expr) {
	if !s.noting() {
		return
	}
	quiet := s.quiet()
	quiet.salvaging = true
	quiet.called = map[*rule]bool{}
	for _, x := range xs {
		if bad, broken := x.(*syntax.Bad); broken {
			quiet.salvage(bad.SoundParts()...)
		} else if x != nil && !s.notes.seen[x] {
			quiet.expr(x, nil)
		}
	}
}

// salvageCall is for the arguments of a call, which one that fails may have left unchecked.
func (s *scope) salvageCall(x *syntax.Call, n *ir.Node) {
	if !s.noting() || n.Op != ir.Broken {
		return
	}
	for _, arg := range x.Args {
		s.salvage(arg.Value)
		s.notes.seen[arg.Value] = true // or calls inside calls would be gone through ever more often
	}
}

var declaredKinds = map[string]loaded.Kind{
	"setting": loaded.Setting, "input": loaded.State, "state": loaded.State, "words": loaded.Type, "record": loaded.Type,
}

// symbolOf returns the symbol of one version of a declaration. Its type is filled in at the end.
func (n *notes) symbolOf(def *layers.Def) *loaded.Symbol {
	if def == nil {
		return nil
	}
	if symbol := n.defs[def]; symbol != nil {
		return symbol
	}
	symbol := &loaded.Symbol{
		Kind: cmp.Or(declaredKinds[def.Keyword], loaded.Rule), Name: def.Name.Text, Title: def.Title, Help: def.Help,
		First: def.First().Name.Span, Span: def.Name.Span, Keyword: def.Keyword, Part: def.Part, Written: def.Written,
		Beneath: n.symbolOf(def.Beneath),
	}
	if def.Space() == layers.Values && def.Value != nil {
		symbol.Value = def.Value.Span()
	}
	if symbol.Help == "" && symbol.Beneath != nil {
		symbol.Help = symbol.Beneath.Help
	}
	n.defs[def] = symbol
	return symbol
}

// member returns the symbol of whatever is declared at a place, and makes it if there is none yet.
func (n *notes) member(kind loaded.Kind, name string, at source.Span) *loaded.Symbol {
	symbol := n.members[at]
	if symbol == nil {
		symbol = &loaded.Symbol{Kind: kind, Name: name, First: at, Span: at}
		if at.File != nil {
			n.members[at] = symbol
		}
	}
	return symbol
}

func (n *notes) wordSymbol(set *value.Type, word string) *loaded.Symbol {
	v, found := set.Words.Find(word)
	if !found {
		return nil
	}
	symbol := n.member(loaded.Word, set.Words.Words[v.N], set.Words.Places[v.N])
	symbol.Type = set
	return symbol
}

func (n *notes) fieldSymbol(owner *value.Type, field *value.Field) *loaded.Symbol {
	symbol := n.member(loaded.Field, field.Name, field.Span)
	symbol.Owner, symbol.Type = owner.Record.Name, field.Type
	if owner.Kind == value.RowKind {
		symbol.Keyword = loaded.Column
	}
	return symbol
}

func (n *notes) localSymbol(local *ir.Local) *loaded.Symbol {
	symbol := n.member(loaded.Local, local.Name, local.Span)
	symbol.Type = local.Type
	return symbol
}

func (c *Checker) partSymbol(part *layers.Part) *loaded.Symbol {
	symbol := c.notes.member(loaded.Part, part.Name, part.Use.Name.Span)
	symbol.Title, symbol.Help = part.Main.Title, part.Main.Help
	return symbol
}

func builtinSymbol(builtin *stdlib.Builtin) *loaded.Symbol {
	return &loaded.Symbol{Kind: loaded.Builtin, Name: builtin.Name, Help: builtin.Help, Usage: builtin.Usage}
}

// specials describes the calls that the checker lowers for itself.
var specials = map[string]*stdlib.Builtin{
	"odds":    {Name: "odds", Usage: "odds(d10 >= 8)", Help: "The exact chance that a condition holds."},
	"mean":    {Name: "mean", Usage: "mean(2d6)", Help: "The exact average of a number."},
	"on_turn": {Name: "on_turn", Usage: "reserves.on_turn(3)", Help: "Tries an arrival for one turn, and gives yes or no."},
}
