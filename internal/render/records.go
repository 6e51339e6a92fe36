package render

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/value"
	"rulesrun/interp"
)

// A Cell is one field of a record for a spreadsheet.
type Cell struct {
	Text string
	// Figure says that it is ours and is meant for calculating with. Any other cell must stay text.
	Figure bool
}

func textCell(text string) Cell { return Cell{Text: text} }

func figureCell(text string) Cell { return Cell{Text: text, Figure: true} }

func numberCell(x float64) Cell { return figureCell(strconv.FormatFloat(x, 'g', -1, 64)) }

func textCells(texts ...string) []Cell {
	cells := make([]Cell, len(texts))
	for i, text := range texts {
		cells[i] = textCell(text)
	}
	return cells
}

func outcomeCell(v interp.Value) Cell {
	switch n, t, ok := value.Amount(v); {
	case ok && t.Kind == value.NumberKind:
		return numberCell(n.Float())
	case ok && t.Kind == value.PercentKind:
		return figureCell(v.String())
	case ok: // a spreadsheet would take 3:2 for a time
		return figureCell(strings.Replace(v.String(), ":", " to ", 1))
	}
	return textCell(v.String())
}

// Records gives the headings, and then a record for each outcome of each question.
func (r OddsReport) Records() [][]Cell {
	if len(r.Questions) > 0 && r.Questions[0].Sensitivity != nil {
		return sensitivityRecords(r.Questions)
	}
	extras := extrasOf(r.Questions)
	headings := textCells(
		"question", "sweep", "outcome", "p", "fraction", "margin", "method", "runs", "remainder", "mean",
	)
	records := [][]Cell{append(headings, extras.headings()...)}
	for _, o := range r.Questions {
		record := func(outcome ...Cell) []Cell {
			method := []Cell{textCell(o.Method), figureCell(strconv.FormatInt(o.Runs, 10)), numberCell(o.Remainder)}
			return slices.Concat(textCells(o.Title, o.Sweep), outcome, method, []Cell{cellIf(o.Mean)}, extras.cells(o))
		}
		for _, outcome := range o.Outcomes {
			fraction := strings.Replace(outcome.Fraction, "/", " in ", 1) // a spreadsheet would take 1/6 for a date
			records = append(records, record(
				outcomeCell(outcome.Value), numberCell(outcome.P), figureCell(fraction), numberCell(outcome.Margin),
			))
		}
		if neverHeld(o) {
			records = append(records, record(make([]Cell, 4)...))
		}
	}
	return records
}

func cellIf(x *float64) Cell {
	if x == nil {
		return Cell{}
	}
	return numberCell(*x)
}

// extras are the columns that only some reports have. They follow the rest.
type extras struct {
	given, measure bool
	swept          []string // a grid's two names, which suit a pivot table
}

func extrasOf(answers []interp.Odds) (e extras) {
	for _, o := range answers {
		e.given = e.given || o.Given != nil
		e.measure = e.measure || o.Measure != nil
		if isGrid(o) {
			e.swept = []string{o.Swept[0].Name, o.Swept[1].Name}
		}
	}
	return e
}

func (e extras) headings() []Cell {
	headings := slices.Clone(e.swept)
	if e.measure {
		headings = append(headings, "measure", "measure_value")
	}
	if e.given {
		headings = append(headings, "given", "given_p", "given_margin")
	}
	return textCells(headings...)
}

func (e extras) sweptCells(o interp.Odds) []Cell {
	cells := make([]Cell, len(e.swept))
	for i := range min(len(cells), len(o.Swept)) {
		cells[i] = textCell(o.Swept[i].Value)
		if t, v, err := value.ParseAmount(o.Swept[i].Value); err == nil && t == value.Number {
			cells[i] = numberCell(v.Float())
		}
	}
	return cells
}

func (e extras) cells(o interp.Odds) []Cell {
	cells := e.sweptCells(o)
	if o.Measure != nil {
		cells = append(cells, textCell(measureName([]interp.Odds{o})), cellIf(o.Measure.Value))
	} else if e.measure {
		cells = append(cells, Cell{}, Cell{})
	}
	if o.Given != nil {
		cells = append(cells, textCell(o.Given.Text), numberCell(o.Given.P), numberCell(o.Given.Margin))
	} else if e.given {
		cells = append(cells, Cell{}, Cell{}, Cell{})
	}
	return cells
}

// Records gives the headings, and then a record for each outcome and mean of each question.
func (c Comparison) Records() [][]Cell {
	headings := textCells(
		"question", "sweep", "outcome", c.Rules[0], c.Rules[1], "difference", "margin", "within_margin",
	)
	grid := extras{swept: extrasOf(answersIn(c)).swept}
	records := [][]Cell{append(headings, grid.headings()...)}
	for _, q := range c.Questions {
		swept := grid.sweptCells(*cmp.Or(q.First, q.Second))
		for _, record := range q.records() {
			records = append(records, append(record, swept...))
		}
	}
	return records
}

func (q Compared) records() (records [][]Cell) {
	for _, outcome := range q.Outcomes {
		records = append(records, q.record(outcomeCell(outcome.Value), outcome))
	}
	if q.Mean != nil {
		records = append(records, q.record(textCell("mean"), *q.Mean))
	}
	if a, b := q.First, q.Second; a != nil && b != nil && a.Given != nil && b.Given != nil {
		held := change(a.Given.P, b.Given.P, math.Hypot(a.Given.Margin, b.Given.Margin))
		records = append(records, q.record(textCell("condition holds"), held))
	}
	if q.Measure != nil && q.First.Measure.Outcome != "" {
		records = append(records, q.record(textCell(measureName([]interp.Odds{*q.First})), *q.Measure))
	}
	return append(records, q.oneSidedRecords()...)
}

func (q Compared) record(outcome Cell, c Change) []Cell {
	return []Cell{
		textCell(q.Title), textCell(q.Sweep), outcome,
		numberCell(c.First), numberCell(c.Second), numberCell(c.Difference), numberCell(c.Margin),
		figureCell(strconv.FormatBool(c.WithinMargin)),
	}
}

// oneSidedRecords returns the chances of a question that only one side answers.
func (q Compared) oneSidedRecords() (records [][]Cell) {
	if q.First != nil && q.Second != nil {
		return nil
	}
	for _, outcome := range cmp.Or(q.First, q.Second).Outcomes {
		var first, second Cell
		if q.First != nil {
			first = numberCell(outcome.P)
		} else {
			second = numberCell(outcome.P)
		}
		records = append(records, []Cell{
			textCell(q.Title), textCell(q.Sweep), outcomeCell(outcome.Value),
			first, second, {}, numberCell(outcome.Margin), {},
		})
	}
	return records
}
