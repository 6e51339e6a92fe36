// Package syntax turns a rule file into declarations.
//
// Our own lexer decides what is legal. The file is then read one logical line at a time:
// participle parses each line, expr parses the expressions in it, and open blocks wait on a
// stack. A line that fails leaves a broken node behind, so every mistake is reported and
// none is reported twice. Table cells stay as spans, since what they mean depends on types.
package syntax

import (
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// A File is a parsed rule file.
type File struct {
	Source  *source.File
	Name    Name
	Title   string
	Help    string
	Extends []Path
	Uses    []Use
	Sample  *Path
	Start   Expr
	Carried []Name // each with its dots, as in unit.men
	Decls   []*Decl
	Flawed  bool // what it extends or uses could not be read
}

// A Name is a name as it was typed. The zero Name is none.
type Name struct {
	Text string
	Span source.Span
}

// Key returns the form in which names are compared.
func (n Name) Key() string { return names.Fold(n.Text) }

// A Path names another file.
type Path struct {
	Text string
	Span source.Span
}

// Mode says how a declaration treats one of the same name in a base.
type Mode string

// The modes.
const (
	Declare Mode = ""
	Amend   Mode = "amend"
	Replace Mode = "replace"
	Reset   Mode = "set"
	Drop    Mode = "drop"
)

// A Decl is a declaration. Its Keyword says which of the parts it uses.
type Decl struct {
	Keyword string
	Mode    Mode
	Name    Name
	Title   string
	Help    string
	Span    source.Span // all its lines, with the help above
	Broken  bool        // its first line could not be read
	Flawed  bool        // one of its other lines could not be read

	Params    []*Field
	HasParams bool  // it has brackets, even empty ones
	Type      *Type // of a global, or of a rule's result
	Value     Expr  // after = or on

	Across   Expr // table
	Shift    Expr // ladder
	Rounding Name // ladder
	After    Expr // question
	Given    Expr // question
	By       Expr // procedure: whose order it is

	Words     []Word
	Faces     []Expr // die
	Fields    []*Field
	Modifiers []*Modifier
	Clauses   []*Clause // an arrival's, or the limit of some modifiers
	Grids     []*Grid   // a table's rows, then those of each amendment
	Body      []Stmt
	Remains   []Expr // for an editor, of the lines outside Body that could not be read
}

// A Word is one of a set, with its place if an amendment gives one.
type Word struct {
	Name   Name
	Beside Name
	After  bool
}

// A Field is a field of a record, or a parameter. Type and Default may be nil.
type Field struct {
	Name    Name
	Type    *Type
	Default Expr
	Title   string
}

// A Type is a name or a range, inside some number of "list of".
type Type struct {
	Span  source.Span
	Lists int
	Name  Name
	Range *value.Range
	// Broken says that a mistake in it has been reported.
	Broken bool
}

// A Modifier is one line of a list, or with Drop the removal of one.
type Modifier struct {
	Amount    Expr
	Label     *Text
	Per, When Expr
	Drop      bool
}

// A Clause is a line such as "eases by 1" or "limit -3 to +3", named by its first word.
type Clause struct {
	Name      Name
	Value, To Expr
	OrLess    bool
}

// A Grid is the rows of a table or ladder as one file gives them. Header is nil if it was left out.
type Grid struct {
	Header *Row
	Rows   []*Row
}

// A Row is a line of cells, each trimmed.
type Row struct {
	Span  source.Span
	Cells []source.Span
}

// An Expr is an expression.
type Expr interface{ Span() source.Span }

// A Stmt is a statement.
type Stmt interface{ Span() source.Span }

type node struct{ span source.Span }

func (n node) Span() source.Span { return n.span }

// The expressions.
type (
	// Bad stands for a mistake that has been reported.
	Bad struct {
		node
		tokens []token // those that could not be made sense of
	}
	// Literal is a number, ratio, percent, yes or no.
	Literal struct {
		node
		Type  *value.Type
		Value value.Value
	}
	// Dice is such as 2d6.
	Dice struct {
		node
		Count, Sides int64
	}
	// Text is text, whose parts are Chars and the expressions in braces.
	Text struct {
		node
		Parts []Expr
	}
	// Chars is a fixed part of a Text.
	Chars struct {
		node
		Text string
	}
	// Ident is a name that stands for a value.
	Ident struct {
		node
		Name Name
	}
	// Paren is an expression in round brackets.
	Paren struct {
		node
		X Expr
	}
	// List is items in square brackets.
	List struct {
		node
		Items []Expr
	}
	// Unary is a sign or "not".
	Unary struct {
		node
		Op string
		X  Expr
	}
	// Binary has its Op in one spelling: "is" and "is not" for == and !=.
	Binary struct {
		node
		Op   string
		X, Y Expr
	}
	// Cond is if … then … else.
	Cond struct {
		node
		If, Then, Else Expr
	}
	// Where is "x in xs where c".
	Where struct {
		node
		Name       Name
		List, Test Expr
	}
	// Member is x.name.
	Member struct {
		node
		X    Expr
		Name Name
	}
	// Index is x[i].
	Index struct {
		node
		X, I Expr
	}
	// Call is f(args), where Fun is an Ident or a Member.
	Call struct {
		node
		Fun  Expr
		Args []Arg
	}
)

// An Arg is an argument, with the name of its parameter if it gives one.
type Arg struct {
	Name  Name
	Value Expr
}

// The statements.
type (
	// Let makes a name.
	Let struct {
		node
		Name  Name
		Type  *Type
		Value Expr
	}
	// Set changes a place; Op is =, += or -=.
	Set struct {
		node
		Place Expr
		Op    string
		Value Expr
	}
	// If is a chain of branches, and also any statement that ends in "when".
	If struct {
		node
		Branches []*Branch
	}
	// For goes through a list.
	For struct {
		node
		Name        Name
		List, Where Expr
		Body        []Stmt
	}
	// Repeat goes round a number of times.
	Repeat struct {
		node
		Times Expr
		Body  []Stmt
	}
	// While goes round while a condition holds.
	While struct {
		node
		Test Expr
		Body []Stmt
	}
	// Secret hides its body from all but one side, or with none from all but the umpire.
	Secret struct {
		node
		Side Expr
		Body []Stmt
	}
	// Stop leaves a loop.
	Stop struct{ node }
	// Return leaves a procedure.
	Return struct {
		node
		Value Expr
	}
	// Do calls a rule.
	Do struct {
		node
		Call Expr
	}
	// Choose is a player's decision.
	Choose struct {
		node
		Name                      Name
		From, Prompt, By, Default Expr
	}
	// Require refuses the command unless a condition holds.
	Require struct {
		node
		Test, Message Expr
	}
	// Say writes a line.
	Say struct {
		node
		Text Expr
	}
	// Show draws a table or, with Across, a grid.
	Show struct {
		node
		List, Title                        Expr
		Columns                            []Column
		Across, AcrossOver, Down, DownOver Expr
	}
	// Given fixes a setting or input, or with Scenario the scenario, for one example.
	Given struct {
		node
		Name     Name
		Value    Expr
		Scenario *Path
	}
	// Faces is an example's "dice" line.
	Faces struct {
		node
		Values []Expr
	}
	// Answer gives an example's next answers to a choice.
	Answer struct {
		node
		Name   Name
		Values []Expr
	}
	// Expect tests a condition or, with Refusal, that the call in Test is refused.
	Expect struct {
		node
		Test, Refusal Expr
	}
)

// A Branch is one arm of an If. Test is nil for the last "else".
type Branch struct {
	Test Expr
	Body []Stmt
}

// A Column is one of a shown table's. Heading may be nil.
type Column struct{ Heading, Value Expr }

// Bare returns x without any round brackets about it.
func Bare(x Expr) Expr {
	for {
		paren, ok := x.(*Paren)
		if !ok {
			return x
		}
		x = paren.X
	}
}
