package ops

import (
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// ThrowKept throws a value of the type dice. It adds up plain throws, one for each term, so the
// machine and the odds need know nothing of the type.
func ThrowKept(at ir.At, dice *ir.Node) *ir.Node {
	s := at.Steps()
	held := at.Get(s.Var(dice))
	term := &ir.Local{Type: value.List(value.Number)}
	part := func(i int) *ir.Node { return at.Apply(termParts[i], value.Number, at.Get(term)) }
	count, sides, factor := part(0), part(1), part(2)

	each := &ir.Local{Type: value.Number}
	digits := at.Bind(ir.Sum, value.Number, each, Pool(at, count, Dice(at, 1, 66)), at.Get(each))
	plain := at.Node(ir.Throw, value.Number, count, sides)
	thrown := at.Node(ir.If, value.Number, at.Test(ir.Equal, sides, at.Int(66)), digits, plain)
	terms := at.Apply(diceTerms, value.List(term.Type), held)
	total := s.Hold(at.Bind(ir.Sum, value.Number, term, terms, at.Node(ir.Mul, value.Number, thrown, factor)))

	remark := at.Tell(ir.Remark, Format(at, held, at.Text(" comes to "), total))
	s.Add(at.When(at.Apply(isWorkedOut, value.YesNo, held), remark))
	return styled(s.Give(total), ir.Kept)
}

// KeptDice returns the dice that n throws, if ThrowKept made it, or else nil.
func KeptDice(n *ir.Node) *ir.Node {
	if !n.Is(ir.Block, ir.Kept) {
		return nil
	}
	return n.Args[0].Args[0]
}

// ThrowKnown is ThrowKept for dice that are known already. It shows no working but the throws.
func ThrowKnown(at ir.At, dice value.Value) *ir.Node {
	total := at.Int(0)
	for _, term := range value.DiceTerms(dice) {
		thrown := at.Node(ir.Mul, value.Number, Dice(at, term.Count, term.Sides), at.Const(value.Number, term.Factor))
		total = at.Node(ir.Add, value.Number, total, thrown)
	}
	return total
}

// readingCost is the steps that it takes to read some dice.
const readingCost = 20

// diceTerms gives a list of count, sides and factor for each term.
var diceTerms = Safe(func(c *ir.Context, args values) value.Value {
	c.Steps -= readingCost
	var terms values
	for _, term := range value.DiceTerms(args[0]) {
		terms = append(terms, value.ListOf(values{value.Int(term.Count), value.Int(term.Sides), term.Factor}))
	}
	return value.ListOf(terms)
})

var termParts = [...]*ir.Native{termPart(0), termPart(1), termPart(2)}

func termPart(i int) *ir.Native {
	return Safe(func(_ *ir.Context, args values) value.Value { return args[0].Items()[i] })
}

// isWorkedOut tells whether some dice come to other than what one throw, or a plain number, shows.
var isWorkedOut = Safe(func(c *ir.Context, args values) value.Value {
	c.Steps -= readingCost
	terms := value.DiceTerms(args[0])
	return value.Bool(len(terms) > 1 || terms[0].Sides > 1 && !value.Equal(terms[0].Factor, value.Int(1)))
})

// TidyDice writes some dice in one way, so that 1D6 + 1 and d6+1 can be seen to be the same.
func TidyDice(dice *ir.Node) *ir.Node { return ir.At(dice.Span).Apply(tidyDice, value.Dice, dice) }

var tidyDice = Safe(func(c *ir.Context, args values) value.Value {
	c.Steps -= readingCost
	var text strings.Builder
	for _, term := range value.DiceTerms(args[0]) {
		text.WriteString(term.String())
	}
	return value.TextOf(strings.TrimPrefix(text.String(), "+"))
})
