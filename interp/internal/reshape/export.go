package reshape

import "rulesrun/internal/ir"

// Slice returns a copy of f, and of all that it calls, cut down to what can affect its answer under the defaults.
func Slice(f *ir.Func) (*ir.Func, []*ir.Func) {
	cut := slice(f, false)
	return cut.root, cut.funcs
}
