package interp

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
	"rulesrun/interp/internal/odds"
)

// A Query asks for odds.
type Query struct {
	// What is a rule's name, a question's or an expression. If it is empty, each question is asked.
	What string
	// Args are the rule's arguments, or settings, each "name=value". With "name=1..8" it is asked for each value.
	Args []string
	// After is a call to make first.
	After string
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
}

// Odds is the answer to one question.
type Odds struct {
	// Name is that of the question or rule, or else the expression.
	Name  string `json:"name"`
	Title string `json:"title"`
	// Sweep says which values of a sweep this is for, as in "figures=3".
	Sweep string `json:"sweep,omitempty"`
	// Method is "exact" or "simulated".
	Method string `json:"method"`
	Runs   int64  `json:"runs,omitempty"`
	// TooLarge says that it was simulated because it was past the budget for exact odds.
	TooLarge bool `json:"too_large,omitempty"`
	// Interrupted says that the simulation was stopped early.
	Interrupted bool `json:"interrupted,omitempty"`
	// Remainder is the chance, in a loop over endless states, that was not followed to an outcome.
	Remainder float64 `json:"remainder"`
	// Mean is that of the outcomes that are numbers, or nil if they are not, or if it does not settle. Percents count in points.
	Mean         *float64  `json:"mean,omitempty"`
	MeanFraction string    `json:"mean_fraction,omitempty"`
	MeanMargin   float64   `json:"mean_margin,omitempty"`
	Outcomes     []Outcome `json:"outcomes"`
}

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
	asked, err := g.questions(q)
	if err != nil {
		return nil, failure(err)
	}
	var answers []Odds
	for _, question := range asked {
		answer, err := question.weigh(ctx, q)
		if err == nil && (answer.Runs > 0 || answer.Method == Exact) {
			answers = append(answers, answer)
		}
		if ctx.Err() != nil {
			return answers, ctx.Err()
		}
		if err != nil {
			return answers, failure(err)
		}
	}
	return answers, nil
}

// A question is one thing to weigh, in the game whose settings it needs.
type question struct {
	*Game
	name, title, sweep string
	f                  *ir.Func
	args               []value.Value
	world              machine.World
}

func (q *question) forEngine() odds.Question {
	return odds.Question{Program: q.program, Func: q.f, Args: q.args, World: q.world, MaxSteps: q.setup.MaxSteps}
}

func (q *question) weigh(ctx context.Context, query Query) (Odds, error) {
	result := Odds{Name: q.name, Title: q.title, Sweep: q.sweep, Method: Exact}
	var answer *odds.Answer
	err, budget := odds.ErrTooLarge, cmp.Or(query.MaxStates, limit.States)
	if query.Runs == 0 {
		answer, err = odds.Exact(ctx, q.forEngine(), budget)
		result.TooLarge = err == odds.ErrTooLarge
	}
	if result.TooLarge && query.Exact {
		return result, tooLarge(q.title, budget).Hintf("Leave out --exact to simulate it, or raise --max-states.")
	}
	if err == odds.ErrTooLarge {
		runs, progress := cmp.Or(query.Runs, defaultRuns), (func(int64))(nil)
		if query.Progress != nil {
			progress = query.Progress(runs)
			defer progress(0)
		}
		answer, err = odds.Simulate(ctx, q.forEngine(), runs, query.Seed, progress)
		result.Method, result.Interrupted = Simulated, err == nil && answer.Runs < runs
	}
	if err != nil {
		return result, q.explain(err)
	}
	q.orderTexts(answer.Outcomes)
	result.fill(answer)
	return result, nil
}

func tooLarge(title string, budget int64) *diag.Diagnostic {
	return diag.Problem("%s is too large for exact odds: it is past the budget for %s states", names.Quote(title), names.Thousands(budget))
}

// explain plays the whole rules with the dice that reach a fault, since what was weighed had
// been cut down, and so cannot say what values were involved.
func (q *question) explain(err error) error {
	fault, ok := errors.AsType[*odds.Fault](err)
	if !ok {
		return err
	}
	problem := diag.At(source.Span{}, fault.Err)
	if !fault.Traced {
		return problem
	}
	d := &driver{source: "--dice"}
	for _, face := range fault.Dice {
		d.listed = append(d.listed, int64(face))
	}
	m := &machine.Machine{}
	m.Start(machine.NewCompiler(machine.Unattended).Compile(q.f), q.world, q.setup.MaxSteps, q.args...)
	if err := d.run(m); err != nil && !diag.At(source.Span{}, err).Usage {
		problem = diag.At(source.Span{}, err)
	}
	const most = 300
	if len(d.thrown) > 0 && len(d.thrown) <= most {
		problem.Notes = append(problem.Notes, "These dice reach it: "+diceFlag(d.thrown))
	}
	return problem
}

// orderTexts puts outcomes that are text in the order that the rules give them, such as that of a table's rows.
func (q *question) orderTexts(outcomes []odds.Outcome) {
	t := q.f.Result
	if t.Kind == value.RowKind {
		t = t.Record.Fields[0].Type
	}
	if t.Kind != value.TextKind {
		return
	}
	var texts []value.Value
	q.f.Reach(func(n *ir.Node) {
		switch {
		case n.Op != ir.Const:
		case n.Value.IsList():
			texts = append(texts, n.Value.Items()...)
		default:
			texts = append(texts, n.Value)
		}
	})
	rank := map[string]int{}
	for i, text := range slices.Backward(texts) {
		if text.IsText() {
			rank[text.Text()] = i - len(texts)
		}
	}
	slices.SortStableFunc(outcomes, func(a, b odds.Outcome) int { return rank[a.Value.String()] - rank[b.Value.String()] })
}

func (o *Odds) fill(a *odds.Answer) {
	o.Runs, o.Remainder = a.Runs, a.Remainder
	all := slices.Clone(a.Outcomes)
	for _, special := range []odds.Outcome{{Value: textValue("refused"), Share: a.Refused}, {Value: textValue("never ends"), Share: a.Endless}} {
		if special.P > 0 || special.Fraction != nil {
			all = append(all, special)
		}
	}
	for _, outcome := range all {
		added := Outcome{Value: outcome.Value, P: outcome.P, Margin: Margin(outcome.P, a.Runs)}
		if outcome.Fraction != nil {
			added.Fraction = outcome.Fraction.String()
		}
		o.Outcomes = append(o.Outcomes, added)
	}
	if mean, variance, weight := moments(a.Outcomes); weight > 0 && settles(a, mean) {
		if o.Mean = &mean; a.Runs > 0 {
			o.MeanMargin = z95 * math.Sqrt(variance/(weight*float64(a.Runs)))
		}
	}
	if a.Mean != nil && o.Mean != nil {
		*o.Mean, _ = a.Mean.Float64()
		o.MeanFraction = a.Mean.String()
	}
}

func textValue(s string) Value { return value.Heap(nil).Outcome(value.Text, value.TextOf(s)) }

// z95 is how many standard errors hold a figure 19 times in 20.
const z95 = 1.959964

// Margin returns how far a chance that was seen in some runs may be out, 19 times in 20; with no runs, 0.
// It is the longer arm of Wilson's interval, which unlike the usual formula stays honest near 0 and 1.
func Margin(p float64, runs int64) float64 {
	if runs == 0 {
		return 0
	}
	p = min(p, 1)
	n, z2 := float64(runs), z95*z95
	centre := (p + z2/(2*n)) / (1 + z2/n)
	return math.Abs(centre-p) + z95*math.Sqrt(p*(1-p)/n+z2/(4*n*n))/(1+z2/n)
}

// moments returns the mean and variance of the outcomes that are numbers, and their total chance.
func moments(outcomes []odds.Outcome) (mean, variance, weight float64) {
	for _, outcome := range outcomes {
		if v, _, ok := value.Amount(outcome.Value); ok && outcome.P > 0 {
			weight += outcome.P
			step := v.Float() - mean
			mean += step * outcome.P / weight
			variance += outcome.P * step * (v.Float() - mean)
		}
	}
	return mean, variance / weight, weight
}

// settles reports whether a mean can be trusted. In an endless loop it cannot if outcomes
// almost as unlikely as the remainder still move it, as when a stake keeps doubling.
func settles(a *odds.Answer, mean float64) bool {
	tail := 0.0
	for _, outcome := range a.Outcomes {
		if v, _, ok := value.Amount(outcome.Value); ok && outcome.P < odds.Remainder {
			tail += math.Abs(v.Float()) * outcome.P
		}
	}
	return a.Remainder == 0 || tail < 1e-6*max(1, math.Abs(mean))
}

// weighInExample works out odds(…) or mean(…).
func (t *trial) weighInExample(m *machine.Machine, n *ir.Node, args []value.Value) (value.Value, error) {
	q := &question{Game: t.Game, f: n.Func, args: args, world: m.World()}
	a, err := odds.Exact(t.ctx, q.forEngine(), limit.States)
	switch {
	case err == odds.ErrTooLarge:
		return value.Value{}, diag.At(n.Span, tooLarge(n.Func.Span.Text(), limit.States).Hintf("Ask something smaller here, and simulate this with `rulesrun odds`."))
	case err != nil:
		return value.Value{}, q.explain(err)
	}
	result := a.Mean
	if n.Style == ir.Odds {
		result = new(big.Rat)
		if len(a.Outcomes) > 0 && a.Outcomes[0].Value.String() == "yes" {
			result.Mul(cmp.Or(a.Outcomes[0].Fraction, simplestNear(a.Outcomes[0].P)), big.NewRat(100, 1))
		}
	} else if mean, _, weight := moments(a.Outcomes); weight == 0 {
		return value.Value{}, diag.Errorf(n.Span, "this has no mean, since it is always refused or never ends")
	} else if !settles(a, mean) {
		return value.Value{}, diag.Errorf(n.Span, "this has no settled mean, since ever less likely outcomes are ever larger")
	} else if result == nil {
		result = simplestNear(mean)
	}
	v, err := value.FromRat(result)
	if err != nil {
		return v, diag.At(n.Span, err)
	}
	return v, nil
}

// simplestNear returns the first fraction, of the continued fraction of x, that is as near
// to it as an endless loop is followed. So the mean of an exploding d6 is 21/5.
func simplestNear(x float64) *big.Rat {
	exact := new(big.Rat).SetFloat64(x)
	num, den := new(big.Int).Set(exact.Num()), new(big.Int).Set(exact.Denom())
	p, q, oldP, oldQ := big.NewInt(1), big.NewInt(0), big.NewInt(0), big.NewInt(1)
	for {
		whole, rest := new(big.Int).DivMod(num, den, new(big.Int))
		p, oldP = oldP.Add(oldP, new(big.Int).Mul(whole, p)), p
		q, oldQ = oldQ.Add(oldQ, new(big.Int).Mul(whole, q)), q
		near := new(big.Rat).SetFrac(p, q)
		if f, _ := near.Float64(); rest.Sign() == 0 || math.Abs(f-x) <= odds.Remainder*max(1, math.Abs(x)) {
			return near
		}
		num, den = den, rest
	}
}
