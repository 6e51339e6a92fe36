package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/names"
	"rulesrun/internal/pairs"
	"rulesrun/internal/value"
	"rulesrun/interp"
)

// A Figure is one answer, laid out as a table with bars. Text, Markdown and HTML all draw from it.
type Figure struct {
	Title, Method string
	Headings      []string
	Rows          []FigureRow
	BarsAfter     int      // how many columns stand before the bars
	Series        []string // what the bars of a row are, if it has several
	Words         bool     // the columns after the first hold words, not figures
	Notes         []string
	// Summary says that it sums up the other figures, and so cannot be drawn until they are all ready.
	Summary bool
	// Other is an outcome that could be followed in place of the one that is, if there is a choice worth making.
	Other string
}

// A FigureRow is a line of a Figure. Its bars are shares of the full width.
type FigureRow struct {
	Cells []string
	Bars  []float64
	// Heat, in a grid, shades each cell after the first: from 0 to 1, or down to -1 for a fall.
	Heat []float64
	// Fall says that its bar is the size of a fall, and not of a rise.
	Fall bool
}

// HasBars reports whether any row has a bar.
func (f Figure) HasBars() bool {
	return slices.ContainsFunc(f.Rows, func(r FigureRow) bool { return len(r.Bars) > 0 })
}

// stretch lengthens bars that would all be too short to compare.
func (f *Figure) stretch(always bool) {
	longest := 0.0
	for _, row := range f.Rows {
		longest = max(longest, slices.Max(append([]float64{0}, row.Bars...)))
	}
	if longest == 0 || longest >= 0.3 && !always {
		return
	}
	for _, row := range f.Rows {
		for i := range row.Bars {
			row.Bars[i] = max(0.6*row.Bars[i]/longest, 0)
		}
	}
}

// Percent prints a probability, and never rounds one to impossible or certain.
func Percent(p float64) string {
	switch {
	case p > 0 && p < 0.00005:
		return "<0.01%"
	case p < 1 && p >= 0.99995:
		return ">99.99%"
	}
	return strconv.FormatFloat(math.Round(10000*p)/100, 'f', 2, 64) + "%"
}

func decimal(x float64) string {
	return strings.Replace(strconv.FormatFloat(math.Round(100*x)/100, 'f', 2, 64), "-0.00", "0.00", 1)
}

func method(o interp.Odds) string {
	runs := names.Count(int(o.Runs), "run")
	if o.Given != nil {
		runs = names.Count(int(o.Given.Runs), "run")
	}
	switch {
	case o.Interrupted:
		return "simulated, stopped after " + runs
	case o.Method == interp.Simulated:
		return "simulated, " + runs
	case o.Remainder > 0 && !neverHeld(o): // a rare condition leaves fewer places
		return "exact to " + names.Count(int(min(12, -math.Log10(o.Remainder))), "place")
	}
	return o.Method
}

// mostDigits is the longest fraction that is worth reading.
const mostDigits = 15

func readable(fraction string) string {
	if len(fraction) > mostDigits {
		return ""
	}
	return strings.TrimSuffix(fraction, "/1")
}

func amountOf(o interp.Outcome) (float64, bool) {
	v, _, ok := value.Amount(o.Value)
	if !ok {
		return 0, false
	}
	return v.Float(), true
}

func unit(o interp.Odds) string {
	if len(o.Outcomes) > 0 {
		if _, t, ok := value.Amount(o.Outcomes[0].Value); ok && t.Kind == value.PercentKind {
			return "%"
		}
	}
	return ""
}

func mean(o interp.Odds) string {
	if o.Mean == nil {
		return ""
	}
	text := decimal(*o.Mean) + unit(o)
	if o.Runs > 0 {
		text += " ±" + decimal(max(o.MeanMargin, 0.005*math.Ceil(min(o.MeanMargin, 1))))
	}
	return text
}

func marginText(margin float64) string { return "±" + decimal(max(100*margin, 0.01)) }

// A group is some neighbouring outcomes that share a row.
type group struct{ from, to int }

// mostRows is the most outcomes that are given a row each.
const mostRows = 100

// groups cuts outcomes into rows. The tails of a run of numbers, where each chance is too
// small to print, share a row, and a run that is still too long is taken in even steps.
func groups(count, numbers int, p func(i int) float64) (rows []group) {
	const visible = 0.00005
	from, to := 0, numbers
	for numbers > 20 && from < to && p(from) < visible {
		from++
	}
	for numbers > 20 && to > from && p(to-1) < visible {
		to--
	}
	if from == to {
		from, to = 0, numbers
	}
	step := 1
	if to-from > mostRows {
		step = (to - from + 39) / 40
	}
	rows = append(rows, group{0, from})
	for i := from; i < to; i += step {
		rows = append(rows, group{i, min(i+step, to)})
	}
	rows = append(rows, group{to, numbers})
	for i := numbers; i < count; i++ {
		if i-numbers == 2*mostRows && count-i > 3 {
			rows = append(rows, group{i, count - 2})
			i = count - 2
		}
		rows = append(rows, group{i, i + 1})
	}
	return slices.DeleteFunc(rows, func(g group) bool { return g.from == g.to })
}

func (g group) label(numbers int, name func(i int) string) string {
	switch {
	case g.to-g.from == 1:
		return name(g.from)
	case g.from < numbers:
		return name(g.from) + " to " + name(g.to-1)
	}
	return names.Count(g.to-g.from, "other")
}

func (g group) total(p func(i int) float64) (sum float64) {
	for i := g.from; i < g.to; i++ {
		sum += p(i)
	}
	return sum
}

func countNumbers(outcomes []interp.Outcome) int {
	n := slices.IndexFunc(outcomes, func(o interp.Outcome) bool { _, ok := amountOf(o); return !ok })
	if n < 0 {
		return len(outcomes)
	}
	return n
}

// spreadFigure lays out one question.
func spreadFigure(o interp.Odds) Figure {
	f := Figure{Title: o.Title, Method: method(o), BarsAfter: 2}
	outcomes, numbers := o.Outcomes, countNumbers(o.Outcomes)
	p := func(i int) float64 { return outcomes[i].P }
	if len(outcomes) == 1 { // nothing else was found, however far it was followed
		p = func(int) float64 { return 1 }
	}
	if numbers > 0 {
		f.Headings = []string{"", "chance", "at least", "at most", ""}
	}
	whole := numbers == len(outcomes)
	for _, g := range groups(len(outcomes), numbers, p) {
		chance := g.total(p)
		if g.to-g.from < len(outcomes) { // a float may be too coarse to tell it from certain
			chance = min(chance, nearlyCertain)
		}
		label := g.label(numbers, func(i int) string { return outcomeName(outcomes, i) })
		row := FigureRow{Cells: []string{label, Percent(chance)}, Bars: []float64{chance}}
		if g.from < numbers {
			atLeast := cumulative(group{g.from, numbers}.total(p), whole && g.from == 0)
			atMost := cumulative(group{0, g.to}.total(p), whole && g.to == numbers && (o.Remainder == 0 || numbers == 1))
			row.Cells = append(row.Cells, atLeast, atMost)
		} else if numbers > 0 {
			row.Cells = append(row.Cells, "", "")
		}
		detail := ""
		if o.Runs > 0 {
			detail = marginText(interp.Margin(chance, o.Runs))
		} else if g.to-g.from == 1 {
			detail = readable(outcomes[g.from].Fraction)
		}
		row.Cells = append(row.Cells, detail)
		f.Rows = append(f.Rows, row)
	}
	if o.Mean == nil && numbers > 0 {
		f.Notes = append(f.Notes, "No mean is given, since ever less likely outcomes are ever larger.")
	}
	if note := "mean " + mean(o); o.Mean != nil {
		if exact := readable(o.MeanFraction); strings.Contains(exact, "/") {
			note += " (" + exact + ")"
		}
		if o.Remainder > 0 {
			note += ", leaving out the remainder"
		}
		if !whole {
			note += ", when there is a number"
		}
		f.Notes = append(f.Notes, note)
	}
	if m := o.Measure; m != nil && m.Outcome != "" && m.Value != nil && o.Sensitivity == nil {
		f.Notes = append(f.Notes, "The chance of "+m.Outcome+" is "+measureText(o)+".")
	}
	f.Notes = slices.Concat(f.Notes, refusalNotes([]interp.Odds{o}), heldNotes([]interp.Odds{o}), methodNotes(o))
	f.stretch(false)
	return f
}

// outcomeName prints an outcome, as a fraction if it would otherwise look like its neighbour.
func outcomeName(outcomes []interp.Outcome, i int) string {
	name := outcomes[i].Value.String()
	alike := func(j int) bool { return j >= 0 && j < len(outcomes) && outcomes[j].Value.String() == name }
	if v, _, ok := value.Amount(outcomes[i].Value); ok && !v.Plain() && (alike(i-1) || alike(i+1)) {
		return name + " (" + names.Short(v.Rat().RatString()) + ")"
	}
	return name
}

// cumulative prints a sum of chances, which is certain only if it is known to be.
func cumulative(p float64, certain bool) string {
	if certain {
		return Percent(1)
	}
	return Percent(min(p, nearlyCertain))
}

const nearlyCertain = 1 - 1e-9

func methodNotes(all ...interp.Odds) (notes []string) {
	most := 0.0
	for _, o := range slices.DeleteFunc(slices.Clone(all), neverHeld) {
		most = max(most, o.Remainder)
	}
	if most >= 1e-12 { // it is a share of the games that meet a condition
		notes = append(notes, fmt.Sprintf("The dice can keep this going, so a remainder (%.0e) is not followed.", most))
	} else if most > 0 {
		const note = "The dice can keep this going, so a remainder under 1 in a million million (%.0e) is not followed."
		notes = append(notes, fmt.Sprintf(note, max(most, 1e-99)))
	}
	if slices.ContainsFunc(all, func(o interp.Odds) bool { return o.Copied }) {
		notes = append(notes, "Where one meets itself, the second is a copy.")
	}
	if slices.ContainsFunc(all, func(o interp.Odds) bool { return o.Runs > 0 }) {
		notes = append(notes, "A simulated figure is within its ± margin 19 times in 20.")
	}
	return append(notes, causeNotes(all)...)
}

// allOutcomes returns the outcomes of some answers, each once, in their order.
func allOutcomes(all []interp.Odds) []interp.Outcome {
	var merged []interp.Outcome
	for _, o := range all {
		both := pairs.Match(merged, o.Outcomes, outcomeKey)
		merged = make([]interp.Outcome, len(both))
		for i, pair := range both {
			if merged[i] = pair[0]; !pair[0].Value.Exists() {
				merged[i] = pair[1]
			}
		}
	}
	slices.SortStableFunc(merged, func(a, b interp.Outcome) int {
		x, aNumber := amountOf(a)
		y, bNumber := amountOf(b)
		switch {
		case aNumber && bNumber:
			return cmp.Compare(x, y)
		case aNumber == bNumber:
			return value.CompareAlike(a.Value, b.Value)
		case aNumber:
			return -1
		}
		return 1
	})
	return merged
}

func outcomeKey(o interp.Outcome) string {
	text, _ := o.Value.MarshalJSON() // it never fails
	return names.Fold(string(text))
}

func byOutcome(o interp.Odds) map[string]interp.Outcome {
	found := make(map[string]interp.Outcome, len(o.Outcomes))
	for _, outcome := range o.Outcomes {
		found[outcomeKey(outcome)] = outcome
	}
	return found
}
