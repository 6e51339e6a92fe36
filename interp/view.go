package interp

import (
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
	"rulesrun/interp/internal/scenario"
)

// A View is whose eyes a game is seen through. The zero View is the umpire's, who sees everything.
//
// Any other may run only titled procedures, with plain values, and is given no odds, state or result.
type View struct {
	limited bool
	shared  bool
	side    string
}

// Public returns the view of what everyone may see.
func Public() View { return View{limited: true} }

// Shared returns the view for players who take turns at one screen. It is limited as Public
// is, but is given each side's events and prompts, and must show them to that side alone.
func Shared() View { return View{limited: true, shared: true} }

const umpire = "umpire"

// HasSecrets reports whether the rules have a `secret` block, so that views differ.
func (g *Game) HasSecrets() bool { return g.program.Secrets }

// IsUmpire reports whether v sees everything.
func (v View) IsUmpire() bool { return !v.limited }

// Side returns the side whose view it is, or "".
func (v View) Side() string { return v.side }

// String returns "umpire", the side, or "everyone".
func (v View) String() string {
	switch {
	case !v.limited:
		return umpire
	case v.side == "":
		return "everyone"
	}
	return v.side
}

func (v View) sees(a machine.Audience) bool {
	return !v.limited || a.Includes(v.side) || v.shared && a.Side != ""
}

// missesAny reports whether something that was watched may have been kept from v.
func (v View) missesAny(w *machine.Watcher) bool {
	return w.Hid() && w.Dropped > 0 || slices.ContainsFunc(w.Events, func(e Event) bool { return !e.Includes(v.side) })
}

// filter returns the events that v may see. A command's own result, and any that a secret went into, are left out.
func (v View) filter(events []Event) []Event {
	if !v.limited {
		return events
	}
	return slices.DeleteFunc(slices.Clone(events), func(e Event) bool {
		return !v.sees(e.Audience) || e.Kind == ResultEvent && (e.Depth <= 1 || e.Guarded)
	})
}

// meddles reports whether a side's command was all another side's secret, as an order to the
// enemy's troops is. It would otherwise change the game with nothing to show for it.
func (v View) meddles(events []Event) bool {
	theirs := func(e Event) bool { return e.Side != "" && !v.sees(e.Audience) }
	return v.side != "" && slices.ContainsFunc(events, theirs) && onlyHeadings(v.filter(events))
}

func onlyHeadings(events []Event) bool {
	return !slices.ContainsFunc(events, func(e Event) bool { return e.Kind != HeadingEvent })
}

var errMeddling = &diag.Diagnostic{Severity: diag.Refusal, Message: "all that this does is another side's secret. Leave it to that side, or to the umpire."}

// commandOf returns the titled procedure that f calls with plain values, or nil if f does anything else.
func commandOf(f *ir.Func) *ir.Func {
	call := f.Body
	if last := len(call.Args) - 1; call.Op == ir.Block && last >= 0 && arePlain(call.Args[:last]) {
		call = call.Args[last]
	}
	if call.Op == ir.Call && call.Func.Kind == ir.ProcedureKind && call.Func.Title != "" && arePlain(call.Args) {
		return call.Func
	}
	return nil
}

func notPermitted(what string) error {
	return &diag.Diagnostic{Severity: diag.Refusal, Message: "only the umpire may run " + names.Short(what) +
		". Anyone else may run a procedure with a title, with plain values. To be the umpire, add --as umpire."}
}

// arePlain reports whether some arguments are only values, lists of them, defaults, or records picked by name.
func arePlain(nodes []*ir.Node) bool {
	return !slices.ContainsFunc(nodes, func(n *ir.Node) bool {
		switch {
		case n.Op == ir.Const, n.Op == ir.GetLocal, n.Op == ir.Call && n.Func.Kind == ir.Fragment:
			return false
		case n.Op == ir.SetLocal, n.Is(ir.Apply, ir.Listing), n.Is(ir.Apply, ir.Fit):
			return !arePlain(n.Args)
		case n.Op == ir.Apply && n.Native.Searches:
			return n.Args[0].Op != ir.GetGlobal || n.Args[0].Global.Kind != ir.Input || n.Args[1].Op != ir.Const
		}
		return true
	})
}

// censor takes out of a command's failure whatever v may not see. Audience is who could see the step that failed.
func (v View) censor(err error, audience machine.Audience) error {
	problem := diag.At(source.Span{}, err)
	switch {
	case !v.limited, problem.Harmless:
		return err
	case problem.Severity == diag.Refusal && (audience.Includes(v.side) || v.sees(audience) && v.shared):
		return &diag.Diagnostic{Severity: diag.Refusal, Message: problem.Message, For: audience.Side}
	case problem.Severity == diag.Refusal:
		return &diag.Diagnostic{Severity: diag.Refusal, Message: "the reason is not yours to see. The umpire can see it, with --as umpire."}
	case problem.Usage && audience.Includes(v.side):
		return v.censorTyping(err)
	case problem.Usage:
		return diag.Usagef("the dice or answers given do not fit a secret part of the rules").Hintf("Give them as that side, or as the umpire.")
	}
	return diag.Problem("the rules ran into an error, and nothing was changed").Hintf("It may give a secret away, so only the umpire can see it, with --as umpire.")
}

// censorTyping takes the suggestions out of mistakes in a command, since they may name the other side's troops.
func (v View) censorTyping(err error) error {
	if !v.limited || err == nil {
		return err
	}
	var list diag.List
	for _, d := range diag.From(err) {
		if d.Naming {
			d = &diag.Diagnostic{Severity: d.Severity, Span: d.Span, Message: d.Message, Usage: d.Usage, Hint: "Check its name. If two share one, write SIDE/NAME."}
		}
		list.Add(d)
	}
	return list
}

// knows reports whether v may be offered a record's name: whether it is v's side, or belongs to it.
// Only its first link to each other kind of record is an owner: a later one, or one to its own kind, may be an enemy.
func (g *Game) knows(v View, t *value.Type, record value.Value, depth int) bool {
	heap := g.start.World.Heap
	if !v.limited || !g.program.Secrets || v.side != "" && names.Loose(heap.Print(t, record)) == names.Loose(v.side) {
		return true
	}
	if t.Kind != value.RecordKind || depth == 0 {
		return false
	}
	followed := []*value.Record{t.Record}
	for _, f := range t.Record.Fields {
		if f.Type.Kind == value.RecordKind {
			if slices.Contains(followed, f.Type.Record) {
				continue
			}
			followed = append(followed, f.Type.Record)
		}
		if f.Type.Kind != value.ListKind && g.knows(v, f.Type, heap.Get(record, f), depth-1) {
			return true
		}
	}
	return false
}

// recordNames returns the names of one kind of record, as the game started, that v may be offered.
func (g *Game) recordNames(v View, t *value.Type) []string {
	const most, owners = 500, 3
	key := namedKey{t.Record, v}
	if g.named[key] == nil {
		heap := g.start.World.Heap
		records := scenario.All(g.program, heap, t.Record)
		records = records[:min(len(records), most)]
		g.named[key] = []string{}
		for i, name := range heap.DistinctNames(t, records) {
			if g.knows(v, t, records[i], owners) {
				g.named[key] = append(g.named[key], name)
			}
		}
	}
	return g.named[key]
}

type namedKey struct {
	kind *value.Record
	view View
}
