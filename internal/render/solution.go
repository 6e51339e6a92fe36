package render

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"rulesrun/interp"
)

// A SolveReport is what `solve` found.
type SolveReport struct {
	Rules string `json:"rules"`
	// RulesTitle is what the rules call themselves, if anything.
	RulesTitle string `json:"-"`
	interp.Solution
	Tactics []Tactic `json:"tactics"`
}

// LayOutSolution boils each of a solution's decisions down to a tactic, starting with those of the side solved for.
// It fails only if it is cancelled.
func LayOutSolution(ctx context.Context, rules, title string, s interp.Solution) (*SolveReport, error) {
	var own, opposed []Tactic
	for _, d := range s.Decisions {
		t, err := layOutTactic(ctx, d)
		if err != nil {
			return nil, err
		}
		if d.Opposed {
			opposed = append(opposed, t)
		} else {
			own = append(own, t)
		}
	}
	tactics := append([]Tactic{}, slices.Concat(own, opposed)...)
	return &SolveReport{Rules: rules, RulesTitle: title, Solution: s, Tactics: tactics}, nil
}

// Heading names the rules.
func (r SolveReport) Heading() string { return "Best play: " + cmp.Or(r.RulesTitle, r.Rules) }

// Figures gives what best play earns, and then a table for each tactic.
func (r SolveReport) Figures() []Figure {
	figures := []Figure{r.summary()}
	for _, t := range r.Tactics {
		figures = append(figures, t.figure(r.cost))
	}
	return figures
}

// Records gives the headings, and then every row of every tactic.
func (r SolveReport) Records() [][]Cell { return tacticRecords(r.Tactics) }

func (r SolveReport) summary() Figure {
	f := Figure{Title: r.Title, Method: "exact", Words: true, BarsAfter: 2}
	if r.Method != interp.Exact {
		f.Method = "to " + placesOf(r.Margin) + " places"
	}
	if r.Open {
		f.Method += ", assuming that all is seen"
	}
	best := r.amount(r.Value)
	if exact := readable(r.Fraction); strings.Contains(exact, "/") {
		best += " (" + exact + ")"
	}
	f.Rows = []FigureRow{{Cells: []string{"With best play", best}}}
	if r.DefaultValue != nil {
		f.Rows = append(f.Rows, FigureRow{Cells: []string{"With the defaults", r.amount(*r.DefaultValue)}})
	}
	f.Notes = []string{r.aim()}
	if r.NeverEnds > 0 {
		f.Notes = append(f.Notes, "The chance that the game never ends is "+Percent(r.NeverEnds)+
			", and that counts as the worst result.")
	}
	if r.Open {
		f.Notes = append(f.Notes, "This assumes that every side sees everything, secrets included.")
	}
	if len(r.Tactics) == 0 {
		f.Notes = append(f.Notes, "There is no choice to make.")
	}
	return f
}

// aim says who plays for what, and against what.
func (r SolveReport) aim() string {
	aim := "The aim"
	if r.Side != "" {
		aim += " for " + r.Side
	}
	if r.Goal == "min" {
		aim += " is the lowest "
	} else {
		aim += " is the highest "
	}
	if r.YesNo {
		aim += "chance of yes"
	} else {
		aim += "mean"
	}
	switch opposed := slices.IndexFunc(r.Decisions, func(d *interp.Decision) bool { return d.Opposed }); {
	case opposed >= 0 && r.Decisions[opposed].AnyReply:
		return aim + ", against the other side's best play."
	case opposed >= 0:
		return aim + ", against the other side's best play. The tables cover what can arise while both keep to them."
	case r.Against == "defaults":
		return aim + ", against the other side's defaults."
	}
	return aim + "."
}

// placesOf returns how many decimal places a margin leaves to be trusted.
func placesOf(margin float64) string {
	return strconv.Itoa(int(max(0, min(12, math.Floor(-math.Log10(2*margin))))))
}

func (r SolveReport) amount(x float64) string {
	x = math.Round(x*1e10) / 1e10 // or a float's error would tip 4.625 to 4.62
	if r.YesNo {
		return Percent(x)
	}
	return decimal(x) + r.Unit
}

// cost prints a loss, which is often too small for two places.
func (r SolveReport) cost(x float64) string {
	unit := r.Unit
	if r.YesNo {
		x *= 100
		unit = "%"
	}
	if x < 0.0005 {
		return "<0.001" + unit
	}
	return strconv.FormatFloat(x, 'f', 3, 64) + unit
}

// Cells returns the cells of each row.
func (f Figure) Cells() [][]string {
	return each(f.Rows, func(row FigureRow) []string { return row.Cells })
}
