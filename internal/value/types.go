package value

import (
	"fmt"
	"math"
	"sync/atomic"

	"rulesrun/internal/names"
	"rulesrun/internal/source"
)

// Kind is the sort of a type.
type Kind uint8

// The kinds. Unknown is the type of a mistake: it fits anything, so that one mistake gives one message.
const (
	UnknownKind Kind = iota
	NothingKind
	NumberKind
	RatioKind
	PercentKind
	BoolKind
	TextKind
	WordKind
	RecordKind
	RowKind
	ListKind
	DiceKind // dice not yet thrown, held as the text that wrote them
)

// A Type says what a name can hold.
type Type struct {
	Kind   Kind
	Range  *Range   // for whole numbers so declared
	Words  *WordSet // WordKind
	Record *Record  // RecordKind and RowKind
	Item   *Type    // ListKind; nil for an empty list whose items nothing has settled

	// Because is the cell that made a table's column text.
	Because source.Span
	// Column is the column of a table that some text comes from.
	Column *Column
	// Printing is how the column that a number comes from writes it.
	Printing *Printing
}

// The types that need no declaration.
var (
	Unknown = &Type{Kind: UnknownKind}
	Nothing = &Type{Kind: NothingKind}
	Number  = &Type{Kind: NumberKind}
	Ratio   = &Type{Kind: RatioKind}
	Percent = &Type{Kind: PercentKind}
	YesNo   = &Type{Kind: BoolKind}
	Text    = &Type{Kind: TextKind}
	Dice    = &Type{Kind: DiceKind}
)

// List returns the type "list of item".
func List(item *Type) *Type {
	if item != nil && item.Kind == UnknownKind {
		return Unknown
	}
	return &Type{Kind: ListKind, Item: item}
}

// A Range bounds a whole number. An open end is the furthest int64.
type Range struct{ Low, High int64 }

// Holds reports whether v is a whole number in the range.
func (r Range) Holds(v Value) bool { return v.Plain() && r.Low <= v.N && v.N <= r.High }

// Describe returns the range in words.
func (r Range) Describe() string {
	switch {
	case r.High == math.MaxInt64:
		return fmt.Sprintf("a whole number, %d or more", r.Low)
	case r.Low == math.MinInt64:
		return fmt.Sprintf("a whole number, %d or less", r.High)
	}
	return fmt.Sprintf("a whole number from %d to %d", r.Low, r.High)
}

// A WordSet is a declared set of words, in order.
type WordSet struct {
	Part   string // of a game of several rulesets; Name starts with it
	Name   string
	Words  []string
	Places []source.Span
	index  map[string]int
}

// Add appends a word, and reports whether it was new.
func (s *WordSet) Add(word string, at source.Span) bool {
	if _, taken := s.Find(word); taken {
		return false
	}
	if s.index == nil {
		s.index = map[string]int{}
	}
	s.index[names.Loose(word)] = len(s.Words)
	s.Words, s.Places = append(s.Words, word), append(s.Places, at)
	return true
}

// Find returns a word, typed in any case and with or without spaces.
func (s *WordSet) Find(word string) (Value, bool) {
	i, ok := s.index[names.Loose(word)]
	return Int(int64(i)), ok
}

// All returns the list of the words.
func (s *WordSet) All() Value {
	items := make([]Value, len(s.Words))
	for i := range items {
		items[i] = Int(int64(i))
	}
	return ListOf(items)
}

// A Record describes a declared record, or the rows of a table.
type Record struct {
	Part   string // of a game of several rulesets; Name starts with it
	Name   string
	Fields []*Field
	Span   source.Span
	Index  int // among the program's records
	// Incomplete says that a mistake hides some of the fields.
	Incomplete bool
	index      map[string]*Field
}

// Bare returns the name as the record's own part writes it.
func (r *Record) Bare() string { return names.Within(r.Part, r.Name) }

// A Field is one of a record's values, or a column of a table.
type Field struct {
	Name  string
	Title string
	Type  *Type
	Index int
	Span  source.Span
	// Carried says that it outlasts a game.
	Carried bool
	// Assigned says that code has been compiled which sets it. Until then, no record's value of it can change.
	Assigned atomic.Bool
}

// Add appends a field, and reports whether its name was new.
func (r *Record) Add(f *Field) bool {
	if r.Field(f.Name) != nil {
		return false
	}
	if r.index == nil {
		r.index = map[string]*Field{}
	}
	f.Index, r.index[names.Loose(f.Name)] = len(r.Fields), f
	r.Fields = append(r.Fields, f)
	return true
}

// Field returns the field of that name, or nil.
func (r *Record) Field(name string) *Field { return r.index[names.Loose(name)] }

// NameField returns the field by which the record prints, or nil.
func (r *Record) NameField() *Field { return r.index["name"] }

// FieldNames lists the fields.
func (r *Record) FieldNames() []string {
	return names.Of(r.Fields, func(f *Field) string { return f.Name })
}

// IsUnknown reports whether a mistake has already been reported for t.
func (t *Type) IsUnknown() bool { return t.Kind == UnknownKind }

// IsNumber reports whether t is a number or a ratio.
func (t *Type) IsNumber() bool { return t.Kind == NumberKind || t.Kind == RatioKind }

// IsAmount reports whether values of t can be added.
func (t *Type) IsAmount() bool { return t.IsNumber() || t.Kind == PercentKind }

// IsOrdered reports whether values of t can be compared with < and sorted.
func (t *Type) IsOrdered() bool { return t.IsAmount() || t.Kind == WordKind || t.Kind == TextKind }

// Unsettled reports whether t is that of an empty list with nothing to say what it would hold.
func (t *Type) Unsettled() bool {
	return t.Kind == ListKind && (t.Item == nil || t.Item.Unsettled())
}

// Bounded reports whether storing a value as t needs a check.
func (t *Type) Bounded() bool {
	return t.Range != nil || t.Item != nil && t.Item.Bounded()
}

// Unbounded returns t without its ranges, which hold only where they were declared.
func (t *Type) Unbounded() *Type {
	switch {
	case t.Range != nil && t.Printing != nil:
		return &Type{Kind: NumberKind, Printing: t.Printing}
	case t.Range != nil:
		return Number
	case t.Bounded():
		return List(t.Item.Unbounded())
	}
	return t
}

// Common returns the type that holds both a and b, or nil if there is none.
func Common(a, b *Type) *Type {
	switch {
	case a == b, b.IsUnknown():
		return a
	case a.IsUnknown():
		return b
	case a.Kind == b.Kind && a.Printing != nil && b.Printing != nil:
		return printedAlike(a, b)
	case a.IsNumber() && b.IsNumber():
		if a.Kind == RatioKind && b.Kind == RatioKind {
			return Ratio
		}
		return Number
	case a.Kind != b.Kind || a.Words != b.Words || a.Record != b.Record:
		return nil
	case a.Kind != ListKind, b.Item == nil:
		return a.Bare()
	case a.Item == nil:
		return b
	}
	if item := Common(a.Item, b.Item); item != nil {
		return List(item)
	}
	return nil
}

// String returns the type as a rule file writes it.
func (t *Type) String() string {
	switch {
	case t.Range != nil && t.Range.High == math.MaxInt64:
		return fmt.Sprintf("%d..", t.Range.Low)
	case t.Range != nil && t.Range.Low == math.MinInt64:
		return fmt.Sprintf("..%d", t.Range.High)
	case t.Range != nil:
		return fmt.Sprintf("%d..%d", t.Range.Low, t.Range.High)
	case t.Words != nil:
		return t.Words.Name
	case t.Record != nil:
		return t.Record.Name
	case t.Item != nil:
		return "list of " + t.Item.String()
	}
	return kindNames[t.Kind]
}

var kindNames = [...]string{
	"value", "nothing", "number", "ratio", "percent", "yes/no", "text", ListKind: "list", DiceKind: "dice",
}

// Describe returns the type as a sentence names it: "a number", "text".
func (t *Type) Describe() string {
	switch t.Kind {
	case NothingKind, TextKind, DiceKind:
		return t.String()
	case NumberKind:
		return "a number"
	case BoolKind:
		return "yes or no"
	case WordKind:
		return "a word of " + t.Words.Name
	case RecordKind:
		return "one " + t.Record.Name
	case RowKind:
		return "a row of " + t.Record.Name
	}
	return "a " + t.Unbounded().String()
}
