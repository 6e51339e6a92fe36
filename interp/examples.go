package interp

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
	"rulesrun/interp/internal/odds"
	"rulesrun/interp/internal/scenario"
	"rulesrun/lang"
)

// A Verdict is how one of the rules' examples fared.
type Verdict struct {
	Title string
	// Diagnostics holds why it failed, if it did, and any warnings.
	Diagnostics lang.Diagnostics
	// Events is the working that led to a failure.
	Events []Event
}

// Test runs each of the rules' examples from a fresh start.
func (g *Game) Test() []Verdict {
	verdicts, _ := g.TestContext(context.Background()) // it fails only if it is cancelled
	return verdicts
}

// TestContext is Test. If ctx is cancelled, it returns the verdicts so far with the context's error.
func (g *Game) TestContext(ctx context.Context) ([]Verdict, error) {
	verdicts := make([]Verdict, 0, len(g.program.Examples))
	for _, example := range g.program.Examples {
		t := &exampleRun{Game: g, ctx: ctx, driver: &driver{source: "the example", answers: map[string][]answer{}}}
		t.script = t.obey
		verdict := Verdict{Title: example.Title, Diagnostics: diag.From(t.try(example))}
		if err := ctx.Err(); err != nil {
			return verdicts, err
		}
		if verdict.Diagnostics.Failed() {
			verdict.Events = t.watcher.Events[t.passed:]
		} else {
			verdict.Diagnostics = t.spareAnswers()
		}
		verdicts = append(verdicts, verdict)
	}
	return verdicts, nil
}

// An exampleRun is the running of one example.
type exampleRun struct {
	*Game
	*driver
	ctx      context.Context
	watcher  machine.Watcher
	lastDice source.Span
	passed   int // how much of the working belongs to expectations that were met
}

func (t *exampleRun) try(example *ir.Example) error {
	setup := t.start
	if example.Scenario != nil || len(example.Givens) > 0 {
		var diags diag.List
		sources := scenario.Sources{
			Context: t.ctx, Files: t.rules.Files, Scenario: example.Scenario,
			Set: t.setup.Set, Givens: example.Givens, Partial: true,
		}
		if sources.Scenario == nil && t.setup.Scenario != "" {
			sources.Scenario = &ir.Reference{Name: t.setup.Scenario}
		}
		if setup = scenario.Build(t.program, sources, &diags); diags.Failed() {
			return diags
		}
	}
	if err := needInputs(example.Body, setup); err != nil {
		return err
	}
	m := &machine.Machine{Context: t.ctx, Watcher: &t.watcher}
	m.Start(t.watched.Compile(example.Body), setup.World, t.setup.MaxSteps)
	if err := t.driver.run(m); err != nil {
		return withExampleLine(err, m)
	}
	if spare := t.spareDice(); spare != nil {
		t.passed = 0
		return diag.At(t.lastDice, spare)
	}
	return nil
}

// withExampleLine says where in the example a refusal came from, since it carries no calls.
func withExampleLine(err error, m *machine.Machine) error {
	if refusal, ok := errors.AsType[*diag.Diagnostic](err); ok && refusal.Severity == diag.Refusal {
		refusal.See(m.Origin(), "from here").Hintf("If it should be refused, write: expect refusal \"…\" from CALL")
	}
	return err
}

// obey does one of the example's own statements.
func (t *exampleRun) obey(m *machine.Machine) (err error) {
	n, args := m.Node(), slices.Clone(m.Args())
	var result value.Value
	switch n.Style {
	case ir.SetDice:
		t.lastDice = n.Span
		for i, face := range args {
			t.listed.add(scenario.Typeable(m.World().Heap, n.Args[i].Type, face))
		}
	case ir.SetAnswers:
		name := names.Loose(n.Choice.Name)
		for i, v := range args {
			t.answers[name] = append(t.answers[name], answer{n.Args[i].Type, v, n.Args[i].Span})
		}
	case ir.Expect:
		err = t.expect(m.World().Heap, n, args)
	case ir.ExpectRefusal:
		err = t.expectRefusal(m, n, args)
	default:
		result, err = t.weigh(m, n, args)
	}
	if err == nil {
		m.Give(result)
	}
	return err
}

var orderWords = map[ir.Op]string{
	ir.Less: "under ", ir.LessEqual: "at most ", ir.Greater: "over ", ir.GreaterEqual: "at least ",
}

func (t *exampleRun) expect(heap value.Heap, n *ir.Node, args []value.Value) error {
	if args[0] == value.Yes {
		t.passed = len(t.watcher.Events)
		return nil
	}
	d := diag.UnmetExpectation.Errorf(n.Args[0].Span, "this is not so")
	if len(args) == 1 {
		return d
	}
	left, right := printSide(heap, n.Args[1].Type, args[1]), printSide(heap, n.Args[2].Type, args[2])
	d.Message = names.Short(n.Args[1].Span.Text()) + " is " + left
	switch op := n.Args[0].Op; {
	case op == ir.Equal:
		d.Message += ", not " + right
	case op == ir.NotEqual:
		d.Message += ", and should not be"
	default:
		d.Message += ", which is not " + orderWords[op] + right
	}
	if left == right && n.Args[0].Op == ir.Equal {
		d.Hintf("They print alike, but are not the same one.")
	}
	return d
}

// printSide prints one side of a comparison so that it cannot be mistaken for another value.
func printSide(heap value.Heap, t *value.Type, v value.Value) string {
	text := heap.Print(t, v)
	if len(text) > 500 {
		text = strings.ToValidUTF8(text[:500], "") + "…"
	}
	switch {
	case t.Kind == value.TextKind:
		return `"` + text + `"`
	case t.IsAmount() && t.Kind != value.RatioKind:
		if shown, _ := value.ParseNumber(value.Decimal(v)); value.Equal(shown, v) {
			return text
		}
		if exact := v.Rat().RatString(); len(exact) < 40 {
			return text + " (as a fraction, " + exact + ")"
		}
		return text + " (more closely " + v.Rat().FloatString(12) + ")"
	}
	return text
}

// expectRefusal runs a call on a copy of the game, which is then thrown away.
func (t *exampleRun) expectRefusal(m *machine.Machine, n *ir.Node, args []value.Value) error {
	attempt := &machine.Machine{Context: t.ctx, Watcher: &machine.Watcher{}}
	attempt.Start(t.watched.Compile(n.Func), m.World(), m.Steps, args[1:]...)
	err := t.driver.run(attempt)
	m.Steps = attempt.Steps
	t.watcher.Events = append(t.watcher.Events, attempt.Watcher.Events...)
	refusal, _ := errors.AsType[*diag.Diagnostic](err)
	switch {
	case err == nil:
		return diag.UnmetExpectation.Errorf(n.Func.Span, "%s was not refused", names.Short(n.Func.Span.Text()))
	case refusal == nil || refusal.Severity != diag.Refusal:
		return err
	case !strings.Contains(names.Fold(refusal.Message), names.Fold(args[0].Text())):
		return diag.UnmetExpectation.Errorf(n.Args[0].Span, "it was refused, but with the words \"%s\"",
			refusal.Message).
			See(refusal.Span, "refused here")
	}
	t.passed = len(t.watcher.Events)
	return nil
}

// weigh works out odds(…) or mean(…).
func (t *exampleRun) weigh(m *machine.Machine, n *ir.Node, args []value.Value) (value.Value, error) {
	q := (&question{Game: t.Game, f: n.Func, args: args, world: m.World()}).forEngine()
	answer, err := odds.Exact(t.ctx, q, limit.States)
	if errors.Is(err, odds.ErrTooLarge) {
		asked := n.Func.Span.Text()
		problem := crowded(tooLarge(asked, limit.States), err).Hintf("Ask something smaller here.").Offer(diag.AskOdds, asked)
		return value.Value{}, diag.At(n.Span, problem)
	}
	if err != nil {
		return value.Value{}, odds.Explain(t.ctx, q, err)
	}
	figure := meanOf
	if n.Style == ir.Odds {
		figure = percentOf
	}
	v, err := figure(answer)
	if err != nil {
		return v, diag.At(n.Span, err)
	}
	return v, nil
}

func percentOf(answer *odds.Answer) (value.Value, error) {
	yes := answer.Yes()
	chance := cmp.Or(yes.Fraction, odds.SimplestNear(yes.P))
	return value.FromRat(new(big.Rat).Mul(chance, big.NewRat(100, 1)))
}

func meanOf(answer *odds.Answer) (value.Value, error) {
	average, exists := answer.Average()
	switch {
	case !exists:
		return value.Value{}, diag.NoMean.Problem("this has no mean, since it is always refused or never ends")
	case !average.Settled:
		const why = "since ever less likely outcomes are ever larger"
		return value.Value{}, diag.NoMean.Problem("this has no settled mean, %s", why)
	}
	return value.FromRat(cmp.Or(answer.Mean, odds.SimplestNear(average.Mean)))
}
