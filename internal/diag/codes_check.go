package diag

// The mistakes in names, which the checker finds.
const (
	UnknownName     Code = "unknown-name"      // a value's name that nothing declares
	UnknownRule     Code = "unknown-rule"      // a call of a rule that nothing declares
	UnknownType     Code = "unknown-type"      // a type's name that nothing declares
	UnknownField    Code = "unknown-field"     // a field that the record, row or other value lacks
	UnknownChoice   Code = "unknown-choice"    // an answer or tactic for a choice that no rule makes
	UnknownArgument Code = "unknown-argument"  // a value given by a name that the rule does not take
	NothingBeneath  Code = "nothing-beneath"   // base.NAME, where there is no older version
	NeedsBrackets   Code = "needs-brackets"    // a rule's name that stands without its call
	NotCallable     Code = "not-callable"      // brackets after something that is not a rule
	AmbiguousWord   Code = "ambiguous-word"    // a word that is in several sets, with nothing to say which
	NeedsPart       Code = "needs-part"        // a name of some part's, which must be given in full
	RepeatedName    Code = "repeated-name"     // a word, field, parameter, heading or local that is made twice
	StatementAsName Code = "statement-as-name" // a procedure named by a word that starts a statement
	CircularValue   Code = "circular-value"    // a setting that is worked out from itself
)

// The mistakes in types, calls and statements.
const (
	WrongType        Code = "wrong-type"        // a value of one type where another is needed
	NeedsType        Code = "needs-type"        // a type that cannot be worked out, and must be stated
	MissingArgument  Code = "missing-argument"  // a call that leaves out a value with no default
	ExtraArgument    Code = "extra-argument"    // a call with more values than the rule takes
	RepeatedArgument Code = "repeated-argument" // a value that is given twice
	ArgumentOrder    Code = "argument-order"    // values in an order that cannot be matched
	SpokenForm       Code = "spoken-form"       // `or` or `of`, used as in speech
	ForbiddenEffect  Code = "forbidden-effect"  // dice, a change or a choice where there may be none
	NeedsDice        Code = "needs-dice"        // a value to be thrown again that throws nothing
	CannotSet        Code = "cannot-set"        // `set` or `given`, of something that it cannot change
	MissingReturn    Code = "missing-return"    // a way through a procedure that gives no value
	OutOfPlace       Code = "out-of-place"      // a line or call that belongs in another kind of block
	LostValue        Code = "lost-value"        // a value that is worked out and then thrown away
	NeverGiven       Code = "never-given"       // a text that is compared with a table that has no such result
	ThrownAgain      Code = "thrown-again"      // a table that is thrown afresh in each test of one `if`
	SharedRecord     Code = "shared-record"     // a list that holds one record many times
	BreaksBase       Code = "breaks-base"       // a variant's change that its base cannot work with
)

// The mistakes in the parts of a declaration.
const (
	MissingClause   Code = "missing-clause"     // a rule without a line that it must have
	RepeatedClause  Code = "repeated-clause"    // a line that a rule may have only once
	IdleClause      Code = "idle-clause"        // a clause that cannot do what it says
	WrongColumns    Code = "wrong-columns"      // too few or too many columns, or not those of the base
	AmbiguousCell   Code = "ambiguous-cell"     // a cell that means different things in different games
	UnthrownCell    Code = "unthrown-cell"      // dice in a column that is read as text
	OtherDice       Code = "other-dice"         // dice in a heading that are not those that the table throws
	MixedUnits      Code = "mixed-units"        // keys of one table in different units
	RangeAsRung     Code = "range-as-rung"      // a ladder's rung that is not one number
	CannotCarry     Code = "cannot-carry"       // a `carry` of what is neither an input nor a field
	WrongWayRound   Code = "wrong-way-round"    // a range, limit or ladder that falls
	NoRowForValue   Code = "no-row-for-value"   // a look-up that no row or column answers
	TwoRowsForValue Code = "two-rows-for-value" // a look-up that two rows or columns answer
)

// The faults in values, most of which show only when the rules run.
const (
	OutOfRange      Code = "out-of-range"     // a number that its place does not allow
	NotANumber      Code = "not-a-number"     // text that cannot be read as a number or a ratio
	DivisionByZero  Code = "division-by-zero" // a division by 0
	NoSuchItem      Code = "no-such-item"     // a position or value that a list does not have
	NoTwin          Code = "no-twin"          // a record that stands for nothing in another part
	UnknownRecord   Code = "unknown-record"   // a name that no record has
	AmbiguousRecord Code = "ambiguous-record" // a name that several records have
)
