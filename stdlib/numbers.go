package stdlib

import (
	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

var numberBuiltins = []*Builtin{
	{
		Name: "floor", Usage: "floor(7 / 2)", params: []string{"x", "step"}, optional: 1,
		Help:  "Rounds down, to a whole number or to a multiple of the step: floor(-3/2) is -2.",
		lower: rounding(value.Floor, "rounded down", "rounded down to a multiple of"),
	},
	{
		Name: "ceil", Usage: "ceil(7 / 2)", params: []string{"x", "step"}, optional: 1,
		Help:  "Rounds up, to a whole number or to a multiple of the step.",
		lower: rounding(value.Ceil, "rounded up", "rounded up to a multiple of"),
	},
	{
		Name: "round", Usage: "round(37%, 5%)", params: []string{"x", "step"}, optional: 1,
		Help:  "Rounds to the nearest whole number or multiple of the step, taking halves away from zero.",
		lower: rounding(value.Round, "to the nearest whole number", "to the nearest"),
	},
	{
		Name: "abs", Usage: "abs(-3)", params: []string{"x"},
		Help: "The number without its sign.",
		lower: func(c call) *ir.Node {
			args, t := c.amounts()
			return c.Apply(absolute, t, args...)
		},
	},
	{
		Name: "mod", Usage: "mod(7, 3)", params: []string{"x", "divisor"},
		Help: "The remainder, which has the sign of the divisor: mod(-1, 6) is 5.",
		lower: func(c call) *ir.Node {
			args, t := c.amounts()
			return c.Apply(modulo, t, args...)
		},
	},
	{
		Name: "min", Usage: "min(3, 5)", params: []string{"x"}, variadic: true,
		Help:  "The lowest of several values, or of one list.",
		lower: extreme(ir.Lowest, ops.Min),
	},
	{
		Name: "max", Usage: "max(3, 5)", params: []string{"x"}, variadic: true,
		Help:  "The highest of several values, or of one list.",
		lower: extreme(ir.Highest, ops.Max),
	},
	{
		Name: "clamp", Usage: "clamp(d6 + 2, 1, 6)", params: []string{"x", "low", "high"},
		Help: "The value, held between low and high.",
		lower: func(c call) *ir.Node {
			args, t := c.Alike(c.hint)
			if !orders(t) {
				return c.wrong(args[0].As(t), "numbers or words")
			}
			return ops.Clamp(c.At, t, args[0], args[1], args[2])
		},
	},
	{
		Name: "shift", Usage: "shift(quality.raw, 1)", params: []string{"word", "n", "list"}, optional: 1,
		Help: "The word n places along its set, or the item n places along a list, stopping at the ends.",
		lower: func(c call) *ir.Node {
			if c.n == 3 {
				list, item := c.listAt(2, c.hint)
				return c.Apply(shiftItem, item, c.Need(0, item), ops.Whole(c.Need(1, value.Number), "a shift"), list)
			}
			word, n := c.Check(0, c.hint), c.Need(1, value.Number)
			if word.Type.Kind != value.WordKind {
				return c.wrong(word, "a word, or else a list to move along as its third value")
			}
			return c.Apply(shiftWord, word.Type, word, ops.Whole(n, "a shift"))
		},
	},
}

func (c call) amounts() ([]*ir.Node, *value.Type) {
	args, t := c.Alike(nil)
	switch {
	case t.IsNumber():
		return args, value.Number
	case !t.IsAmount():
		return args, c.wrong(args[0].As(t), "a number").Type
	}
	return args, t
}

func rounding(round func(value.Value) value.Value, toWhole, toStep string) func(call) *ir.Node {
	whole := ops.Worded("$1, "+toWhole, ops.Safe(func(_ *ir.Context, args values) value.Value { return round(args[0]) }))
	whole.Rising, whole.Whole = true, true
	stepped := ops.Worded("$1, "+toStep+" $2", &ir.Native{Run: func(_ *ir.Context, args values) (value.Value, error) {
		if args[1].Sign() <= 0 {
			return value.Value{}, diag.OutOfRange.Problem("cannot round to a step of %s", value.Decimal(args[1])).
				Hintf("The step must be above 0.")
		}
		steps, err := value.Div(args[0], args[1])
		if err != nil {
			return steps, err
		}
		return value.Mul(round(steps), args[1])
	}})
	return func(c call) *ir.Node {
		args, t := c.amounts()
		switch {
		case c.n == 2:
			return c.Apply(stepped, t, args...)
		case t.Kind == value.PercentKind:
			c.Report(diag.WrongType.Errorf(args[0].Span, "%s is a percent, so %s needs a step",
				names.Short(args[0].Span.Text()), c.builtin.Name).
				Hintf("For a share of a number write `of`, as in %[1]s(50%% of men). To round the percent itself, write %[1]s(p, 1%%).", c.builtin.Name))
			return c.Broken()
		}
		return c.Apply(whole, t, args...)
	}
}

var absolute = ops.Worded("$1, ignoring any minus sign", &ir.Native{Safe: true, Run: func(_ *ir.Context, args values) (value.Value, error) {
	if args[0].Sign() < 0 {
		return value.Sub(value.Int(0), args[0])
	}
	return args[0], nil
}})

var modulo = ops.Worded("what is left of $1 after dividing by $2", &ir.Native{Run: func(_ *ir.Context, args values) (value.Value, error) {
	times, err := value.Div(args[0], args[1])
	if err != nil {
		return times, err
	}
	used, err := value.Mul(value.Floor(times), args[1])
	if err != nil {
		return used, err
	}
	return value.Sub(args[0], used)
}})

func extreme(end ir.Style, ofSeveral func(ir.At, ...*ir.Node) *ir.Node) func(call) *ir.Node {
	return func(c call) *ir.Node {
		if c.n > 1 {
			args, t := c.Alike(c.hint)
			if !orders(t) {
				return c.wrong(args[0].As(t), "several numbers or words, or one list of them")
			}
			return ofSeveral(c.At, args...).As(t)
		}
		list, item := c.orderedList(c.hint)
		return c.Apply(firstItem("find the "+c.builtin.Name+" of"), item, ops.Keep(c.At, end, list, c.Int(1)))
	}
}

var shiftWord = ops.Worded("$1, moved along by $2", ops.Safe(func(c *ir.Context, args values) value.Value {
	return value.Int(ops.Along(args[0].N, args[1].N, len(c.Node.Type.Words.Words)))
}))
