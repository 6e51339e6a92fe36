package machine

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// A Namer says what tells a record from others of its name, for those who see an event. With none, it says "".
type Namer func(heap value.Heap, record value.Value, audience Audience) string

// told returns a text as it is to be shown, saying whose each record is where that is in doubt.
func (w *Watcher) told(heap value.Heap, text value.Value) string {
	return w.toldTo(w.Audience(), heap, text)
}

func (w *Watcher) toldTo(audience Audience, heap value.Heap, text value.Value) string {
	if w == nil || w.Namer == nil {
		return text.Text()
	}
	return text.Told(func(record value.Value) string { return w.Namer(heap, record, audience) })
}

// print is told for any value.
func (w *Watcher) print(heap value.Heap, t *value.Type, v value.Value) string {
	var phrase value.Phrase
	phrase.Add(heap, t, v)
	return w.told(heap, phrase.Text())
}

// Describe is the function of that name, saying whose each record is.
func (w *Watcher) Describe(heap value.Heap, t *value.Type, v value.Value) string {
	if t.Kind == value.RowKind {
		return Describe(heap, t, v)
	}
	return w.print(heap, t, v)
}

// tellApart says whose the records in a table are, but only in a column that holds two of one name.
// One side's roster would otherwise name that side on every row. Nor does it repeat what the row says already.
func (w *Watcher) tellApart(heap value.Heap, table *Event, columns []*value.Field, rows []value.Value) {
	for x, column := range columns {
		if column.Type.Kind != value.RecordKind {
			continue
		}
		records := make([]value.Value, len(rows))
		for y, row := range rows {
			records[y] = row.Items()[x]
		}
		shared := heap.Marks(column.Type, records)
		for y, record := range records {
			if mark := shared[record]; mark != "" && !slices.Contains(table.Rows[y], mark) {
				table.Rows[y][x] = w.print(heap, column.Type, record)
			}
		}
	}
}

// needsPart reports whether a procedure is the first of its part under the headings, and has the title of
// another part's, as where one ruleset is used twice.
func (w *Watcher) needsPart(rule *ir.Func) bool {
	if w.Rules == nil || rule.Part == "" || rule.Kind != ir.ProcedureKind {
		return false
	}
	if n := len(w.headings); n > 0 && w.headings[n-1].rule.Part == rule.Part {
		return false
	}
	return slices.ContainsFunc(w.Rules.Rules, func(other *ir.Func) bool {
		return other.Title == rule.Title && other.Part != rule.Part
	})
}
