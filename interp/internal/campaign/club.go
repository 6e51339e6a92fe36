package campaign

import (
	"path/filepath"
	"slices"
	"strings"

	"rulesrun/internal/grid"
	"rulesrun/internal/names"
	"rulesrun/internal/numeral"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/scenario"
)

// A club is the club's own sheet, being brought up to date. A cell is touched only if it has to be.
type club struct {
	*table
	sheet *scenario.Sheet
	read  value.Heap // the records that the sheet was read as
	// regrouped says that a row has gone or has changed its parent, so that none can lean on the one above.
	regrouped bool
}

// ChooseSheet returns the one of a scenario's sheets that a file of some name is to stand for: that of the same
// name, or else the one that carries most. It returns nil if there are none.
func ChooseSheet(sheets []*scenario.Sheet, name string) *scenario.Sheet {
	stem := func(name string) string {
		return names.Loose(strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)))
	}
	score := func(s *scenario.Sheet) []int {
		var named, carried int
		if stem(s.Grid.File.Name) == stem(name) {
			named = 1
		}
		for _, fill := range s.Fills {
			carried += carriedFields(fill.Kind)
		}
		return []int{named, carried, len(s.Rows)}
	}
	if len(sheets) == 0 {
		return nil
	}
	return slices.MaxFunc(sheets, func(a, b *scenario.Sheet) int { return slices.Compare(score(a), score(b)) })
}

// IntoSheet writes the armies into a sheet that was read as the records of a heap, and returns it in the form
// that a name ends in.
func (a *Armies) IntoSheet(sheet *scenario.Sheet, read value.Heap, name string) ([]byte, error) {
	g := sheet.Grid
	c := &club{table: &table{directory: a.directory(), top: g.Line(g.Header)}, sheet: sheet, read: read}
	c.lay()
	c.addRaised(c.findRecords())
	raised := c.rows[len(sheet.Rows):]
	for column := range c.columns {
		c.updateColumn(column)
		if g.Sheet == "" || !source.IsWorkbook(name) { // a workbook's totals may be formulas, which it keeps
			c.updateTotals(column)
		}
	}
	for i, s := range c.strands {
		for _, path := range s.headings.Paths() {
			lacking := path.Field().Carried || c.wants(i, path, raised)
			if lacking && !c.has(i, path) && !fills(sheet.Fills[i], path) && c.reaches(i, path) {
				c.addColumn(i, path)
			}
		}
	}
	return g.Write(name, c.changes)
}

func fills(fill *scenario.Fill, path scenario.Path) bool {
	filled := slices.Concat(fill.Columns...)
	return slices.ContainsFunc(filled, func(p scenario.Path) bool { return slices.Equal(p, path) })
}

func (c *club) lay() {
	g := c.sheet.Grid
	c.header = make([]string, g.Width())
	copy(c.header, g.Header.Texts())
	c.columns = make([][]scenario.Path, len(c.header))
	for _, fill := range c.sheet.Fills {
		c.addStrand(fill.Kind)
		for column := range c.columns {
			var path scenario.Path
			if column < len(fill.Columns) && len(fill.Columns[column]) > 0 {
				// Of several fields of one record that a column fills, it speaks for one that is carried.
				paths := fill.Columns[column]
				path = paths[max(0, slices.IndexFunc(paths, func(p scenario.Path) bool { return p.Field().Carried }))]
			}
			c.columns[column] = append(c.columns[column], path)
		}
	}
}

// findRecords gives each row its records, and returns the places of all those that were in the scenario.
func (c *club) findRecords() map[int64]bool {
	same := match(c.program, c.read, c.world.Heap)
	for i, cells := range c.sheet.Rows {
		r := c.addRow(c.sheet.Grid.Line(cells), cells)
		for j, fill := range c.sheet.Fills {
			r.was[j] = fill.Records[i]
			if now := same[r.was[j].N]; c.present[now.N] {
				r.now[j] = now
			}
		}
		c.regrouped = c.regrouped || r.isGone()
		for column, paths := range c.columns {
			for j, path := range paths {
				c.regrouped = c.regrouped || c.repeats(column) && path != nil && c.changed(r, j, path)
			}
		}
	}
	known := map[int64]bool{}
	for _, record := range same {
		known[record.N] = true
	}
	return known
}

// addRaised adds a row for each record that was made in play.
func (c *club) addRaised(known map[int64]bool) {
	line := c.sheet.Grid.End()
	for i, s := range c.strands {
		for _, record := range c.byKind[s.kind] {
			if !known[record.N] {
				known[record.N] = true
				c.addRow(line, nil).now[i] = record
				line++
			}
		}
	}
}

func (r *row) wasRecord() bool { return slices.ContainsFunc(r.was, value.Value.IsRecord) }
func (r *row) isRecord() bool  { return slices.ContainsFunc(r.now, value.Value.IsRecord) }
func (r *row) isGone() bool    { return r.wasRecord() && !r.isRecord() }

func (c *club) repeats(column int) bool {
	return column < len(c.sheet.Repeats) && c.sheet.Repeats[column]
}

// reaches reports whether the sheet says which record holds the field at the end of a path.
func (c *club) reaches(strand int, path scenario.Path) bool {
	way := path[:len(path)-1]
	return len(way) == 0 || slices.ContainsFunc(c.columns, func(paths []scenario.Path) bool {
		return len(paths[strand]) == len(path) && slices.Equal(paths[strand][:len(way)], way)
	})
}

func printed(heap value.Heap, record value.Value, path scenario.Path) string {
	return inCell(path.Field().Type, valueAt(heap, record, path), heap.Print)
}

// changed reports whether a row has another value at the end of a path than it was read as.
func (c *club) changed(r *row, strand int, path scenario.Path) bool {
	was, now := r.was[strand], r.now[strand]
	return now.IsRecord() && (!was.IsRecord() || printed(c.read, was, path) != printed(c.world.Heap, now, path))
}

// speaker returns the strand whose value a row's cell is to have, or -1: the first that has changed or,
// if none has, the first that carries it.
func (c *club) speaker(r *row, column int) int {
	best, bestScore := -1, 0
	for i, path := range c.columns[column] {
		if path == nil || !r.now[i].IsRecord() {
			continue
		}
		score := 1
		if path.Field().Carried {
			score++
		}
		if c.changed(r, i, path) {
			score += 2
		}
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

func (c *club) updateColumn(column int) {
	wordings := c.wordings(column)
	stated := c.statedOwners(column)
	for i, r := range c.rows {
		strand := c.speaker(r, column)
		if strand < 0 {
			if r.isGone() && r.text(column) != "" {
				c.put(r.line, column, grid.Value{})
			}
			continue
		}
		path := c.columns[column][strand]
		owner := path.Owner(c.world.Heap, r.now[strand])
		cell := c.worded(c.cell(r.now[strand], path), r.text(column), wordings[strand])
		changed, ofParent := c.changed(r, strand, path), len(path) > 1 || c.repeats(column)
		if over := c.rowOver(i, column, strand); over != nil && changed {
			c.put(over.line, column, cell)
		}
		switch {
		case r.text(column) != "" && !changed:
		case r.text(column) != "", !r.wasRecord(), c.regrouped && ofParent:
			c.put(r.line, column, cell)
		case (changed || path.Field().Carried && !c.repeats(column)) && !stated[owner.N]:
			stated[owner.N] = true // a parent's field is given only once
			c.put(r.line, column, cell)
		}
	}
}

// rowOver returns the line that stands over a row to speak of its parent, if that gives a column's value.
func (c *club) rowOver(index, column, strand int) *row {
	r, path := c.rows[index], c.columns[column][strand]
	if len(path) == 1 || c.repeats(column) || !r.was[strand].IsRecord() {
		return nil
	}
	for i := index - 1; i >= 0 && !c.rows[i].wasRecord(); i-- {
		text := c.rows[i].text(column)
		v, err := scenario.Scalar(text, path.Field().Type, "")
		if text != "" && err == nil && value.Equal(v, valueAt(c.read, r.was[strand], path)) {
			return c.rows[i]
		}
	}
	return nil
}

// statedOwners returns the places of the records whose field some cell of a column already gives.
func (c *club) statedOwners(column int) map[int64]bool {
	stated := map[int64]bool{}
	for i, r := range c.rows {
		for strand, path := range c.columns[column] {
			if path == nil || !r.now[strand].IsRecord() {
				continue
			}
			if r.text(column) != "" || c.rowOver(i, column, strand) != nil {
				stated[path.Owner(c.world.Heap, r.now[strand]).N] = true
			}
		}
	}
	return stated
}

// wordings returns, for each strand, how the club writes each word and each yes or no in a column: as some
// cell already does, or else as `words:` has it.
func (c *club) wordings(column int) []map[string]string {
	all := make([]map[string]string, len(c.strands))
	for strand, path := range c.columns[column] {
		if path == nil || path.Field().Type.Kind != value.WordKind && path.Field().Type.Kind != value.BoolKind {
			continue
		}
		t := path.Field().Type
		all[strand] = map[string]string{}
		for _, word := range slices.Backward(c.sheet.Words) {
			if _, err := scenario.Scalar(word.Cell, t, ""); err == nil {
				continue // it means itself
			}
			for _, meaning := range word.Meanings {
				if v, err := scenario.Scalar(meaning, t, ""); err == nil {
					all[strand][spell(t, v)] = word.Cell
					break
				}
			}
		}
		for _, r := range slices.Backward(c.rows) {
			if r.was[strand].IsRecord() && r.text(column) != "" {
				all[strand][printed(c.read, r.was[strand], path)] = r.text(column)
			}
		}
	}
	return all
}

// worded puts a value in the club's words, or gives it the unit that its cell had.
func (c *club) worded(cell grid.Value, old string, wordings map[string]string) grid.Value {
	if own, ok := wordings[cell.Text]; ok {
		return grid.Value{Text: own}
	}
	number, unit := numeral.CutUnit(old)
	if rest, cut := strings.CutPrefix(old, number); cell.Figure && unit != "" && cut && !strings.HasSuffix(old, "%") {
		if !strings.ContainsAny(cell.Text, "./") { // as text, a point would not be put in the sheet's own notation
			return grid.Value{Text: cell.Text + rest}
		}
	}
	return cell
}

// updateTotals corrects each cell under a column that was the sum of all the rows above it, or of those since
// the last such cell.
func (c *club) updateTotals(column int) {
	var grand, run sums
	for _, r := range c.rows {
		strand := c.speaker(r, column)
		if strand < 0 {
			strand = slices.IndexFunc(c.columns[column], func(p scenario.Path) bool { return p != nil })
		}
		if strand < 0 || len(c.columns[column][strand]) > 1 || !c.columns[column][strand].Field().Type.IsNumber() {
			return
		}
		if path := c.columns[column][strand]; r.was[strand].IsRecord() {
			was, now := valueAt(c.read, r.was[strand], path), value.Int(0)
			if r.now[strand].IsRecord() {
				now = valueAt(c.world.Heap, r.now[strand], path)
			}
			grand.add(was, now)
			run.add(was, now)
			continue
		}
		total, err := numeral.Reader{Whole: true}.Number(r.text(column))
		for _, s := range []sums{run, grand} {
			if err == nil && value.Equal(total, s.was) {
				if run = (sums{}); !value.Equal(total, s.now) {
					c.put(r.line, column, grid.Value{Text: exactly(s.now), Figure: true})
				}
				break
			}
		}
	}
}

// sums are those of some rows' values, as they were read and as they stand.
type sums struct{ was, now value.Value }

func (s *sums) add(was, now value.Value) {
	// A sum that overflows matches no total, which is then left as it is.
	s.was, _ = value.Add(s.was, was)
	s.now, _ = value.Add(s.now, now)
}
