package interp

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/scenario"
)

// An Effect is what one small change to the rules does to an answer's Measure.
type Effect struct {
	// Kind is "modifier" or "setting", and Name that of the list of modifiers or of the setting.
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Change says what was done, in words.
	Change string `json:"change"`
	// Value is the measure after the change. If it is nil, Problem says why.
	Value      *float64 `json:"value"`
	Difference float64  `json:"difference"`
	// Margin is how far Difference may be out, if either answer was simulated.
	Margin  float64 `json:"margin,omitempty"`
	Problem string  `json:"problem,omitempty"`
}

// A nudge is a change to try, and a way to ask the question with it made.
type nudge struct {
	Effect
	ask func() (*question, error)
}

// try adds the effect of a nudge to an answer's others, largest first, unless ctx is cancelled.
func (q *question) try(ctx context.Context, query Query, n nudge, answer *Odds) {
	if answer.TooLarge { // so would this be, after as long a wait
		query.Runs = defaultRuns
	}
	var changed Odds
	nudged, err := n.ask()
	if err == nil {
		changed, err = nudged.weigh(ctx, query)
	}
	if ctx.Err() != nil {
		return
	}
	switch before, after := answer.Measure, q.gauge.read(changed); {
	case err != nil:
		n.Problem = firstMistake(err)
	case after.Value == nil && changed.Refusal != "":
		n.Problem = "it is always refused"
	case after.Value == nil && len(changed.Outcomes) == 0:
		n.Problem = "the condition does not hold"
	case after.Value == nil:
		n.Problem = "there is no mean"
	default:
		n.Value = after.Value
		n.Margin = math.Hypot(before.Margin, after.Margin)
		if difference := *after.Value - *before.Value; math.Abs(difference) > 1e-11 { // less is only rounding
			n.Difference = difference
		}
	}
	// The old list may have been handed out.
	effects := append(slices.Clone(answer.Sensitivity), n.Effect)
	size := func(e Effect) float64 { return math.Round(1e9 * math.Abs(e.Difference)) } // so that rounding breaks no tie
	slices.SortStableFunc(effects, func(a, b Effect) int { return cmp.Compare(size(b), size(a)) })
	answer.Sensitivity = effects
}

func firstMistake(err error) string {
	all := diag.From(err)
	failed := slices.IndexFunc(all, func(d *diag.Diagnostic) bool { return diag.List{d}.Failed() })
	return all[max(failed, 0)].Message
}

// droppedModifiers has a nudge for each line of the modifiers that the question may call.
func (q *question) droppedModifiers() (nudges []nudge) {
	var lists []*ir.Func
	q.f.Reach(func(n *ir.Node) {
		if n.Func != nil && n.Func.Modifiers != nil && !slices.Contains(lists, n.Func) {
			lists = append(lists, n.Func)
		}
	})
	for _, list := range lists {
		for _, line := range list.Modifiers.Lines {
			label := `"` + q.forSheet().Label(line) + `"`
			effect := Effect{Kind: "modifier", Name: list.Name, Change: "without " + label + " in " + list.Name}
			nudges = append(nudges, nudge{effect, func() (*question, error) {
				dropped := *q
				dropped.f = withoutLine(q.f, list, line)
				return &dropped, nil
			}})
		}
	}
	return nudges
}

// withoutLine copies f and all that it calls, less the step that adds one line of some modifiers to their total.
// The line's dice are still thrown, so a simulation with the same seed has the same luck.
func withoutLine(f, list *ir.Func, line *ir.Modifier) *ir.Func {
	copies := map[*ir.Func]*ir.Func{}
	var copyRule func(f *ir.Func) *ir.Func
	var copyNode func(n *ir.Node, in *ir.Func) *ir.Node
	copyRule = func(f *ir.Func) *ir.Func {
		if copies[f] == nil {
			copies[f] = new(*f)
			copies[f].Body = copyNode(f.Body, f)
		}
		return copies[f]
	}
	copyNode = func(n *ir.Node, in *ir.Func) *ir.Node {
		if in == list && n == line.Adding {
			return ir.At(n.Span).Do()
		}
		n = n.Rewritten(func(arg *ir.Node) *ir.Node { return copyNode(arg, in) })
		if n.Func != nil {
			n.Func = copyRule(n.Func)
		}
		return n
	}
	return copyRule(f)
}

// steppedSettings has a nudge down and up for each setting that the question rests on.
func (q *question) steppedSettings() (nudges []nudge) {
	used := q.restsOn()
	for _, global := range q.program.Globals {
		if global.Kind != ir.Setting || !used[global] || !canRun(global.Type) || !q.start.Known[global.Index] {
			continue
		}
		now := q.world.Globals[global.Index]
		for _, text := range neighbours(global.Type, now) {
			change := global.Name + " " + scenario.Typeable(nil, global.Type, now) + " → " + text
			if global.Type.Words != nil {
				change = global.Name + names.Spaced(strings.TrimPrefix(change, global.Name))
			}
			setting := assignment{name: global.Name, text: text, role: ofSetting}
			effect := Effect{Kind: "setting", Name: global.Name, Change: change}
			nudges = append(nudges, nudge{effect, func() (*question, error) { return q.with(setting) }})
		}
	}
	return nudges
}

// restsOn returns the globals that the question reads, and those that they and the fields it reads start from.
func (q *question) restsOn() map[*ir.Global]bool {
	used, seen := map[*ir.Global]bool{}, map[*ir.Func]bool{nil: true}
	var visit func(f *ir.Func)
	visit = func(f *ir.Func) {
		if seen[f] {
			return
		}
		seen[f] = true
		f.Reach(func(n *ir.Node) {
			switch n.Op {
			case ir.GetGlobal:
				used[n.Global] = true
				visit(n.Global.Init)
			case ir.GetField:
				visit(q.program.Defaults[n.Field])
			}
		})
	}
	visit(q.f)
	return used
}

// percentStep is how many points a setting that is a percent is moved by.
const percentStep = 5

// neighbours returns the values one step below and above v, as they would be typed, where its type has them.
func neighbours(t *value.Type, v value.Value) (texts []string) {
	step := value.Int(1)
	if t.Kind == value.PercentKind {
		step = value.Int(percentStep)
	} else if parts := v.Rat().Denom(); parts.IsInt64() { // a half moves by halves
		step = value.Fraction(1, parts.Int64())
	}
	for _, move := range []func(a, b value.Value) (value.Value, error){value.Sub, value.Add} {
		next, err := move(v, step)
		if err == nil && t.Kind == value.PercentKind {
			next = withinWhole(v, next)
		}
		switch {
		case err != nil || value.Compare(next, v) == 0:
		case t.Words != nil && (next.N < 0 || next.N >= int64(len(t.Words.Words))):
		case t.Kind == value.BoolKind && next != value.Yes && next != value.No:
		case t.Range != nil && (next.N < t.Range.Low || next.N > t.Range.High):
		default:
			texts = append(texts, scenario.Typeable(nil, t, next))
		}
	}
	return texts
}

// withinWhole stops a percent at 0 or 100, if a step would take it from between them to beyond.
func withinWhole(from, to value.Value) value.Value {
	switch whole := value.Int(100); {
	case from.Sign() >= 0 && to.Sign() < 0:
		return value.Int(0)
	case value.Compare(from, whole) <= 0 && value.Compare(to, whole) > 0:
		return whole
	}
	return to
}
