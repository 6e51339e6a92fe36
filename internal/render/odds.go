package render

import (
	"cmp"
	"strconv"
	"strings"

	"rulesrun/internal/value"
	"rulesrun/interp"
)

// An OddsReport is what `odds` found.
type OddsReport struct {
	Rules     string        `json:"rules"`
	Title     string        `json:"-"`
	Seed      uint64        `json:"seed"`
	Questions []interp.Odds `json:"questions"`
}

func (r OddsReport) heading() string { return "Odds: " + cmp.Or(r.Title, r.Rules) }

func (r OddsReport) figures() (figures []Figure) {
	for rest := r.Questions; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Sweep != "" && rest[n].Name == rest[0].Name {
			n++
		}
		if rest[0].Sweep == "" {
			figures = append(figures, spreadFigure(rest[0]))
		} else {
			figures = append(figures, sweepFigure(rest[:n]))
		}
		rest = rest[n:]
	}
	return figures
}

func (r OddsReport) records() [][]string {
	records := [][]string{{"question", "sweep", "outcome", "p", "fraction", "margin", "method", "runs", "remainder", "mean"}}
	for _, o := range r.Questions {
		mean := ""
		if o.Mean != nil {
			mean = number(*o.Mean)
		}
		for _, outcome := range o.Outcomes {
			records = append(records, []string{
				Inert(o.Title), Inert(o.Sweep), outcomeCell(outcome.Value), number(outcome.P),
				strings.Replace(outcome.Fraction, "/", " in ", 1), // a spreadsheet would take 1/6 for a date
				number(outcome.Margin), o.Method, strconv.FormatInt(o.Runs, 10), number(o.Remainder), mean,
			})
		}
	}
	return records
}

func number(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }

func outcomeCell(v interp.Value) string {
	switch n, t, ok := value.Amount(v); {
	case ok && t.Kind == value.NumberKind:
		return number(n.Float())
	case ok && t.Kind == value.PercentKind:
		return v.String()
	case ok: // a spreadsheet would take 3:2 for a time
		return strings.Replace(v.String(), ":", " to ", 1)
	}
	return Inert(v.String())
}
