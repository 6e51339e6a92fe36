package stdlib

import (
	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

var diceBuiltins = []*Builtin{
	{
		Name: "chance", Usage: "chance(80%)", params: []string{"percent"},
		Help: "Throws d100, and gives yes on that number or less. Whole percents only.",
		lower: func(c call) *ir.Node {
			percent := c.checked(wholePercent, c.Need(0, value.Percent))
			return c.Styled(ir.Throw, ir.Percent, value.YesNo, c.Int(1), c.Int(100), percent)
		},
	},
	{
		Name: "die", Usage: "die(8)", params: []string{"sides"},
		Help: "Throws one die with that many sides.",
		lower: func(c call) *ir.Node {
			return c.Node(ir.Throw, value.Number, c.Int(1), c.checked(sides, c.Need(0, value.Number)))
		},
	},
	{
		Name: "throw", Usage: "throw(weapon.damage)", params: []string{"dice"},
		Help: "Throws a value of the type dice, and gives what it comes to.",
		lower: func(c call) *ir.Node {
			dice := c.Need(0, value.Dice)
			if dice.Type.IsUnknown() {
				return dice
			}
			return ops.ThrowKept(c.At, dice)
		},
	},
	{
		Name: "roll", Usage: "roll(3, d6)", params: []string{"n", "dice"},
		Help: "Throws something n times and gives the list: numbers highest first, words as declared, yes before no, the rest as they print.",
		lower: func(c call) *ir.Node {
			n, item := c.checked(poolSize, c.Need(0, value.Number)), c.repeated(c.Check(1, c.itemHint()))
			if item.Is(ir.Throw, ir.Plain) && item.Args[0].Value == value.Int(1) && item.Args[1].Op == ir.Const {
				return c.Styled(ir.Throw, ir.Faces, value.List(value.Number), n, item.Args[1])
			}
			return ops.Pool(c.At, n, item)
		},
	},
	{
		Name: "pick", Usage: "pick(units)", params: []string{"list"},
		Help: "One item, by a die with a side for each.",
		lower: func(c call) *ir.Node {
			list, item := c.list(c.hint)
			if item.IsUnknown() {
				return list
			}
			s := c.Steps()
			held := s.Hold(list)
			picked := s.Hold(ops.ItemAt(c.At, held, c.Node(ir.Throw, value.Number, c.Int(1), c.Apply(pickSides, value.Number, held))))
			s.Add(c.Tell(ir.Remark, ops.Format(c.At, c.Text("picks "), picked), picked))
			return s.Give(picked)
		},
	},
	{
		Name: "draw", Usage: "draw(bag)", params: []string{"list", "n"}, optional: 1, Changes: true,
		Help:  "Takes one item out of a list at random, or a list of n of them. The list must be one that can be set.",
		lower: draw,
	},
	{
		Name: "shuffle", Usage: "shuffle(deck)", params: []string{"list"},
		Help:  "Picks items until none is left, and gives them in that order.",
		lower: shuffle,
	},
	{
		Name: "reroll", Usage: "reroll(d6, it is 1)", params: []string{"dice", "condition"},
		Help:  "Throws again, once, if the condition holds. The second throw stands.",
		lower: func(c call) *ir.Node { return again(c, ir.Once) },
	},
	{
		Name: "roll_until", Usage: "roll_until(d6, it > 2)", params: []string{"dice", "condition"},
		Help: "Throws until the condition holds.",
		lower: func(c call) *ir.Node {
			n := again(c, ir.Plain)
			return n.With(n.Args[0], c.Not(n.Args[1]).As(n.Args[1].Type))
		},
	},
	{
		Name: "explode", Usage: "explode(d6, it is 6)", params: []string{"dice", "condition"},
		Help: "Throws again and adds, for as long as the condition holds of the latest throw.",
		lower: func(c call) *ir.Node {
			n := again(c, ir.Adding)
			if !n.Type.IsAmount() {
				return c.wrong(n.Args[0], "numbers to add")
			}
			return n
		},
	},
}

func (c call) repeated(n *ir.Node) *ir.Node {
	if n.Type.Kind == value.NothingKind {
		return c.wrong(n, "something to throw")
	}
	c.Repeated(n)
	return n
}

func again(c call, style ir.Style) *ir.Node {
	throw := c.repeated(c.Thrown(c.hint))
	it, test := c.test(throw.Type)
	n := c.Styled(ir.Again, style, throw.Type, throw, test)
	n.Local = it
	return n
}

func shuffle(c call) *ir.Node {
	list, item := c.list(c.itemHint())
	if item.IsUnknown() {
		return list
	}
	s := c.Steps()
	rest, drawn := s.Var(list), s.Var(c.Const(list.Type, value.ListOf(nil)))
	left, place := ops.Length(c.At, c.Get(rest)), &ir.Local{Type: value.Number}
	s.Add(c.Styled(ir.Each, ir.Shuffle, value.Nothing, ops.Range(c.At, c.Int(1), left), c.Do(
		c.Set(place, c.Node(ir.Throw, value.Number, c.Int(1), left)),
		c.Set(drawn, ops.Join(c.At, c.Get(drawn), ops.Listing(c.At, list.Type, ops.ItemAt(c.At, c.Get(rest), c.Get(place))))),
		c.Set(rest, ops.Drop(c.At, c.Get(rest), c.Get(place))),
	)))
	order := ops.Format(c.At, c.Text("shuffled: "), c.Get(drawn))
	s.Add(c.Tell(ir.Remark, order, order))
	whole := s.Give(c.Get(drawn))
	whole.Style = ir.Shuffle
	return whole
}

// checked passes an argument through a check, at once if it is fixed.
func (c call) checked(check *ir.Native, arg *ir.Node) *ir.Node {
	node := ir.At(arg.Span).Apply(check, arg.Type, arg)
	if arg.Op != ir.Const {
		return node
	}
	if _, err := check.Run(&ir.Context{Node: node}, values{arg.Value}); err != nil {
		c.Report(diag.At(arg.Span, err))
		return c.Broken()
	}
	return arg
}

// check makes a Native that gives back its argument unless test objects.
func check(test func(v value.Value) error) *ir.Native {
	run := func(_ *ir.Context, args values) (value.Value, error) { return args[0], test(args[0]) }
	return &ir.Native{Rising: true, Role: ir.Checks, Run: run}
}

var wholePercent = check(func(v value.Value) error {
	if !v.Plain() {
		return diag.OutOfRange.Problem("chance throws d100, so it needs a whole percent, not %s%%", value.Decimal(v)).
			Hintf("Round it, as in chance(round(p, 1%%)).")
	}
	return nil
})

var sides = check(func(v value.Value) error {
	switch {
	case !v.Plain() || v.N < 1:
		return diag.OutOfRange.Problem("a die cannot have %s sides", value.Decimal(v)).
			Hintf("It needs a whole number of them, 1 or more.")
	case v.N > limit.Sides:
		return value.Overflow("%s is over the limit of %s sides on a die",
			names.Thousands(v.N), names.Thousands(limit.Sides)).Hintf("Use a smaller die.")
	}
	return nil
})

var poolSize = check(func(v value.Value) error {
	switch {
	case !v.Plain() || v.N < 0:
		return diag.OutOfRange.Problem("cannot throw %s dice", value.Decimal(v)).
			Hintf("It needs a whole number, 0 or more, as in max(0, floor(n)).")
	case v.N > limit.Dice:
		return value.Overflow("%s is over the limit of %s dice in a throw",
			names.Thousands(v.N), names.Thousands(limit.Dice)).Hintf("Throw fewer dice.")
	}
	return nil
})

var pickSides = &ir.Native{Role: ir.Sizes, Run: func(_ *ir.Context, args values) (value.Value, error) {
	if len(args[0].Items()) == 0 {
		return value.Value{}, emptyList("pick from")
	}
	return value.Int(int64(len(args[0].Items()))), nil
}}
