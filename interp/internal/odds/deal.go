package odds

import (
	"encoding/binary"
	"math/big"
	"slices"

	"rulesrun/internal/value"
	"rulesrun/interp/internal/reshape"
)

// A dealer takes the faces of a survey's dice and cards in order, and says for each how many can show it.
// All that it needs to remember is how many are left in each stack.
type dealer struct {
	*surveyor
	faces  []value.Value
	sorted []value.Value // the same, in the survey's order
	places []int         // where each of those lies among the faces
	groups []*grouping   // for each look, or nil
	stacks []stack
	copies [][]int // for each source that is a deck, how many cards it has of each face or a later one
	whole  *chance // what the weights of all the ways add up to

	lefts, showns table
	ways          map[[3]int]*chance
}

// A stack is some like dice, or some places in a deck that belong to the same hands.
type stack struct {
	source, count int
	pools         []int     // those that it is part of
	p, rest       []*chance // of dice, the chance of each face, and of it or a later one; nil is 0
	like          []int     // for each face, the first stack whose dice fall like these from there on
}

// A table numbers some lists of counts.
type table struct {
	index  index
	counts [][]int
	key    []byte
}

func (t *table) id(counts []int) int32 {
	t.key = t.key[:0]
	for _, count := range counts {
		t.key = binary.AppendUvarint(t.key, uint64(count))
	}
	id, known := t.index.intern(t.key, int32(len(t.counts)))
	if !known {
		t.counts = append(t.counts, slices.Clone(counts))
	}
	return id
}

// A move is one way in which a face can fall: how many of each pool show it, and how many are then left.
type move struct {
	shown, left int32
	weight      *chance
}

func (s *surveyor) newDealer() (*dealer, error) {
	d := &dealer{surveyor: s, copies: make([][]int, len(s.Sources)), whole: certain, ways: map[[3]int]*chance{}}
	for i, source := range s.Sources {
		if source.Dice == nil {
			d.faces = append(d.faces, s.args[source.Deck].Items()...)
		}
		for _, die := range s.dice[i] {
			for _, b := range die.branches {
				d.faces = append(d.faces, b.value)
			}
		}
	}
	s.work += int64(len(d.faces))
	slices.SortFunc(d.faces, d.order)
	for i := 1; i < len(d.faces); i++ {
		// Texts that differ only in case are equal, and yet the answer can tell them apart.
		if a, b := d.faces[i-1], d.faces[i]; a.IsText() && value.Equal(a, b) && a.Text() != b.Text() {
			return nil, errUnsurveyed
		}
	}
	d.faces = slices.CompactFunc(d.faces, value.Equal)
	if err := d.group(); err != nil {
		return nil, err
	}
	for i, source := range s.Sources {
		if source.Dice == nil {
			d.stackCards(i, s.args[source.Deck].Items())
		} else {
			d.stackDice(i)
		}
	}
	return d, s.afford(0)
}

func (d *dealer) order(a, b value.Value) int {
	if d.Rising {
		return value.Compare(a, b)
	}
	return value.Compare(b, a)
}

func (d *dealer) placeOf(face value.Value) int {
	i, _ := slices.BinarySearchFunc(d.sorted, face, d.order)
	return d.places[i]
}

func (d *dealer) stackDice(source int) {
	pool := slices.IndexFunc(d.Pools, func(p reshape.Pool) bool {
		return p.Kind == reshape.Thrown && p.Source == source
	})
	type suffix struct {
		share string // of a face, among it and the later ones
		later int
	}
	suffixes, firsts := map[suffix]int{}, map[[2]int]int{}
	for _, die := range d.dice[source] {
		n := len(d.faces) + 1
		s := stack{source: source, count: die.count, pools: []int{pool}, like: slices.Repeat([]int{len(d.stacks)}, n)}
		s.p, s.rest = make([]*chance, n), make([]*chance, n)
		for _, b := range die.branches {
			s.p[d.placeOf(b.value)] = b.p
		}
		d.work += int64(n)
		for face, later := n-2, 0; face >= 0; face-- {
			s.rest[face] = s.rest[face+1]
			share := ""
			if p := s.p[face]; p != nil {
				if s.rest[face] = d.times(p, certain); s.rest[face+1] != nil {
					d.add(s.rest[face], s.rest[face+1])
				}
				if len(d.dice[source]) > 1 && !p.rough {
					share = d.times(p, d.inverse(d.times(s.rest[face], certain))).rat().String()
				}
			}
			if len(d.dice[source]) == 1 || s.rest[face] == nil || s.rest[face].rough {
				continue
			}
			// Once a d12 and a d10 have shown nothing over 10, they are alike.
			if suffixes[suffix{share, later}] == 0 {
				suffixes[suffix{share, later}] = len(suffixes) + 1
			}
			later = suffixes[suffix{share, later}]
			if _, known := firsts[[2]int{face, later}]; !known {
				firsts[[2]int{face, later}] = len(d.stacks)
			}
			s.like[face] = firsts[[2]int{face, later}]
		}
		d.stacks = append(d.stacks, s)
	}
}

// stackCards sorts the places in a deck by the hands that they belong to. A hand that is not all in the deck is left
// empty, since the rules fail before they look at it.
func (d *dealer) stackCards(source int, cards []value.Value) {
	copies := make([]int, len(d.faces)+1)
	for _, card := range cards {
		copies[d.placeOf(card)]++
	}
	for face := len(d.faces) - 1; face >= 0; face-- {
		copies[face] += copies[face+1]
	}
	d.copies[source] = copies
	hands := make([][]int, len(cards)) // for each place
	for i, p := range d.Pools {
		if p.Kind != reshape.Dealt || p.Source != source {
			continue
		}
		from, to := d.args[p.From], d.args[p.To]
		if from.Plain() && to.Plain() && 1 <= from.N && to.N <= int64(len(cards)) {
			for place := from.N; place <= to.N; place += int64(p.Gap) + 1 {
				hands[place-1] = append(hands[place-1], i)
			}
		}
	}
	first := len(d.stacks)
	for _, pools := range hands {
		if i := slices.IndexFunc(d.stacks[first:], func(s stack) bool { return slices.Equal(s.pools, pools) }); i >= 0 {
			d.stacks[first+i].count++
		} else if pools != nil {
			d.stacks = append(d.stacks, stack{source: source, count: 1, pools: pools})
		}
	}
	undealt := len(cards)
	for _, s := range d.stacks[first:] {
		d.whole, undealt = d.times(d.whole, d.choose(undealt, s.count)), undealt-s.count
	}
}

func (d *dealer) choose(n, k int) *chance {
	key := [3]int{-1, n, k}
	if d.ways[key] == nil {
		d.work += int64(min(k, n-k))
		d.ways[key] = ratio(new(big.Int).Binomial(int64(n), int64(k)), big.NewInt(1))
	}
	return d.ways[key]
}

// showing returns the weight of just k of the dice that are left in a stack showing a face.
func (d *dealer) showing(stack, face, left, k int) *chance {
	if k == 0 {
		return certain
	}
	key := [3]int{stack*len(d.faces) + face, left, k}
	if d.ways[key] == nil {
		p := d.stacks[stack].p[face]
		if k == left || p.rough {
			d.ways[key] = d.times(d.choose(left, k), d.raised(p, k))
			return d.ways[key]
		}
		next := d.times(d.showing(stack, face, left, k-1), p)
		next.num.Quo(next.num.Mul(&next.num, big.NewInt(int64(left-k+1))), big.NewInt(int64(k)))
		d.ways[key] = next
	}
	return d.ways[key]
}

// settle puts together the dice that fall alike from some face on, and returns what is left and its weight.
func (d *dealer) settle(counts []int, face int, weight *chance) (int32, *chance) {
	left := slices.Clone(counts)
	for i, s := range d.stacks {
		if s.like != nil && left[i] > 0 && s.like[face] != i {
			first := s.like[face]
			key := [3]int{-2 - i, face, left[i]}
			if d.ways[key] == nil {
				scale := d.inverse(d.times(d.stacks[first].rest[face], certain))
				d.ways[key] = d.raised(d.times(s.rest[face], scale), left[i])
			}
			weight = d.times(weight, d.ways[key])
			left[first], left[i] = left[first]+left[i], 0
		}
	}
	return d.lefts.id(left), weight
}

// start returns what is left before any face is taken, and its weight.
func (d *dealer) start() (int32, *chance) {
	left := make([]int, len(d.stacks))
	for i, s := range d.stacks {
		left[i] = s.count
	}
	return d.settle(left, 0, certain)
}

// moves returns every way in which a face can fall.
func (d *dealer) moves(from int32, face int) (moves []move, err error) {
	left, shown := slices.Clone(d.lefts.counts[from]), make([]int, len(d.Pools))
	// For each deck, how many cards of this face are not yet dealt, and how many later ones are not yet needed.
	here, later := make([]int, len(d.Sources)), make([]int, len(d.Sources))
	for i, copies := range d.copies {
		if copies != nil {
			here[i], later[i] = copies[face]-copies[face+1], copies[face+1]
		}
	}
	var fall func(i int, weight *chance)
	fall = func(i int, weight *chance) {
		if i == len(d.stacks) {
			m := move{shown: d.showns.id(shown)}
			m.left, m.weight = d.settle(left, face+1, weight)
			moves = append(moves, m)
			d.work += 3
			err = d.afford(len(moves))
			return
		}
		s, had := &d.stacks[i], left[i]
		least, most := 0, had
		switch {
		case s.p == nil:
			least, most = max(had-later[s.source], 0), min(had, here[s.source])
		case s.p[face] == nil:
			most = 0
		case s.rest[face+1] == nil:
			least = had
		}
		for k := least; k <= most && err == nil; k++ {
			w := certain
			if s.p != nil {
				w = d.showing(i, face, had, k)
			} else if k > 0 {
				w = d.choose(here[s.source], k)
			}
			if w == certain {
				w = weight
			} else if weight != certain {
				w = d.times(weight, w)
			}
			take := func(sign int) {
				left[i] -= sign * k
				here[s.source] -= sign * k
				later[s.source] -= sign * (had - k)
				for _, pool := range s.pools {
					shown[pool] += sign * k
				}
			}
			take(1)
			fall(i+1, w)
			take(-1)
		}
	}
	fall(0, certain)
	return moves, err
}

// anyhow returns the weight of all the ways in which what is left can fall, from some face on.
func (d *dealer) anyhow(left int32, face int) *chance {
	weight, dealt := certain, make([]int, len(d.Sources))
	for i, count := range d.lefts.counts[left] {
		switch s := &d.stacks[i]; {
		case count == 0:
		case s.p == nil:
			weight = d.times(weight, d.choose(d.copies[s.source][face]-dealt[s.source], count))
			dealt[s.source] += count
		default:
			weight = d.times(weight, d.raised(s.rest[face], count))
		}
	}
	return weight
}
