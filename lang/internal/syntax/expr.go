package syntax

import (
	"strconv"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/conf"
	exprparser "github.com/expr-lang/expr/parser"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
)

// ParseExpr parses a span that holds one expression and nothing else.
func ParseExpr(in source.Span, diags *diag.List) Expr {
	return (&parser{diags: diags}).wholeExpr(in)
}

func (p *parser) wholeExpr(in source.Span) Expr {
	tokens := lex(in)
	if n := len(tokens); n > 0 && tokens[n-1].kind == commentToken {
		return p.broken(diag.UnexpectedToken.Errorf(tokens[n-1].span, "a comment cannot stand here").
			Hintf("Take it out.").Replace(withGap(tokens[n-1].span), ""))
	}
	if len(tokens) == 0 {
		return p.broken(diag.MissingValue.Errorf(in, "a value is missing here").
			Hintf("Braces hold a name or a sum, as in {turn}. For a brace that is only text, write {{."))
	}
	return p.expr(tokens, tokens)
}

// expr parses some of a line's tokens as an expression.
func (p *parser) expr(tokens, line []token) Expr {
	t, problem := translate(tokens)
	if problem != nil {
		return &Bad{node{p.diags.Add(explain(line, problem)).Span}, tokens}
	}
	if len(tokens) == 1 {
		return p.atom(tokens[0])
	}
	tree, err := exprparser.Parse(t.out.String())
	if err != nil { // the translation is well formed, so only its size can be refused
		return p.broken(diag.OverLimit.Errorf(tokens[0].span, "this expression is over the limit of %s parts",
			names.Thousands(int64(conf.DefaultMaxNodes))).
			Hintf("Split it into formulas, or move the data to a table or a scenario."))
	}
	return reading{p, t}.convert(tree.Node)
}

// A reading turns expr's tree for a translation into ours.
type reading struct {
	*parser
	*translation
}

func (r reading) index(placeholder ast.Node) int {
	var text string
	switch n := placeholder.(type) {
	case *ast.IdentifierNode:
		text = n.Value
	case *ast.StringNode:
		text = n.Value
	}
	i, _ := strconv.Atoi(text[1:])
	return i
}

func between(first, last Expr) node { return node{first.Span().To(last.Span())} }

var ourOperators = map[string]string{"==": "is", "!=": "is not", "%": "of"}

func (r reading) convert(tree ast.Node) Expr {
	switch n := tree.(type) {
	case *ast.BinaryNode:
		x, y := r.convert(n.Left), r.convert(n.Right)
		op, renamed := ourOperators[n.Operator]
		if !renamed {
			op = n.Operator
		}
		return &Binary{between(x, y), op, x, y}
	case *ast.UnaryNode: // expr's reading of "not in"
		x := r.convert(n.Node)
		return &Unary{node{x.Span()}, "not", x}
	case *ast.ConditionalNode:
		return r.where(r.convert(n.Cond), r.convert(n.Exp1))
	case *ast.MemberNode:
		return r.member(n)
	case *ast.CallNode:
		if _, named := n.Callee.(*ast.IdentifierNode); named && r.tokens[r.index(n.Callee)].kind != nameToken {
			return r.form(r.index(n.Callee), n.Arguments)
		}
		return r.call(n)
	}
	return r.atom(r.tokens[r.index(tree)])
}

func (r reading) where(head, test Expr) Expr {
	if in, ok := head.(*Binary); ok && in.Op == "in" {
		if name, ok := in.X.(*Ident); ok && name.Name.Key() != "it" {
			return &Where{between(head, test), name.Name, in.Y, test}
		}
	}
	return r.broken(diag.UnfinishedLine.Errorf(head.Span(), "`where` needs a name for each item").
		Hintf("Write it as in: u in units where u.stands > 0. Inside a longer expression, put that in brackets."))
}

func (r reading) member(n *ast.MemberNode) Expr {
	x := r.convert(n.Node)
	if index, ok := n.Property.(*ast.CallNode); ok {
		return &Index{r.through(x.Span(), r.index(index.Callee)), x, r.convert(index.Arguments[0])}
	}
	name := r.tokens[r.index(n.Property)].name()
	return &Member{node{x.Span().To(name.Span)}, x, name}
}

// through returns the place from start to where a bracket is closed.
func (r reading) through(start source.Span, open int) node {
	return node{start.To(r.tokens[r.closer[open]].span)}
}

// form converts one of the forms that are disguised as a call of their first token.
func (r reading) form(first int, args []ast.Node) Expr {
	var xs []Expr
	for _, arg := range args {
		xs = append(xs, r.convert(arg))
	}
	tok := r.tokens[first]
	switch tok.text {
	case "(":
		return &Paren{r.through(tok.span, first), xs[0]}
	case "[":
		return &List{r.through(tok.span, first), xs}
	case "if":
		return &Cond{node{tok.span.To(xs[2].Span())}, xs[0], xs[1], xs[2]}
	}
	return &Unary{node{tok.span.To(xs[0].Span())}, tok.text, xs[0]}
}

func (r reading) call(n *ast.CallNode) Expr {
	call := &Call{Fun: r.convert(n.Callee)}
	call.node = r.through(call.Fun.Span(), r.index(n.Arguments[0]))
	for _, arg := range n.Arguments[1:] {
		if labelled, ok := arg.(*ast.MapNode); ok {
			pair := labelled.Pairs[0].(*ast.PairNode)
			call.Args = append(call.Args, Arg{r.tokens[r.index(pair.Key)].name(), r.convert(pair.Value)})
		} else {
			call.Args = append(call.Args, Arg{Value: r.convert(arg)})
		}
	}
	return call
}
