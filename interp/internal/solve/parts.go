package solve

import (
	"encoding/binary"

	"rulesrun/interp/internal/machine"
)

// Until a rule returns, it does the same whoever called it. So a state is kept in two parts where it can be, the
// rules that wait and all the rest, and each way on from the inner part is run once for all of its callers.

// A split is a state, as the numbers of its parts. They count from 1, and the zero split is a state that is kept whole.
type split struct{ outer, inner int32 }

// An outer is the rules that wait.
type outer struct {
	sample *run
	nodes  table // by inner
}

// An inner is the innermost rule and the world. One whose stop is Done is about to return, and has no node of its own.
type inner struct {
	sample *run
	next   []int32 // for each way on, the inner that it comes to under the same outer, or 0 if that is not known
	size   int32   // of its key
	stop   machine.Stop
	fork   fork
}

type parts struct {
	outers             []outer
	inners             []inner
	outerIDs, innerIDs map[string]int32
	innerKey           []byte
	// Past mostPartBytes no part is added, so a state that is kept whole once is kept whole always.
	partBytes int64
}

const (
	mostPartBytes = 48 << 20
	bytesPerExit  = 24
)

func newParts() parts {
	return parts{
		outers: make([]outer, 1), inners: make([]inner, 1),
		outerIDs: map[string]int32{}, innerIDs: map[string]int32{},
	}
}

// divide returns the parts of a run that has just been keyed, if it can be kept in parts.
func (x *explorer) divide(r *run) split {
	cut := x.keyer.Callers()
	// A shuffle is remembered by the run and not by its key, so a sample could not stand for the rest.
	if cut == 0 || r.knowing != everyone || len(r.secrets) > 0 || len(x.rules.shuffles) > 0 {
		return split{}
	}
	room := x.partBytes < mostPartBytes
	x.innerKey = append(binary.AppendUvarint(x.innerKey[:0], uint64(r.Depth())), x.key[cut:]...)
	at := split{inner: x.innerIDs[string(x.innerKey)]}
	if at.inner == 0 {
		if !room {
			return split{}
		}
		at.inner = int32(len(x.inners))
		x.innerIDs[string(x.innerKey)] = at.inner
		x.inners = append(x.inners, inner{sample: x.sample(r), size: int32(len(x.innerKey)), stop: r.stop})
	}
	if at.outer = x.outerIDs[string(x.key[:cut])]; at.outer == 0 {
		if !room {
			return split{}
		}
		at.outer = int32(len(x.outers))
		x.outerIDs[string(x.key[:cut])] = at.outer
		x.outers = append(x.outers, outer{sample: x.sample(r)})
	}
	return at
}

// sample returns a copy to be kept.
func (x *explorer) sample(r *run) *run {
	x.partBytes += int64(bytesPerRun + len(x.key) + 16*r.Size())
	return x.copy(r)
}

// join makes a run from its parts.
func (x *explorer) join(at split) *run {
	r, in := x.copy(x.outers[at.outer].sample), x.inners[at.inner].sample
	r.Graft(&in.Machine)
	r.stop, r.falls = in.stop, in.falls
	return r
}

// step returns the node that one way on from a state comes to. The state is r if it is kept whole.
func (x *explorer) step(r *run, at split, way int) (int32, error) {
	if at.inner == 0 {
		return x.reach(x.copy(r).take(way))
	}
	if next := x.inners[at.inner].next; way < len(next) && next[way] != 0 {
		if err := x.budget.spend(workPerRun); err != nil {
			return 0, err
		}
		return x.reachParts(split{at.outer, next[way]})
	}
	next := x.join(at).take(way)
	depth := x.inners[at.inner].sample.Depth()
	if err := x.advanceInner(next); err != nil {
		return 0, err
	}
	if next.stop != machine.Failed && next.Depth() == depth {
		x.writeKey(next)
		if to := x.divide(next); to.inner != 0 {
			in := &x.inners[at.inner]
			for len(in.next) <= way {
				in.next = append(in.next, 0)
				x.partBytes += 8
			}
			in.next[way], x.spare = to.inner, append(x.spare, next)
			return x.reachParts(to)
		}
	}
	if next.stop == machine.Done {
		return x.reach(next)
	}
	return x.arrive(next)
}

// advanceInner is advance, but stops with Done if the innermost rule is about to return.
func (x *explorer) advanceInner(r *run) error {
	r.Fence()
	err := x.advance(r)
	r.Unfence()
	return err
}

// retrace advances from a state just as step did. It pauses where step did, since
// a pause starts the count of a long loop's rounds again, and so moves the loop's node.
func (x *explorer) retrace(r *run, from split) error {
	if from.inner != 0 {
		if err := x.advanceInner(r); err != nil || r.stop != machine.Done {
			return err
		}
		r.Steps = x.MaxSteps
	}
	return x.advance(r)
}

// reachParts returns the node that a state in parts is or, if it is about to return, comes to.
func (x *explorer) reachParts(at split) (id int32, err error) {
	if id = x.outers[at.outer].nodes.get(at.inner); id != origin {
		return id, nil
	}
	in := &x.inners[at.inner]
	if in.stop == machine.Done {
		id, err = x.reach(x.join(at))
		x.budget.bytes += bytesPerExit
	} else {
		id, err = x.await(pending{at: at}, in.stop, int(in.size))
	}
	x.outers[at.outer].nodes.put(at.inner, id)
	return id, err
}

// foreseen returns the node that one way on from a state comes to, or origin if only running it can tell.
func (x *explorer) foreseen(at split, way int) int32 {
	if next := x.inners[at.inner].next; way < len(next) && next[way] != 0 {
		return x.outers[at.outer].nodes.get(next[way])
	}
	return origin
}

// A table has a node for each of some inners. Each outer has its own, so that nearby states lie near in memory.
type table struct {
	slots []slot // a power of two of them
	used  int
}

type slot struct{ inner, node int32 }

// find returns the slot that an inner has, or would have.
func (t *table) find(inner int32) *slot {
	mask := uint32(len(t.slots) - 1)
	// Inners that were met together are often wanted together, so each four of them are kept side by side.
	at := (uint32(uint64(inner>>2)*0x9e3779b97f4a7c15>>32)<<2 + uint32(inner&3)) & mask
	for t.slots[at].inner != inner && t.slots[at].inner != 0 {
		at = (at + 1) & mask
	}
	return &t.slots[at]
}

// get returns origin, to which nothing leads, for an inner that has no node.
func (t *table) get(inner int32) int32 {
	if t.used == 0 {
		return origin
	}
	return t.find(inner).node
}

func (t *table) put(inner, node int32) {
	if old := t.slots; 4*t.used >= 3*len(old) {
		t.slots = make([]slot, max(2*len(old), min(4*len(old), 256), 4))
		for _, s := range old {
			if s.inner != 0 {
				*t.find(s.inner) = s
			}
		}
	}
	*t.find(inner) = slot{inner, node}
	t.used++
}
