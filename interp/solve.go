package interp

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/solve"
)

// A Goal asks for best play.
type Goal struct {
	// What is a rule's name, a question's or an expression, whose mean is to be as high as it can be. Yes counts 1.
	What string
	// Args are the rule's arguments, or settings, each "name=value".
	Args []string
	// After is a call to make first, and Then any more to make in turn. Their choices are solved too.
	After string
	Then  []string
	// Min makes the mean as low as it can be.
	Min bool
	// Player is the side to solve for, which is needed if two sides choose. A choice with no `by` is its own.
	Player string
	// AgainstDefaults has the other sides take their defaults. Otherwise they play their best against it.
	AgainstDefaults bool
	// Open solves the game as if nothing were secret.
	Open bool
	// MaxStates is the budget, in positions with a choice. With 0 it is a million.
	MaxStates int64
	// Searching, if it is not nil, is told now and then what share of its budget a long search has spent,
	// and at the end of that search is given 1.
	Searching func(share float64)
}

// A Solution is best play, and what it earns.
type Solution struct {
	// Name is that of the question or rule, or else the expression.
	Name  string `json:"name"`
	Title string `json:"title"`
	// Goal is "max" or "min".
	Goal string `json:"goal"`
	// Side is the one solved for, if any is named. Against is "best" or "defaults".
	Side    string `json:"side,omitempty"`
	Against string `json:"against"`
	// Open says that the answer assumes that every side sees everything.
	Open bool `json:"open,omitempty"`
	// YesNo says that the values are chances of yes, and not means of a number.
	YesNo bool    `json:"yes_no"`
	Value float64 `json:"value"`
	// Fraction is Value in lowest terms, if Method is Exact.
	Fraction string `json:"fraction,omitempty"`
	// DefaultValue is what the defaults earn in the games that are not refused, or nil if they have no mean.
	DefaultValue *float64 `json:"default_value"`
	// Method is Exact or Numerical. Margin is what to allow for rounding.
	Method string  `json:"method"`
	Margin float64 `json:"margin"`
	// NeverEnds is the chance that best play goes on for ever, which counts as the worst result.
	NeverEnds float64 `json:"never_ends,omitempty"`
	// Positions is how many positions with a choice were searched.
	Positions int       `json:"positions"`
	Warnings  diag.List `json:"-"`
	// Unit is "%" if the values are percentages.
	Unit string `json:"unit,omitempty"`
	// Decisions say what is best in each position that best play can reach.
	Decisions []*Decision `json:"-"`
}

type (
	// A Decision is one choice as one side makes it.
	Decision = solve.Decision
	// A Fact is a value by which a decision's positions differ.
	Fact = solve.Fact
	// A ChoicePosition is one state of the game in which a decision is made.
	ChoicePosition = solve.Position
	// A ChoiceOption is one thing that can be chosen there.
	ChoiceOption = solve.Option
)

// Numerical is the Method of best play that was solved in floats, since its fractions would not fit.
const Numerical = "numerical"

// Solve finds best play from the game's present position, which it leaves as it is.
func (g *Game) Solve(ctx context.Context, goal Goal) (*Solution, error) {
	q, err := g.goalQuestion(goal)
	if err != nil {
		return nil, failure(err)
	}
	answer, err := q.solve(ctx, goal)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), failure(err))
	}
	s := &Solution{
		Name: q.name, Title: q.title, Goal: "max", Side: answer.Side, Against: "best", Open: goal.Open,
		YesNo: q.f.Result.Kind == value.BoolKind, Value: answer.Value, DefaultValue: answer.Default,
		Method: Numerical, Margin: answer.Margin, NeverEnds: answer.Endless, Positions: answer.Positions,
		Warnings: answer.Warnings, Decisions: answer.Decisions,
	}
	if q.f.Result.Kind == value.PercentKind {
		s.Unit = "%"
	}
	if len(g.records) > 0 && g.HasSecrets() && !goal.Open && answer.Positions > 0 {
		const why = "best play starts from the whole position, including anything that has been secret so far"
		s.Warnings = append(s.Warnings, diag.HiddenFromChooser.Warnf(source.Span{}, why).
			Hintf("A side that is shown this tactic may learn from it what it has not seen."))
	}
	if goal.Min {
		s.Goal = "min"
	}
	if goal.AgainstDefaults {
		s.Against = "defaults"
	}
	if answer.Fraction != nil {
		s.Method, s.Fraction = Exact, answer.Fraction.String()
	}
	return s, nil
}

// goalQuestion returns the one question that a goal asks.
func (g *Game) goalQuestion(goal Goal) (*question, error) {
	if strings.TrimSpace(goal.What) == "" {
		return nil, diag.BadRequest.Usagef("best play needs something to aim for").
			Hintf("Give a rule, a question or an expression that comes to a number, or to yes or no.")
	}
	asked, err := g.questions(Query{What: goal.What, Args: goal.Args, After: goal.After, Then: goal.Then})
	if err != nil {
		return nil, err
	}
	if len(asked) > 1 {
		return nil, diag.BadSweep.Usagef("best play is found for one value at a time, and not for a range").
			Hintf("Ask for each value in turn.")
	}
	q := asked[0]
	if t := q.f.Result; !t.IsAmount() && t.Kind != value.BoolKind {
		example := "…"
		if t.Words != nil {
			example = t.Words.Words[0]
		}
		return nil, diag.NoMean.Usagef("%s gives %s, which has no mean to make the best of", goal.What, t.Describe()).
			Hintf("Say which result is wanted, by ending the question with `is %s`.", example)
	}
	return q, nil
}

func (q *question) solve(ctx context.Context, goal Goal) (*solve.Answer, error) {
	asked := solve.Question{
		Program: q.program, Func: q.f, World: q.world, MaxSteps: q.setup.MaxSteps,
		MaxStates: cmp.Or(goal.MaxStates, limit.States),
		Min:       goal.Min, Side: strings.TrimSpace(goal.Player), AgainstDefaults: goal.AgainstDefaults, Open: goal.Open,
	}
	spent := 0.0
	if goal.Searching != nil {
		asked.Progress = func(share float64) {
			if share > spent && share < 1 {
				spent = share
				goal.Searching(share)
			}
		}
	}
	answer, err := solve.Solve(ctx, asked)
	if spent > 0 {
		goal.Searching(1)
	}
	if errors.Is(err, solve.ErrTooLarge) {
		problem := diag.TooManyStates.Problem("%s is too large to solve: it is past the budget for %s positions",
			names.Quote(q.title), names.Thousands(asked.MaxStates))
		return nil, append(diag.List(answer.Warnings), problem.Offer(diag.RaisePositions, ""))
	}
	return answer, err
}
