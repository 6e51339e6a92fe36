package history

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// Digest returns the digest of a position.
func (p Position) Digest() string { return newDigester(p.Program, p.Known).digest(p.World) }

// A digester writes a position out in a form that no release may change, and hashes it. Nothing in the
// form depends on how a position is stored, or on the order in which the rules declare things:
//
//   - Each global that has a value, in order of folded name: that name, and the value.
//   - Then each record that was met, in order of meeting: its kind's folded name, with the first
//     of its kind its fields' folded names, and its fields' values in order of those names.
//     If it has twins, they follow, in order of their kinds' folded names.
//
// A value is a tag and what follows it in the method value. Texts and counts are prefixed
// with their length, so that no two positions are written alike.
type digester struct {
	program *ir.Program
	globals []member
	shapes  map[*value.Record]*shape
	words   map[*value.WordSet][]string

	// Working space, which is kept since a long game takes thousands of digests as it opens.
	out     []byte
	met     []value.Value
	numbers []int32 // for each place in the heap, the number of the record there, or 0 if it has not been met
	round   int     // counts the digests taken
}

// A member is a global or a field.
type member struct {
	name  string // folded
	index int
	t     *value.Type
}

// A shape is a kind of record or row.
type shape struct {
	name   string // folded
	fields []member
	round  int // the last in which its fields' names were written
}

func byName(a, b member) int { return strings.Compare(a.name, b.name) }

func newDigester(program *ir.Program, known []bool) *digester {
	d := &digester{program: program, shapes: map[*value.Record]*shape{}, words: map[*value.WordSet][]string{}}
	for _, global := range program.Globals {
		if known[global.Index] {
			d.globals = append(d.globals, member{names.Fold(global.Name), global.Index, global.Type})
		}
	}
	slices.SortFunc(d.globals, byName)
	return d
}

func (d *digester) digest(world machine.World) string {
	d.round++
	d.out = d.out[:0]
	d.met = d.met[:0]
	d.numbers = append(d.numbers[:0], make([]int32, len(world.Heap)+1)...)
	for _, global := range d.globals {
		d.text(global.name)
		d.value(global.t, world.Globals[global.index])
	}
	for i := 0; i < len(d.met); i++ { // writing one record may meet more
		d.record(world.Heap, d.met[i])
	}
	// It guards against slips and not forgery, so 64 bits are plenty.
	sum := sha256.Sum256(d.out)
	return hex.EncodeToString(sum[:8])
}

func (d *digester) record(heap value.Heap, record value.Value) {
	kind := d.shape(d.program.Records[heap.KindOf(record)].Record)
	d.text(kind.name)
	if kind.round != d.round {
		kind.round = d.round
		d.count('K', len(kind.fields))
		for _, field := range kind.fields {
			d.text(field.name)
		}
	}
	for _, field := range kind.fields {
		d.value(field.t, heap[int(record.N)+field.index])
	}
	if twins := heap.Twins(record); twins != nil {
		d.twins(heap, twins)
	}
}

func (d *digester) twins(heap value.Heap, twins []value.Value) {
	typeOf := func(record value.Value) *value.Type { return d.program.Records[heap.KindOf(record)] }
	d.count('=', len(twins))
	for _, twin := range slices.SortedFunc(slices.Values(twins), func(a, b value.Value) int {
		return strings.Compare(d.shape(typeOf(a).Record).name, d.shape(typeOf(b).Record).name)
	}) {
		d.value(typeOf(twin), twin)
	}
}

func (d *digester) value(t *value.Type, v value.Value) {
	switch t.Kind {
	case value.NumberKind, value.RatioKind, value.PercentKind:
		d.amount(t, v)
	case value.BoolKind:
		d.count('B', int(v.N))
	case value.TextKind:
		d.out = append(d.out, 'T')
		d.text(v.Text())
	case value.DiceKind:
		d.out = append(d.out, 'D')
		d.text(v.Text())
	case value.WordKind:
		d.out = append(d.out, 'W')
		d.text(d.folded(t.Words)[v.N])
	case value.RecordKind:
		if d.numbers[v.N] == 0 {
			d.met = append(d.met, v)
			d.numbers[v.N] = int32(len(d.met))
		}
		d.count('R', int(d.numbers[v.N]))
	case value.ListKind:
		d.count('L', len(v.Items()))
		for _, item := range v.Items() {
			d.value(t.Item, item)
		}
	case value.RowKind:
		d.count('C', len(v.Items()))
		for _, cell := range d.shape(t.Record).fields {
			d.text(cell.name)
			d.value(cell.t, v.Items()[cell.index])
		}
	}
}

// amount writes a number exactly: as an integer if 64 bits hold it, and otherwise in lowest terms.
func (d *digester) amount(t *value.Type, v value.Value) {
	if t.Kind == value.PercentKind {
		d.out = append(d.out, '%')
	}
	whole := v.N
	if !v.Plain() {
		exact := v.Rat()
		if !exact.IsInt() || !exact.Num().IsInt64() {
			d.out = append(d.out, 'F')
			d.text(exact.RatString())
			return
		}
		whole = exact.Num().Int64()
	}
	d.out = binary.AppendVarint(append(d.out, 'I'), whole)
}

func (d *digester) count(tag byte, n int) {
	d.out = binary.AppendUvarint(append(d.out, tag), uint64(n))
}

func (d *digester) text(text string) {
	d.out = append(binary.AppendUvarint(d.out, uint64(len(text))), text...)
}

func (d *digester) shape(kind *value.Record) *shape {
	s := d.shapes[kind]
	if s == nil {
		s = &shape{name: names.Fold(kind.Name)}
		for _, field := range kind.Fields {
			s.fields = append(s.fields, member{names.Fold(field.Name), field.Index, field.Type})
		}
		slices.SortStableFunc(s.fields, byName)
		d.shapes[kind] = s
	}
	return s
}

func (d *digester) folded(set *value.WordSet) []string {
	words := d.words[set]
	if words == nil {
		words = names.Of(set.Words, names.Fold)
		d.words[set] = words
	}
	return words
}
