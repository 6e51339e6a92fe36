package interp

import (
	"slices"
	"strings"

	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

// A roll is the records of one kind that a player may know of, and what they may be called by.
type roll struct {
	heap    value.Heap
	t       *value.Type
	index   *value.Index
	lineage []value.Line // to the parents whose names stand for their records; none unless a list is wanted

	calls []*calling // made when they are first needed, since most names are typed in full
}

// A calling is a name, and the records that it stands for: one, or all of a parent's.
type calling struct {
	name    string
	above   []string // what it belongs to, outermost first
	full    string   // the name, with as much of that as tells it from the others
	records []value.Value
	parent  bool
}

// exactly returns what a name that is given in full may mean. A record's own name beats a parent's.
func (r *roll) exactly(name string) []*calling {
	switch found := r.index.Called(r.heap, name); len(found) {
	case 0:
	case 1:
		namesakes := r.index.Namesakes(r.heap.Print(r.t, found[0]))
		full := value.Marked(r.heap.Marks(r.t, namesakes)[found[0]], r.heap.Print(r.t, found[0]))
		return []*calling{{full: full, records: found}}
	default:
		return r.keep(func(c *calling) bool { return !c.parent && slices.Contains(found, c.records[0]) })
	}
	return r.keep(func(c *calling) bool {
		same := func(typed, name string) bool { return value.NameKey(typed) == value.NameKey(name) }
		return c.parent && (same(name, c.name) || same(name, c.full) || c.fits(name, same))
	})
}

// partly returns what a part of a name may mean.
func (r *roll) partly(part string) []*calling {
	for _, least := range []names.Fit{names.WholeWords, names.WordStarts} {
		shortens := func(typed, name string) bool { return names.Shortens(typed, name) >= least }
		found := r.keep(func(c *calling) bool { return shortens(part, c.name) || c.fits(part, shortens) })
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// fits reports whether text such as "Union/1st Brigade" gives the name, after some of what it belongs to.
func (c *calling) fits(text string, gives func(typed, name string) bool) bool {
	pieces := strings.Split(text, "/")
	stray := func(mark string) bool {
		return !slices.ContainsFunc(c.above, func(parent string) bool { return gives(mark, parent) })
	}
	last := len(pieces) - 1
	return last > 0 && gives(pieces[last], c.name) && !slices.ContainsFunc(pieces[:last], stray)
}

// keep returns the callings that pass a test. Of several that stand for the same records, it takes the first.
func (r *roll) keep(wanted func(*calling) bool) (kept []*calling) {
	if r.calls == nil {
		r.calls = append(r.ownCallings(), r.parentCallings()...)
	}
	byFirst := map[value.Value][]*calling{}
	for _, c := range r.calls {
		same := func(other *calling) bool { return slices.Equal(other.records, c.records) }
		if first := c.records[0]; wanted(c) && !slices.ContainsFunc(byFirst[first], same) {
			byFirst[first] = append(byFirst[first], c)
			kept = append(kept, c)
		}
	}
	return kept
}

func (r *roll) ownCallings() (calls []*calling) {
	records, lineage := r.index.Records(), r.t.Record.Lineage()
	lineage = slices.DeleteFunc(lineage, func(line value.Line) bool { return !line.Sure() })
	for i, full := range r.heap.DistinctNames(r.t, records) {
		v := records[i]
		calls = append(calls, &calling{name: r.heap.Print(r.t, v), above: r.parents(v, lineage), full: full,
			records: []value.Value{v}})
	}
	return calls
}

func (r *roll) parents(v value.Value, lines []value.Line) []string {
	printed := names.Of(lines, func(line value.Line) string { return r.heap.Parent(v, line) })
	return slices.DeleteFunc(printed, func(parent string) bool { return parent == "" })
}

// parentCallings gathers the records under each parent. One that is only a text is known by what lies above
// it too, so that two divisions may each have a 1st Brigade.
func (r *roll) parentCallings() (calls []*calling) {
	type identity struct {
		line   int
		record value.Value
		path   string
	}
	met, namesakes := map[identity]*calling{}, map[string][]*calling{}
	for i, line := range r.lineage {
		for _, v := range r.index.Records() {
			c := &calling{name: r.heap.Parent(v, line), above: r.parents(v, r.lineage[:i]), parent: true}
			id := identity{line: i}
			if line.Last().Type.Kind == value.RecordKind {
				id.record, _ = r.heap.Follow(v, line)
			} else {
				id.path = value.NameKey(c.path(len(c.above)))
			}
			if c.name == "" {
				continue
			}
			if met[id] == nil {
				met[id] = c
				calls = append(calls, c)
				namesakes[value.NameKey(c.name)] = append(namesakes[value.NameKey(c.name)], c)
			}
			met[id].records = append(met[id].records, v)
		}
	}
	for _, c := range calls {
		c.full = c.apartFrom(namesakes[value.NameKey(c.name)])
	}
	return calls
}

// path returns the name after the first few of what it belongs to.
func (c *calling) path(depth int) string {
	return strings.Join(append(slices.Clone(c.above[:min(depth, len(c.above))]), c.name), "/")
}

// apartFrom returns the shortest path that none of its namesakes has.
func (c *calling) apartFrom(namesakes []*calling) string {
	for depth := range len(c.above) {
		path := c.path(depth)
		shares := func(other *calling) bool { return other != c && other.path(depth) == path }
		if !slices.ContainsFunc(namesakes, shares) {
			return path
		}
	}
	return c.path(len(c.above))
}
