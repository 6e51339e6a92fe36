package prove

import (
	"math"
	"slices"

	"rulesrun/internal/value"
)

// mostValues is how many values are listed before only their ends are kept.
const mostValues = 5000

// A possible is all that an expression might come to: a list of values if they are few,
// and otherwise anything between two ends.
type possible struct {
	listed     []chance // rising; nil if there are too many
	low, high  float64
	whole      bool
	hasChances bool // the chances are true
}

type chance struct {
	value value.Value
	p     float64
}

var anything = possible{low: math.Inf(-1), high: math.Inf(1)}

func exactly(v value.Value) possible { return listing([]chance{{v, 1}}, true) }

// listing sorts and merges some numbers.
func listing(chances []chance, hasChances bool) possible {
	if len(chances) == 0 {
		return anything
	}
	slices.SortFunc(chances, func(a, b chance) int { return value.Compare(a.value, b.value) })
	p := possible{low: chances[0].value.Float(), high: chances[len(chances)-1].value.Float(), whole: true, hasChances: hasChances}
	for _, c := range chances {
		if last := len(p.listed) - 1; last >= 0 && value.Equal(p.listed[last].value, c.value) {
			p.listed[last].p += c.p
		} else {
			p.listed = append(p.listed, c)
		}
		p.whole = p.whole && c.value.Plain()
	}
	if len(p.listed) > mostValues {
		p.listed, p.hasChances = nil, false
	}
	return p
}

// run returns the whole numbers from low to high, each as likely as the next.
func run(low, high float64) possible {
	if high-low >= mostValues || math.Abs(low) > 1e15 || high < low {
		return possible{low: low, high: high, whole: true}
	}
	var chances []chance
	for n := low; n <= high; n++ {
		chances = append(chances, chance{value.Int(int64(n)), 1 / (high - low + 1)})
	}
	return listing(chances, true)
}

func (p possible) withoutChances() possible {
	p.hasChances = false
	return p
}

// ofType returns all that a type can hold.
func ofType(t *value.Type) possible {
	switch {
	case t.Kind == value.BoolKind:
		return run(0, 1).withoutChances()
	case t.Kind == value.WordKind:
		return run(0, float64(len(t.Words.Words)-1)).withoutChances()
	case t.Range != nil:
		return run(end(t.Range.Low), end(t.Range.High)).withoutChances()
	}
	return anything
}

func end(n int64) float64 {
	if n == math.MaxInt64 || n == math.MinInt64 {
		return math.Inf(int(n >> 32))
	}
	return float64(n)
}

func union(all ...possible) possible {
	var chances []chance
	hull, listed := possible{low: math.Inf(1), high: math.Inf(-1), whole: true}, true
	for _, p := range all {
		hull.low, hull.high, hull.whole = min(hull.low, p.low), max(hull.high, p.high), hull.whole && p.whole
		if listed = listed && p.listed != nil && len(chances) < 100*mostValues; listed {
			chances = append(chances, p.listed...)
		}
	}
	if listed {
		return listing(chances, false)
	}
	return hull
}

// within returns the part of p that a type can hold.
func (p possible) within(t *value.Type) possible {
	bounds := ofType(t)
	switch {
	case !bounds.whole:
		return p
	case p.listed != nil:
		return listing(slices.DeleteFunc(slices.Clone(p.listed), func(c chance) bool {
			return !c.value.Plain() || c.value.Float() < bounds.low || c.value.Float() > bounds.high
		}), false)
	}
	return run(math.Ceil(max(p.low, bounds.low)), math.Floor(min(p.high, bounds.high))).withoutChances()
}

// cross applies f to every combination of some listed values. It gives up if there are too many.
func (a *analysis) cross(args []possible, f func([]value.Value) (value.Value, error)) (possible, bool) {
	size, hasChances := 1, true
	for _, arg := range args {
		if size, hasChances = size*len(arg.listed), hasChances && arg.hasChances; size == 0 || size > a.budget {
			return anything, false
		}
	}
	a.budget -= size
	chances, values := make([]chance, 0, size), make([]value.Value, len(args))
	for i := range size {
		p := 1.0
		for j, arg := range args {
			c := arg.listed[i%len(arg.listed)]
			values[j], p, i = c.value, p*c.p, i/len(arg.listed)
		}
		if v, err := f(values); err == nil {
			chances = append(chances, chance{v, p})
		}
	}
	return listing(chances, hasChances), true
}

func (a *analysis) calculate(x, y possible, exact func(a, b value.Value) (value.Value, error)) (possible, bool) {
	return a.cross([]possible{x, y}, func(v []value.Value) (value.Value, error) { return exact(v[0], v[1]) })
}

func (a *analysis) add(x, y possible) possible {
	if p, ok := a.calculate(x, y, value.Add); ok {
		return p
	}
	return possible{low: x.low + y.low, high: x.high + y.high, whole: x.whole && y.whole}
}

func (a *analysis) multiply(x, y possible) possible {
	if p, ok := a.calculate(x, y, value.Mul); ok {
		return p
	}
	times := func(a, b float64) float64 {
		if a == 0 || b == 0 {
			return 0
		}
		return a * b
	}
	corners := []float64{times(x.low, y.low), times(x.low, y.high), times(x.high, y.low), times(x.high, y.high)}
	return possible{low: slices.Min(corners), high: slices.Max(corners), whole: x.whole && y.whole}
}

func (a *analysis) divide(x, y possible) possible {
	switch p, ok := a.calculate(x, y, value.Div); {
	case ok:
		return p
	case y.low > 0 || y.high < 0:
		return a.multiply(x, possible{low: 1 / y.high, high: 1 / y.low})
	case y.low == 0:
		return a.multiply(x, possible{high: math.Inf(1)})
	}
	return anything
}

// repeat returns the totals of some number of items.
func (a *analysis) repeat(count, item possible) possible {
	if len(count.listed) != 1 || count.low > 200 {
		count.listed, count.low = nil, max(count.low, 0)
		total := a.multiply(count, item)
		total.whole = item.whole
		return total
	}
	total := exactly(value.Int(0))
	for range int(count.low) {
		total = a.add(total, item)
	}
	return total
}
