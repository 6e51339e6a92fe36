package diag

// Mistakes that any reader may find.
const (
	// Unreadable is a file that is missing, or cannot be read as text.
	Unreadable Code = "unreadable"
	// OverLimit is anything that is past a limit on its size.
	OverLimit Code = "over-limit"
	// UnknownWord is a word that is not one of its set.
	UnknownWord Code = "unknown-word"
	// LoadStopped says that the caller cancelled the loading of some rules.
	LoadStopped Code = "load-stopped"
)

// The mistakes in a line, which the parser finds.
const (
	UnknownKeyword   Code = "unknown-keyword"   // a line that starts with no keyword of the language
	MissingKeyword   Code = "missing-keyword"   // a line that lacks a keyword such as `set`
	ForeignSyntax    Code = "foreign-syntax"    // a sign or phrase from a spreadsheet, a program or speech
	UnknownCharacter Code = "unknown-character" // a character that means nothing outside quotes
	MalformedNumber  Code = "malformed-number"  // digits with letters stuck to them
	ReservedName     Code = "reserved-name"     // a word of the language, used as a name
	SpacedName       Code = "spaced-name"       // a name with a space or a hyphen in it
	UnexpectedToken  Code = "unexpected-token"  // a word, sign or comment where it cannot stand
	UnfinishedLine   Code = "unfinished-line"   // a line or expression that lacks a part of its form
	MissingValue     Code = "missing-value"     // nothing, where a value must stand
	NeedsGrouping    Code = "needs-grouping"    // an expression that must be put in brackets, or split
	UnclosedText     Code = "unclosed-text"     // text with no closing quote
	UnmatchedBracket Code = "unmatched-bracket" // a bracket or brace that has no partner
	MissingEnd       Code = "missing-end"       // a block that is never closed
	StrayEnd         Code = "stray-end"         // an `end` that closes nothing, or has words after it
	StrayElse        Code = "stray-else"        // an `else` that no `if` is waiting for
)

// The mistakes in the rows of a table, as they are written.
const (
	MalformedKey Code = "malformed-key" // a key that is no number or range
	AmbiguousKey Code = "ambiguous-key" // a key or row that can be read in two ways
	MalformedRow Code = "malformed-row" // a line that is not a whole row
	DoubtfulDice Code = "doubtful-dice" // dice that rulebooks mean in another way, such as d666
	MissingRows  Code = "missing-rows"  // a table with no rows, or without a header that it needs
)

// The mistakes in laying variants over their bases, and in laying out a file.
const (
	UnknownRuleset   Code = "unknown-ruleset"   // a bare name that is neither built in nor a file
	CircularExtends  Code = "circular-extends"  // files that extend or use one another
	PartName         Code = "part-name"         // a name that a part cannot have, or that no part has
	NothingToChange  Code = "nothing-to-change" // a variant's change to something that its base lacks
	AlreadyDeclared  Code = "already-declared"  // a second declaration of a name
	WrongChange      Code = "wrong-change"      // a change that `amend`, `set` or `replace` cannot make
	VariantsConflict Code = "variants-conflict" // two variants, neither built on the other, that replace one thing
	LossyEncoding    Code = "lossy-encoding"    // a file that cannot be saved again as it was
)
