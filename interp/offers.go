package interp

import (
	"context"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/probe"
)

// An Offer is a rule that a view may run, with the Options of each parameter cut down to those that may do.
type Offer struct {
	Entry
	// Members has, for each parameter that takes records, those to choose from.
	Members [][]Member
	// Refused is why it is certain to be refused whatever its values, or "".
	Refused string
}

// An offerer works out one view's offers under one edition of the rules.
type offerer struct {
	*Game
	view   View
	own    *holdings
	common *commonKnowledge // nil if nothing is kept from the view
	prober *probe.Prober
	owners map[*ir.Func][]*ir.Func // each `by` that lists several, split up
	// rolls are the records that the view knows of, as things stand.
	rolls map[*value.Record]*knownRoll
}

// Offers returns those of some rules that a view may run as things stand. Only the umpire and the sides are offered
// any. It throws no dice, and what it gives a side depends on no secret.
func (g *Game) Offers(ctx context.Context, view View, rules []Entry) (offers []Offer) {
	if view.limited && view.side == "" {
		return nil
	}
	o := g.offerer(view)
	for _, e := range rules {
		rule := g.rule(e.Name)
		if ctx.Err() == nil && rule != nil && view.mayRun(rule, e.Name) == nil && !o.neverOurs(rule) {
			offers = append(offers, o.offer(rule, e))
		}
	}
	return offers
}

func (g *Game) offerer(view View) *offerer {
	o := g.offerers[view]
	if o == nil {
		o = &offerer{view: view, owners: map[*ir.Func][]*ir.Func{}}
		sight := probe.Sight{Side: view.side}
		if view.limited && g.HasSecrets() {
			o.common = g.commonKnowledge(g.holdings(view.side))
			sight.Hides = o.common.hides
		}
		o.prober = probe.New(sight)
		g.offerers[view] = o
	}
	o.Game = g
	o.own = g.holdings(view.side)
	o.rolls = map[*value.Record]*knownRoll{}
	return o
}

// neverOurs reports whether a rule is `by` another side, which it names.
func (o *offerer) neverOurs(rule *ir.Func) bool {
	return o.view.boundBy(rule) && rule.By.Owners.Body.Op == ir.Const && o.disowns(rule)()
}

// disowns returns a test of whether `by` is certain to refuse the view, given values for some parameters.
func (o *offerer) disowns(rule *ir.Func, given ...int) func(...value.Value) bool {
	if !o.view.boundBy(rule) {
		return func(...value.Value) bool { return false }
	}
	owners := rule.By.Owners
	probes, types := []*probe.Probe{}, []*value.Type{}
	for _, part := range o.ownersOf(owners) {
		probes = append(probes, o.prober.Probe(part, given...))
		types = append(types, part.Body.Type)
	}
	return func(values ...value.Value) bool {
		for i, p := range probes {
			if v, known := p.Value(o.world, values...); known && !o.own.include(o.world.Heap, types[i], v) {
				return true
			}
		}
		return false
	}
}

// ownersOf splits a `by` that lists several owners, so that each can be judged without the others.
func (o *offerer) ownersOf(owners *ir.Func) []*ir.Func {
	if !owners.Body.Is(ir.Apply, ir.Listing) {
		return []*ir.Func{owners}
	}
	if o.owners[owners] == nil {
		for _, item := range owners.Body.Args {
			part := *owners
			part.Body, part.Result = item, item.Type
			o.owners[owners] = append(o.owners[owners], &part)
		}
	}
	return o.owners[owners]
}

// A shortlist is the values that are left for one parameter.
type shortlist struct {
	param  int
	values []value.Value
	// complete says that the command would be refused with any other.
	complete bool
}

func (o *offerer) offer(rule *ir.Func, e Entry) Offer {
	e.Params = slices.Clone(e.Params)
	offer := Offer{Entry: e, Members: make([][]Member, len(e.Params))}
	lists := o.allowed(rule)
	offer.Refused = o.refusal(rule, lists)
	for _, list := range lists {
		p := &e.Params[list.param]
		if p.Input() == RecordInput {
			offer.Members[list.param] = o.roll(p.item).members(list.values)
			p.Options = nil
		} else if len(list.values) > 0 {
			p.Options = names.Of(list.values, func(v value.Value) string { return typeable(nil, p.item, v) })
		}
	}
	return offer
}

// allowed returns what `by` allows, for each parameter whose values can be listed.
func (o *offerer) allowed(rule *ir.Func) (lists []*shortlist) {
	for i, p := range rule.Params {
		list := o.candidates(rule, i)
		if list == nil {
			continue
		}
		if o.view.boundBy(rule) && guards(rule, i) {
			disowned := o.disowns(rule, i)
			list.values = slices.DeleteFunc(list.values, func(v value.Value) bool {
				if p.Type.Item != nil {
					v = value.ListOf([]value.Value{v})
				}
				return disowned(v)
			})
		}
		lists = append(lists, list)
	}
	return lists
}

// candidates returns the values that a parameter may have, or nil if they cannot be listed.
func (o *offerer) candidates(rule *ir.Func, i int) *shortlist {
	list := &shortlist{param: i}
	switch t := rule.Params[i].Type; {
	case goesByName(t):
		roll := o.roll(itemOf(t))
		ordered := o.view.boundBy(rule) && rule.By.Owners.Body.Local == rule.By.Owners.Params[i]
		list.values = slices.Clone(roll.records)
		list.complete = roll.hasAll || ordered && roll.hasOwn
	case t.Kind == value.WordKind:
		list.values = slices.Clone(t.Words.All().Items())
		list.complete = true
	case t.Kind == value.TextKind:
		texts := o.prober.Texts(o.world, rule, i)
		if texts == nil && probe.NamesSide(rule, i) && !o.own.composed {
			if texts = o.own.named(o.view); len(texts) < 2 {
				texts = nil // the rest have yet to be named
			}
		}
		for _, text := range texts {
			list.values = append(list.values, value.TextOf(text))
		}
	default:
		return nil
	}
	return list
}

// mostPairs is how many pairs of values, such as a firer and a target, are tried for one command.
const mostPairs = 10_000

// refusal takes out of some lists the values that are certain to be refused, and returns the reason if no command
// is left to give.
func (o *offerer) refusal(rule *ir.Func, lists []*shortlist) string {
	if missing := diag.From(needInputs(rule, o.start)); len(missing) > 0 {
		return missing[0].Message
	}
	if o.disowns(rule)() {
		return "It is not for " + o.view.side + " to give, as things stand."
	}
	if reason := o.prober.Probe(rule).Reason(o.world); reason != "" {
		return reason
	}
	var first *shortlist // the first parameter that names a record, such as the firer
	for _, list := range lists {
		p := rule.Params[list.param]
		if p.Type.Item != nil {
			continue // a unit that is refused alone may do in company
		}
		reason := o.sift(rule, list)
		if reason == "" && first != nil && len(first.values)*len(list.values) <= mostPairs {
			reason = o.siftWith(rule, list, first)
		}
		if len(list.values) == 0 && list.complete && p.Default == nil {
			return reason
		}
		if first == nil && list.complete && p.Default == nil && p.Type.Kind == value.RecordKind {
			first = list
		}
	}
	return ""
}

// sift leaves out the values that are refused whatever the others may be. If that leaves none, it says why.
func (o *offerer) sift(rule *ir.Func, list *shortlist) string {
	if len(list.values) == 0 {
		_, kind := names.Split(rule.Params[list.param].Type.String())
		return "There is no " + names.Spaced(kind) + " to give it to."
	}
	p := o.prober.Probe(rule, list.param)
	reason := p.Reason(o.world, list.values[0])
	return list.without(func(v value.Value) bool { return p.Refused(o.world, v) }, reason)
}

// siftWith is sift for the values that are refused with each of those in another list.
func (o *offerer) siftWith(rule *ir.Func, list, other *shortlist) string {
	p := o.prober.Probe(rule, other.param, list.param)
	reason := p.Reason(o.world, other.values[0], list.values[len(list.values)-1])
	return list.without(func(v value.Value) bool {
		return !slices.ContainsFunc(other.values, func(with value.Value) bool { return !p.Refused(o.world, with, v) })
	}, reason)
}

// without drops the refused values. If that is all of them, it returns the reason that one was given.
func (list *shortlist) without(refused func(value.Value) bool, reason string) string {
	several := len(list.values) > 1
	switch list.values = slices.DeleteFunc(list.values, refused); {
	case len(list.values) > 0:
		return ""
	case several:
		return "Every choice would be refused. For instance: " + reason
	}
	return reason
}
