package scenario

import (
	"maps"
	"path"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/grid"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/internal/yamledit"
)

// An Edit changes a table. Its rows are counted as the table had them, and those past the end are added.
type Edit struct {
	Table string     `json:"table"`
	Stamp string     `json:"stamp"`
	Cells []CellEdit `json:"cells"`
	// Before the row At, so many empty rows are put in, or from it so many are taken out.
	At     int `json:"at"`
	Insert int `json:"insert"`
	Remove int `json:"remove"`
}

// A CellEdit gives the text that was typed for a cell, whether or not it will do.
type CellEdit struct {
	Row    int    `json:"row"`
	Column string `json:"column"`
	Text   string `json:"text"`
}

// A Rewrite is what a file is to hold in place of what it did: the bytes of a workbook, or else text.
type Rewrite struct {
	Name     string
	Was, Now []byte
}

func (o *Outline) table(key string) (*Table, error) {
	i := slices.IndexFunc(o.Tables, func(t *Table) bool { return t.Key == key })
	if i < 0 {
		return nil, diag.UnknownSetting.Usagef("the rules have no list called %s", names.Short(key))
	}
	return o.Tables[i], nil
}

// changes holds the text of cells, by row and column.
type changes map[int]map[int]string

func (c changes) set(row, column int, text string) {
	if c[row] == nil {
		c[row] = map[int]string{}
	}
	c[row][column] = text
}

// Edit works out the change to the file that a table came from. With nothing to change, it writes out made rows.
func (o *Outline) Edit(e Edit) (Rewrite, error) {
	t, err := o.table(e.Table)
	if err != nil {
		return Rewrite{}, err
	}
	if e.Stamp != t.Stamp {
		return Rewrite{}, diag.ChangedElsewhere.Problem("%s has been changed from elsewhere", t.Title)
	}
	cells, err := t.changes(e)
	switch {
	case err != nil:
		return Rewrite{}, err
	case t.grid != nil:
		return t.editSheet(e, cells)
	}
	return o.rewrite(func(d *yamledit.Doc) { t.editItems(d, e, cells) })
}

// changes leaves out the cells that would be as they are, since one of those may hold a formula.
func (t *Table) changes(e Edit) (changes, error) {
	outside := diag.BadRequest.Usagef("%s has no such row or column", t.Title)
	count := len(t.Rows)
	if min(e.At, e.Insert, e.Remove) < 0 || e.At > count || e.Remove > count-e.At || t.Source == InUnreadable ||
		e.Insert > limit.TypedRows || e.Insert > 0 && (e.Remove > 0 || len(e.Cells) > 0) {
		return nil, outside
	}
	cells := changes{}
	for _, cell := range e.Cells {
		column, text := t.column(cell.Column), strings.TrimFunc(cell.Text, source.IsSpace)
		switch {
		case cell.Row >= count+limit.TypedRows:
			return nil, diag.OverLimit.Usagef("this is over the limit of %s rows added at once",
				names.Thousands(limit.TypedRows)).Hintf("Use the spreadsheet itself.")
		case column < 0 || cell.Row < 0,
			e.Remove > 0 && (cell.Row >= count || cell.Row >= e.At && cell.Row < e.At+e.Remove):
			return nil, outside
		case cell.Row < count && text != t.Rows[cell.Row][column], cell.Row >= count && text != "":
			cells.set(cell.Row, column, text)
		}
	}
	return cells, nil
}

// rewrite changes the scenario's own file.
func (o *Outline) rewrite(change func(*yamledit.Doc)) (Rewrite, error) {
	if o.File == "" {
		return Rewrite{}, diag.Unwritable.Problem("there is no scenario of your own to keep this in")
	}
	was := []byte(o.b.documents[0].file.Text)
	now, err := o.changed(was, change)
	return Rewrite{o.File, was, now}, err
}

func (o *Outline) changed(was []byte, change func(*yamledit.Doc)) ([]byte, error) {
	now, err := yamledit.Change(string(was), strings.EqualFold(path.Ext(o.File), ".json"), change)
	if err != nil {
		return nil, diag.Unwritable.Problem("cannot change %s: %s", o.File, err).
			Hintf("Open it in a text editor, such as Notepad, and change it there.")
	}
	return []byte(now), nil
}

func (one given) set(d *yamledit.Doc, v yamledit.Value) {
	last := len(one.path) - 1
	d.Set(one.path[:last], yamledit.Pair{Key: one.path[last], Value: v})
}

func (t *Table) pairs(cells map[int]string) (pairs []yamledit.Pair) {
	for _, i := range slices.Sorted(maps.Keys(cells)) {
		pairs = append(pairs, yamledit.Pair{Key: t.Columns[i].name, Value: t.Columns[i].written(cells[i])})
	}
	return pairs
}

func (t *Table) editItems(d *yamledit.Doc, e Edit, cells changes) {
	count := len(t.Rows)
	var added []yamledit.Value
	end := count
	for row := range cells {
		end = max(end, row+1)
	}
	for row := count; row < end; row++ {
		added = append(added, yamledit.Record(t.pairs(cells[row])...))
	}
	inserted := slices.Repeat([]yamledit.Value{yamledit.Record()}, e.Insert)
	if t.node == nil || t.node.shape != sequence || len(t.node.items) == 0 || e.Remove == count {
		// There is no list to change, or will be none, so it is written whole.
		var items []yamledit.Value
		for row, texts := range t.Rows {
			all := maps.Collect(slices.All(texts))
			maps.Copy(all, cells[row])
			items = append(items, yamledit.Record(t.pairs(all)...))
		}
		items = slices.Replace(items, e.At, e.At+e.Remove, inserted...)
		t.set(d, yamledit.List(append(items, added...)...))
		return
	}
	for row := range cells {
		if row < count {
			d.SetItem(t.path, row, t.pairs(cells[row])...)
		}
	}
	d.Splice(t.path, e.At, e.Remove, inserted...)
	d.Splice(t.path, count, 0, added...)
}

func (t *Table) editSheet(e Edit, cells changes) (Rewrite, error) {
	if t.From == "" {
		return Rewrite{}, diag.Unwritable.Problem("a built-in sheet cannot be changed")
	}
	t.handDown(e, cells)
	edit := grid.Edit{Cells: map[int]map[int]grid.Value{grid.Heading: {}}, At: e.At, Insert: e.Insert, Remove: e.Remove}
	used := map[int]bool{}
	for row := range cells {
		edit.Cells[row] = map[int]grid.Value{}
		for i := range cells[row] {
			used[i] = true
		}
	}
	free := 0
	for i, c := range t.Columns { // the sheet's own come first
		place := c.place
		if place == noColumn && !used[i] {
			continue
		} else if place == noColumn {
			place = free
			edit.Cells[grid.Heading][place] = grid.Value{Text: c.Heading}
		}
		free++
		for row := range cells {
			if text, changed := cells[row][i]; changed {
				figure := c.t == nil && !strings.HasPrefix(text, "0") || c.Amount
				figure = figure && holds(value.Number, strings.TrimSuffix(text, "%"))
				edit.Cells[row][place] = grid.Value{Text: text, Figure: figure}
			}
		}
	}
	file := t.grid.File
	if t.Source == InText {
		return Rewrite{t.From, []byte(file.Text), []byte(t.grid.EditText(edit))}, nil
	}
	now, err := t.grid.EditWorkbook(edit)
	if err != nil {
		return Rewrite{}, diag.Unwritable.Problem("cannot change %s: %s", t.From, err)
	}
	return Rewrite{t.From, file.Form.Workbook, now}, nil
}

// handDown gives the row under those that are taken out what it had from them. Otherwise, to take out a brigade's
// first regiment would put the others in the brigade above.
func (t *Table) handDown(e Edit, cells changes) {
	heir := e.At + e.Remove
	for heir < len(t.Rows) && strings.Join(t.Rows[heir], "") == "" {
		heir++
	}
	if e.Remove == 0 || heir == len(t.Rows) {
		return
	}
	// A parent's own fields, such as its role, come only from the rows that have all the heir's parents.
	sameParents, below := true, slices.Clone(t.Rows[heir])
	for row := e.At + e.Remove - 1; row >= e.At; row-- {
		for i, c := range t.Columns {
			if c.Repeats && t.Rows[row+1][i] != "" && t.Rows[row+1][i] != t.above(row, i) {
				sameParents = false
			}
		}
		for i, c := range t.Columns {
			if text := t.Rows[row][i]; below[i] == "" && text != "" && (c.Repeats || c.ofParent && sameParents) {
				below[i] = text
				cells.set(heir, i, text)
			}
		}
	}
}

// above returns what a cell stands for, in a column that repeats.
func (t *Table) above(row, column int) string {
	for row > 0 && t.Rows[row][column] == "" {
		row--
	}
	return t.Rows[row][column]
}

// Fill works out the change to the scenario that gives a blank some text, or with "" its default.
func (o *Outline) Fill(key, text string) (Rewrite, error) {
	i := slices.IndexFunc(o.Blanks, func(b *Blank) bool { return b.Key == key })
	if i < 0 {
		return Rewrite{}, diag.UnknownSetting.Usagef("the rules have no setting or input called %s", names.Short(key))
	}
	b, p := o.Blanks[i], o.b.program
	beaten := func(g *ir.Global) bool { return outranks(p.Layers, g, p.Sample) }
	if o.b.sources.Scenario == nil && p.Sample != nil && slices.ContainsFunc(b.globals, beaten) {
		return Rewrite{}, diag.CannotSet.Problem("%s is set in %s, which beats this scenario",
			b.Heading, b.globals[0].Span.File.Name).Hintf("Change it under Sheet.")
	}
	return o.rewrite(func(d *yamledit.Doc) { b.set(d, b.written(strings.TrimFunc(text, source.IsSpace))) })
}
