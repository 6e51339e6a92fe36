package solve

import (
	"math/big"
	"slices"
	"testing/fstest"

	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/loaded"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
	"rulesrun/lang"
)

type failer interface {
	Fatalf(format string, args ...any)
}

// questionOf asks about the rule called game, in rules whose state all starts at 0.
func questionOf(t failer, text string) Question {
	rules, diags := lang.Load("r.rules", lang.Options{FS: fstest.MapFS{"r.rules": {Data: []byte(text)}}})
	if diags.Failed() {
		t.Fatalf("%v\n%s", diags, text)
	}
	program := loaded.Open(rules).Program
	return Question{
		Program: program, Func: program.Rule("game"), MaxSteps: limit.Steps, MaxStates: limit.States, Side: "Blue",
		World: machine.World{Globals: make([]value.Value, len(program.Globals))},
	}
}

// An oracle is plain expectimax. It runs the whole rules down every path, and remembers nothing.
type oracle struct {
	Question
	// tactic, if it is not nil, makes the free choices.
	tactic func(machine.Choice) value.Value
}

func (o oracle) solve() *big.Rat {
	m := &machine.Machine{}
	m.Start(machine.NewCompiler(machine.Silent).Compile(o.Func), o.World, o.MaxSteps)
	return o.value(m)
}

// after returns the value once something has been done to a copy of m.
func (o oracle) after(m *machine.Machine, do func(*machine.Machine)) *big.Rat {
	next := &machine.Machine{}
	m.CopyTo(next)
	do(next)
	return o.value(next)
}

// value returns nil if the game may be refused.
func (o oracle) value(m *machine.Machine) *big.Rat {
	switch m.Run() {
	case machine.Done:
		return m.Result().Rat()
	case machine.AtThrow:
		return o.mean(m, nil)
	case machine.AtChoice:
		return o.best(m, m.Choice())
	}
	if !m.Refused() {
		panic(m.Fault())
	}
	return nil
}

func (o oracle) mean(m *machine.Machine, faces []int) *big.Rat {
	t, total := m.Throw(), new(big.Rat)
	if len(faces) == t.Count {
		return o.after(m, func(next *machine.Machine) { next.Fall(faces) })
	}
	for face := range t.Sides {
		v := o.mean(m, append(slices.Clip(faces), face+1))
		if v == nil {
			return nil
		}
		total.Add(total, v)
	}
	return total.Quo(total, big.NewRat(int64(t.Sides), 1))
}

func (o oracle) best(m *machine.Machine, c machine.Choice) (best *big.Rat) {
	opposed, options := c.Side != "" && c.Side != o.Side, c.Options
	if opposed && o.AgainstDefaults {
		return o.after(m, (*machine.Machine).Pass)
	}
	if o.tactic != nil {
		options = []value.Value{o.tactic(c)}
	}
	for _, option := range options {
		v := o.after(m, func(next *machine.Machine) { next.Answer(option) })
		if v != nil && (best == nil || (v.Cmp(best) > 0) == (o.Min == opposed)) {
			best = v
		}
	}
	return best
}

// lookUp returns what an answer does where some named values are as given. Facts that are not given may be anything.
func lookUp(t failer, a *Answer, choice func(*ir.Choice) bool, given map[string]string) value.Datum {
	var found []value.Datum
	for _, d := range a.Decisions {
		for _, p := range d.Positions {
			fits := choice(d.Choice)
			for i, fact := range d.Facts {
				if want, ok := given[fact.Name]; ok && p.Facts[i] != Absent {
					fits = fits && fact.Values[p.Facts[i]].String() == want
				}
			}
			if fits {
				found = append(found, d.Options[p.Options[p.Best].Index])
			}
		}
	}
	differs := func(d value.Datum) bool { return d.String() != found[0].String() }
	if len(found) == 0 || slices.ContainsFunc(found, differs) {
		t.Fatalf("at %v, the tactic says %v", given, found)
	}
	return found[0]
}
