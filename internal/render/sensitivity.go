package render

import (
	"math"
	"slices"
	"strings"

	"rulesrun/interp"
)

// sensitivityFigure lists the changes that move an answer, largest first, and then names those that do not.
func sensitivityFigure(o interp.Odds) Figure {
	name := measureName([]interp.Odds{o})
	f := Figure{Title: "What moves " + name + ", from " + measureText(o), Method: method(o), BarsAfter: 4}
	f.Other = otherOutcome([]interp.Odds{o})
	var idle []string
	for _, e := range o.Sensitivity {
		switch {
		case e.Value == nil:
			f.Notes = append(f.Notes, "No figure for "+e.Change+": "+e.Problem+".")
		case e.Difference == 0 && e.Margin == 0:
			idle = append(idle, e.Change)
		default:
			after := Percent(*e.Value)
			if o.Measure.Outcome == "" {
				after = decimal(*e.Value) + unit(o)
			}
			moved := change(0, e.Difference, e.Margin).describe(measureScale(o.Measure))
			f.Rows = append(f.Rows, FigureRow{
				Cells: slices.Concat([]string{e.Change, after}, moved), Bars: []float64{math.Abs(e.Difference)},
				Fall: e.Difference < 0,
			})
		}
	}
	f.Headings = []string{"", "becomes", "change", ""}
	if len(idle) > 0 {
		f.Notes = append(f.Notes, "No difference: "+strings.Join(idle, "; ")+".")
	}
	if len(o.Sensitivity) == 0 && o.Measure.Value != nil {
		f.Notes = append(f.Notes, "It rests on no modifiers, and on no setting that can be stepped.")
	}
	f.Notes = append(f.Notes, strangerNote([]interp.Odds{o})...)
	f.stretch(true)
	return f
}

// sensitivityRecords gives the headings, and then for each question a record as it stands and one for each change.
func sensitivityRecords(answers []interp.Odds) [][]Cell {
	records := [][]Cell{
		textCells("question", "measure", "kind", "name", "change", "value", "difference", "margin", "problem"),
	}
	for _, o := range answers {
		unchanged := interp.Effect{Change: "none", Value: o.Measure.Value, Margin: o.Measure.Margin}
		for _, e := range append([]interp.Effect{unchanged}, o.Sensitivity...) {
			figures := make([]Cell, 3)
			if e.Value != nil {
				figures = []Cell{numberCell(*e.Value), numberCell(e.Difference), numberCell(e.Margin)}
			}
			words := textCells(o.Title, measureName([]interp.Odds{o}), e.Kind, e.Name, e.Change)
			records = append(records, slices.Concat(words, figures, textCells(e.Problem)))
		}
	}
	return records
}
