package diag

import "rulesrun/internal/source"

// A Fix is an edit that puts a mistake right: Text takes the place of what is at Span.
type Fix struct {
	Span source.Span
	Text string
}

// Replace records that the hint amounts to writing some text at a place.
func (d *Diagnostic) Replace(at source.Span, text string) *Diagnostic {
	if at.File == nil || at.File.Sheet == "" { // a workbook has no text to edit
		d.Fix = &Fix{Span: at, Text: text}
	}
	return d
}

// Advice is a way on that depends on the front end: a flag on the command line, a word at the
// prompt or a button on a page. The engine says which it is, and the front end finds the words.
type Advice struct {
	Remedy  Remedy
	Subject string
	// Seed and Dice are the ways, if there are any, to bring about the same fault again.
	Seed *uint64
	Dice []string // as they show
}

// A Remedy is something that a user can do. Each comment says what the Subject is.
type Remedy uint8

// The remedies.
const (
	BeUmpire       Remedy = iota + 1
	BeSide                // take the view of the side that must decide
	GiveAnswer            // the choice
	DecideInPlay          // give decisions as they come up, and not as tactics
	GiveSetting           // name=value
	GiveInput             // the input
	RunFirst              // the call to make before the question is asked
	RaiseSteps            // allow a run more steps
	RaiseStates           // allow exact odds more states, or a simulation
	AskOdds               // ask for the odds outside the rule file
	ListRules             // see what the rules declare
	ListRulesets          // see the built-in rulesets
	StartGame             // start a saved game
	ResumeGame            // the saved game
	ChangeState           // the saved game, whose state or rules the umpire can change
	NameExport            // name the file that the armies go in
	ReplaceFile           // let a file be replaced
	ReloadGame            // the saved game
	SeeAll                // solve as if nothing were hidden
	NameSide              // a side that could be solved for
	RaisePositions        // allow best play more positions
	SweepRecords          // a sweep in which a record meets a copy of itself, such as b=all
	SweepSetting          // name=values, to be tried in turn and not set
)

// Offer sets what the front end is to advise, after any hint.
func (d *Diagnostic) Offer(remedy Remedy, subject string) *Diagnostic {
	d.Advice.Remedy = remedy
	d.Advice.Subject = subject
	return d
}
