package sheet

import (
	"cmp"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// mostTurns is how many turns of an arrival are listed.
const mostTurns = 8

// arrival lays out what is needed turn by turn or, if that depends on parameters, the rule for it.
func (w *wording) arrival(c *Chart, a *ir.Arrival) {
	c.On = w.phrase(a.On)
	c.Thrown = throws(a.On)
	c.Changed = w.varied(a.On)
	at := ir.At(a.On.Span)
	first, firstFixed := w.fixed(cmp.Or(a.From, at.Int(1)))
	certain, ends := w.fixed(cmp.Or(a.Certain, at.Broken()))
	_, targetFixed := w.fixed(onAttempt(a, 1, a.Target))
	if !targetFixed || !firstFixed || a.Certain != nil && !ends {
		w.arrivalRule(c, a)
		return
	}
	c.Headings = []string{"Turn", "Needs"}
	for attempt := int64(1); attempt <= mostTurns; attempt++ {
		turn := first.N + attempt - 1
		if ends && turn >= certain.N {
			break
		}
		row := w.attemptRow(a, attempt, turn)
		c.Rows = append(c.Rows, row)
		if row.Chance != nil && *row.Chance == 1 {
			return // no later turn is reached
		}
	}
	c.Rows = joinAlike(c.Rows, !ends || certain.N > first.N+mostTurns)
	if ends {
		row := w.turnRow(a, max(certain.N, first.N), "certain")
		if len(c.Rows) > 0 && c.Rows[0].Chance != nil {
			row.Chance = new(1.0)
		}
		c.Rows = append(c.Rows, row)
	}
}

// onAttempt returns a part of an arrival as it stands on one attempt, counted from 1.
func onAttempt(a *ir.Arrival, attempt int64, n *ir.Node) *ir.Node {
	at := ir.At(a.On.Span)
	return at.Node(ir.Block, n.Type, at.Set(a.Attempt, at.Int(attempt)), n)
}

func (w *wording) attemptRow(a *ir.Arrival, attempt, turn int64) Row {
	target, _ := w.fixed(onAttempt(a, attempt, a.Target))
	row := w.turnRow(a, turn, value.Heap(nil).Print(a.Target.Type, target)+direction(a))
	if answer := w.spread(onAttempt(a, attempt, a.Test(a.On, a.Target))); answer != nil {
		row.Chance = new(answer.Yes().P)
	}
	return row
}

func (w *wording) turnRow(a *ir.Arrival, turn int64, needs string) Row {
	return Row{Cells: []string{value.Decimal(value.Int(turn)), needs}, Changed: w.targetVaried(a)}
}

func (w *wording) targetVaried(a *ir.Arrival) bool {
	return w.varied(a.Needs, a.Eases, a.Best, a.From, a.Certain)
}

func direction(a *ir.Arrival) string {
	if a.OrLess {
		return " or less"
	}
	return " or more"
}

// joinAlike makes one row of the last turns of an arrival, if they are all alike. More says that others follow.
func joinAlike(rows []Row, more bool) []Row {
	alike := func(a, b Row) bool {
		return a.Cells[1] == b.Cells[1] && (a.Chance == nil || b.Chance != nil && *a.Chance == *b.Chance)
	}
	n := len(rows)
	for n > 1 && alike(rows[n-2], rows[n-1]) {
		n--
	}
	switch {
	case n < len(rows) && more:
		rows[n-1].Cells[0] += "+"
	case n < len(rows):
		rows[n-1].Cells[0] += "-" + rows[len(rows)-1].Cells[0]
	case more:
		return append(rows, Row{Cells: []string{"later", "and so on"}})
	}
	return rows[:n]
}

// arrivalRule gives each of an arrival's clauses a row.
func (w *wording) arrivalRule(c *Chart, a *ir.Arrival) {
	c.Headings = []string{"", ""}
	c.Rows = []Row{{Cells: []string{"Needs", w.phrase(a.Needs) + direction(a)}, Changed: w.targetVaried(a)}}
	add := func(label string, n *ir.Node) {
		if n != nil {
			c.Rows = append(c.Rows, Row{Cells: []string{label, w.phrase(n)}, Changed: w.varied(n)})
		}
	}
	add("Easier each turn by", a.Eases)
	add("At best", a.Best)
	add("From turn", a.From)
	add("Certain on turn", a.Certain)
}
