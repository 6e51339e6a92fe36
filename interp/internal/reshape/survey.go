package reshape

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

// A Survey is all that some code asks of some pools and hands that belong together. The search weighs
// its looks jointly and never lists the dice, so throws that give the same answers are never told apart.
// Its Shortcut gives the answer to its one look, or the list of answers to several.
type Survey struct {
	Sources []Source
	Pools   []Pool // each is made only from earlier ones
	Looks   []Look
	// Additive says that each die adds to each look by itself. A die then gives what it adds, in the
	// form of the Shortcut's own value, and the pools and looks have no code.
	Additive bool
	Rising   bool // faces are taken from the lowest up
	// Chain says that its dice stand for those of a chain, and that its first Arg is how many they are.
	// It has a long way, which is to be taken if a die cannot be weighed.
	Chain bool
}

// An Arg is a place among the arguments of a survey's Shortcut.
type Arg int

// A Source is some dice or, if it has none, a shuffled deck.
type Source struct {
	Dice []Dice
	Deck Arg
}

// Dice are a number of like dice, or else one for each item of a list, which Die is given first.
type Dice struct {
	Many    Arg
	ForEach bool
	Die     Code
}

// Code is a rule that takes some values of its own, and then some of the Shortcut's.
type Code struct {
	Func *ir.Func
	Args []Arg
}

// A Kind says how a pool is made, or what a look asks.
type Kind uint8

// The kinds. The Code of a pool or a look is given one face, as a list for each input of those that show it.
const (
	Thrown   Kind = iota // a Source's dice
	Dealt                // a Source's cards at the places From to To
	Facewise             // the list that Code gives
	Kept                 // the first To of its input that are met

	Total   // the sum of what Code gives
	Highest // the list of the top To of its input or, if it has Code, of the lists that that gives
	Lowest  // the list of the bottom To
	Sets    // the sizes of its input's sets, largest first; if it has Code, by what that maps each item to
)

// A Pool is a list that is never made.
type Pool struct {
	Kind     Kind
	Source   int
	From, To Arg
	Gap      int   // how many places are passed over after each that is Dealt
	Inputs   []int // places among the survey's pools
	Code     Code
}

// A Look is something that is asked of pools.
type Look = Pool

// A drafter turns a group into its Survey.
type drafter struct {
	*group // nil for a chain
	Survey
	at    ir.At
	args  []*ir.Node
	calls []*ir.Node
	live  []*pool
	used  []*source
}

// draft returns the Shortcut that answers some looks, or nil if they cannot be weighed together.
func (g *group) draft(looks []*pool) *ir.Node {
	d := &drafter{group: g, at: g.at, live: madeFrom(looks)}
	d.used, d.Rising = sourcesOf(d.live), g.end == ir.Lowest
	all := slices.Concat(d.live, looks)
	d.Additive = !slices.ContainsFunc(all, func(p *pool) bool { return p.kind != Thrown && !p.linear })
	if d.Additive {
		d.addUp(looks)
	} else if !d.byFaces(looks) {
		return nil
	}
	t := looks[0].local.Type
	if len(looks) > 1 {
		t = value.List(t)
	}
	return d.shortcut(g.Rules, d.at.Node(ir.Block, t, d.at.Broken()))
}

// shortcut returns the node for a finished survey.
func (d *drafter) shortcut(r *Rules, longWay *ir.Node) *ir.Node {
	// The rule is never run. It stands for all the survey's code to whatever asks what is read or called.
	at, t := d.at, longWay.Type
	whole := ir.Wrap(at.Node(ir.Block, t, append(d.calls, at.Node(ir.Throw, t, at.Int(1), at.Int(2)))...))
	whole.Params, whole.Effects = nil, whole.Effects&^ir.Creates
	if !d.Chain {
		longWay = longWay.With(at.Broken(), at.Call(whole))
	}
	n := at.Styled(ir.Shortcut, ir.Surveyed, t, append(d.args, longWay)...)
	n.Func, r.Surveys[whole] = whole, &d.Survey
	return n
}

// giving returns what does some steps and then gives some locals, in the form that setAll takes.
func giving(at ir.At, steps []*ir.Node, locals []*ir.Local) *ir.Node {
	given := at.Get(locals[0])
	if len(locals) > 1 {
		given = ops.Listing(at, value.List(value.Number), at.GetAll(locals)...)
	}
	return at.Node(ir.Block, given.Type, append(slices.Clip(steps), given)...)
}

// setAll returns the steps that give each of some locals its part of an answer.
func setAll(at ir.At, locals []*ir.Local, survey *ir.Node) []*ir.Node {
	if len(locals) == 1 {
		return []*ir.Node{at.Set(locals[0], survey)}
	}
	answers := &ir.Local{Type: value.List(value.Number)}
	steps := []*ir.Node{at.Set(answers, survey)}
	for i, local := range locals {
		steps = append(steps, at.Set(local, ops.ItemAt(at, at.Get(answers), at.Int(int64(i+1))).As(local.Type)))
	}
	return steps
}

// madeFrom returns the pools that some looks depend on, each after its own inputs.
func madeFrom(looks []*pool) (pools []*pool) {
	var visit func(p *pool)
	visit = func(p *pool) {
		for _, input := range p.inputs {
			if !slices.Contains(pools, input) {
				visit(input)
				pools = append(pools, input)
			}
		}
	}
	for _, look := range looks {
		visit(look)
	}
	return pools
}

func sourcesOf(pools []*pool) (sources []*source) {
	for _, p := range pools {
		if p.source != nil && !slices.Contains(sources, p.source) {
			sources = append(sources, p.source)
		}
	}
	return sources
}

func (d *drafter) arg(n *ir.Node) Arg {
	if n == nil {
		return 0
	}
	i := slices.IndexFunc(d.args, func(arg *ir.Node) bool { return n.Op == ir.GetLocal && alike(arg, n, nil, nil) })
	if i < 0 {
		i, d.args = len(d.args), append(d.args, n)
	}
	return Arg(i)
}

func (d *drafter) code(body *ir.Node, given ...*ir.Local) Code {
	f := ir.Wrap(body)
	borrowed := slices.DeleteFunc(f.Params, func(l *ir.Local) bool { return slices.Contains(given, l) })
	f.Params = slices.Concat(given, borrowed)
	f.Body = liftInside(f.Body)
	code := Code{Func: f}
	for _, local := range borrowed {
		code.Args = append(code.Args, d.arg(d.at.Get(local)))
	}
	d.calls = append(d.calls, d.at.Call(f))
	return code
}

// dice drafts a source whose dice each give what through makes of their faces.
func (d *drafter) dice(s *source, through func(face *ir.Node) *ir.Node) {
	var drafted Source
	for _, part := range s.parts {
		var given []*ir.Local
		if part.each != nil {
			given = append(given, part.each)
		}
		die := d.code(through(d.gather(part.die, part.die.Borrowed())), given...)
		drafted.Dice = append(drafted.Dice, Dice{d.arg(part.many), part.each != nil, die})
	}
	d.Sources = append(d.Sources, drafted)
}

// addUp has each die work out what it adds, by doing all the group's code as if it were the only die.
func (d *drafter) addUp(looks []*pool) {
	d.Looks = make([]Look, len(looks))
	for _, s := range d.used {
		d.dice(s, func(face *ir.Node) *ir.Node {
			steps := d.at.Steps()
			for _, p := range d.live {
				switch {
				case p.source == s:
					steps.Add(steps.Set(p.local, ops.Listing(d.at, p.local.Type, face)))
				case p.source != nil:
					steps.Add(steps.Set(p.local, ops.Listing(d.at, p.local.Type)))
				default:
					steps.Add(steps.Set(p.local, p.code))
				}
			}
			terms := make([]*ir.Node, len(looks))
			for i, look := range looks {
				terms[i] = steps.Hold(look.code)
			}
			if len(terms) == 1 {
				return steps.Give(terms[0])
			}
			return steps.Give(ops.Listing(d.at, value.List(value.Number), terms...))
		})
	}
}

// byFaces drafts a survey that goes through the faces in order, and reports whether it can.
func (d *drafter) byFaces(looks []*pool) bool {
	looks = slices.Clone(looks)
	for _, s := range d.used {
		if d.onlyMaps(s, looks) == nil {
			for i, look := range looks {
				looks[i] = throughMap(look, s)
			}
		}
	}
	d.live = madeFrom(looks)
	merged := map[*pool]bool{}
	for _, s := range d.used {
		var mapping *pool
		for _, p := range d.onlyMaps(s, looks) {
			mapping, merged[p] = p, true
		}
		t, creates := s.item, slices.ContainsFunc(s.parts, func(p part) bool { return p.die.Effects()&ir.Creates != 0 })
		if mapping != nil {
			t = mapping.local.Type.Item
		}
		// A record that a die makes is lost with it.
		if !isPlain(t) && t.Kind != value.TextKind && (t.Kind != value.RecordKind || creates) {
			return false
		}
		switch {
		case s.deck == nil && mapping == nil:
			d.dice(s, func(face *ir.Node) *ir.Node { return face })
		case s.deck == nil:
			d.dice(s, func(face *ir.Node) *ir.Node { return applied(mapping.code.Local, face, mapping.code.Args[1]) })
		case mapping == nil:
			d.Sources = append(d.Sources, Source{Deck: d.arg(s.deck)})
		case mapping.eager:
			return false
		default:
			d.Sources = append(d.Sources, Source{Deck: d.arg(mapping.code.With(s.deck, mapping.code.Args[1]))})
		}
	}
	for i, p := range slices.Concat(d.live, looks) {
		drafted := Pool{Kind: p.kind, Source: slices.Index(d.used, p.source), From: d.arg(p.from), To: d.arg(p.to)}
		drafted.Gap = int(p.gap)
		var lists []*ir.Local
		for _, input := range p.inputs {
			drafted.Inputs, lists = append(drafted.Inputs, slices.Index(d.live, input)), append(lists, input.local)
		}
		switch {
		case merged[p]:
			drafted.Code = d.code(d.at.Get(lists[0]), lists...)
		case p.eager || p.maps:
			return false
		case p.code != nil:
			drafted.Code = d.code(p.code, lists...)
		}
		if i < len(d.live) {
			d.Pools = append(d.Pools, drafted)
		} else {
			d.Looks = append(d.Looks, drafted)
		}
	}
	return true
}

// throughMap returns a look at a map of a source's items as one at the items themselves, if it can be.
func throughMap(look *pool, s *source) *pool {
	mapped := look.inputs[0]
	if len(look.inputs) > 1 || !mapped.maps || mapped.eager || mapped.inputs[0].source != s {
		return look
	}
	direct := *look
	switch direct.inputs = mapped.inputs; {
	case look.code == nil && (look.kind == Sets || isPlain(mapped.local.Type.Item)):
		direct.code = mapped.code
	case look.kind == Total && look.linear:
		direct.code = applied(mapped.local, mapped.code, look.code)
	default:
		return look
	}
	return &direct
}

// onlyMaps returns what is made of a source, if it is all maps that do one thing. Its faces can then be mapped first.
func (d *drafter) onlyMaps(s *source, looks []*pool) []*pool {
	users := slices.DeleteFunc(slices.Concat(d.live, looks), func(p *pool) bool {
		return !slices.ContainsFunc(p.inputs, func(input *pool) bool { return input.source == s })
	})
	for i, p := range users {
		first := users[0].code
		if !p.maps || i > 0 && (p.eager || !alike(first.Args[1], p.code.Args[1], first.Local, p.code.Local)) {
			return nil
		}
	}
	return users
}

func isPlain(t *value.Type) bool {
	return t.IsAmount() || t.Kind == value.WordKind || t.Kind == value.BoolKind
}

// applied works out body with a value for its local.
func applied(local *ir.Local, v, body *ir.Node) *ir.Node {
	at := ir.At(body.Span)
	return at.Node(ir.Block, body.Type, at.Set(local, v), body)
}

// alike reports whether two expressions are the same, where the local x of the first is the local y of the second.
func alike(a, b *ir.Node, x, y *ir.Local) bool {
	return a.Op == b.Op && a.Style == b.Style && a.Value == b.Value && a.Global == b.Global && a.Field == b.Field &&
		a.Func == b.Func && a.Native == b.Native && a.Axis == b.Axis &&
		(a.Local == b.Local || a.Local == x && b.Local == y) &&
		(a.Op != ir.Apply || a.Type == b.Type) && a.Own()&^ir.ReadsState == 0 &&
		slices.EqualFunc(a.Args, b.Args, func(a, b *ir.Node) bool { return alike(a, b, x, y) })
}
