package machine

import (
	"cmp"
	"slices"
	"strconv"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
)

// A Die has faces of its own, which players see and give. To the machine, the odds and a saved
// game it is a plain die, whose number is the place of a face.
type Die struct {
	Name  string
	Type  *value.Type
	Bag   bool // the faces are what is left in a bag, which not everyone may know
	faces []value.Value
	heap  value.Heap
}

// Die returns the die at hand, or nil if the throw is of plain dice.
func (m *Machine) Die() *Die {
	f := m.top()
	in := f.instruction()
	if in.node.Die == "" {
		return nil
	}
	return &Die{
		Name: in.node.Die, Type: in.node.Args[2].Type.Item, Bag: in.node.Style == ir.Drawn,
		faces: m.read(f, in.args[0]).Items(), heap: m.world.Heap,
	}
}

// Shown returns the faces of the throw at hand as a player would give them.
func (m *Machine) Shown(faces []int) []string {
	if d := m.Die(); d != nil {
		return names.Of(faces, d.Face)
	}
	return names.Of(faces, strconv.Itoa)
}

// Face returns what the side at a place, counted from 1, shows.
func (d *Die) Face(place int) string { return d.heap.Print(d.Type, d.faces[place-1]) }

// Faces lists what the die can show, each once.
func (d *Die) Faces() []string {
	var faces []string
	seen := map[string]bool{}
	for _, face := range d.heap.DistinctNames(d.Type, d.faces) {
		if !seen[face] {
			seen[face] = true
			faces = append(faces, face)
		}
	}
	return faces
}

// Find returns the place of the first side that shows what a player has typed, or 0.
func (d *Die) Find(typed string) int {
	shows := func(face value.Value) bool { return names.Loose(d.heap.Print(d.Type, face)) == names.Loose(typed) }
	switch {
	case d.Type.IsAmount(): // a sign or a point counts, as it does not in a name
		_, number, err := value.ParseAmount(typed)
		shows = func(face value.Value) bool {
			return err == nil && value.Equal(face, number) || d.heap.Print(d.Type, face) == typed
		}
	case d.Type.Kind == value.RecordKind:
		if record, err := d.heap.Named(d.Type, d.faces, typed); err == nil {
			return slices.Index(d.faces, record) + 1
		}
	}
	return slices.IndexFunc(d.faces, shows) + 1
}

// Position returns the place in a bag that a typed number stands for, or 0. Where any item could be taken
// for a place, as with chits numbered 1 to 6, a number is never one: a chit that has gone must not draw another.
func (d *Die) Position(typed string) int {
	asPlace := func(text string) int {
		if place, err := strconv.Atoi(text); err == nil && 1 <= place && place <= len(d.faces) {
			return place
		}
		return 0
	}
	if !d.Bag || slices.ContainsFunc(d.faces, func(face value.Value) bool { return asPlace(d.heap.Print(d.Type, face)) > 0 }) {
		return 0
	}
	return asPlace(typed)
}

// CannotShow makes the error for what is on none of the sides.
func (d *Die) CannotShow(typed string) *diag.Diagnostic {
	if d.Bag {
		problem := diag.ImpossibleFace.Problem("the %s cannot give %s, as it holds none", d.Name, names.Short(typed))
		return problem.Advise(cmp.Or(names.Suggest(typed, d.Faces()), "Give what was drawn, as it prints."))
	}
	return diag.ImpossibleFace.Problem("%s cannot show %s", names.Quote(d.Name), names.Short(typed)).
		Hintf("Give it as it shows: %s.", names.Some(d.Faces(), "or"))
}

// event is the line of working for the die.
func (d *Die) event(place int) Event {
	e := Event{Kind: DiceEvent, Text: d.Name, Amount: d.Face(place), Dice: []int{place}, Face: d.Face(place)}
	e.Gist = Gist{Name: e.Text, Value: e.Amount}
	if face := d.faces[place-1]; d.Type.IsNumber() && face.Plain() {
		e.Dice[0] = int(face.N)
	}
	return e
}

// Bag returns the items of which the throw at hand draws one, or nil if it is no draw.
func (m *Machine) Bag() []value.Value {
	f := m.top()
	if in := f.instruction(); in.node.Style == ir.Drawn {
		return m.read(f, in.args[0]).Items()
	}
	return nil
}
