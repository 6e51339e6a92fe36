package prove

import (
	"math"
	"slices"
	"sort"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// A coverage is the proof for one axis of a table.
type coverage struct {
	*prover
	axis     *ir.Axis
	moving   []value.Value
	keys     []int // those whose bounds are known
	complete bool  // that is all of them

	possible  possible
	stretches []stretch
	points    []value.Value // every bound, rising

	warnedOfFractions bool
}

// A stretch is some possible values with no bound among them.
type stretch struct {
	at    value.Value // any one of them
	run   value.Range // all of them, if they are whole
	whole bool
	open  bool // they are all the numbers between two bounds
	p     float64
	key   int // the key that they pick, or -1
}

func (c *coverage) check() {
	defer c.noteSettings(len(*c.diags))
	reach := inRange
	if len(c.moving) > 0 {
		reach = asSet
	}
	analysis := c.analysis(reach)
	if c.possible = analysis.possible(c.axis.On); analysis.blind {
		return
	}
	for _, i := range c.keys {
		for _, bound := range bounds(c.axis.Keys[i]) {
			c.points = append(c.points, bound.At(c.moving))
		}
	}
	slices.SortFunc(c.points, value.Compare)
	c.points = slices.CompactFunc(c.points, value.Equal)
	c.stretches = c.cut(c.possible)
	overlapped := c.claim()
	if c.complete && !c.hasOtherwise() && c.axis.Type.Kind != value.TextKind {
		c.gaps()
	}
	if !overlapped && c.axis.Type.IsAmount() {
		c.unreached(c.analysis(anywhere).possible(c.axis.On))
	}
}

func (c *coverage) hasOtherwise() bool {
	var first *ir.Key
	for _, key := range c.axis.Keys {
		if key.Otherwise && first != nil && first.Layer == key.Layer {
			c.diags.Add(diag.TwoRowsForValue.Errorf(key.Span, "%s has two %ss for `otherwise`",
				c.axis.Owner.Label(), c.axis.Noun())).
				See(first.Span, "").Hintf("Keep one of them.")
		}
		if key.Otherwise {
			first = key
		}
	}
	return first != nil
}

func (c *coverage) wholeRows() bool {
	return !c.axis.Ratios && !slices.ContainsFunc(c.points, func(v value.Value) bool { return !v.Plain() })
}

func point(v value.Value, p float64) stretch {
	return stretch{at: v, run: value.Range{Low: v.N, High: v.N}, whole: v.Plain(), p: p, key: -1}
}

// cut divides what is possible into stretches.
func (c *coverage) cut(p possible) (stretches []stretch) {
	switch {
	case p.listed != nil:
		for _, chance := range p.listed {
			stretches = append(stretches, point(chance.value, chance.p))
		}
	case c.axis.Type.Kind == value.TextKind:
		for _, v := range c.points {
			stretches = append(stretches, point(v, 0))
		}
	case p.whole || c.wholeRows():
		return c.cutWhole(value.Range{Low: toInt(math.Ceil(p.low)), High: toInt(math.Floor(p.high))})
	default:
		return c.cutFine(p)
	}
	return stretches
}

func toInt(f float64) int64 {
	switch {
	case f >= 9e18:
		return math.MaxInt64
	case f <= -9e18:
		return math.MinInt64
	}
	return int64(f)
}

func (c *coverage) cutWhole(all value.Range) (stretches []stretch) {
	add := func(high int64) {
		if high = min(high, all.High); all.Low <= high && high < math.MaxInt64 {
			stretches = append(stretches, stretch{at: value.Int(high), run: value.Range{Low: all.Low, High: high}, whole: true, key: -1})
			all.Low = high + 1
		}
	}
	for _, v := range c.points {
		add(max(value.Ceil(v).N, math.MinInt64+1) - 1)
		add(value.Floor(v).N)
	}
	if all.Low <= all.High {
		stretches = append(stretches, stretch{at: value.Int(all.Low), run: all, whole: true, key: -1})
	}
	return stretches
}

// cutFine is for keys that may be any fraction: it takes each bound, and a value between each two.
func (c *coverage) cutFine(p possible) (stretches []stretch) {
	// Single values, even with an open end as in 1:1, 2:1, 3:1+, make no claim to cover what lies between them.
	ranged := !c.hasBand(func(b ir.Band) bool { return b.Low == b.High }) ||
		c.hasBand(func(b ir.Band) bool { return b.Low != nil && b.High != nil && b.Low != b.High })
	for i, v := range c.points {
		if p.low <= v.Float() && v.Float() <= p.high {
			stretches = append(stretches, point(v, 0))
		}
		if ranged && i+1 < len(c.points) && v.Float() < p.high && c.points[i+1].Float() > p.low {
			sum, _ := value.Add(v, c.points[i+1])
			middle, _ := value.Div(sum, value.Int(2))
			stretches = append(stretches, stretch{at: middle, open: true, key: -1})
		}
	}
	return stretches
}

// within returns the stretches that a band holds.
func (c *coverage) within(stretches []stretch, b ir.Band) []stretch {
	from := sort.Search(len(stretches), func(i int) bool { return ir.Band{Low: b.Low}.Holds(stretches[i].at, c.moving) })
	to := sort.Search(len(stretches), func(i int) bool { return !ir.Band{High: b.High}.Holds(stretches[i].at, c.moving) })
	return stretches[from:max(from, to)]
}

// claim gives each stretch to its key, and reports those that two keys of one layer want.
func (c *coverage) claim() (overlapped bool) {
	const most = 20
	reported := 0
	for _, i := range c.keys {
		key, rival := c.axis.Keys[i], -1
		var shared []stretch
		for _, band := range key.Bands {
			held := c.within(c.stretches, band)
			for j, s := range held {
				if s.key >= 0 && s.key != i && c.axis.Keys[s.key].Layer == key.Layer && (rival < 0 || rival == s.key) {
					rival, shared = s.key, append(shared, s)
				}
				held[j].key = i
			}
		}
		if rival >= 0 {
			c.overlap(key, c.axis.Keys[rival], shared)
			if reported++; reported == most {
				c.complete = false
				break
			}
		}
	}
	return reported > 0
}

// gaps reports the stretches that no key has claimed.
func (c *coverage) gaps() {
	for from := 0; from < len(c.stretches); from++ {
		to := from
		for to < len(c.stretches) && c.stretches[to].key < 0 && c.side(c.stretches[to]) == c.side(c.stretches[from]) {
			to++
		}
		if to > from && !c.diags.Full() {
			c.gap(from, to)
			from = to - 1
		}
	}
}

// side says whether a stretch is below all the keys, above them, or among them.
func (c *coverage) side(s stretch) int {
	switch {
	case len(c.points) == 0 || !c.axis.Type.IsAmount():
		return 0
	case value.Compare(s.at, c.points[0]) <= 0 && !c.openAt(false):
		return -1
	case value.Compare(s.at, c.points[len(c.points)-1]) >= 0 && !c.openAt(true):
		return 1
	}
	return 0
}

// openAt reports whether the top, or the bottom, of the table is open.
func (c *coverage) openAt(top bool) bool {
	return c.hasBand(func(b ir.Band) bool { return top && b.High == nil || !top && b.Low == nil })
}

func (c *coverage) hasBand(test func(ir.Band) bool) bool {
	return slices.ContainsFunc(c.axis.Keys, func(key *ir.Key) bool { return slices.ContainsFunc(key.Bands, test) })
}

// unreached reports the bands that reach past all that the key could ever be.
func (c *coverage) unreached(p possible) {
	stretches := c.cut(p)
	for _, i := range c.keys {
		key := c.axis.Keys[i]
		for _, band := range key.Bands {
			if band.Low == nil || band.High == nil || band.Low.Moving > 0 || band.High.Moving > 0 || c.diags.Full() {
				continue
			}
			never := len(c.within(stretches, band)) == 0
			if key.Stacked { // a limit may well be past all that can come up
				never = never && band.Low.Value.Float() >= p.high
			}
			if never || !key.Stacked && (band.Low.Value.Float() < p.low || band.High.Value.Float() > p.high) {
				c.wasted(key, band, p, never)
			}
		}
	}
}
