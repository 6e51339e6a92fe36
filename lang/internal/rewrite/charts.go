package rewrite

import (
	"slices"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/worksheet"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
)

// A writing is the work of putting one draft into the main file.
type writing struct {
	rule
	*draft
	// decl is the file's declaration of the chart, or nil if it has none.
	decl *syntax.Decl
	// base is the version that lies beneath the file, or nil if the chart is the file's own.
	base *layers.Def
}

// chartTexts returns the texts of the main file that may give a draft, the smallest first.
func (w Writer) chartTexts(d *draft) (texts []string) {
	def := w.Rules.Top(layers.Called, d.chart.Name)
	x := writing{rule: rule{w, def}, draft: d, base: def.Below(w.Rules.Main)}
	if own := w.own(def); len(own) > 0 {
		x.decl = own[len(own)-1]
	}
	// What the file has written out for itself stays whole. Only a replacement that was made here shrinks again.
	if x.base == nil ||
		x.decl != nil && x.decl.Mode != syntax.Amend && headOf(x.decl).Text() != x.head(syntax.Replace) {
		return []string{x.text(x.decl.Mode, d.kept(), false)}
	}
	for _, lean := range []bool{true, false} {
		texts = append(texts, x.text(syntax.Amend, x.amended(lean), false))
	}
	return append(texts, x.text(syntax.Replace, d.kept(), false), x.text(syntax.Replace, d.kept(), true))
}

func (x writing) owns(row *draftRow) bool {
	return row.old != nil && !row.old.Removed && row.Line.File == x.file()
}

// amended returns the rows that an amendment names. A lean one leaves out those that only lose values to others.
func (x writing) amended(lean bool) []*draftRow {
	differs := func(row *draftRow) bool {
		switch {
		case x.owns(row) && x.decl.Mode == syntax.Amend && !row.changed():
			return true
		case row.Base == nil || !worksheet.SameResults(&row.Row, row.Base):
			return true
		case worksheet.SameKey(&row.Row, row.Base):
			return false
		}
		narrowed := row.Runs != nil && (len(row.Runs.Without(row.Base.Runs)) == 0 || !x.owns(row) && !row.grown)
		return !lean || !narrowed
	}
	// A line of modifiers takes the place of all that have its label.
	labels := map[string]bool{}
	for _, row := range x.rows {
		if x.chart.Kind == ir.ModifiersKind && (row.Removed || differs(row)) {
			labels[row.Cells[0].Written] = true
		}
	}
	return slices.DeleteFunc(x.kept(), func(r *draftRow) bool { return !differs(r) && !labels[r.Cells[0].Written] })
}

// text returns the main file with a declaration of some rows. Those that it has already are changed where they
// stand, unless all are to be written afresh, as they must be to change their order.
func (x writing) text(mode syntax.Mode, rows []*draftRow, afresh bool) string {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r *draftRow) bool { return x.line(r) == "" })
	drops, stale := x.drops(mode)
	if x.decl == nil {
		if len(rows)+len(drops) == 0 && mode == syntax.Amend {
			return x.file().Text
		}
		body := slices.Concat([]string{x.head(mode)}, x.header(), names.Of(rows, x.line), drops, x.limit(mode))
		return appended(x.file().Text, x.help(mode)+x.tidied(strings.Join(body, "\n  ")+"\nend"))
	}
	if mode == syntax.Amend && len(rows)+len(drops) == 0 && !x.saysMore(len(stale)) {
		return removed(x.decl, x.help(x.decl.Mode))
	}
	var changes splices
	if mode != x.decl.Mode {
		x.convert(&changes, mode)
	}
	stays := func(row *draftRow) bool { return !afresh && x.owns(row) && slices.Contains(rows, row) }
	for _, row := range x.rows {
		if stays(row) {
			x.update(&changes, row)
		} else if x.owns(row) {
			changes.removeLines(row.Line)
		}
	}
	for _, m := range stale {
		changes.removeLines(m.Label.Span())
	}
	end := lines(x.decl.Span.After()).Start
	at, indent := end, "  "
	if first := slices.IndexFunc(x.rows, x.owns); first >= 0 {
		line := lines(x.rows[first].Line)
		at, indent = line.Start, x.file().Text[line.Start:line.Trim().Start]
	}
	for _, row := range rows {
		if stays(row) {
			at = lines(row.Line).End + 1
		} else {
			changes.insert(at, indent+x.line(row)+"\n")
		}
	}
	for _, line := range drops {
		changes.insert(end, indent+line+"\n")
	}
	return x.spliced(x.decl, changes)
}

// saysMore reports whether the file's amendment has anything but rows and some stale drops.
func (x writing) saysMore(stale int) bool {
	drops := slices.DeleteFunc(slices.Clone(x.decl.Modifiers), func(m *syntax.Modifier) bool { return !m.Drop })
	limited := x.chart.Kind == ir.ModifiersKind && x.decl.Mode == syntax.Amend && len(x.decl.Clauses) > 0
	return x.decl.Title != "" || len(drops) > stale || limited
}

// convert makes an amendment a replacement, or the other way about, but for its rows.
func (x writing) convert(changes *splices, mode syntax.Mode) {
	over := commentsOver(x.decl)
	if copied := x.help(x.decl.Mode); strings.HasPrefix(over.Text(), copied) {
		changes.replace(over.Slice(0, len(copied)), x.help(mode))
	}
	head := []string{x.head(mode)}
	if len(x.decl.Grids) > 0 && x.decl.Grids[0].Header == nil {
		head = append(head, x.header()...)
	}
	changes.replace(headOf(x.decl), strings.Join(head, "\n  "))
}

// update changes the cells of a row that the file has. One that gains or loses a clause is written again.
func (x writing) update(changes *splices, row *draftRow) {
	var cells splices
	for i, cell := range row.Cells {
		switch {
		case cell.Written == row.old.Cells[i].Written:
		case x.chart.Kind == ir.ModifiersKind && i == worksheet.Label:
			cells.replace(cell.At, quoted(cell.Written))
		case cell.At.File == nil || cell.Written == "":
			changes.replace(row.Line, x.line(row))
			return
		default:
			cells.replace(cell.At, cell.Written)
		}
	}
	*changes = append(*changes, cells...)
}

// drops returns the `drop` lines that must be added, and those of the file's that must go.
func (x writing) drops(mode syntax.Mode) (added []string, stale []*syntax.Modifier) {
	if x.chart.Kind != ir.ModifiersKind {
		return nil, nil
	}
	wanted := func(label string) bool {
		return mode != syntax.Amend ||
			slices.ContainsFunc(x.kept(), func(r *draftRow) bool { return r.isCalled(label) })
	}
	dropped := map[string]bool{}
	if x.decl != nil {
		for _, m := range x.decl.Modifiers {
			label := unquoted(m.Label.Span().Text())
			if m.Drop && wanted(label) {
				stale = append(stale, m)
			}
			dropped[names.Fold(label)] = dropped[names.Fold(label)] || m.Drop
		}
	}
	for _, row := range x.rows {
		if row.Base == nil {
			continue
		}
		label := row.Base.Cells[worksheet.Label]
		gone := dropped[names.Fold(label.Written)] || dropped[names.Fold(label.Shown)]
		if !gone && !wanted(label.Written) && !wanted(label.Shown) {
			added = append(added, "drop "+quoted(label.Written))
			dropped[names.Fold(label.Written)] = true
		}
	}
	return added, stale
}
