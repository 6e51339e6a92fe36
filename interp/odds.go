package interp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
	"rulesrun/interp/internal/odds"
	"rulesrun/lang"
)

// A Query asks for odds.
type Query struct {
	// What is a rule's name, a question's or an expression. If it is empty, each question is asked.
	What string
	// Args are each "name=value", for a parameter, a setting, a record's field or a free name in an expression.
	// With such as "name=1..8", "name=4..20 by 4", "name=4,8,12" or "name=all" it is asked for each value.
	Args []string
	// After is a call to make first, and Then any more to make in turn, before the question is asked.
	After string
	Then  []string
	// Given narrows the odds to the games in which it holds at the end. In it, result is the outcome.
	Given string
	// Outcome is the one whose chance is each answer's Measure. Without it, that is the mean of a number,
	// the chance of yes, or else the chance of the first outcome that comes up.
	Outcome string
	// Sensitivity asks how far the Measure moves as each modifier is dropped and each setting is stepped.
	Sensitivity bool
	// Exact fails a question that is too large for exact odds, which is otherwise simulated.
	Exact bool
	// Runs, if it is not 0, simulates each question that many times.
	Runs int64
	// Seed fixes the dice of a simulation.
	Seed uint64
	// MaxStates is the budget for exact odds. With 0 it is a million.
	MaxStates int64
	// Progress, if it is not nil, is called as each simulation starts. What it returns is
	// told of each batch of runs, from any goroutine, and at the end is given 0.
	Progress func(runs int64) func(done int64)
	// Searching, if it is not nil, is told now and then what share of its budget a long search for exact odds
	// has spent, and at the end of that search is given 1.
	Searching func(share float64)
	// PassOver, if it is not nil and there is no What, is given the name of each part's question that fails, and the
	// rest go on. Such a question was written for its own rules and sample, and may not suit this game.
	PassOver func(name string)
}

// Odds is the answer to one question.
type Odds struct {
	// Name is that of the question or rule, or else the expression.
	Name  string `json:"name"`
	Title string `json:"title"`
	// Sweep says which values of a sweep this is for, as in "figures=3".
	Sweep string `json:"sweep,omitempty"`
	// Swept is the same, name by name.
	Swept []Swept `json:"swept,omitempty"`
	// Copied says that the sweep gave one record twice, so the second was a copy.
	Copied bool `json:"copied,omitempty"`
	// Given is the condition, if there is one. If it never held, there are no Outcomes.
	Given *Condition `json:"given,omitempty"`
	// Measure is there if two names are swept, or if the query has an Outcome or asks for Sensitivity.
	Measure     *Measure `json:"measure,omitempty"`
	Sensitivity []Effect `json:"sensitivity,omitzero"`
	// Refusal is what the rules say in refusing it, if they do so in every game.
	Refusal  string    `json:"refusal,omitempty"`
	Warnings []Warning `json:"warnings,omitempty"`
	// Method is "exact" or "simulated".
	Method string `json:"method"`
	Runs   int64  `json:"runs,omitempty"`
	// TooLarge says that it was simulated because it was past the budget for exact odds.
	TooLarge bool `json:"too_large,omitempty"`
	// Cause is where its positions multiplied, if it was too large.
	Cause *Cause `json:"cause,omitempty"`
	// Interrupted says that the simulation was stopped early.
	Interrupted bool `json:"interrupted,omitempty"`
	// Remainder is the chance, in a loop over endless states, that was not followed to an outcome.
	Remainder float64 `json:"remainder"`
	// Mean is that of the outcomes that are numbers, or nil if they are not, or if it does not settle.
	// Percents count in points.
	Mean         *float64  `json:"mean,omitempty"`
	MeanFraction string    `json:"mean_fraction,omitempty"`
	MeanMargin   float64   `json:"mean_margin,omitempty"`
	Outcomes     []Outcome `json:"outcomes"`
}

// A Warning says how a question may not be the one that was meant. In JSON it is its message.
type Warning struct{ *lang.Diagnostic }

// MarshalJSON writes the message.
func (w Warning) MarshalJSON() ([]byte, error) { return json.Marshal(w.Message) }

func doubt(format string, args ...any) Warning {
	return Warning{diag.DoubtfulQuestion.Warnf(source.Span{}, format, args...)}
}

// The outcomes of games that give no value.
const (
	refused   = "refused"
	neverEnds = "never ends"
)

// An Outcome is one value and its chance. The text values "refused" and "never ends" come last.
type Outcome struct {
	Value Value   `json:"value"`
	P     float64 `json:"p"`
	// Fraction is P in lowest terms, if the odds are exact and have no remainder.
	Fraction string `json:"fraction,omitempty"`
	// Margin is how far P may be out, 19 times in 20, if it was simulated.
	Margin float64 `json:"margin,omitempty"`
}

// The values of Odds.Method.
const (
	Exact     = "exact"
	Simulated = "simulated"
)

// defaultRuns is how often a question is played when it is too large for exact odds.
const defaultRuns = 100_000

// Odds weighs questions from the game's present position, which it leaves as it is.
// If ctx is cancelled, it returns what it has so far with the context's error.
func (g *Game) Odds(ctx context.Context, q Query) ([]Odds, error) {
	w, err := g.Weigh(q)
	if err != nil {
		return nil, err
	}
	for err == nil && w.Left() > 0 {
		err = w.Step(ctx)
	}
	return w.Answers(), err
}

// A question is one thing to weigh, in the game whose settings it needs.
type question struct {
	*Game
	name, title string
	f           *ir.Func
	args        []value.Value
	world       machine.World

	result   *value.Type // of the outcome, which f gives in a list if there is a condition
	given    string
	swept    []Swept
	copied   bool
	warnings []Warning
	gauge    *gauge
	// with asks the same with one more setting changed.
	with func(setting assignment) (*question, error)
}

func (q *question) forEngine() odds.Question {
	return odds.Question{Program: q.program, Func: q.f, Args: q.args, World: q.world, MaxSteps: q.setup.MaxSteps}
}

func (q *question) sweep() string {
	return strings.Join(names.Of(q.swept, func(s Swept) string { return s.Name + "=" + s.Value }), " ")
}

// weigh finds exact odds if it may and can, and otherwise simulates.
func (q *question) weigh(ctx context.Context, query Query) (Odds, error) {
	result := Odds{Name: q.name, Title: q.title, Swept: q.swept, Copied: q.copied, Warnings: q.warnings, Method: Exact}
	result.Sweep = q.sweep()
	budget := cmp.Or(query.MaxStates, limit.States)
	var answer *odds.Answer
	var err error
	if query.Runs == 0 {
		answer, err = q.search(ctx, query, budget)
		result.Cause = causeAt(crowdedAt(err))
		result.TooLarge = errors.Is(err, odds.ErrTooLarge)
	}
	if result.TooLarge && query.Exact {
		return result, crowded(tooLarge(q.title, budget), err).Offer(diag.RaiseStates, "")
	}
	if result.TooLarge || query.Runs != 0 {
		runs := cmp.Or(query.Runs, defaultRuns)
		answer, err = q.simulate(ctx, query, runs)
		result.Method = Simulated
		result.Interrupted = err == nil && answer.Runs < runs
	}
	if err != nil {
		return result, odds.Explain(ctx, q.forEngine(), err)
	}
	q.report(answer, &result)
	if answer.Refused.Possible() && len(answer.Outcomes) == 0 && !answer.Endless.Possible() && answer.Remainder == 0 {
		result.Refusal = q.refusal(ctx)
	}
	return result, nil
}

// refusal plays once a question that is always refused, to hear why.
func (q *question) refusal(ctx context.Context) string {
	m := &machine.Machine{Context: ctx, Random: &machine.Random{}}
	m.Random.Seed(0, 0)
	m.Start(machine.NewCompiler(machine.Unattended).Compile(q.f), q.world, q.setup.MaxSteps, q.args...)
	const unexplained = "A `require` is not met."
	if m.Run() != machine.Failed || !m.Refused() {
		return unexplained
	}
	return cmp.Or(firstMistake(m.Fault()), unexplained)
}

// report fills in the figures of an answer.
func (q *question) report(answer *odds.Answer, result *Odds) {
	if q.given == "" {
		answer.OrderTexts(q.f)
		result.fill(answer)
		return
	}
	kept, held := narrow(answer)
	kept.OrderTexts(&ir.Func{Result: q.result, Body: q.f.Body})
	result.Outcomes = []Outcome{}
	result.fill(kept)
	if !meanSettles(kept, held) {
		result.Mean = nil
	}
	held.Text = q.given
	result.Given = &held
}

func (q *question) simulate(ctx context.Context, query Query, runs int64) (*odds.Answer, error) {
	var progress func(done int64)
	if query.Progress != nil {
		progress = query.Progress(runs)
		defer progress(0)
	}
	return odds.Simulate(ctx, q.forEngine(), runs, query.Seed, progress)
}

func tooLarge(title string, budget int64) *diag.Diagnostic {
	return diag.TooManyStates.Problem("%s is too large for exact odds: it is past the budget for %s states",
		names.Quote(title), names.Thousands(budget))
}

func (o *Odds) fill(a *odds.Answer) {
	o.Runs = a.Runs
	o.Remainder = a.Remainder
	for _, outcome := range a.Outcomes {
		o.add(outcome.Value, outcome.Share)
	}
	if a.Refused.Possible() {
		o.add(textValue(refused), a.Refused)
	}
	if a.Endless.Possible() {
		o.add(textValue(neverEnds), a.Endless)
	}
	average, _ := a.Average()
	if !average.Settled {
		return
	}
	o.Mean = &average.Mean
	o.MeanMargin = average.Margin
	if a.Mean != nil {
		o.MeanFraction = a.Mean.String()
	}
}

func (o *Odds) add(v Value, share odds.Share) {
	outcome := Outcome{Value: v, P: share.P, Margin: Margin(share.P, o.Runs)}
	if share.Fraction != nil {
		outcome.Fraction = share.Fraction.String()
	}
	o.Outcomes = append(o.Outcomes, outcome)
}

func textValue(s string) Value { return value.Heap(nil).Outcome(value.Text, value.TextOf(s)) }

// Margin returns how far a chance that was seen in some runs may be out, 19 times in 20; with no runs, 0.
// It is the longer arm of Wilson's interval, which unlike the usual formula stays honest near 0 and 1.
func Margin(p float64, runs int64) float64 { return odds.Margin(p, runs) }
