package odds

import (
	"math"
	"math/big"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// A spread is the chance of each thing that a throw or a call can come to.
type spread struct {
	branches []branch
	// The chances that it is refused, that it never ends, and that it was not followed to an end. Each may be nil.
	refused, endless, remainder *chance

	same *spread // see canonical
}

type branch struct {
	value value.Value
	p     *chance
	dice  []int // some that lead to it, if the search is tracing
}

// A tally adds up the chances of values.
type tally struct {
	branches []branch
	small    []int32 // for each of the commonest values, its place counted from 1
	plain    map[int64]int
	other    map[string]int
}

// of returns the total for v, to be added to.
func (t *tally) of(keyer *machine.Keyer, v value.Value) *chance {
	var i int
	var known bool
	switch {
	case !v.Plain():
		key := keyer.Value(v)
		if i, known = t.other[string(key)]; !known {
			if t.other == nil {
				t.other = map[string]int{}
			}
			t.other[string(key)] = len(t.branches)
		}
	case uint64(v.N) < 128:
		t.small = append(t.small, make([]int32, max(int(v.N)+1-len(t.small), 0))...)
		if i, known = int(t.small[v.N])-1, t.small[v.N] > 0; !known {
			t.small[v.N] = int32(len(t.branches) + 1)
		}
	case t.plain == nil:
		t.plain = map[int64]int{v.N: len(t.branches)}
	default:
		if i, known = t.plain[v.N]; !known {
			t.plain[v.N] = len(t.branches)
		}
	}
	if !known {
		i, t.branches = len(t.branches), append(t.branches, branch{value: v, p: &chance{}})
	}
	return t.branches[i].p
}

// throw returns the spread of plain dice.
func (e *engine) throw(t machine.Throw) (*spread, error) {
	if known := e.throws[t]; known != nil {
		return known, nil
	}
	s, err := e.newThrow(t)
	if err != nil {
		return nil, err
	}
	if e.throws[t] = s; e.tracing {
		for i, b := range s.branches {
			s.branches[i].dice = facesFor(t, b.value)
		}
	}
	return s, nil
}

func (e *engine) newThrow(t machine.Throw) (*spread, error) {
	s := &spread{}
	switch {
	case t.Style == ir.Percent:
		passes := min(max(t.Percent, 0), 100)
		s.branches = slices.DeleteFunc([]branch{{value: value.Yes, p: fraction(passes, 100)}, {value: value.No, p: fraction(100-passes, 100)}},
			func(b branch) bool { return b.p.isZero() })
	case t.Style == ir.Digits:
		for i, p := int64(0), fraction(1, 36); i < 36; i++ {
			s.branches = append(s.branches, branch{value: value.Int(11 + i/6*10 + i%6), p: p})
		}
	case t.Style == ir.Plain && t.Count == 1:
		e.work += int64(t.Sides)
		for face, p := 1, fraction(1, int64(t.Sides)); face <= t.Sides; face++ {
			s.branches = append(s.branches, branch{value: value.Int(int64(face)), p: p})
		}
	default:
		die, err := e.throw(machine.Throw{Count: 1, Sides: t.Sides})
		if err != nil {
			return nil, err
		}
		return e.pool(poolKey{die, t.Style, t.Count, t.Count}, value.Heap(nil).PoolOrder(value.Number))
	}
	return s, nil
}

// draw returns the spread of a place in a bag. It is all one which of a run of like items is taken, so the first
// stands for them.
func (e *engine) draw(bag []value.Value) *spread {
	s := &spread{}
	for first, next := 0, 1; first < len(bag); next++ {
		if next < len(bag) && bag[next] == bag[first] {
			continue
		}
		share := [2]int64{int64(next - first), int64(len(bag))}
		if e.shares[share] == nil {
			e.shares[share] = fraction(share[0], share[1])
		}
		s.branches = append(s.branches, branch{value: value.Int(int64(first + 1)), p: e.shares[share]})
		first = next
	}
	return s
}

// facesFor returns faces that make a throw come to v.
func facesFor(t machine.Throw, v value.Value) []int {
	switch t.Style {
	case ir.Percent:
		return []int{100 - 99*int(v.N)}
	case ir.Digits:
		return []int{int(v.N / 10), int(v.N % 10)}
	}
	faces, spare := make([]int, t.Count), int(v.N)-t.Count
	for i := range faces {
		if t.Style == ir.Faces {
			faces[i] = int(v.Items()[i].N)
		} else {
			faces[i] = 1 + min(spare, t.Sides-1)
			spare -= faces[i] - 1
		}
	}
	return faces
}

// A poolKey is some number of one item, and what is made of them.
type poolKey struct {
	item        *spread
	style       ir.Style
	count, keep int
}

// pool returns the spread of a pool, found without listing its dice. Order is that of the list that is wanted, if one
// is.
func (e *engine) pool(k poolKey, order func(a, b value.Value) int) (*spread, error) {
	if known := e.pools[k]; known != nil {
		return known, nil
	}
	items, s := k.item.branches, &spread{}
	var err error
	switch {
	case k.style != ir.Plain:
		items = slices.SortedStableFunc(slices.Values(items), func(a, b branch) int { return order(a.value, b.value) })
		s.branches, err = e.faceByFace(items, k.count, k.keep, k.style == ir.SumHighest || k.style == ir.SumLowest)
	case len(items) == 2 && !items[0].p.rough && !items[1].p.rough:
		s.branches, err = e.binomial(items[0], items[1], k.count)
	default:
		s.branches, err = e.dieByDie(items, k.count)
	}
	if k.item.remainder != nil {
		s.remainder = roughly(-math.Expm1(float64(k.count) * math.Log1p(-k.item.remainder.float())))
	}
	if err == nil {
		e.pools[k] = s
	}
	return s, err
}

// dieByDie returns the spread of a sum.
func (e *engine) dieByDie(items []branch, count int) ([]branch, error) {
	sums := []branch{{p: certain}}
	for range count {
		var next tally
		for _, so := range sums {
			for _, item := range items {
				sum, err := value.Add(so.value, item.value)
				if err != nil {
					return nil, err
				}
				e.addProduct(next.of(&e.keyer, sum), so.p, item.p)
			}
			if err := e.afford(len(next.branches)); err != nil {
				return nil, err
			}
		}
		sums = next.branches
	}
	return sums, nil
}

// binomial returns the spread of a sum of items with two values, each term from the one before.
func (e *engine) binomial(a, b branch, count int) ([]branch, error) {
	x, y := a.p.rat(), b.p.rat() // they add up to 1, so they have one denominator
	terms := count + 1
	if x.Num().Cmp(y.Num()) == 0 { // an even chance has the same terms from either end
		terms = count/2 + 1
	}
	branches, chances := make([]branch, count+1), make([]chance, terms)
	first := e.raised(a.p, count)
	step, err := value.Sub(b.value, a.value)
	if err == nil {
		branches[0].value, err = value.Mul(a.value, value.Int(int64(count)))
	}
	branches[0].p = first
	var factor, small big.Int
	for k := 1; k <= count && err == nil; k++ {
		if k >= terms {
			branches[k].p = branches[count-k].p
			branches[k].value, err = value.Add(branches[k-1].value, step)
			continue
		}
		p := &chances[k]
		e.multiply(&e.product, &branches[k-1].p.num, factor.Mul(y.Num(), small.SetInt64(int64(count-k+1))))
		e.makeRoom(&p.num, len(e.product.Bits()))
		p.num.QuoRem(&e.product, factor.Mul(x.Num(), small.SetInt64(int64(k))), &e.wide)
		p.den, branches[k].p = first.den, p
		e.work += 1 + int64(len(p.num.Bits())/8)
		if branches[k].value, err = value.Add(branches[k-1].value, step); err == nil {
			err = e.afford(0)
		}
	}
	return branches, err
}

// faceByFace returns the spread of the first few of some items, as a list or as their sum. It
// takes the faces in order and asks how many dice show each, so its states are only what has
// been kept so far, and the dice that can no longer be kept are never told apart.
func (e *engine) faceByFace(faces []branch, count, keep int, summed bool) ([]branch, error) {
	start := value.ListOf(nil)
	if summed {
		start = value.Int(0)
	}
	keep = min(keep, count)
	if !summed {
		lists := 1.0 // the ways to choose so many of the faces, with repeats
		for i := 1; i <= keep; i++ {
			lists *= float64(len(faces)-1+i) / float64(i)
		}
		if err := e.afford(int(min(lists, 1<<30+1))); err != nil {
			return nil, err
		}
	}
	kept := make([]tally, keep+1) // by how many have been
	e.add(kept[0].of(&e.keyer, start), certain)
	rest := make([]chance, len(faces)+1) // the chance of each face or a later one
	for i, face := range slices.Backward(faces) {
		e.add(&rest[i], &rest[i+1])
		e.add(&rest[i], face.p)
	}
	for i, face := range faces {
		filled := e.filling(face.p, &rest[i], &rest[i+1], keep, count-keep)
		for have := keep - 1; have >= 0; have-- {
			if len(kept[have].branches) == 0 {
				continue
			}
			ways := append(e.showing(face.p, count-have, keep-have, i < len(faces)-1), filled[keep-have])
			if err := e.extend(kept[have:], face.value, ways, summed); err != nil {
				return nil, err
			}
		}
	}
	return kept[keep].branches, nil
}

// showing returns, for each number below room, the weight of just so many of some dice showing a face. The
// others are yet to be settled, so there is none unless there are more faces to come.
func (e *engine) showing(p *chance, dice, room int, more bool) []*chance {
	ways := make([]*chance, room, room+1)
	var factor big.Int
	for m, term := 1, certain; more && m < room && e.afford(0) == nil; m++ {
		if term = e.times(term, p); term.rough { // C(dice, m) p^m, from the one before
			term.f *= float64(dice-m+1) / float64(m)
		} else {
			e.multiply(&e.product, &term.num, factor.SetInt64(int64(dice-m+1)))
			term.num.QuoRem(&e.product, factor.SetInt64(int64(m)), &e.wide)
		}
		ways[m] = term
	}
	return ways
}

// filling returns, for each r up to keep, the weight of at least r of r + spare dice showing a face, with the others
// later faces. It adds a spare die at a time, which is a later face ahead of the rth, or is as it would be for r - 1.
func (e *engine) filling(p, either, later *chance, keep, spare int) []*chance {
	ways, next := make([]*chance, keep+1), &chance{}
	for r := range ways {
		ways[r] = e.times(certain, certain)
	}
	for ; spare > 0 && e.afford(0) == nil; spare-- {
		e.addProduct(next.clear(), ways[0], either)
		ways[0], next = next, ways[0]
		for r := 1; r <= keep; r++ {
			e.addProduct(next.clear(), ways[r], later)
			e.add(next, ways[r-1])
			ways[r], next = next, ways[r]
		}
	}
	for r, power := 1, p; r <= keep; r, power = r+1, e.times(power, p) {
		ways[r] = e.times(ways[r], power)
	}
	return ways
}

// extend adds copies of a face to each state in the first tally, putting m copies in tally m.
func (e *engine) extend(kept []tally, face value.Value, ways []*chance, summed bool) (err error) {
	for _, from := range kept[0].branches {
		so := from.value
		for m := 1; m < len(ways) && err == nil; m++ {
			if summed {
				so, err = value.Add(so, face)
			} else {
				so, _ = so.Append(face)
				e.work += 2 + so.Size()/4
			}
			if ways[m] != nil {
				e.addProduct(kept[m].of(&e.keyer, so), from.p, ways[m])
			}
		}
		if err == nil {
			err = e.afford(len(kept[len(ways)-1].branches))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
