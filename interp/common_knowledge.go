package interp

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/probe"
)

// commonKnowledge is what a side's offers may depend on, in a game with secrets. Like a trail, it is settled for
// a kind of record as a whole, and never by what has happened.
//
// A side knows the settings, its own records, the sides themselves, any list that the rules print for all who
// ask, and the state that commands keep. It knows none of that if the rules may put a secret there.
type commonKnowledge struct {
	own    *holdings
	secret map[probe.Place]bool
	known  map[probe.Place]bool   // of what is not its own
	listed map[*ir.Global]bool    // the lists whose records anyone may name
	shared map[*value.Record]bool // the kinds of which a side may come upon another's
}

func (g *Game) commonKnowledge(own *holdings) *commonKnowledge {
	k := &commonKnowledge{
		own: own, secret: map[probe.Place]bool{}, known: probe.Kept(g.program),
		listed: map[*ir.Global]bool{}, shared: map[*value.Record]bool{},
	}
	var programs []*ir.Program
	for chapter := g.chapter; chapter != nil; chapter = chapter.Previous {
		programs = append(programs, chapter.Start.Program)
	}
	for _, program := range slices.Backward(programs) {
		probe.Trace(program, k.secret)
	}
	for _, global := range g.program.Globals {
		kind := itemOf(global.Type).Record
		if kind == nil || global.Kind != ir.Input || global.Type.Item == nil || global.Type.Item.Record == nil {
			continue
		}
		if way := own.trail(kind); way.found && len(way.fields) == 0 && len(own.named(Public())) > 0 {
			k.list(global)
		}
	}
	for _, rule := range g.program.Rules {
		if rule.IsCommand() && rule.By == nil && len(rule.Params) == 0 {
			k.readTables(rule.Body)
		}
	}
	return k
}

// readTables notes the whole lists that a command shows before it does anything else.
func (k *commonKnowledge) readTables(body *ir.Node) {
	for body.Op == ir.Block && len(body.Args) > 0 && body.Args[0].Op == ir.Block {
		body = body.Args[0]
	}
	for _, step := range body.Args {
		if body.Op != ir.Block || step.Op != ir.Tell {
			return
		}
		if step.Style != ir.Table || step.Args[2].Op != ir.Map || step.Args[2].Args[0].Op != ir.GetGlobal {
			continue
		}
		rows := step.Args[2]
		for _, cell := range rows.Args[1].Args {
			named := cell.Op == ir.GetLocal && cell.Local == rows.Local
			if cell.Op == ir.GetField && cell.Args[0].Op == ir.GetLocal && cell.Args[0].Local == rows.Local {
				k.known[probe.PlaceOf(cell)] = true
				named = cell.Field == rows.Local.Type.Record.NameField()
			}
			if named && goesByName(rows.Local.Type) {
				k.list(rows.Args[0].Global)
			}
		}
	}
}

// list notes that anyone may know the names in a list of records, and whose each is.
func (k *commonKnowledge) list(global *ir.Global) {
	k.listed[global] = true
	kind := global.Type.Item.Record
	k.share(kind)
	for _, field := range k.own.trail(kind).fields {
		k.known[probe.Place{Kind: kind.Name, Name: field.Name}] = true
		if kind = field.Type.Record; kind != nil {
			k.share(kind)
		}
	}
}

func (k *commonKnowledge) share(kind *value.Record) {
	k.shared[kind] = true
	for _, field := range []*value.Field{kind.NameField(), kind.Field("side")} {
		if field != nil {
			k.known[probe.Place{Kind: kind.Name, Name: field.Name}] = true
		}
	}
}

// hides reports whether a node may read a secret. A probe is given only records that the side knows of, and
// this lets it come upon no others, so a record of a kind that is not shared is always the side's own.
func (k *commonKnowledge) hides(n *ir.Node) bool {
	switch n.Op {
	case ir.GetGlobal:
		place := probe.PlaceOf(n)
		plain := len(kindsIn(n.Type)) == 0 && (n.Global.Kind == ir.Setting || k.known[place])
		return k.secret[place] || !plain && !k.listed[n.Global]
	case ir.GetField:
		return k.hidesField(n.Args[0].Type.Record, n.Field)
	case ir.Apply:
		var given []*value.Record
		for _, arg := range n.Args {
			given = append(given, kindsIn(arg.Type)...)
		}
		fresh := func(kind *value.Record) bool { return !slices.Contains(given, kind) }
		twin := slices.ContainsFunc(kindsIn(n.Type), fresh) // another part may keep it secret
		return twin || n.Native.Searches || n.Native.Prints && slices.ContainsFunc(given, k.hidesName)
	}
	return false
}

func (k *commonKnowledge) hidesName(kind *value.Record) bool {
	return kind.NameField() == nil || k.hidesField(kind, kind.NameField())
}

func (k *commonKnowledge) hidesField(kind *value.Record, field *value.Field) bool {
	place := probe.Place{Kind: kind.Name, Name: field.Name}
	stray := len(kindsIn(field.Type)) > 0 && !slices.Contains(k.own.trail(kind).fields, field) // it may be to an enemy
	return k.secret[place] || stray || k.shared[kind] && !k.known[place]
}

// hidesLine reports whether the parent at the end of a line may be a secret.
func (k *commonKnowledge) hidesLine(kind *value.Record, line value.Line) bool {
	for _, field := range line {
		if k.hidesField(kind, field) {
			return true
		}
		kind = field.Type.Record
	}
	return kind != nil && k.hidesName(kind)
}

// kindsIn returns the kinds of record that a value of some type may hold.
func kindsIn(t *value.Type) (kinds []*value.Record) {
	switch t = itemOf(t); t.Kind {
	case value.RecordKind:
		return []*value.Record{t.Record}
	case value.RowKind:
		for _, cell := range t.Record.Fields {
			kinds = append(kinds, kindsIn(cell.Type)...)
		}
	}
	return kinds
}
