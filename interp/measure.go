package interp

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/scenario"
)

// A Measure is the one figure that stands for an answer, in a grid or when its sensitivity is found.
type Measure struct {
	// Outcome is the one whose chance this is, or is empty for the mean.
	Outcome string `json:"outcome,omitempty"`
	// Value is nil if there is none, as when a condition never holds.
	Value  *float64 `json:"value"`
	Margin float64  `json:"margin,omitempty"`
}

// A gauge takes a Measure. The zero gauge has yet to be given an outcome.
type gauge struct {
	mean    bool
	outcome string
	// matches, if it is not nil, picks the outcomes that count. Otherwise they go by their names.
	matches func(Value) bool
}

// gaugeFor returns the gauge of an outcome as it was typed or, if none was, the usual one for a type.
func gaugeFor(typed string, t *value.Type) (*gauge, error) {
	if t.Kind == value.RowKind {
		t = t.Record.Fields[0].Type
	}
	typed = strings.TrimSpace(typed)
	switch folded := names.Fold(typed); {
	case t.IsAmount() && (folded == "" || folded == "mean"):
		return &gauge{mean: true}, nil
	case typed == "" && t.Kind == value.BoolKind:
		return &gauge{outcome: "yes"}, nil
	case typed == "" && t.Words != nil:
		return &gauge{outcome: t.Words.Words[0]}, nil
	case !canRun(t) || folded == "refused" || folded == "never ends":
		return &gauge{outcome: typed}, nil
	}
	text, orMore := strings.CutSuffix(typed, "+")
	if orMore = orMore && t.IsAmount(); !orMore {
		text = typed
	}
	wanted, err := scenario.Scalar(text, t.Unbounded(), "the outcome")
	if err != nil {
		return nil, diag.At(source.Argument("outcome", typed).Whole(), err)
	}
	g := &gauge{outcome: value.Heap(nil).Print(t, wanted)}
	if orMore {
		g.outcome += " or more"
	}
	if t.IsAmount() {
		g.matches = func(outcome Value) bool {
			v, _, ok := value.Amount(outcome)
			return ok && (value.Equal(v, wanted) || orMore && value.Compare(v, wanted) > 0)
		}
	}
	return g, nil
}

// read measures an answer. A gauge with no outcome takes the first that it sees, and keeps to it.
func (g *gauge) read(o Odds) *Measure {
	if g.mean {
		return &Measure{Value: o.Mean, Margin: o.MeanMargin}
	}
	if len(o.Outcomes) == 0 {
		return &Measure{Outcome: g.outcome}
	}
	if g.outcome == "" {
		g.outcome = o.Outcomes[0].Value.String()
	}
	counted := slices.DeleteFunc(slices.Clone(o.Outcomes), func(one Outcome) bool { return !g.counts(one.Value) })
	p := 0.0
	for _, outcome := range counted {
		p += outcome.P
	}
	if len(counted) == len(o.Outcomes) { // their floats may not add up to just 1
		p = 1
	}
	return &Measure{Outcome: g.outcome, Value: &p, Margin: Margin(p, o.Runs)}
}

func (g *gauge) counts(outcome Value) bool {
	if g.matches != nil {
		return g.matches(outcome)
	}
	return names.Fold(outcome.String()) == names.Fold(g.outcome)
}
