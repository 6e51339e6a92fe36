package prove

import (
	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/source"
)

// blameVariant runs a proof about some expressions. If a variant has changed a rule or a setting
// that they use, it moves to that change the errors found beneath it, and points there from the warnings.
func (p *prover) blameVariant(prove func(), uses ...*ir.Node) {
	before := len(*p.diags)
	prove()
	found := (*p.diags)[before:]
	if len(found) == 0 {
		return
	}
	at, name := p.latestChange(uses)
	for _, d := range found {
		switch {
		case p.program.Layer(at.File) <= p.program.Layer(d.Span.File):
		case d.Severity == diag.Error:
			d.Blame(at, name).Hint += " A variant does that with `amend` or `replace`."
		default:
			d.See(at, "a variant changes "+name+" here")
		}
	}
}

// latestChange finds, of the rules and settings that some expressions use, one from the highest layer.
func (p *prover) latestChange(uses []*ir.Node) (at source.Span, name string) {
	consider := func(declared source.Span, called string) {
		if p.program.Layer(declared.File) > p.program.Layer(at.File) {
			at, name = declared, called
		}
	}
	for _, use := range uses {
		(&ir.Func{Body: use}).Reach(func(n *ir.Node) {
			switch n.Op {
			case ir.Call:
				consider(n.Func.Span, n.Func.Name)
			case ir.GetGlobal:
				consider(n.Global.Span, n.Global.Name)
			}
		})
	}
	return at, name
}
