package render

import (
	"cmp"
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
	records := [][]Cell{
		textCells("question", "sweep", "outcome", "p", "fraction", "margin", "method", "runs", "remainder", "mean"),
	}
	for _, o := range r.Questions {
		var mean Cell
		if o.Mean != nil {
			mean = numberCell(*o.Mean)
		}
		for _, outcome := range o.Outcomes {
			fraction := strings.Replace(outcome.Fraction, "/", " in ", 1) // a spreadsheet would take 1/6 for a date
			records = append(records, []Cell{
				textCell(o.Title), textCell(o.Sweep), outcomeCell(outcome.Value),
				numberCell(outcome.P), figureCell(fraction), numberCell(outcome.Margin),
				textCell(o.Method), figureCell(strconv.FormatInt(o.Runs, 10)), numberCell(o.Remainder), mean,
			})
		}
	}
	return records
}

// Records gives the headings, and then a record for each outcome and mean of each question.
func (c Comparison) Records() [][]Cell {
	records := [][]Cell{
		textCells("question", "sweep", "outcome", c.Rules[0], c.Rules[1], "difference", "margin", "within_margin"),
	}
	for _, q := range c.Questions {
		for _, outcome := range q.Outcomes {
			records = append(records, q.record(outcomeCell(outcome.Value), outcome))
		}
		if q.Mean != nil {
			records = append(records, q.record(textCell("mean"), *q.Mean))
		}
		records = append(records, q.oneSidedRecords()...)
	}
	return records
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
