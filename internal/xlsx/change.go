package xlsx

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rulesrun/internal/limit"
)

// Change returns a workbook with other values in some cells of one sheet. A merged block with such a cell in it is
// taken apart. All else is as it was: styles, formulas, pictures and the other sheets.
func Change(data []byte, sheet string, cells map[Ref]Cell) ([]byte, error) {
	b, err := openBook(data)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(b.tabs, func(t tab) bool { return t.name == sheet })
	if i < 0 {
		return nil, errDamaged
	}
	c := &changer{book: b, cells: map[int]map[int]Cell{}, orphans: map[string]bool{}}
	for at, cell := range cells {
		if err := fits(at, cell); err != nil {
			return nil, err
		}
		if c.cells[at.Row] == nil {
			c.cells[at.Row] = map[int]Cell{}
		}
		c.cells[at.Row][at.Column] = cell
	}
	parts, err := b.recalculating()
	if err != nil {
		return nil, err
	}
	if parts[b.tabs[i].part], err = c.sheet(b.tabs[i].part); err != nil {
		return nil, err
	}
	return b.repack(parts)
}

// A splice puts text in place of a stretch of a part.
type splice struct {
	extent
	text string
}

// spliced makes some splices. Those at one place are made in the order given.
func spliced(data []byte, splices []splice) ([]byte, error) {
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Compare(a.start, b.start) })
	var out []byte
	done := 0
	for _, s := range splices {
		if s.start < done || s.end < s.start {
			return nil, errDamaged
		}
		out = append(out, data[done:s.start]...)
		out = append(out, s.text...)
		done = s.end
	}
	return append(out, data[done:]...), nil
}

type changer struct {
	*book
	layout
	data    []byte
	cells   map[int]map[int]Cell // by row and column
	waiting []int                // the rows with changes that are yet to be made, in order
	orphans map[string]bool      // the shared formulas whose source is overwritten
	splices []splice
}

func (c *changer) sheet(part string) (data []byte, err error) {
	if c.data, err = c.part(part); err != nil {
		return nil, err
	}
	if c.layout, err = scanSheet(c.data, c.findOrphans); err != nil {
		return nil, err
	}
	c.waiting = slices.Sorted(maps.Keys(c.cells))
	if _, err = scanSheet(c.data, c.changeRow); err != nil {
		return nil, err
	}
	c.addRows(mostRows+1, c.rowsEnd)
	c.put(c.dimension, "") // which is optional, and may be too small
	c.unmerge()
	return spliced(c.data, c.splices)
}

func (c *changer) put(at extent, text string) { c.splices = append(c.splices, splice{at, text}) }

func (c *changer) findOrphans(row *storedRow) error {
	for _, cell := range row.cells {
		if _, changed := c.cells[row.number][cell.column]; changed && cell.group != "" && cell.source != "" {
			c.orphans[cell.group] = true
		}
	}
	return nil
}

// addRows inserts the waiting rows that come before some row.
func (c *changer) addRows(before, offset int) {
	for len(c.waiting) > 0 && c.waiting[0] < before {
		row := &storedRow{number: c.waiting[0]}
		c.put(extent{offset, offset}, c.rowXML(fmt.Sprintf(`<%srow r="%d">`, c.prefix, row.number), row))
		c.waiting = c.waiting[1:]
	}
}

func (c *changer) changeRow(row *storedRow) error {
	c.addRows(row.number, row.start)
	if len(c.waiting) > 0 && c.waiting[0] == row.number {
		c.waiting = c.waiting[1:]
	} else if !slices.ContainsFunc(row.cells, func(cell storedCell) bool { return c.orphans[cell.group] }) {
		return nil
	}
	open := strings.TrimSuffix(strings.TrimSuffix(c.text(row.open), ">"), "/") + ">"
	if before, rest, found := strings.Cut(open, ` spans="`); found { // like the dimension
		_, after, _ := strings.Cut(rest, `"`)
		open = before + after
	}
	c.put(row.extent, c.rowXML(open, row))
	return nil
}

func (c *changer) text(at extent) string { return string(c.data[at.start:max(at.start, at.end)]) }

func (c *changer) rowXML(open string, row *storedRow) string {
	written, styles := map[int]string{}, map[int]int{}
	for _, cell := range row.cells {
		written[cell.column], styles[cell.column] = c.text(cell.extent), cell.style
		if c.orphans[cell.group] { // it keeps its value
			written[cell.column] = strings.Replace(written[cell.column], c.text(cell.formula), "", 1)
		}
	}
	for _, column := range slices.Sorted(maps.Keys(c.cells[row.number])) {
		if _, stored := styles[column]; !stored && c.formatOf(styles[column-1]) == asNumber {
			styles[column] = styles[column-1] // an added cell looks like its neighbour
		}
		cell, style := c.cells[row.number][column], styles[column]
		switch f := c.formatOf(style); {
		case cell.Kind == Percent && f != asPercent:
			cell.Kind = Text
		case cell.Kind == Number && (f == asPercent || f == asDate):
			style = 0
		}
		written[column] = cellXML(c.prefix, Ref{row.number, column}, style, cell)
	}
	var out strings.Builder
	for _, column := range slices.Sorted(maps.Keys(written)) {
		out.WriteString(written[column])
	}
	return open + out.String() + "</" + c.prefix + "row>"
}

func (c *changer) unmerge() {
	var kept strings.Builder
	for _, block := range c.merged {
		if !c.touches(block) {
			fmt.Fprintf(&kept, `<%smergeCell ref="%s"/>`, c.prefix, block)
		}
	}
	if kept.Len() == 0 {
		c.put(c.merges, "")
	} else {
		c.put(c.merges, fmt.Sprintf("<%smergeCells>%s</%[1]smergeCells>", c.prefix, &kept))
	}
}

func (c *changer) touches(block Range) bool {
	for row := block.First.Row; row <= block.Last.Row; row++ {
		for column := range c.cells[row] {
			if block.Has(Ref{row, column}) {
				return true
			}
		}
	}
	return false
}

// recalculating returns the parts to replace, or with nil to drop, so that totals are worked out afresh on opening.
// The calculation chain goes, since Excel calls a workbook damaged if that lists a cell with no formula.
func (b *book) recalculating() (map[string][]byte, error) {
	parts := map[string][]byte{linked(b.links, "calcChain"): nil}
	for _, name := range []string{b.main, linksPart(b.main), "[content_types].xml"} {
		data, err := b.part(name)
		if err != nil {
			return nil, err
		}
		var splices []splice
		var dropped extent
		err = walk(data, func(t *tag) error {
			switch {
			case t.opens("calcPr") && t.attr("fullCalcOnLoad") == "":
				afterName := t.start + bytes.Index(data[t.start:], []byte(t.name)) + len(t.name)
				splices = append(splices, splice{extent{afterName, afterName}, ` fullCalcOnLoad="1"`})
			case strings.HasSuffix(t.attr("Type"), "/calcChain"), strings.Contains(t.attr("ContentType"), ".calcChain"):
				dropped.reach(t)
			case t.closes && dropped.end > 0:
				dropped.reach(t)
				splices = append(splices, splice{dropped, ""})
				dropped = extent{}
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		if parts[name], err = spliced(data, splices); err != nil {
			return nil, err
		}
	}
	return parts, nil
}

// repack copies the zip file, without unpacking the parts that stay.
func (b *book) repack(parts map[string][]byte) ([]byte, error) {
	var out bytes.Buffer
	packer := zip.NewWriter(&out)
	for _, file := range b.zip.File {
		var err error
		if data, changed := parts[partName(file.Name)]; data != nil {
			err = pack(packer, file.Name, data)
		} else if !changed && !strings.HasSuffix(file.Name, "/") {
			err = packer.Copy(file)
		}
		if err != nil || out.Len() > limit.Unpacked { // parts can be made to overlap
			return nil, errDamaged
		}
	}
	err := packer.Close()
	return out.Bytes(), err
}
