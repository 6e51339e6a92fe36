package syntax

import (
	"slices"
	"strings"
)

// A Spot is the name at an editor's cursor, and where in its line that is.
type Spot struct {
	Name   Name
	within string   // the keyword of the declaration that the line is inside, if it is in one
	form   string   // what kind of line it is
	before []string // the line's tokens up to the name, folded
	// afterValue says that a whole value or name comes just before, so that another cannot come next.
	afterValue bool
}

// A Want is what the grammar would take at a spot, besides keywords.
type Want uint8

// The wants.
const (
	WantsNothing Want = iota // or a new name
	WantsValue
	WantsField // or whatever else may follow a dot
	WantsCall  // at the start of a statement
	WantsPlace // after `set`
	WantsType
	WantsRuleset
	WantsChanged // the name of a declaration beneath
	WantsGiven
	WantsChoice
	WantsCarried
)

func (s *Spot) follows(words ...string) bool {
	return len(s.before) > 0 && slices.Contains(words, s.before[len(s.before)-1])
}

func (s *Spot) hasBody() bool { return s.within == "procedure" || s.within == "example" }

// Change returns how the line changes a declaration, and of what kind, if the spot is where that is named.
func (s *Spot) Change() (mode Mode, keyword string) {
	switch {
	case s.within == "" && len(s.before) == 1 && s.follows("set"):
		return Reset, "setting"
	case len(s.before) == 2 && (s.within == "" || s.follows(declarations...)) &&
		slices.Contains([]Mode{Amend, Replace, Drop}, Mode(s.before[0])):
		return Mode(s.before[0]), s.before[1]
	}
	return Declare, ""
}

// Wants says what may stand at the spot.
func (s *Spot) Wants() Want {
	second := len(s.before) == 1
	valued := slices.ContainsFunc(s.before, func(t string) bool { return t == "=" || t == "on" || t == "by" })
	switch mode, _ := s.Change(); {
	case mode != Declare:
		return WantsChanged
	case len(s.before) == 0 && s.hasBody():
		return WantsCall
	case s.form == "ruleset" && s.follows("extends", ","), s.form == "use" && second:
		return WantsRuleset
	case s.form == "carry":
		return WantsCarried
	case s.follows("."):
		return WantsField
	case len(s.before) == 0, s.afterValue, s.form == "words", s.form == "die",
		second && s.follows("let", "for", "choose"):
		return WantsNothing
	case second && s.follows("set"):
		return WantsPlace
	case second && s.follows("given"):
		return WantsGiven
	case second && s.follows("answer"):
		return WantsChoice
	case s.follows(":", "of") && !valued && (s.within == "" || s.within == "record" || s.form == "let"):
		return WantsType
	case valued, s.within != "", s.form == "start":
		return WantsValue
	}
	return WantsNothing
}

// Amendable lists the kinds of declaration that `amend` can change.
var Amendable = []string{"words", "record", "modifiers", "arrival", "table", "ladder"}

// Keywords lists those that may stand at the spot.
func (s *Spot) Keywords() []string {
	switch {
	case len(s.before) == 0:
		return s.openers()
	case len(s.before) == 1 && s.follows("amend"):
		return Amendable
	case len(s.before) == 1 && s.follows("replace"):
		return slices.Concat(declarations[:12], []string{"die"})
	case len(s.before) == 1 && s.follows("drop") && s.within == "":
		return []string{"question"}
	case s.follows("round") && s.form == "ladder":
		return []string{"down", "up", "nearest"}
	case s.follows("else") && len(s.before) == 1:
		return []string{"if"}
	case !s.afterValue:
		return nil
	}
	used := func(keyword string) bool { return slices.Contains(s.before, keyword) }
	words := slices.DeleteFunc(slices.Clone(keywordsOf(s.form)), used)
	if s.within != "" || slices.Contains(s.before, "=") || slices.Contains(s.before, "on") {
		words = append(words, "and", "or", "is", "is not", "in", "not in", "of", "where", "then", "else")
	}
	return words
}

func (s *Spot) openers() []string {
	forExamples := slices.Index(statements, "given")
	var words []string
	switch s.within {
	case "":
		return slices.Concat([]string{"set", "amend", "replace"}, declarations, []string{"die", "use", "carry", "drop"})
	case "procedure":
		words = statements[:forExamples]
	case "example":
		words = slices.Concat(statements[forExamples:], statements[:forExamples])
	case "modifiers":
		words = []string{"limit", "drop"}
	case "arrival":
		words = clauses
	}
	return slices.Concat(words, []string{"end"})
}

// Usage shows the line that a keyword would start at the spot, or is empty.
func (s *Spot) Usage(keyword string) string {
	if usage := usages[keyword]; len(s.before) == 0 && strings.HasPrefix(usage, keyword) {
		if s.within == "" && (keyword == "set" || keyword == "drop") {
			return map[string]string{"set": "set SETTING = VALUE", "drop": "drop question NAME"}[keyword]
		}
		return usage
	}
	return ""
}

// Owner returns the name before the dot that the spot follows, if it follows one.
func (s *Spot) Owner() string {
	if len(s.before) < 2 || !s.follows(".") {
		return ""
	}
	return s.before[len(s.before)-2]
}
