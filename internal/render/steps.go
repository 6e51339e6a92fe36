package render

import (
	"slices"
	"strings"

	"rulesrun/interp"
)

// A StepKind says what a Step is.
type StepKind string

// The kinds of step.
const (
	HeadingStep StepKind = "heading" // a procedure begins
	ThrowStep   StepKind = "throw"   // dice and modifiers, and what came of them
	ChoiceStep  StepKind = "choice"  // a decision
	NoteStep    StepKind = "note"    // anything else that the working has to say
	ResultStep  StepKind = "result"  // what the command gave
	OutputStep  StepKind = "output"  // something that the rules said or showed
	TreeStep    StepKind = "tree"    // working that is given in full, as that of a table run by itself is
)

// A Step is one line of the short working, or one piece of output.
type Step struct {
	Kind  StepKind `json:"kind"`
	Depth int      `json:"depth"` // how many heading steps it is under

	// Title is the title of a throw's rule, or the whole text of a heading, a choice or a note.
	Title string `json:"title,omitempty"`
	// Subject is the records that a throw's rule was given. Within is the heading of a rule that
	// called it, if that says whose throw it is.
	Subject string `json:"subject,omitempty"`
	Within  string `json:"within,omitempty"`
	// Terms are a throw's dice and modifiers, in order.
	Terms []Term `json:"terms,omitempty"`
	// Score is what was looked up and the row that held it, where a single die does not say so.
	Score  string `json:"score,omitempty"`
	Result string `json:"result,omitempty"`
	// Then is what was thrown once the row was known, for its cells.
	Then []Term `json:"then,omitempty"`
	// Gives is the number that a rule went on to make of the result.
	Gives string `json:"gives,omitempty"`

	// Secret and Side say who may see it, as an event's do.
	Secret bool   `json:"secret,omitempty"`
	Side   string `json:"side,omitempty"`

	// Output is what an output step says or shows.
	Output *interp.Event `json:"output,omitempty"`
	// Working is the events that it stands for, with any before them that no step shows. Each has its own audience.
	Working []interp.Event `json:"working"`
}

// A TermKind says what a Term is.
type TermKind string

// The kinds of term.
const (
	DiceTerm     TermKind = "dice"
	ModifierTerm TermKind = "modifier"
	RemarkTerm   TermKind = "remark" // such as "thrown again"
	AsideTerm    TermKind = "aside"  // something looked up on the way, such as the score that is needed
)

// A Term is one part of a throw.
type Term struct {
	Kind TermKind `json:"kind"`
	// Label is the dice as they are written, a modifier's label or a remark.
	Label  string `json:"label"`
	Amount string `json:"amount,omitempty"`
	// Detail is the faces that made up the amount, or what they needed.
	Detail string `json:"detail,omitempty"`
	// Purpose is the name that the rules gave to some dice.
	Purpose string `json:"purpose,omitempty"`
	Faces   []int  `json:"faces,omitempty"`
	// Named says that it is a die with faces of its own, or a draw from a bag.
	Named bool `json:"named,omitempty"`
}

// String returns a term as it is said: "2d6 7 (3 + 4)" or "+1 Veteran".
func (t Term) String() string {
	switch {
	case t.Kind == ModifierTerm:
		return t.Amount + " " + t.Label
	case t.Named:
		return t.Label + ": " + t.Amount
	}
	text := joinFilled(" ", t.Label, t.Amount)
	if t.Detail != "" {
		text += " (" + t.Detail + ")"
	}
	if t.Purpose != "" && t.Purpose != "result" {
		text += " for " + t.Purpose
	}
	return text
}

// listTerms lists terms. Several of one named die have its name once.
func listTerms(terms []Term) string {
	var text strings.Builder
	for i, t := range terms {
		switch {
		case i == 0:
			text.WriteString(t.String())
		case t.Kind == AsideTerm:
			text.WriteString(" (" + t.Label + ")")
		case t.Named && terms[i-1].Label == t.Label:
			text.WriteString(", " + t.Amount)
		default:
			text.WriteString(", " + t.String())
		}
	}
	return text.String()
}

// Caption returns what goes before a throw's dice, such as "Time delay: " or "Reveille: 2nd Georgia · ".
func (s Step) Caption() string {
	caption := ""
	if s.Within != "" {
		caption = s.Within + " · "
	}
	if s.Title != "" {
		caption += leadIn(s.Title)
	}
	if s.Subject != "" {
		caption += s.Subject + " · "
	}
	return caption
}

// leadIn returns a title as it goes before something.
func leadIn(title string) string {
	if strings.HasSuffix(title, "?") || strings.HasSuffix(title, ":") {
		return title + " "
	}
	return title + ": "
}

// Reckoning returns what goes between a throw's caption and its result, such as "d100 92, ".
func (s Step) Reckoning() string {
	text := listTerms(s.Terms)
	joint := ", "
	switch {
	case startsWithNumber(s.Score):
		text = joinFilled(", ", text, "score "+s.Score)
		joint = ": "
	case s.Score != "":
		text = joinFilled(", ", text, s.Score)
		joint = ": "
	case len(s.Terms) == 0:
	case s.Terms[len(s.Terms)-1].Named, startsWithNumber(s.Result) && !strings.Contains(s.Result, " "):
		joint = ", giving " // or it would read as one more die
	}
	if text == "" || s.Result == "" {
		return text
	}
	return text + joint
}

// Outcome returns what ends a throw's line.
func (s Step) Outcome() string {
	return joinFilled(", so ", joinFilled(", with ", s.Result, listTerms(s.Then)), s.Gives)
}

// SameAudience reports whether two steps are for the same eyes.
func (s Step) SameAudience(other Step) bool { return s.Secret == other.Secret && s.Side == other.Side }

func (s Step) isFor(e *interp.Event) bool { return s.Secret == e.Secret && s.Side == e.Side }

// plainScore returns what a throw's last dice came to, unless something else went into it.
func (s Step) plainScore() (score string, ok bool) {
	for i, t := range s.Terms {
		switch {
		case t.Kind == ModifierTerm, t.Kind == DiceTerm && i > 0 && s.Terms[i-1].Kind == DiceTerm:
			return "", false
		case t.Kind == DiceTerm:
			score = t.Amount
		}
	}
	return score, score != ""
}

func joinFilled(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
