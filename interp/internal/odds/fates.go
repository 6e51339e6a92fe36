package odds

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
	"rulesrun/interp/internal/reshape"
)

// Fates let a search leave each figure's fields unsettled. A fate is a spread of all the fields that the
// question changes in one record, and the first of those fields holds its name. Given all else in a
// state, the fates of its records are independent. An ir.Apart turns one fate into another, and
// branches only on the value that it gives to the rest of the rules.
type fates struct {
	named    map[string]*spread // each value is a list of the fields
	names    map[string]value.Value
	settled  map[string]*spread // what each Apart's rule gives, from fields that are known
	branched map[string]*spread // what each Apart gives
}

// An answered stops a search whose question has been answered another way, or found to fail.
type answered struct {
	*Answer
	err error
}

func (answered) Error() string { return "the question has been answered" }

// The search with fates is tried when a plain one has used this part of the budget, and may use that part. Fates
// can go on changing in a loop that has few states without them, so a question that may be endless gets less.
const (
	plainPart        = 64
	fatesPart        = 3
	endlessFatesPart = 16
)

// tryFates searches again with fates, and returns an error if that settles the question.
// It does so only once.
func (e *engine) tryFates() error {
	if e.triedFates || e.tracing || len(e.written) == 0 {
		return nil
	}
	e.triedFates = true
	rules := reshape.WithFiguresApart(e.Func, e.Args, e.World, e.mode)
	if rules == nil {
		return nil
	}
	budget := e.maxStates / fatesPart
	if e.mayBeEndless(rules.Root) {
		budget = e.maxStates / endlessFatesPart
	}
	other := newEngine(e.ctx, e.Question, budget, e.neglect)
	other.fates = &fates{map[string]*spread{}, map[string]value.Value{}, map[string]*spread{}, map[string]*spread{}}
	other.mode, other.triedFates, other.Watch = e.mode, true, Watch{}
	answer, err := other.search(rules)
	switch {
	case errors.Is(err, ErrTooLarge):
		return nil
	case err != nil:
		return answered{err: err}
	case answer.Remainder > 0: // the plain search may yet give fractions
		e.secondBest = answer
		return nil
	}
	return answered{Answer: answer}
}

// apart returns the spread of the ir.Apart at which a machine has stopped.
func (e *engine) apart(m *machine.Machine) (*spread, error) {
	p, args, world := m.Callee(), slices.Clone(m.Args()), m.World()
	cells := &machine.Cells{Globals: e.cellsOf(p).Globals}
	for _, field := range p.Func.Params[0].Type.Record.Fields {
		if e.written[field] {
			cells.Heap = append(cells.Heap, int(args[0].N)+field.Index)
		}
	}
	key := e.keyer.Call(p, args, &world, cells)
	if known := e.fates.branched[string(key)]; known != nil {
		return known, nil
	}
	id := string(key)
	var fate *spread
	if name := world.Heap[cells.Heap[0]]; name.IsText() {
		fate = e.fates.named[name.Text()]
	}
	var found *spread
	var err error
	if fate == nil {
		found, err = e.settled(p, args, world, cells)
	} else {
		found, err = e.unsettled(p, args, world, cells, fate)
	}
	if err != nil {
		return nil, err
	}
	e.fates.branched[id] = e.byValue(found)
	return e.fates.branched[id], e.afford(0)
}

// settled returns the spread of an Apart's rule, for a record whose fields are known.
func (e *engine) settled(p *machine.Proc, args []value.Value, w machine.World, cells *machine.Cells) (*spread, error) {
	id := string(e.keyer.Call(p, args, &w, cells))
	if known := e.fates.settled[id]; known != nil {
		return known, nil
	}
	found, err := e.newSearch(p, &machine.Cells{Heap: cells.Heap}).run(w, args)
	if err != nil {
		return nil, err
	}
	if found.remainder != nil { // fates are told apart by their fractions
		return nil, ErrTooLarge
	}
	e.fates.settled[id] = found
	return found, nil
}

// unsettled is settled for a record that has a fate.
func (e *engine) unsettled(
	p *machine.Proc, args []value.Value, w machine.World, cells *machine.Cells, fate *spread,
) (*spread, error) {
	var all tally
	var refused, endless chance
	for _, fields := range fate.branches {
		w.Heap = slices.Clone(w.Heap)
		for i, v := range fields.value.Items() {
			w.Heap[cells.Heap[i]] = v
		}
		e.work += 2 + int64(len(w.Heap)/16)
		found, err := e.settled(p, args, w, cells)
		if err != nil {
			return nil, err
		}
		for _, b := range found.branches {
			e.addProduct(all.of(&e.keyer, b.value), fields.p, b.p)
		}
		e.addProduct(&refused, fields.p, cmp.Or(found.refused, &chance{}))
		e.addProduct(&endless, fields.p, cmp.Or(found.endless, &chance{}))
		if err := e.afford(len(all.branches)); err != nil {
			return nil, err
		}
	}
	return &spread{branches: all.branches, refused: reached(&refused), endless: reached(&endless)}, nil
}

// byValue gathers the results of an Apart's rule that give one value, and makes a fate of their fields.
func (e *engine) byValue(found *spread) *spread {
	var values tally
	fields := map[*chance][]branch{}
	for _, b := range found.branches {
		items := b.value.Items()
		total := values.of(&e.keyer, items[0])
		e.add(total, b.p)
		fields[total] = append(fields[total], branch{value: value.ListOf(slices.Clone(items[1:])), p: b.p})
	}
	for i, b := range values.branches {
		given := fields[b.p]
		items := append([]value.Value{b.value}, given[0].value.Items()...)
		if len(given) > 1 {
			clear(items[1:])
			items[1] = e.nameFate(given, b.p)
		}
		e.reduce(b.p)
		values.branches[i].value = value.ListOf(items)
	}
	return &spread{branches: values.branches, refused: found.refused, endless: found.endless}
}

// nameFate returns the name of the fate in which some fields have their shares of a total.
func (e *engine) nameFate(branches []branch, total *chance) value.Value {
	scale, lines := e.inverse(total), make([]string, len(branches))
	for i, b := range branches {
		branches[i].p = e.times(b.p, scale)
		e.reduce(branches[i].p)
		lines[i] = string(e.keyer.Value(b.value)) + branches[i].p.rat().String() + ";"
		e.work += 8 + int64(len(lines[i])/4)
	}
	slices.Sort(lines)
	key := strings.Join(lines, "")
	name, known := e.fates.names[key]
	if !known {
		name = value.TextOf("\xff" + strconv.Itoa(len(e.fates.names))) // which is not UTF-8, and so is no rule's text
		e.fates.names[key], e.fates.named[name.Text()] = name, &spread{branches: branches}
	}
	return name
}
