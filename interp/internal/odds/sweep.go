package odds

import (
	"encoding/binary"
	"slices"

	"rulesrun/internal/value"
	"rulesrun/interp/internal/reshape"
)

// A sweep weighs a survey face by face. Between faces it remembers only how many dice and cards are
// left, and what the looks have gathered, so its states are far fewer than the ways that they can fall.
type sweep struct {
	*dealer
	lanes lanes // for the totals, unless they are kept with the rest
	// What has been seen is a value for each pool and each look: how many are kept, or the answer so far.
	seens     [][]value.Value
	closed    []bool // for each of those, whether no later face can change it
	seenIndex index

	// These last for one face.
	face     int
	steps    map[[2]int32]step
	results  map[string]value.Value
	furthest []int64
	counts   []int
	key      []byte
}

// A stage is where a sweep can stand between faces.
type stage struct {
	left, seen int32
	sums       int64
}

// A step is what some dice that show one face do to what has been seen.
type step struct {
	seen int32
	sums int64
}

// Stages is the weight of each of some stages. It is a hash table with open slots, as an index is.
type stages struct {
	slots   []int32 // places in the list, counted from 1
	list    []stage
	weights []chance
}

func (s *stages) slot(st stage) *int32 {
	const golden = 0x9e3779b97f4a7c15
	hash := (uint64(st.left)<<32 | uint64(st.seen)) * golden
	hash = (hash ^ uint64(st.sums) ^ uint64(st.sums)>>29) * golden
	mask := uint64(len(s.slots) - 1)
	at := hash >> 32 & mask
	for s.slots[at] != 0 && s.list[s.slots[at]-1] != st {
		at = (at + 1) & mask
	}
	return &s.slots[at]
}

// at returns the weight of a stage, to be added to at once.
func (s *stages) at(st stage) *chance {
	if 2*len(s.list) >= len(s.slots) {
		s.slots = make([]int32, max(4*len(s.slots), 16))
		for i, known := range s.list {
			*s.slot(known) = int32(i + 1)
		}
	}
	place := s.slot(st)
	if *place == 0 {
		if len(s.list) == len(s.weights) {
			s.weights = append(s.weights, make([]chance, len(s.weights)+4)...)
		}
		s.weights[len(s.list)].clear()
		s.list = append(s.list, st)
		*place = int32(len(s.list))
	}
	return &s.weights[*place-1]
}

func (s *surveyor) sweep(packed bool) ([]branch, error) {
	d, err := s.newDealer()
	if err != nil {
		return nil, err
	}
	w := &sweep{dealer: d, counts: make([]int, len(s.Pools))}
	w.steps, w.results = map[[2]int32]step{}, map[string]value.Value{}
	nothing := make([]value.Value, len(s.Pools)+len(s.Looks))
	for i, look := range s.Looks {
		if g := d.groups[i]; g != nil {
			nothing[len(s.Pools)+i] = value.ListOf(make([]value.Value, len(g.last)))
		} else if look.Kind != reshape.Total {
			nothing[len(s.Pools)+i] = value.ListOf(nil)
		} else if packed {
			w.lanes.reach = append(w.lanes.reach, 0)
		}
	}
	if len(w.lanes.reach) > 0 && w.lanes.width() < 2 {
		return nil, errUnpackable
	}
	now, next, done := &stages{}, &stages{}, &stages{}
	left, weight := d.start()
	s.add(now.at(stage{left: left, seen: w.seenID(nothing)}), weight)
	for ; w.face < len(d.faces); w.face++ {
		if err := w.takeFace(now, next, done); err != nil {
			return nil, err
		}
		now, next = next, now
		clear(next.slots)
		next.list = next.list[:0]
	}
	for i, st := range now.list {
		s.add(done.at(stage{seen: st.seen, sums: st.sums}), &now.weights[i])
	}
	var answers tally
	scale := s.inverse(s.times(d.whole, certain))
	for i, st := range done.list {
		s.addProduct(answers.of(&s.keyer, w.answer(st)), &done.weights[i], scale)
	}
	return answers.branches, nil
}

// takeFace moves each stage on past one face, or to those that are done if no more can matter.
func (w *sweep) takeFace(now, next, done *stages) (err error) {
	clear(w.steps)
	clear(w.results)
	w.furthest = make([]int64, len(w.lanes.reach))
	moves, rests := make([][]move, len(w.lefts.counts)), make([]*chance, len(w.lefts.counts))
	for i, from := range now.list {
		weight := &now.weights[i]
		if w.closed[from.seen] {
			if rests[from.left] == nil {
				rests[from.left] = w.anyhow(from.left, w.face)
			}
			w.addProduct(done.at(stage{seen: from.seen, sums: from.sums}), weight, rests[from.left])
			continue
		}
		if moves[from.left] == nil {
			if moves[from.left], err = w.moves(from.left, w.face); err != nil {
				return err
			}
		}
		for _, m := range moves[from.left] {
			st, known := w.steps[[2]int32{from.seen, m.shown}]
			if !known {
				if st, err = w.step(from.seen, m.shown); err != nil {
					return err
				}
				w.steps[[2]int32{from.seen, m.shown}] = st
			}
			w.addProduct(next.at(stage{m.left, st.seen, from.sums + st.sums}), weight, m.weight)
		}
		if err := w.afford(len(next.list) + len(w.seens)); err != nil {
			return err
		}
	}
	for lane, by := range w.furthest {
		if !w.lanes.stretch(lane, by, 1) {
			return errUnpackable
		}
	}
	return nil
}

// metFirst reports whether a look is at the end of its pool that the sweep starts from.
func (w *sweep) metFirst(look *reshape.Look) bool {
	return look.Code.Func == nil &&
		(look.Kind == reshape.Highest && !w.Rising || look.Kind == reshape.Lowest && w.Rising)
}

func (w *sweep) step(from, shown int32) (st step, err error) {
	seen, face, lane := slices.Clone(w.seens[from]), w.faces[w.face], 0
	copy(w.counts, w.showns.counts[shown])
	w.work += int64(len(seen))
	for i := range w.Pools {
		switch p := &w.Pools[i]; p.Kind {
		case reshape.Facewise:
			list, err := w.run(i, p)
			if err != nil {
				return st, err
			}
			w.counts[i] = len(list.Items())
		case reshape.Kept:
			w.counts[i] = min(w.counts[p.Inputs[0]], w.most(p)-int(seen[i].N))
			seen[i].N += int64(w.counts[i])
		}
	}
	for i := range w.Looks {
		look, so := &w.Looks[i], &seen[len(w.Pools)+i]
		switch count := w.counts[look.Inputs[0]]; {
		case look.Kind == reshape.Total:
			v, err := w.run(len(w.Pools)+i, look)
			if err != nil {
				return st, err
			}
			if len(w.lanes.reach) == 0 {
				if *so, err = value.Add(*so, v); err != nil {
					return st, errUnsurveyed
				}
				continue
			}
			if !w.lanes.fits(v) {
				return st, errUnpackable
			}
			st.sums, w.furthest[lane] = st.sums+v.N<<(lane*w.lanes.width()), max(w.furthest[lane], v.N, -v.N)
			lane++
		case w.groups[i] != nil:
			*so = w.groups[i].add(*so, w.face, count)
		case count == 0:
		case look.Kind == reshape.Sets:
			sizes := append(slices.Clone(so.Items()), value.Int(int64(count)))
			slices.SortFunc(sizes, falling)
			*so = value.ListOf(sizes)
		case look.Code.Func != nil:
			more, err := w.run(len(w.Pools)+i, look)
			if err != nil {
				return st, err
			}
			items := slices.Concat(so.Items(), more.Items())
			if slices.SortFunc(items, value.Compare); look.Kind == reshape.Highest {
				slices.Reverse(items)
			}
			*so = value.ListOf(items[:min(len(items), w.most(look))])
		default:
			more := slices.Repeat([]value.Value{face}, count)
			items := slices.Concat(more, so.Items())
			if w.metFirst(look) {
				items = slices.Concat(so.Items(), more)
			}
			*so = value.ListOf(items[:min(len(items), w.most(look))])
		}
	}
	st.seen = w.seenID(seen)
	return st, nil
}

// run gives the code of a pool or a look the items of its inputs that show the face at hand.
func (w *sweep) run(id int, p *reshape.Pool) (value.Value, error) {
	w.key = binary.AppendUvarint(w.key[:0], uint64(id))
	for _, input := range p.Inputs {
		w.key = binary.AppendUvarint(w.key, uint64(w.counts[input]))
	}
	if v, known := w.results[string(w.key)]; known {
		return v, nil
	}
	lists := make([]value.Value, len(p.Inputs))
	for i, input := range p.Inputs {
		lists[i] = value.ListOf(slices.Repeat(w.faces[w.face:w.face+1], w.counts[input]))
	}
	v, err := w.eval(p.Code.Func, w.argsFor(p.Code, lists))
	w.results[string(w.key)] = v
	return v, err
}

func (w *sweep) seenID(seen []value.Value) int32 {
	key := w.keyer.Value(value.ListOf(seen))
	w.work += int64(len(key) / 8)
	id, known := w.seenIndex.intern(key, int32(len(w.seens)))
	if !known {
		w.seens, w.closed = append(w.seens, seen), append(w.closed, w.isClosed(seen))
	}
	return id
}

// isClosed reports whether every look is full, or is at pools that are.
func (w *sweep) isClosed(seen []value.Value) bool {
	full := make([]bool, len(w.Pools))
	open := func(input int) bool { return !full[input] }
	for i := range w.Pools {
		p := &w.Pools[i]
		full[i] = p.Kind == reshape.Kept && int(seen[i].N) == w.most(p) ||
			p.Inputs != nil && !slices.ContainsFunc(p.Inputs, open)
	}
	for i := range w.Looks {
		look := &w.Looks[i]
		// A total is of its first input's items, whatever else it asks about them.
		if open(look.Inputs[0]) && !(w.metFirst(look) && len(seen[len(w.Pools)+i].Items()) == w.most(look)) {
			return false
		}
	}
	return true
}

func (w *sweep) answer(st stage) value.Value {
	answers := slices.Clone(w.seens[st.seen][len(w.Pools):])
	for i, g := range w.groups {
		if g != nil {
			answers[i] = g.sizes(answers[i])
		}
	}
	if len(w.lanes.reach) > 0 {
		sums := w.lanes.unpack(st.sums)
		for i, look := range w.Looks {
			if look.Kind == reshape.Total {
				answers[i], sums = sums[0], sums[1:]
			}
		}
	}
	if len(answers) == 1 {
		return answers[0]
	}
	return value.ListOf(answers)
}
