package render

import (
	"cmp"
	"slices"
	"strings"

	"rulesrun/interp"
)

// A Chart is a Figure for a screen, where the reader can choose how to take the chances of numbers.
type Chart struct {
	Title  string `json:"title"`
	Method string `json:"method"`
	// Series names the two rulesets of a comparison.
	Series []string `json:"series,omitempty"`
	// Headline says what a comparison found, and Changed whether that is a change.
	Headline string      `json:"headline,omitempty"`
	Changed  bool        `json:"changed,omitempty"`
	Views    []ChartView `json:"views"`
	Notes    []string    `json:"notes,omitempty"`
	// Other is as in a Figure.
	Other string `json:"other,omitempty"`
}

// A ChartView is one way to read a Chart: "exactly", "at least" or "at most".
type ChartView struct {
	Name string `json:"name"`
	// Headings has one for each cell of a row.
	Headings []string   `json:"headings"`
	Rows     []ChartRow `json:"rows"`
	// Corner names the two sweeps of a grid, which is drawn as a heat map.
	Corner string `json:"corner,omitempty"`
}

// A ChartRow is a label, a bar for each series and some figures. Its bars are shares of the full width.
type ChartRow struct {
	Label string      `json:"label"`
	Bars  []float64   `json:"bars,omitempty"`
	Cells []ChartCell `json:"cells"`
	// Changed says that the two sides differ here, by more than any margin.
	Changed bool `json:"changed,omitempty"`
	// Fall is as in a FigureRow.
	Fall bool `json:"fall,omitempty"`
}

// A ChartCell is a figure, with its exact fraction or its margin.
type ChartCell struct {
	Text   string `json:"text"`
	Detail string `json:"detail,omitempty"`
	// Share is the length of a small bar of its own, in a sweep.
	Share float64 `json:"share,omitempty"`
	// Heat is its shade in a grid, as in a FigureRow.
	Heat float64 `json:"heat,omitempty"`
}

// stretch scales the bars so that the longest fills the width.
func (v ChartView) stretch() ChartView {
	longest := 0.0
	for _, row := range v.Rows {
		longest = slices.Max(append([]float64{longest}, row.Bars...))
	}
	for _, row := range v.Rows {
		for i, bar := range row.Bars {
			row.Bars[i] = max(bar, 0) / cmp.Or(longest, 1)
		}
	}
	return v
}

// fitted stretches chances only where they would all be too short to compare, so that a half looks like one.
func (v ChartView) fitted() ChartView {
	long := func(bar float64) bool { return bar >= 0.3 }
	if slices.ContainsFunc(v.Rows, func(row ChartRow) bool { return slices.ContainsFunc(row.Bars, long) }) {
		return v
	}
	return v.stretch()
}

// Charts gives one chart to each question, or to each sweep.
func (r OddsReport) Charts() (charts []Chart) {
	for _, run := range runs(r.Questions, isSweptWith) {
		switch first := run[0]; {
		case first.Sweep == "":
			charts = append(charts, spreadChart(first))
		case isGrid(first):
			charts = append(charts, gridFigure(run).plainChart())
		case first.Measure != nil:
			charts = append(charts, measuredFigure(run).plainChart())
		default:
			charts = append(charts, sweepChart(run))
		}
		if r.showsChanges(run[0]) {
			charts = append(charts, sensitivityFigure(run[0]).plainChart())
		}
	}
	return charts
}

func (f Figure) chart() Chart {
	return Chart{Title: f.Title, Method: f.Method, Series: f.Series, Notes: f.Notes, Other: f.Other}
}

func spreadChart(o interp.Odds) Chart {
	chart := spreadFigure(o).chart()
	s, numbers := spread{o, o.Outcomes}, countNumbers(o.Outcomes)
	for _, r := range readings(numbers) {
		view := ChartView{Name: string(r), Headings: []string{"chance"}, Rows: []ChartRow{}}
		for _, g := range groups(len(o.Outcomes), numbers, s.p) {
			span, label := r.span(g, numbers, func(i int) string { return outcomeName(o.Outcomes, i) })
			p, cell := s.chance(r, span)
			view.Rows = append(view.Rows, ChartRow{Label: label, Bars: []float64{p}, Cells: []ChartCell{cell}})
		}
		chart.Views = append(chart.Views, view.fitted())
	}
	return chart
}

// sweepChart gives each value a row, with a bar for its mean or its chance of yes, and each outcome a column.
func sweepChart(answers []interp.Odds) Chart {
	figure := sweepFigure(answers)
	chart := figure.chart()
	outcomes := allOutcomes(answers)
	numbers := countNumbers(outcomes)
	if len(outcomes) > mostColumns || len(outcomes) == 0 {
		chart.Views = []ChartView{figure.view()}
		return chart
	}
	for _, r := range readings(numbers) {
		view := ChartView{Name: string(r)}
		for _, o := range answers {
			s, row := lineUp(o, outcomes), ChartRow{Label: sweptLabel(o.Sweep)}
			view.Headings = nil
			if numbers > 0 {
				view.Headings = []string{"mean"}
				row.Cells = []ChartCell{{Text: mean(o)}}
			}
			if o.Mean != nil {
				row.Bars = []float64{*o.Mean}
			} else if outcomes[0].Value.String() == "yes" {
				row.Bars = []float64{s.p(0)}
			}
			for i := range outcomes {
				span, label := r.span(group{i, i + 1}, numbers, func(i int) string { return outcomeName(outcomes, i) })
				p, cell := s.chance(r, span)
				cell.Share = p
				view.Headings = append(view.Headings, label)
				row.Cells = append(row.Cells, cell)
			}
			if o.Given != nil {
				view.Headings = append(view.Headings, "condition holds")
				row.Cells = append(row.Cells, ChartCell{Text: heldCell(o)})
			}
			view.Rows = append(view.Rows, row)
		}
		if numbers > 0 {
			view = view.stretch()
		}
		chart.Views = append(chart.Views, view.fitted())
	}
	return chart
}

func sweptLabel(sweep string) string { return strings.ReplaceAll(sweep, "=", " = ") }

// view draws a sweep's figure as it stands.
func (f Figure) view() ChartView {
	rows := each(f.Rows, func(row FigureRow) ChartRow {
		cells := each(row.Cells[1:], func(text string) ChartCell { return ChartCell{Text: text} })
		return ChartRow{Label: sweptLabel(row.Cells[0]), Bars: row.Bars, Cells: cells, Fall: row.Fall}
	})
	return ChartView{Name: string(exactly), Headings: f.Headings[1:], Rows: rows}.stretch()
}

// Charts sets the answers side by side. Until a comparison is whole, it leaves out those that only one side has given.
func (c Comparison) Charts() (charts []Chart) {
	for _, run := range runs(c.Questions, Compared.isSweptWith) {
		switch q := run[0]; {
		case q.sweptByBoth() && isGrid(*q.First):
			charts = append(charts, c.grid(run).plainChart())
		case q.sweptByBoth() && q.First.Measure != nil:
			charts = append(charts, c.measured(run).plainChart())
		case q.sweptByBoth():
			charts = append(charts, c.sweepChart(run))
		case q.First != nil && q.Second != nil:
			charts = append(charts, c.chart(q))
		case !c.Stopped:
			chart := spreadChart(*cmp.Or(q.First, q.Second))
			chart.Title = joinFilled(", ", chart.Title, sweptLabel(q.Sweep))
			chart.Headline = c.oneSided(q)
			charts = append(charts, chart)
		}
	}
	return charts
}

// A RuleChange is one way in which the second ruleset differs from the first.
type RuleChange struct {
	Rule   string `json:"rule"`
	Change string `json:"change"`
}

// RuleChanges lists the rules that differ. A rule's name is given with its first change alone.
func (c Comparison) RuleChanges() []RuleChange {
	return each(c.rulesFigure().Rows, func(row FigureRow) RuleChange { return RuleChange{row.Cells[0], row.Cells[1]} })
}

func comparedView(r reading) ChartView {
	return ChartView{Name: string(r), Headings: []string{"before", "after", "change"}, Rows: []ChartRow{}}
}

func (q Compared) changed() bool { return len(q.moved()) > 0 || q.Mean != nil && !q.Mean.WithinMargin }

func (c Comparison) chart(q Compared) Chart {
	chart := c.frame(q).chart()
	chart.Headline = c.headline(q)
	chart.Changed = q.changed()
	for _, r := range readings(q.numbers()) {
		view := comparedView(r)
		view.Rows = q.chartRows(r, 0)
		if q.Mean != nil {
			view.Rows = append(view.Rows, q.meanChartRow("mean"))
		}
		chart.Views = append(chart.Views, view.fitted())
	}
	return chart
}

// chartRows gives the outcomes their rows, from one of them on.
func (q Compared) chartRows(r reading, from int) []ChartRow {
	outcomes := allOutcomes([]interp.Odds{*q.First, *q.Second})
	first, second, numbers := lineUp(*q.First, outcomes), lineUp(*q.Second, outcomes), countNumbers(outcomes)
	rows := []ChartRow{}
	if !q.comparable() {
		return rows
	}
	for _, g := range groups(len(outcomes), numbers, func(i int) float64 { return max(first.p(i), second.p(i)) }) {
		if g.from < from {
			continue
		}
		span, label := r.span(g, numbers, func(i int) string { return outcomeName(outcomes, i) })
		before, beforeCell := first.chance(r, span)
		after, afterCell := second.chance(r, span)
		row := q.change(before, after).chartRow(label, beforeCell, afterCell, 100)
		row.Bars = []float64{before, after}
		rows = append(rows, row)
	}
	return rows
}

func (q Compared) meanChartRow(label string) ChartRow {
	before, after := q.means()
	return q.Mean.chartRow(label, ChartCell{Text: before}, ChartCell{Text: after}, 1)
}

func (c Change) chartRow(label string, before, after ChartCell, scale float64) ChartRow {
	words := c.describe(scale)
	cells := []ChartCell{before, after, {Text: words[0], Detail: words[1]}}
	return ChartRow{Label: label, Cells: cells, Changed: !c.WithinMargin}
}

// sweepChart gives each value a row for its mean, and one for each outcome that is not a number.
func (c Comparison) sweepChart(questions []Compared) Chart {
	chart, view := c.frame(questions...).chart(), comparedView(exactly)
	hasMeans := slices.ContainsFunc(questions, func(q Compared) bool { return q.Mean != nil })
	for _, q := range questions {
		chart.Changed = chart.Changed || q.changed()
		label, from := sweptLabel(q.Sweep)+": ", 0
		if q.Mean != nil {
			row := q.meanChartRow(label + "mean")
			row.Bars = []float64{q.Mean.First, q.Mean.Second}
			if q.Mean.Margin == 0 && q.Mean.WithinMargin && q.changed() {
				row.Cells[2].Detail = "but the chances differ"
			}
			view.Rows = append(view.Rows, row)
			from = q.numbers()
		}
		for _, row := range q.chartRows(exactly, from) {
			row.Label = label + row.Label
			if hasMeans { // means and chances cannot share a scale
				row.Bars = nil
			}
			view.Rows = append(view.Rows, row)
		}
	}
	chart.Views = []ChartView{view.stretch()}
	return chart
}

// each lays out every one of some items.
func each[From, To any](items []From, layOut func(From) To) []To {
	laidOut := make([]To, len(items))
	for i, item := range items {
		laidOut[i] = layOut(item)
	}
	return laidOut
}
