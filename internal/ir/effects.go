package ir

// Effects is what running something may do besides giving a value.
type Effects uint8

// The effects.
const (
	Throws Effects = 1 << iota
	Changes
	Chooses
	Creates    // makes a record
	ReadsState // reads an input or state
	Speaks     // says or shows something
	// Rebinds is the changing of a local in the middle of an expression, which must then not be moved or
	// made a rule of its own. A call never has it, since a rule's locals are its own.
	Rebinds
)

// Own returns the effects of n itself, without those of its arguments or of what it calls.
func (n *Node) Own() Effects {
	switch {
	case n.Op == Throw:
		return Throws
	case n.Op == SetGlobal, n.Op == SetField:
		return Changes
	case n.Is(Script, Apart):
		return Throws | Changes
	case n.Is(SetLocal, Midway):
		return Rebinds
	case n.Op == Choose:
		return Chooses
	case n.Op == New:
		return Creates
	case n.Op == GetGlobal && n.Global.Kind != Setting:
		return ReadsState
	case n.Op == Tell && n.Style >= Say:
		return Speaks
	}
	return 0
}

// Effects returns everything that n may do. It is sound once Spread has run.
func (n *Node) Effects() Effects {
	effects := n.Own()
	if n.Op == Call {
		effects |= n.Func.Effects
	}
	for _, arg := range n.Args {
		effects |= arg.Effects()
	}
	return effects
}

// Spread works out the effects of some rules, which may call one another in circles.
func Spread(funcs []*Func) {
	callers := map[*Func][]*Func{}
	for _, f := range funcs {
		f.Effects = f.Body.Effects() &^ Rebinds
		f.Body.Walk(func(n *Node) bool {
			if n.Op == Call {
				callers[n.Func] = append(callers[n.Func], f)
			}
			return true
		})
	}
	for todo := append([]*Func(nil), funcs...); len(todo) > 0; todo = todo[1:] {
		for _, caller := range callers[todo[0]] {
			if todo[0].Effects&^caller.Effects != 0 {
				caller.Effects |= todo[0].Effects
				todo = append(todo, caller)
			}
		}
	}
}

// Reach visits every node of f and of all that it may call, each rule once.
func (f *Func) Reach(visit func(*Node)) {
	seen := map[*Func]bool{f: true}
	for todo := []*Func{f}; len(todo) > 0; todo = todo[1:] {
		todo[0].Body.Walk(func(n *Node) bool {
			if n.Func != nil && !seen[n.Func] {
				seen[n.Func], todo = true, append(todo, n.Func)
			}
			visit(n)
			return true
		})
	}
}

// Reads returns the globals that f may read.
func (f *Func) Reads() []*Global {
	var globals []*Global
	f.Reach(func(n *Node) {
		if n.Op == GetGlobal {
			globals = append(globals, n.Global)
		}
	})
	return globals
}
