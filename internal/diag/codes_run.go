package diag

// The mistakes in a scenario, a roster or a typed value.
const (
	BadYAML         Code = "bad-yaml"         // a scenario that cannot be read as YAML, or is not a set of names
	BadJSON         Code = "bad-json"         // a scenario that cannot be read as JSON
	BadCSV          Code = "bad-csv"          // a roster's row that cannot be cut into its cells
	StrayQuote      Code = "stray-quote"      // a quote that seems to have taken in other cells or rows
	SplitValue      Code = "split-value"      // a value that a comma or a # seems to have cut short
	WhichSheet      Code = "which-sheet"      // a workbook's sheet that is not there, or is not named and not obvious
	BadCell         Code = "bad-cell"         // a workbook's cell that is a date, a percent, an error or a formula with no value
	MissingHeader   Code = "missing-header"   // a roster with no row of headings
	EmptySheet      Code = "empty-sheet"      // a roster with headings, and no records under them
	UnusedColumn    Code = "unused-column"    // a roster's column that is no field
	TotalRow        Code = "total-row"        // a roster's row that adds up the others
	RowsDisagree    Code = "rows-disagree"    // two rows that say different things of one parent
	LikelySlip      Code = "likely-slip"      // a name in a roster that is nearly another
	RepeatedKey     Code = "repeated-key"     // a key or a column that is given twice
	UnknownSetting  Code = "unknown-setting"  // a value for a setting or an input that the rules lack
	BlankValue      Code = "blank-value"      // a name with no value after it
	MissingField    Code = "missing-field"    // a record or a roster that leaves out a field with no default
	MissingInput    Code = "missing-input"    // an input that nothing gives a value
	AmbiguousNumber Code = "ambiguous-number" // a number that can be read in two ways
)

// The mistakes that proving the rules finds, besides gaps and overlaps.
const (
	UnreachableKey Code = "unreachable-key" // a key, or a part of one, that can never come up
	NeverArrives   Code = "never-arrives"   // an arrival that no throw can pass
)

// What can stop a run.
const (
	Required       Code = "required"         // a `require` that was not met
	ImpossibleFace Code = "impossible-face"  // a face that the die does not have
	NoOptions      Code = "no-options"       // a choice from an empty list
	DefaultNotOpen Code = "default-not-open" // a choice's default that is not among its options
)

// What can go wrong with a question or an example.
const (
	TooManyStates    Code = "too-many-states"   // a question that is past the budget for exact odds
	NothingToWeigh   Code = "nothing-to-weigh"  // a question about something that gives no value
	BadSweep         Code = "bad-sweep"         // a sweep whose values cannot be made out
	DoubtfulQuestion Code = "doubtful-question" // a question that may not be the one that was meant
	SweepUnderWay    Code = "sweep-under-way"   // a question that changes a setting of a game that has begun
	NoMean           Code = "no-mean"           // mean(…) of something that has none
	UnmetExpectation Code = "unmet-expectation" // an `expect` that is not so
)
