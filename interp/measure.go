package interp

import (
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/scenario"
)

// A Measure is the one figure that stands for an answer, in a grid or when its sensitivity is found.
type Measure struct {
	// Outcome is the one whose chance this is, or is empty for the mean.
	Outcome string `json:"outcome,omitempty"`
	// Value is nil if there is none, as when a condition never holds or a command is always refused.
	Value  *float64 `json:"value"`
	Margin float64  `json:"margin,omitempty"`
}

// A gauge takes a Measure.
type gauge struct {
	mean    bool
	outcome string
	// open says that no outcome was asked for, so the gauge follows the first of those that it has seen come up.
	open  bool
	first Value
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
	case typed == "":
		return &gauge{open: true}, nil
	case !canRun(t) || folded == refused || folded == neverEnds:
		return &gauge{outcome: typed}, nil
	}
	if t.IsAmount() {
		return bandGauge(typed, t.Unbounded())
	}
	wanted, err := scenario.Scalar(typed, t, "the outcome")
	if err != nil {
		return nil, diag.At(source.Argument("outcome", typed).Whole(), err)
	}
	return &gauge{outcome: value.Heap(nil).Print(t, wanted)}, nil
}

// bands are the ways to name the numbers that count. Each says how it is worded, and whether a number is in it,
// given how that number compares with the first and the last that were typed.
var bands = []struct {
	typed   pattern.Pattern
	wording string
	holds   func(first, last int) bool
}{
	{
		pattern.New(`(?i)^(?:(.+?)\s*(?:\+|\sor\s+more)|(?:>=|≥|at\s+least\s)\s*(.+))$`), "%s or more",
		func(first, _ int) bool { return first >= 0 },
	},
	{
		pattern.New(`(?i)^(?:(.+?)\s+or\s+(?:less|fewer)|(?:<=|≤|at\s+most\s|up\s+to\s)\s*(.+))$`), "%s or less",
		func(first, _ int) bool { return first <= 0 },
	},
	{pattern.New(`(?i)^(?:>|more\s+than\s)\s*(.+)$`), "more than %s", func(first, _ int) bool { return first > 0 }},
	{pattern.New(`(?i)^(?:<|less\s+than\s)\s*(.+)$`), "less than %s", func(first, _ int) bool { return first < 0 }},
	{
		pattern.New(`(?i)^(.+?)\s*(?:\.\.|-|–|\sto\s)\s*(.+)$`), "%s to %s",
		func(first, last int) bool { return first*last <= 0 },
	},
	{pattern.New(`^(.+)$`), "%s", func(first, _ int) bool { return first == 0 }},
}

// bandGauge returns the gauge of such as 3, 3+, "2 or less" or 1-2.
func bandGauge(typed string, t *value.Type) (*gauge, error) {
	if t.Kind == value.RatioKind { // among ratios, 3 to 1 is one value
		typed = strings.Replace(typed, " to ", ":", 1)
	}
	for _, band := range bands {
		ends := endsOf(band.typed.FindStringSubmatch(typed), t)
		if ends == nil {
			continue
		}
		wording := band.wording
		for _, end := range ends {
			wording = strings.Replace(wording, "%s", value.Heap(nil).Print(t, end), 1)
		}
		return &gauge{outcome: wording, matches: func(outcome Value) bool {
			v, _, ok := value.Amount(outcome)
			return ok && band.holds(value.Compare(v, ends[0]), value.Compare(v, ends[len(ends)-1]))
		}}, nil
	}
	at := source.Argument("outcome", typed).Whole()
	return nil, diag.NotANumber.Errorf(at, "the outcome must be %s, not %s", t.Describe(), names.Quote(typed)).
		Hintf(`For several together, write it as in 3+, "2 or less" or 1-2.`)
}

// endsOf returns the numbers in a match of a band, or nil if there is no match or one of them is no number.
func endsOf(match []string, t *value.Type) (ends []value.Value) {
	for i, text := range match {
		if i == 0 || text == "" {
			continue
		}
		end, err := scenario.Scalar(text, t, "")
		if err != nil {
			return nil
		}
		ends = append(ends, end)
	}
	return ends
}

// see lets an open gauge move to an answer's first outcome, if that comes before the one that it has.
func (g *gauge) see(o Odds) {
	if !g.open || len(o.Outcomes) == 0 {
		return
	}
	first := o.Outcomes[0].Value
	noResult := g.outcome == refused || g.outcome == neverEnds
	if !g.first.Exists() || noResult && o.Refusal == "" || value.CompareAlike(first, g.first) < 0 {
		g.first = first
		g.outcome = first.String()
	}
}

// read measures an answer.
func (g *gauge) read(o Odds) *Measure {
	if g.mean {
		return &Measure{Value: o.Mean, Margin: o.MeanMargin}
	}
	if len(o.Outcomes) == 0 || o.Refusal != "" && (g.open || !g.counts(textValue(refused))) {
		return &Measure{Outcome: g.outcome}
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
