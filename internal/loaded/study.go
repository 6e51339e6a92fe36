package loaded

import (
	"rulesrun/internal/ir"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// A Study is what an editor needs to know of a file. Given to lang as the opener of its files, it has the
// parser and the checker note what they find, and go on past a base that cannot be read.
type Study struct {
	source.Opener
	// Cursor is an offset inside the name in the main file for which Offers are wanted, or is NoCursor.
	Cursor int

	Main *source.File
	// Incomplete says that some base or part could not be read.
	Incomplete bool
	Lexemes    []Lexeme  // of the main file, in no order
	Links      []Link    // likewise
	Uses       []Use     // in every file, each place once, in no order
	Declared   []*Symbol // the top version of each declaration
	Offers     []Offer   // the likeliest first
}

// NoCursor asks for no offers.
const NoCursor = -1

// A Kind says what a stretch of text is.
type Kind string

// The kinds that the parser can tell.
const (
	Keyword  Kind = "keyword"
	Comment  Kind = "comment"
	Text     Kind = "text"
	Number   Kind = "number"
	Dice     Kind = "dice"
	Operator Kind = "operator"
	Bar      Kind = "bar"
	Heading  Kind = "heading"
	Key      Kind = "key"
	Cell     Kind = "cell"
	Name     Kind = "name"
)

// The kinds of Symbol.
const (
	Word      Kind = "word"
	Rule      Kind = "rule"
	Builtin   Kind = "builtin"
	Setting   Kind = "setting"
	State     Kind = "state"
	Field     Kind = "field"
	Parameter Kind = "parameter"
	Local     Kind = "local"
	Type      Kind = "type"
	Part      Kind = "part"
)

// Column is the Keyword of a field that is a column of a table.
const Column = "column"

// A Lexeme is a stretch of the main file, within one line.
type Lexeme struct {
	Start, End int
	Kind       Kind
}

// A Link is the name of another file.
type Link struct {
	Span source.Span
	Name string
	Kind source.Kind
}

// A Symbol is something that a name can stand for.
type Symbol struct {
	Kind        Kind
	Name        string // in full
	Title, Help string
	// First is the name where it was first declared, and so is the same for every version. A built-in has none.
	First source.Span
	// Span is the name in this version.
	Span source.Span
	// Type is that of a value or of a rule's result, or the one that a type's name stands for. It may be nil.
	Type *value.Type
	// Usage shows a built-in or a keyword in use.
	Usage string
	// Owner is the name of a field's record, or of a parameter's rule.
	Owner string

	// The rest is for a declaration.
	Keyword string
	Part    string
	Func    *ir.Func
	Value   source.Span   // of a setting, an input or state
	Written []source.Span // the last whole version, and the changes to that
	Beneath *Symbol
}

// A Use is a name, less any part's in front of it, and what it stands for.
type Use struct {
	Span     source.Span
	Symbol   *Symbol
	Declares bool // it declares or changes the symbol
	Beneath  bool // it follows `base.`
	// Prefix is where a part's name would go, for the use to mean the same outside that part.
	// It is 0 if none is needed.
	Prefix int
}

// An Offer is something that could be written at the cursor.
type Offer struct {
	Text   string
	Suffix string // what must follow, such as a call's bracket
	Symbol *Symbol
}
