package render

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"

	"rulesrun/internal/names"
	"rulesrun/internal/tactic"
	"rulesrun/interp"
)

// A Tactic is how one side does best to make one choice.
type Tactic struct {
	Choice string `json:"choice"`
	Side   string `json:"side,omitempty"`
	Prompt string `json:"prompt"`
	// By names the values that matter.
	By   []string    `json:"by"`
	Rows []TacticRow `json:"rows"`
	// Unclear counts the positions that are in no row, since no value that can be shown tells them apart.
	Unclear int `json:"unclear,omitempty"`

	// departures are the parts of the rows that are not the default, the costliest first.
	departures []departure
}

// A TacticRow is the best option in some positions. No position is in two rows.
type TacticRow struct {
	// When has a test for each of the tactic's values, such as "4 or more".
	When   []string     `json:"when"`
	Option interp.Value `json:"option"`
	// Cost is what the default loses in these positions, each counted as often as best play comes to it.
	Cost float64 `json:"cost"`
}

// A departure is a row, narrowed to the positions in which the default is not best.
type departure struct {
	TacticRow
	// usual is the default there.
	usual string
}

// layOutTactic boils a decision down to a table. It fails only if it is cancelled.
func layOutTactic(ctx context.Context, d *interp.Decision) (Tactic, error) {
	sights, table, err := tabulate(ctx, d)
	if err != nil {
		return Tactic{}, err
	}
	by := each(table.By, func(i int) sight { return sights[i] })
	t := Tactic{Choice: d.Choice.Name, Side: d.Side, Prompt: d.Choice.Prompt, Unclear: table.Unclear}
	t.By = append([]string{}, headingsOf(by)...)
	t.Rows = make([]TacticRow, len(table.Rows))
	for i, row := range table.Rows {
		departing := slices.DeleteFunc(slices.Clone(row.Positions), func(p int32) bool {
			return d.Positions[p].Best == d.Positions[p].Default
		})
		whole := TacticRow{When: []string{}, Option: d.Options[row.Option], Cost: costOf(d, departing)}
		for n, test := range row.When {
			whole.When = append(whole.When, test.Words(by[n].Column))
		}
		t.Rows[i] = whole
		if len(departing) == 0 {
			continue
		}
		part := departure{whole, defaultOf(d, departing)}
		part.When = nil
		for n, test := range row.When {
			part.When = append(part.When, test.Only(by[n].Column, departing).Words(by[n].Column))
		}
		t.departures = append(t.departures, part)
	}
	slices.SortStableFunc(t.departures, func(a, b departure) int { return cmp.Compare(b.Cost, a.Cost) })
	return t, nil
}

// tabulate returns a decision's table, and the sights that its columns are numbered among.
func tabulate(ctx context.Context, d *interp.Decision) ([]sight, tactic.Table, error) {
	best := bestOptions(d)
	by := func(sights []sight) ([]sight, tactic.Table, error) {
		table, err := tactic.Tabulate(ctx, each(sights, func(s sight) tactic.Column { return s.Column }), best)
		return sights, table, err
	}
	all := sightsOf(d)
	// A value that only holds the default would shorten the table by leaving the player to work it out.
	plain := slices.DeleteFunc(slices.Clone(all), func(s sight) bool { return s.holdsDefault(d) })
	if sights, table, err := by(plain); err != nil || table.Unclear == 0 || len(plain) == len(all) {
		return sights, table, err
	}
	return by(all)
}

// bestOptions returns what to choose in each position. Two may differ in nothing but their defaults, and each
// keep its own on a tie. The same option then serves for both.
func bestOptions(d *interp.Decision) []int32 {
	first := map[string]int32{}
	var key []byte
	return each(d.Positions, func(p interp.ChoicePosition) int32 {
		key = key[:0]
		for _, place := range p.Facts {
			key = binary.AppendVarint(key, int64(place))
		}
		best := p.Options[p.Best]
		earlier, seen := first[string(key)]
		if !seen {
			first[string(key)] = best.Index
			return best.Index
		}
		for _, o := range p.Options {
			if o.Index == earlier && math.Abs(o.Value-best.Value) <= 1e-12*max(1, math.Abs(best.Value)) {
				return earlier
			}
		}
		return best.Index
	})
}

func costOf(d *interp.Decision, positions []int32) (cost float64) {
	for _, i := range positions {
		if p := d.Positions[i]; p.Default >= 0 {
			// A default that never ends has no cost that can be added up.
			loss := p.Visits * math.Abs(p.Options[p.Best].Value-p.Options[p.Default].Value)
			if !math.IsNaN(loss) && !math.IsInf(loss, 0) {
				cost += loss
			}
		}
	}
	return cost
}

// defaultOf returns the default in some positions, if they have the same one.
func defaultOf(d *interp.Decision, positions []int32) string {
	usual := slices.Compact(each(positions, func(i int32) string {
		if p := d.Positions[i]; p.Default >= 0 {
			return d.Options[p.Options[p.Default].Index].String()
		}
		return "varies"
	}))
	if len(usual) > 1 {
		return "varies"
	}
	return usual[0]
}

const (
	// mostTacticRows is the longest table that is of use in a game. A longer one gives way to so many departures.
	mostTacticRows = 20
	mostDepartures = 10
	// otherwise starts the row that holds wherever no other does.
	otherwise = "otherwise"
)

// figure lays a tactic out for a player. It is given a way to print a cost.
func (t Tactic) figure(amount func(float64) string) Figure {
	f := Figure{Title: t.Choice, Method: t.Prompt, Words: true}
	if t.Side != "" {
		f.Title = t.Side + ": " + t.Choice
	}
	switch rows := t.shortRows(); {
	case len(t.Rows) == 0:
	case len(t.By) == 0:
		f.Notes = []string{"Always choose " + t.Rows[0].Option.String() + "."}
	case len(rows) <= mostTacticRows:
		f.Headings = append(slices.Clone(t.By), t.Choice)
		f.Rows = rows
	case len(t.departures) == 0:
		f.Notes = []string{fmt.Sprintf("In full it takes %s, which CSV has.", names.Count(len(t.Rows), "row"))}
	default:
		f.Headings = append(slices.Clone(t.By), t.Choice, "default", "which costs")
		for _, d := range t.departures[:min(len(t.departures), mostDepartures)] {
			cells := append(slices.Clone(d.When), d.Option.String(), d.usual, amount(d.Cost))
			f.Rows = append(f.Rows, FigureRow{Cells: cells})
		}
		const note = "These are the costliest departures from the default. The whole tactic takes %s, which CSV has."
		f.Notes = []string{fmt.Sprintf(note, names.Count(len(t.Rows), "row"))}
	}
	f.BarsAfter = len(f.Headings)
	if t.Unclear > 0 {
		const note = "This leaves out %s, where the best option turns on something that the rules do not name."
		f.Notes = append(f.Notes, fmt.Sprintf(note, names.Count(t.Unclear, "position")))
	} else if len(t.departures) == 0 {
		f.Notes = append(f.Notes, "The default is already best.")
	}
	return f
}

// shortRows returns the rows, with those of one option gathered into a last row where that reads better.
func (t Tactic) shortRows() (rows []FigureRow) {
	counts := map[string]int{}
	commonest := ""
	for _, row := range t.Rows {
		option := row.Option.String()
		counts[option]++
		if counts[option] > counts[commonest] {
			commonest = option
		}
	}
	// It is easier to be told when to do something than when not to.
	if commonest == "yes" && counts["no"] > 0 && (counts["yes"] <= 2*counts["no"] && counts["yes"] < mostTacticRows) {
		commonest = "no"
	}
	gather := counts[commonest] > 1 && t.Unclear == 0 && len(t.By) > 0
	for _, row := range t.Rows {
		if option := row.Option.String(); !gather || option != commonest {
			rows = append(rows, FigureRow{Cells: append(slices.Clone(row.When), option)})
		}
	}
	if gather {
		cells := make([]string, len(t.By), len(t.By)+1)
		cells[0] = otherwise
		rows = append(rows, FigureRow{Cells: append(cells, commonest)})
	}
	return rows
}

// tacticRecords gives the headings, and then every row of some tactics, with a column for each value that any tests.
func tacticRecords(tactics []Tactic) [][]Cell {
	var by []string
	for _, t := range tactics {
		for _, name := range t.By {
			if !slices.Contains(by, name) {
				by = append(by, name)
			}
		}
	}
	records := [][]Cell{textCells(slices.Concat([]string{"choice", "side"}, by, []string{"best", "default costs"})...)}
	for _, t := range tactics {
		for _, row := range t.Rows {
			when := make([]Cell, len(by))
			for i, name := range t.By {
				when[slices.Index(by, name)] = testCell(row.When[i])
			}
			last := []Cell{outcomeCell(row.Option), numberCell(row.Cost)}
			records = append(records, slices.Concat(textCells(t.Choice, t.Side), when, last))
		}
	}
	return records
}

// testCell leaves a whole number as one, so that a spreadsheet can sort by it.
func testCell(test string) Cell {
	_, err := strconv.Atoi(test)
	return Cell{Text: test, Figure: err == nil}
}
