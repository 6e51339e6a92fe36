package value

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"rulesrun/internal/limit"
	"rulesrun/internal/names"
)

// A Datum is a value taken out of its game, so that it can be shown after the game has moved on.
type Datum struct {
	t     *Type
	v     Value   // a number, word, yes/no or text
	parts []Datum // a list's items or a record's fields
	text  string
	id    string // for a record that shares its name, one that it does not share
}

// Export takes a value out whole. Named records that it refers to appear by name.
func (h Heap) Export(t *Type, v Value) Datum { return (*Directory)(nil).Export(h, t, v) }

// Export is Heap.Export, but tells namesakes apart. In JSON, a record that shares its name has one that it does
// not share under "@id", and a field that refers to such a record has that beside it, under "FIELD@id".
func (directory *Directory) Export(h Heap, t *Type, v Value) Datum {
	e := exporter{heap: h, directory: directory, room: 20 * limit.Items}
	d := e.datum(t, v, true, 0)
	d.text = h.Print(t, v)
	return d
}

// Outcome takes out as much of a value as tells one outcome from another: a named record's
// name, and a row's first result.
func (h Heap) Outcome(t *Type, v Value) Datum {
	e := exporter{heap: h, room: limit.Items, outcome: true}
	d := e.datum(t, v, false, 0)
	d.text = h.Print(t, v)
	if t.Kind == ListKind && len(d.parts) == 1 {
		d.parts[0].text = h.Print(t.Item, v.Items()[0])
	}
	return d
}

// Sole returns the item of an outcome that is a list of just one, as an outcome itself.
func Sole(list Datum) (item Datum, ok bool) {
	if len(list.parts) != 1 {
		return Datum{}, false
	}
	return list.parts[0], true
}

type exporter struct {
	heap      Heap
	directory *Directory // may be nil
	room      int
	outcome   bool
}

func (e *exporter) datum(t *Type, v Value, whole bool, depth int) Datum {
	if e.room--; e.room < 0 || depth > limit.Nesting {
		return Datum{t: Text, v: TextOf("…")}
	}
	d := Datum{t: t}
	if e.directory != nil && v.IsRecord() && t.Record.NameField() != nil && e.directory.mark(e.heap, t, v) != "" {
		d.id = e.directory.FullName(e.heap, t, v)
	}
	switch {
	case t.Kind == ListKind:
		for _, item := range v.Items() {
			d.parts = append(d.parts, e.datum(t.Item, item, whole, depth+1))
		}
	case t.Kind == RowKind && e.outcome:
		return e.datum(t.Record.Fields[0].Type, v.Items()[0], whole, depth+1)
	case t.Kind == RowKind:
		for i, f := range t.Record.Fields {
			d.parts = append(d.parts, e.datum(f.Type, v.Items()[i], false, depth+1))
		}
	case t.Kind == RecordKind && !whole && t.Record.NameField() != nil:
		return Datum{t: Text, v: TextOf(e.heap.Print(t, v)), id: d.id}
	case t.Kind == RecordKind:
		for _, f := range t.Record.Fields {
			d.parts = append(d.parts, e.datum(f.Type, e.heap.Get(v, f), false, depth+1))
		}
	default:
		d.v = v
	}
	return d
}

// String returns the value as a player reads it.
func (d Datum) String() string { return d.text }

// Exists reports whether there is a value: a procedure need not give one.
func (d Datum) Exists() bool { return d.t != nil && d.t.Kind != NothingKind }

// Amount returns the value and type of a number, ratio or percent.
func Amount(d Datum) (v Value, t *Type, ok bool) { return d.v, d.t, d.t != nil && d.t.IsAmount() }

// CompareData orders data of one type: numbers rising, words as declared, yes before no.
func CompareData(a, b Datum) int {
	switch {
	case a.t.Kind == BoolKind && b.t.Kind == BoolKind:
		return Compare(b.v, a.v)
	case a.v.IsText() != b.v.IsText():
		return cmp.Compare(a.t.Kind, b.t.Kind)
	}
	return cmp.Or(slices.CompareFunc(a.parts, b.parts, CompareData), Compare(a.v, b.v))
}

// CompareAlike is CompareData for data that may be of different types, which it leaves in their order.
func CompareAlike(a, b Datum) int {
	if a.t.Kind != b.t.Kind || a.t.Words != b.t.Words || a.t.Kind >= RecordKind || a.t.Kind == TextKind {
		return 0
	}
	return CompareData(a, b)
}

// AppendKey appends bytes that are equal for equal data of one type.
func AppendKey(key []byte, d Datum) []byte {
	switch {
	case d.v.IsText():
		key = strconv.AppendQuote(key, names.Fold(d.v.Text()))
	case d.v.Plain():
		key = strconv.AppendInt(key, d.v.N, 36)
	default:
		key = append(key, d.v.Rat().String()...)
	}
	for _, part := range d.parts {
		key = AppendKey(append(key, '('), part)
	}
	return append(key, ')')
}

// MarshalJSON writes a number, a string, a boolean, a list or an object.
func (d Datum) MarshalJSON() ([]byte, error) { return d.appendJSON(nil), nil }

func (d Datum) appendJSON(out []byte) []byte {
	if !d.Exists() {
		return append(out, "null"...)
	}
	switch d.t.Kind {
	case NumberKind:
		if d.v.Plain() {
			return strconv.AppendInt(out, d.v.N, 10)
		}
		return strconv.AppendFloat(out, d.v.Float(), 'g', -1, 64)
	case BoolKind:
		return strconv.AppendBool(out, d.v.N != 0)
	case WordKind:
		return appendString(out, d.t.Words.Words[d.v.N])
	case ListKind:
		return append(d.appendParts(append(out, '[')), ']')
	case RecordKind, RowKind:
		return append(d.appendParts(append(out, '{')), '}')
	}
	return appendString(out, Heap(nil).Print(d.t.Bare(), d.v))
}

func (d Datum) appendParts(out []byte) []byte {
	for i, part := range d.parts {
		if i > 0 {
			out = append(out, ',')
		}
		if d.t.Record != nil {
			out = append(appendString(out, d.t.Record.Fields[i].Name), ':')
		}
		out = part.appendJSON(out)
		if d.t.Record != nil && part.refersToNamesake() {
			out = append(appendString(append(out, ','), d.t.Record.Fields[i].Name+"@id"), ':')
			out = part.byID().appendJSON(out)
		}
	}
	if d.id != "" {
		out = appendString(append(out, `,"@id":`...), d.id)
	}
	return out
}

// refersToNamesake reports whether d is a name that several records have, or a list with one in it.
func (d Datum) refersToNamesake() bool {
	if d.t.Kind == ListKind {
		return slices.ContainsFunc(d.parts, Datum.refersToNamesake)
	}
	return d.t.Kind == TextKind && d.id != ""
}

// byID returns a name, or a list of them, with the id in place of each that is shared.
func (d Datum) byID() Datum {
	if d.id != "" {
		return Datum{t: Text, v: TextOf(d.id)}
	}
	d.parts = slices.Clone(d.parts)
	for i, part := range d.parts {
		d.parts[i] = part.byID()
	}
	return d
}

func appendString(out []byte, s string) []byte {
	quoted, _ := json.Marshal(s) // a string always can be
	return append(out, quoted...)
}
