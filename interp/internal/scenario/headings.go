package scenario

import (
	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// Headings says what the headings of a sheet mean for one kind of record, when no block says otherwise.
type Headings struct{ layout *layout }

// HeadingsOf returns the headings for a sheet of some kind of record.
func HeadingsOf(p *ir.Program, kind *value.Record) Headings {
	return Headings{newLayout(p, kind, true)}
}

// Paths lists all that a column could fill, nearest first.
func (h Headings) Paths() (paths []Path) {
	for _, s := range h.layout.slots() {
		paths = append(paths, s.path())
	}
	return paths
}

// Fills returns what a heading fills, or nil.
func (h Headings) Fills(heading string) Path {
	if s, ok := h.layout.byHeading(heading); ok {
		return s.path()
	}
	return nil
}

// For returns the shortest heading that fills one of Paths.
func (h Headings) For(path Path) string {
	s, _ := h.layout.find(path.String())
	return h.layout.spell(s)
}
