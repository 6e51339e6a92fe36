package render

import (
	"cmp"

	"rulesrun/interp"
)

// An OddsReport is what `odds` found.
type OddsReport struct {
	Rules     string        `json:"rules"`
	Title     string        `json:"-"`
	Seed      uint64        `json:"seed"`
	Questions []interp.Odds `json:"questions"`
}

// Heading names the rules.
func (r OddsReport) Heading() string { return "Odds: " + cmp.Or(r.Title, r.Rules) }

// Figures gives one figure to each question, or to each sweep.
func (r OddsReport) Figures() (figures []Figure) {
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
