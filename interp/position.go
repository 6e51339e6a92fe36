package interp

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/scenario"
)

// A Roster is some of a game's present values: a list of records, or with no Name all of one part's other values.
type Roster struct {
	Name, Title, Part string
	Columns           []Param
	Rows              []RosterRow
}

// A RosterRow is one record.
type RosterRow struct {
	Member
	Cells []RosterCell `json:"cells"`
}

// A RosterCell is one value, as it would be typed.
type RosterCell struct {
	Value string `json:"value"`
	// Target is what stands after `set` to change it, or "" if it cannot be typed.
	Target string `json:"target"`

	t *value.Type
}

// Rosters returns the game's inputs and state as they stand, secrets and all.
func (g *Game) Rosters() []Roster {
	directory := value.NewDirectory(g.program.Records)
	var all []Roster
	for _, part := range append([]Part{{}}, g.Parts()...) {
		state := Roster{Part: part.Name, Rows: make([]RosterRow, 1)}
		var lists []Roster
		for _, global := range g.program.Globals {
			switch t := global.Type; {
			case global.Kind == ir.Setting || global.Part != part.Name || !g.start.Known[global.Index]:
			case t.Item != nil && t.Item.Kind == value.RecordKind, t.Kind == value.RecordKind && g.homeless(global):
				lists = append(lists, g.roster(global, directory))
			default:
				state.Columns = append(state.Columns, g.column(global.Bare(), global.Title, t))
				cell := g.cell(global.Name, t, g.world.Globals[global.Index], directory)
				state.Rows[0].Cells = append(state.Rows[0].Cells, cell)
			}
		}
		if len(state.Columns) > 0 {
			all = append(all, state)
		}
		all = append(all, lists...)
	}
	return all
}

// homeless reports whether a global's one record is in no list, where its fields would be shown.
func (g *Game) homeless(global *ir.Global) bool {
	return g.recordSource(global.Type, g.world.Globals[global.Index]) == ""
}

func (g *Game) roster(global *ir.Global, directory *value.Directory) Roster {
	heap, t, held := g.world.Heap, itemOf(global.Type), g.world.Globals[global.Index]
	records, targets := []value.Value{held}, []string{global.Name}
	if global.Type.Item != nil {
		records = held.Items()
		targets = g.itemSources(global)
	}
	r := Roster{Name: global.Name, Title: global.Title, Part: global.Part, Rows: []RosterRow{}}
	for _, field := range t.Record.Fields {
		r.Columns = append(r.Columns, g.column(field.Name, field.Title, field.Type))
	}
	called := heap.DistinctNames(t, records)
	for i, member := range grouped(heap, t, records, called, g.lineage(t.Record)) {
		row := RosterRow{Member: member, Cells: []RosterCell{}}
		if t.Record.NameField() == nil {
			row.Name = strconv.Itoa(i + 1)
		}
		for _, field := range t.Record.Fields {
			cell := g.cell(targets[i]+"."+field.Name, field.Type, heap.Get(records[i], field), directory)
			row.Cells = append(row.Cells, cell)
		}
		r.Rows = append(r.Rows, row)
	}
	return r
}

func (g *Game) column(name, title string, t *value.Type) Param {
	p := g.param(name, t, nil, View{})
	p.Title = title
	return p
}

func (g *Game) cell(target string, t *value.Type, v value.Value, directory *value.Directory) RosterCell {
	heap, item := g.world.Heap, cmp.Or(t.Item, t)
	simple := []value.Kind{value.BoolKind, value.WordKind, value.TextKind}
	if !item.IsAmount() && !slices.Contains(simple, item.Kind) && (item.Item != nil || !goesByName(item)) {
		return RosterCell{Value: heap.Print(t, v)}
	}
	typed := func(v value.Value) string {
		text := typeable(heap, item, v)
		if item.Kind == value.RecordKind {
			text = directory.FullName(heap, item, v)
		}
		if t.Item != nil && strings.Contains(text, ",") {
			return `"` + text + `"`
		}
		return text
	}
	if t.Item != nil {
		return RosterCell{strings.Join(names.Of(v.Items(), typed), ", "), target, t}
	}
	return RosterCell{typed(v), target, t}
}

// itemSources returns an expression for each record in a list: by its name, unless another has that too.
func (g *Game) itemSources(list *ir.Global) []string {
	heap, t, records := g.world.Heap, list.Type.Item, g.world.Globals[list.Index].Items()
	marks := heap.Marks(t, records)
	sources := make([]string, len(records))
	for i, v := range records {
		key := strconv.Itoa(i + 1)
		if name := heap.Print(t, v); goesByName(t) && name != "" && marks[v] == "" {
			key = textSource(name)
		}
		sources[i] = list.Name + "[" + key + "]"
	}
	return sources
}

// recordSource returns an expression for a record, or "" if it is in no list.
func (g *Game) recordSource(t *value.Type, v value.Value) string {
	for _, global := range g.program.Globals {
		if item := global.Type.Item; item == nil || item.Record != t.Record || !g.start.Known[global.Index] {
			continue
		}
		if i := slices.Index(g.world.Globals[global.Index].Items(), v); i >= 0 {
			return g.itemSources(global)[i]
		}
	}
	return ""
}

var textEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "{", "{{", "}", "}}", "\r", "", "\n", " ")

func textSource(text string) string { return `"` + textEscapes.Replace(text) + `"` }

// Correction returns the command that gives one of the Rosters' cells a value, typed as an argument would be.
func (g *Game) Correction(target, text string) (string, error) {
	t := g.typeOfCell(target)
	if t == nil {
		return "", failure(diag.UnknownName.Usagef("the game has no value %s to correct", names.Short(target)).
			Hintf("It may have moved on. Look at the position again."))
	}
	v, err := g.cellValue(t, strings.TrimSpace(text), target[strings.LastIndex(target, ".")+1:])
	if err != nil {
		return "", failure(err)
	}
	written, err := g.valueSource(t, v)
	if err != nil {
		return "", failure(err)
	}
	return "set " + target + " = " + written, nil
}

func (g *Game) typeOfCell(target string) *value.Type {
	for _, roster := range g.Rosters() {
		for _, row := range roster.Rows {
			if i := slices.IndexFunc(row.Cells, func(c RosterCell) bool { return c.Target == target }); i >= 0 {
				return row.Cells[i].t
			}
		}
	}
	return nil
}

func (g *Game) cellValue(t *value.Type, text, name string) (value.Value, error) {
	switch {
	case t.Kind == value.TextKind:
		return value.TextOf(text), nil
	case t.Item != nil && text == "":
		return value.ListOf(nil), nil
	}
	world := g.world
	return scenario.Typed(g.program, &world, &noFiles{}, source.Argument(name, text).Whole(), t, name)
}

// valueSource writes a value as an expression.
func (g *Game) valueSource(t *value.Type, v value.Value) (string, error) {
	switch t.Kind {
	case value.TextKind:
		return textSource(v.Text()), nil
	case value.RecordKind:
		if written := g.recordSource(t, v); written != "" {
			return written, nil
		}
		return "", diag.UnknownRecord.Usagef("that %s is in none of the game's lists", t).Hintf("Choose one that is.")
	case value.ListKind:
		items := make([]string, len(v.Items()))
		for i, item := range v.Items() {
			var err error
			if items[i], err = g.valueSource(t.Item, item); err != nil {
				return "", err
			}
		}
		return "[" + strings.Join(items, ", ") + "]", nil
	}
	return typeable(nil, t, v), nil
}

// Choosable lists all the records that a cell in a column may be given.
func (g *Game) Choosable(column Param) []Member {
	if column.Input() != RecordInput {
		return nil
	}
	roll := g.offerer(View{}).roll(column.item)
	return roll.members(roll.records)
}
