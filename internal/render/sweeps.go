package render

import (
	"slices"

	"rulesrun/internal/names"
	"rulesrun/interp"
)

// mostColumns is the most outcomes of a sweep that are given a column each.
const mostColumns = 9

// sweepFigure lays out one question for each of some values.
func sweepFigure(rows []interp.Odds) Figure {
	f := Figure{Title: rows[0].Title, Method: sweepMethod(rows), Headings: []string{""}}
	f.Notes = append(refusalNotes(rows), methodNotes(rows...)...)
	columns := allOutcomes(rows)
	numeric := slices.ContainsFunc(rows, func(o interp.Odds) bool { return o.Mean != nil })
	summarised := numeric && len(columns) > mostColumns
	if summarised {
		columns = nil
		f.Headings = append(f.Headings, "lowest", "middle", "highest")
	}
	f.Headings = append(f.Headings, names.Of(columns, func(o interp.Outcome) string { return o.Value.String() })...)
	if numeric {
		f.Headings = append(f.Headings, "mean")
	}
	f.BarsAfter = len(f.Headings)
	if rows[0].Given != nil {
		f.Headings = append(f.Headings, "condition holds")
	}
	mixed := f.Method == partlySimulated
	if mixed {
		f.Headings = append(f.Headings, "")
	}
	for _, o := range rows {
		row := sweepRow(o, columns, summarised, numeric)
		if o.Given != nil {
			row.Cells = append(row.Cells, heldCell(o))
		}
		if mixed {
			row.Cells = append(row.Cells, method(o))
		}
		f.Rows = append(f.Rows, row)
	}
	f.stretch(numeric)
	return f
}

func sweepRow(o interp.Odds, columns []interp.Outcome, summarised, numeric bool) FigureRow {
	row := FigureRow{Cells: []string{o.Sweep}}
	found := byOutcome(o)
	if summarised {
		row.Cells = append(row.Cells, summary(o)...)
	}
	for _, column := range columns {
		row.Cells = append(row.Cells, chanceText(found[outcomeKey(column)], o))
	}
	switch {
	case o.Mean != nil:
		row.Cells = append(row.Cells, mean(o))
		row.Bars = []float64{*o.Mean}
	case numeric:
		row.Cells = append(row.Cells, "")
	case len(columns) > 0 && columns[0].Value.String() == "yes":
		row.Bars = []float64{found[outcomeKey(columns[0])].P}
	}
	return row
}

func chanceText(outcome interp.Outcome, o interp.Odds) string {
	switch {
	case !outcome.Value.Exists():
		return "-"
	case o.Runs > 0:
		return Percent(outcome.P) + " " + marginText(outcome.Margin)
	}
	return Percent(outcome.P)
}

// summary returns the lowest, the median and the highest of some numbers.
func summary(o interp.Odds) []string {
	numbers := o.Outcomes[:countNumbers(o.Outcomes)]
	if len(numbers) == 0 {
		return []string{"-", "-", "-"}
	}
	middle, rest := 0, group{0, len(numbers)}.total(func(i int) float64 { return numbers[i].P })/2
	for rest -= numbers[0].P; rest > 1e-12; rest -= numbers[middle].P {
		middle++
	}
	highest := numbers[len(numbers)-1].Value.String()
	if o.Remainder > 0 {
		highest += "+"
	}
	return []string{numbers[0].Value.String(), numbers[middle].Value.String(), highest}
}

// sweepMethod is the method of all the answers of a sweep.
func sweepMethod(answers []interp.Odds) string {
	differs := func(o interp.Odds) bool { return o.Method != answers[0].Method || o.Interrupted }
	if slices.ContainsFunc(answers, differs) {
		return partlySimulated
	}
	return method(answers[0])
}

const partlySimulated = "partly simulated"
