package machine

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"strconv"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// Random throws seeded dice. What a seed throws is a promise, so the way from the generator's
// bits to a face is written out here, and not left to a library that may improve it.
type Random struct{ source rand.PCG }

// Seed starts one of a seed's streams of dice.
func (r *Random) Seed(seed, stream uint64) {
	r.source.Seed(scramble(seed), scramble(scramble(seed)+stream))
}

// scramble is the finaliser of SplitMix64, which sets neighbouring seeds far apart.
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Face throws one fair die, by Lemire's method.
func (r *Random) Face(sides int) int {
	n := uint64(sides)
	face, rest := bits.Mul64(r.source.Uint64(), n)
	for rest < n && rest < -n%n {
		face, rest = bits.Mul64(r.source.Uint64(), n)
	}
	return int(face) + 1
}

// A Throw is some dice that the machine is waiting for.
type Throw struct {
	Count, Sides int
	Style        ir.Style
	Percent      int64 // of a chance
}

// Throw describes the dice at hand.
func (m *Machine) Throw() Throw {
	f := m.top()
	in := f.instruction()
	t := Throw{Count: int(m.read(f, in.b).N), Sides: int(m.read(f, in.c).N), Style: in.node.Style}
	switch t.Style {
	case ir.Percent:
		t.Percent = m.read(f, in.args[0]).N
	case ir.Drawn:
		t.Style = ir.Plain
	}
	return t
}

// String returns the dice as they are written.
func (t Throw) String() string {
	switch {
	case t.Style == ir.Digits:
		return "d66"
	case t.Count == 1:
		return "d" + strconv.Itoa(t.Sides)
	}
	return strconv.Itoa(t.Count) + "d" + strconv.Itoa(t.Sides)
}

// Certain reports whether this is the drawing of the last item in a bag. It takes no die, and
// the machine stops for it only so that it can be shown, and named by those who name all that they draw.
func (t Throw) Certain() bool { return t.Sides == 1 }

// Read returns what a face that a player reports counts as: 0 is 10 on a d10, and 100 on a d100.
func (t Throw) Read(face int64) (int, error) {
	switch {
	case face == 0 && (t.Sides == 10 || t.Sides == 100):
		return t.Sides, nil
	case 1 <= face && face <= int64(t.Sides):
		return int(face), nil
	}
	d := diag.ImpossibleFace.Problem("a d%d cannot show %d", t.Sides, face).Hintf("It runs from 1 to %d.", t.Sides)
	switch {
	case t.Count > 1:
		d.Hintf("Give %s as %d faces, each from 1 to %d.", t, t.Count, t.Sides)
	case t.Sides == 100:
		d.Hintf("It runs from 1 to 100, and 00 is 100.")
	}
	return 0, d
}

// Fall settles the throw at hand with a face for each die.
func (m *Machine) Fall(faces []int) {
	in, t := m.top().instruction(), m.Throw()
	v := m.tally(in, faces)
	if die := m.Die(); die == nil {
		m.watcher().threw(t, in.node, faces, v)
	} else if m.Watcher.listening() {
		m.watcher().add(die.event(faces[0]))
	}
	m.Give(v)
}

// tally returns the value of a throw.
func (m *Machine) tally(in *instruction, faces []int) value.Value {
	switch in.node.Style {
	case ir.Digits:
		return value.Int(int64(10*faces[0] + faces[1]))
	case ir.Percent:
		return value.Bool(int64(faces[0]) <= m.read(m.top(), in.args[0]).N)
	case ir.Faces:
		list, items := m.scratch.arena.Plains(len(faces))
		highestFirst(items, faces)
		return list
	}
	total := 0
	for _, face := range faces {
		total += face
	}
	return value.Int(int64(total))
}

func highestFirst(items []value.Value, faces []int) {
	if len(faces) > fewDice {
		for i, face := range slices.Sorted(slices.Values(faces)) {
			items[len(items)-1-i].N = int64(face)
		}
		return
	}
	for i, face := range faces {
		insert(items[:i+1], face)
	}
}

// fewDice is the most that are put in order one at a time.
const fewDice = 16

// insert adds a face to items, of which all but the last are in order. It has no branch that depends on the dice.
func insert(items []value.Value, face int) {
	rest, last := int64(face), len(items)-1
	for i := range last {
		items[i].N, rest = max(items[i].N, rest), min(items[i].N, rest)
	}
	items[last].N = rest
}

// throwOwn throws for a machine that has its own dice.
func (m *Machine) throwOwn(in *instruction, count, sides int64) value.Value {
	m.Steps -= count
	switch {
	case sides == 1:
		return m.tally(in, ones(count))
	case count == 1 && in.node.Style == ir.Plain:
		return value.Int(int64(m.Random.Face(int(sides))))
	case count <= fewDice && in.node.Style == ir.Faces:
		list, items := m.scratch.arena.Plains(int(count))
		for i := range items {
			insert(items[:i+1], m.Random.Face(int(sides)))
		}
		return list
	}
	faces := m.scratch.faces[:0]
	for range count {
		faces = append(faces, m.Random.Face(int(sides)))
	}
	m.scratch.faces = faces
	return m.tally(in, faces)
}

func ones(count int64) []int { return slices.Repeat([]int{1}, int(count)) }
