package check

import (
	"maps"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/loaded"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/lang/internal/layers"
	"rulesrun/lang/internal/syntax"
)

// A scope is the checking of one rule, example or value.
type scope struct {
	*Checker
	diags *diag.List
	trial bool        // only the type of the result is wanted
	hint  *value.Type // what that is likely to be
	// salvaging says that this trial is of what a mistake has left, for the sake of the notes.
	salvaging bool

	rule     *rule
	example  *ir.Example
	find     loaded.Finder
	called   map[*rule]bool
	returned *value.Type
	loops    int

	locals map[string][]*ir.Local // by name, the innermost last
	bound  []*ir.Local            // in the order they were made
	start  int                    // where in bound the present block starts
	ended  map[string]*ir.Local   // names whose blocks have ended

	inHand    map[*ir.Local]bool   // those that stand for each item in turn, inside an expression
	explained map[*ir.Local]bool   // parameters whose lack of a type has been reported
	converted map[*textColumn]bool // the columns of text that a typed command takes as numbers
}

func (c *Checker) scope() *scope {
	return &scope{
		Checker: c, diags: c.diags, called: map[*rule]bool{},
		locals: map[string][]*ir.Local{}, ended: map[string]*ir.Local{}, explained: map[*ir.Local]bool{},
		inHand: map[*ir.Local]bool{},
	}
}

func (s *scope) errorf(code diag.Code, at source.Span, format string, args ...any) *diag.Diagnostic {
	return s.diags.Add(code.Errorf(at, format, args...))
}

func (s *scope) warnf(code diag.Code, at source.Span, format string, args ...any) *diag.Diagnostic {
	return s.diags.Add(code.Warnf(at, format, args...))
}

// fail reports a mistake and returns a node that stands for it.
func (s *scope) fail(d *diag.Diagnostic) *ir.Node { return ir.At(s.diags.Add(d).Span).Broken() }

// terse reports whether a message would go unread, so that a costly hint can be skipped.
func (s *scope) terse() bool { return s.trial || s.diags.Full() }

func (s *scope) local(name string) *ir.Local {
	if found := s.locals[names.Fold(name)]; len(found) > 0 {
		return found[len(found)-1]
	}
	return nil
}

// isValue reports whether a name is that of a local or a global.
func (s *scope) isValue(name syntax.Name) bool {
	return s.local(name.Text) != nil || s.merged.Find(layers.Values, name) != nil
}

func (s *scope) bind(local *ir.Local) {
	s.noteLocal(local.Span, local)
	key := names.Fold(local.Name)
	s.locals[key], s.bound = append(s.locals[key], local), append(s.bound, local)
}

// within runs check in a block of its own, which starts with some names.
func (s *scope) within(check func(), locals ...*ir.Local) {
	outer := s.start
	s.start = len(s.bound)
	for _, local := range locals {
		s.bind(local)
	}
	check()
	for _, local := range s.bound[s.start:] {
		key := names.Fold(local.Name)
		s.locals[key], s.ended[key] = s.locals[key][:len(s.locals[key])-1], local
	}
	s.bound, s.start = s.bound[:s.start], outer
}

func newLocal(name syntax.Name, t *value.Type) *ir.Local {
	return &ir.Local{Name: name.Text, Type: t, Span: name.Span}
}

// let makes a name that lasts until its block ends.
func (s *scope) let(name syntax.Name, t *value.Type) *ir.Local {
	if part, bare := names.Split(name.Text); part != "" {
		s.errorf(diag.PartName, name.Span, "a name that is made here cannot start with a part's").
			Hintf("Call it %s. To change something of the part's, use `set`.", bare)
	}
	if old := s.local(name.Text); old != nil && !t.IsUnknown() && !old.Type.IsUnknown() {
		report := s.warnf
		if slices.Contains(s.bound[s.start:], old) {
			report = s.errorf
		}
		report(diag.RepeatedName, name.Span, "there is already a name %s here", name.Text).See(old.Span, "made here").
			Hintf("To change it, write `set %s = …`. For a second value, choose another name.", name.Text)
	}
	local := newLocal(name, t)
	s.bind(local)
	return local
}

// ident checks a name that stands for a value.
func (s *scope) ident(name syntax.Name, hint *value.Type) *ir.Node {
	at := ir.At(name.Span)
	s.offerValues(name, hint)
	if local := s.local(name.Text); local != nil {
		s.noteLocal(name.Span, local)
		return at.Get(local).As(local.Type.Unbounded())
	}
	def := s.merged.Find(layers.Values, name)
	if hint != nil && hint.Words != nil && s.isWordOf(name, hint) {
		if def == nil || s.typeOf(s.globalOf(def).declared) != hint {
			return s.word(at, hint, name)
		}
	}
	if def != nil {
		s.noteDef(name, def)
		return s.getGlobal(at, def)
	}
	set, sets := s.setCalled(name), s.setsOf(name)
	switch {
	case slices.Contains(sets, value.Unknown), set == value.Unknown, len(sets) > 1 && hint != nil && hint.IsUnknown():
		return at.Broken()
	case set != nil && (len(sets) == 0 || hint != nil && hint.Kind == value.ListKind):
		s.noteSet(name)
		return at.Const(value.List(set), set.Words.All())
	case len(sets) == 1:
		return s.word(at, sets[0], name)
	case len(sets) > 1:
		_, bare := names.Split(name.Text)
		spelt := names.Of(sets, func(t *value.Type) string {
			return names.Within(layers.PartAt(name.Span), t.Words.Name) + "." + bare
		})
		return s.fail(diag.AmbiguousWord.Errorf(name.Span, "%s is a word of more than one set", name.Text).
			Hintf("Say which: %s.", names.Some(spelt, "or")))
	}
	return s.unknownValue(name, hint)
}

// vague reports whether x needs its context for a type, and gathers the sets that all its words are in.
func (s *scope) vague(x syntax.Expr, sets map[*value.Type]int, words *int) bool {
	switch x := syntax.Bare(x).(type) {
	case *syntax.Ident:
		in := s.possibleSets(x.Name)
		sure := len(in) == 1 && len(s.setsOf(x.Name)) == 1
		if s.isValue(x.Name) || s.apart(x) != x || sure || len(in) == 0 && s.setCalled(x.Name) != nil {
			return false
		}
		*words++
		for _, set := range in {
			sets[set]++
		}
		return true
	case *syntax.List:
		return !slices.ContainsFunc(x.Items, func(item syntax.Expr) bool { return !s.vague(item, sets, words) })
	case *syntax.Cond:
		return s.vague(x.Then, sets, words) && s.vague(x.Else, sets, words)
	case *syntax.Call:
		return len(x.Args) > 0 && s.takesHint(x.Fun) && s.vague(x.Args[0].Value, sets, words)
	}
	return false
}

// takesHint reports whether a call is of a built-in that gives a word of the set of its first argument.
func (s *scope) takesHint(fun syntax.Expr) bool {
	ident, ok := fun.(*syntax.Ident)
	return ok && slices.Contains([]string{"shift", "pick", "first", "last", "least", "most"}, ident.Name.Key()) && s.merged.Find(layers.Called, ident.Name) == nil
}

// alike checks expressions that should have one type, letting the clear ones settle the vague.
func (s *scope) alike(xs []syntax.Expr, hint *value.Type) []*ir.Node {
	nodes, sets, words := make([]*ir.Node, len(xs)), map[*value.Type]int{}, 0
	var known *value.Type
	for i, x := range xs {
		if s.vague(x, sets, &words) {
			continue
		}
		if nodes[i] = s.value(x, hint); known == nil || known.IsUnknown() {
			known = nodes[i].Type
			hint = known
		}
	}
	maps.DeleteFunc(sets, func(_ *value.Type, n int) bool { return n < words })
	if hint == nil && len(sets) == 1 {
		hint = slices.Collect(maps.Keys(sets))[0]
	}
	for i, x := range xs {
		if nodes[i] == nil {
			nodes[i] = s.value(x, hint)
		}
	}
	return nodes
}
