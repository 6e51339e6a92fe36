package solve

import (
	"math/big"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
	"rulesrun/interp/internal/odds"
)

// A fall is one thing that some dice can come to.
type fall struct {
	value value.Value
	p     figure
}

// bytesPerFall is roughly the memory that one takes, with its chance.
const bytesPerFall = 200

// throw returns how some dice can fall.
func (x *explorer) throw(t machine.Throw) (falls []fall, err error) {
	if known := x.throws[t]; known != nil {
		return known, nil
	}
	switch t.Style {
	case ir.Percent:
		passes := min(max(t.Percent, 0), 100)
		yes, no := x.figures.of(big.NewRat(passes, 100)), x.figures.of(big.NewRat(100-passes, 100))
		falls = []fall{{value.Yes, yes}, {value.No, no}}
		falls = slices.DeleteFunc(falls, func(f fall) bool { return f.p == zero })
	case ir.Digits:
		for i := range int64(36) {
			falls = append(falls, fall{value.Int(11 + i/6*10 + i%6), x.figures.of(big.NewRat(1, 36))})
		}
	case ir.Faces:
		falls, err = x.pools(t)
	default:
		falls, err = x.sums(t)
	}
	x.throws[t] = falls
	return falls, err
}

func allWays(t machine.Throw) *big.Int {
	return new(big.Int).Exp(big.NewInt(int64(t.Sides)), big.NewInt(int64(t.Count)), nil)
}

// sums adds a die at a time. The ways to each total are those to the totals a face below it, which a running sum keeps.
func (x *explorer) sums(t machine.Throw) ([]fall, error) {
	ways, all := []*big.Int{big.NewInt(1)}, allWays(t)
	totals, words := t.Count*(t.Sides-1)+1, len(all.Bits())
	x.budget.bytes += int64(totals) * int64(bytesPerFall+32*words)
	if err := x.budget.spend(totals * (t.Count + 20) * words); err != nil {
		return nil, err
	}
	for range t.Count {
		next, running := make([]*big.Int, len(ways)+t.Sides-1), new(big.Int)
		for i := range next {
			if i < len(ways) {
				running.Add(running, ways[i])
			}
			if i >= t.Sides {
				running.Sub(running, ways[i-t.Sides])
			}
			next[i] = new(big.Int).Set(running)
		}
		ways = next
	}
	falls := make([]fall, len(ways))
	for i, n := range ways {
		falls[i] = fall{value.Int(int64(t.Count + i)), x.figures.of(new(big.Rat).SetFrac(n, all))}
	}
	return falls, nil
}

// pools lists each set of faces once, highest first.
func (x *explorer) pools(t machine.Throw) ([]fall, error) {
	count := new(big.Int).Binomial(int64(t.Count+t.Sides-1), int64(t.Count))
	if count.BitLen() > 31 {
		return nil, ErrTooLarge
	}
	x.budget.bytes += count.Int64() * int64(bytesPerFall+16*t.Count)
	if err := x.budget.spend(int(count.Int64()) * (50 + t.Count)); err != nil {
		return nil, err
	}
	var falls []fall
	var extend func(faces []value.Value, run int64, ways *big.Int)
	all := allWays(t)
	extend = func(faces []value.Value, run int64, ways *big.Int) {
		if len(faces) == t.Count {
			p := x.figures.of(new(big.Rat).SetFrac(ways, all))
			falls = append(falls, fall{value.ListOf(slices.Clone(faces)), p})
			return
		}
		// One more die multiplies the orders by the dice so far, and divides them by those that show its face.
		more, top := new(big.Int).Mul(ways, big.NewInt(int64(len(faces)+1))), int64(t.Sides)
		if len(faces) > 0 {
			top = faces[len(faces)-1].N
		}
		extend(append(faces, value.Int(top)), run+1, new(big.Int).Quo(more, big.NewInt(run+1)))
		for face := top - 1; face > 0; face-- {
			extend(append(faces, value.Int(face)), 1, more)
		}
	}
	extend(nil, 0, big.NewInt(1))
	return falls, nil
}

// What one question put to the odds may use, and what it is taken to cost.
const (
	statesApart = 200_000
	workApart   = 10_000
)

// call returns how the call that a machine has stopped before can fall, or nil if it must be stepped into.
func (x *explorer) call(m *machine.Machine) []fall {
	callee := m.Callee()
	if !x.rules.apart[callee.Func] {
		return nil
	}
	world, args := m.World(), m.Args()
	key := x.keyer.Call(callee, args, &world, x.cellsFor(callee.Func))
	if known, ok := x.calls[string(key)]; ok {
		return known
	}
	id := string(key)
	q := odds.Question{
		Program: x.Program, Func: callee.Func, Args: slices.Clone(args), World: world, MaxSteps: x.MaxSteps,
	}
	found, err := odds.Exact(x.budget.ctx, q, statesApart)
	x.budget.work += workApart
	if err != nil || found.Refused.Possible() || found.Endless.Possible() {
		x.calls[id] = nil // stepping into it will find out why
		x.budget.work += 100 * workApart
		return nil
	}
	for _, outcome := range found.Outcomes {
		p := outcome.Fraction
		if p == nil {
			p, x.rough = new(big.Rat).SetFloat64(outcome.P/(1-found.Remainder)), true
		}
		v, _, _ := value.Amount(outcome.Value)
		x.calls[id] = append(x.calls[id], fall{v, x.figures.of(p)})
	}
	x.budget.bytes += int64(len(id) + len(found.Outcomes)*bytesPerFall)
	return x.calls[id]
}

// cellsFor returns the changing parts of the world if a rule may read any of them, and otherwise none.
func (x *explorer) cellsFor(f *ir.Func) *machine.Cells {
	if x.cellsRead[f] == nil {
		x.cellsRead[f] = &machine.Cells{}
		f.Reach(func(n *ir.Node) {
			readsAny := n.Native != nil && (n.Native.Prints || n.Native.Searches)
			if x.rules.changed[n.Global] || x.rules.written[n.Field] || readsAny {
				x.cellsRead[f] = &x.cells
			}
		})
	}
	return x.cellsRead[f]
}
