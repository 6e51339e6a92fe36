package stdlib

import (
	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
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
		lower: extreme(ir.Lowest, lower),
	},
	{
		Name: "max", Usage: "max(3, 5)", params: []string{"x"}, variadic: true,
		Help:  "The highest of several values, or of one list.",
		lower: extreme(ir.Highest, higher),
	},
	{
		Name: "clamp", Usage: "clamp(d6 + 2, 1, 6)", params: []string{"x", "low", "high"},
		Help: "The value, held between low and high.",
		lower: func(c call) *ir.Node {
			args, t := c.Alike(c.hint)
			if !t.IsOrdered() {
				return c.wrong(args[0].As(t), "numbers or words")
			}
			return Clamp(c.At, t, args[0], args[1], args[2])
		},
	},
	{
		Name: "shift", Usage: "shift(quality.raw, 1)", params: []string{"word", "n"},
		Help: "The word n places along its set, stopping at the ends.",
		lower: func(c call) *ir.Node {
			word, n := c.Check(0, c.hint), c.Need(1, value.Number)
			if word.Type.Kind != value.WordKind {
				return c.wrong(word, "a word")
			}
			return c.Apply(shiftWord, word.Type, word, Whole(n, "a shift"))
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
	whole := worded("$1, "+toWhole, safe(func(_ *ir.Context, args values) value.Value { return round(args[0]) }))
	whole.Rising, whole.Whole = true, true
	stepped := worded("$1, "+toStep+" $2", &ir.Native{Run: func(_ *ir.Context, args values) (value.Value, error) {
		if args[1].Sign() <= 0 {
			return value.Value{}, diag.Problem("cannot round to a step of %s", value.Decimal(args[1])).Hintf("The step must be above 0.")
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
			c.Report(diag.Errorf(args[0].Span, "%s is a percent, so %s needs a step", names.Short(args[0].Span.Text()), c.builtin.Name).
				Hintf("For a share of a number write `of`, as in %[1]s(50%% of men). To round the percent itself, write %[1]s(p, 1%%).", c.builtin.Name))
			return c.Broken()
		}
		return c.Apply(whole, t, args...)
	}
}

var absolute = worded("$1, ignoring any minus sign", &ir.Native{Safe: true, Run: func(_ *ir.Context, args values) (value.Value, error) {
	if args[0].Sign() < 0 {
		return value.Sub(value.Int(0), args[0])
	}
	return args[0], nil
}})

var modulo = worded("what is left of $1 after dividing by $2", &ir.Native{Run: func(_ *ir.Context, args values) (value.Value, error) {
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

// best picks the argument that compares furthest in one direction.
func best(direction int) *ir.Native {
	quick := func(a, b value.Value) (value.Value, bool) { return value.Int(max(a.N, b.N)), a.Plain() && b.Plain() }
	if direction < 0 {
		quick = func(a, b value.Value) (value.Value, bool) { return value.Int(min(a.N, b.N)), a.Plain() && b.Plain() }
	}
	return &ir.Native{Safe: true, Rising: true, Quick: quick, Run: func(_ *ir.Context, args values) (value.Value, error) {
		found := args[0]
		for _, v := range args[1:] {
			if value.Compare(v, found) == direction {
				found = v
			}
		}
		return found, nil
	}}
}

var lower, higher = phrased(bestPhrase("lower", "lowest"), best(-1)), phrased(bestPhrase("higher", "highest"), best(1))

// Min returns the lower of two values.
func Min(at ir.At, a, b *ir.Node) *ir.Node { return at.Apply(lower, a.Type, a, b) }

// Max returns the higher of two values.
func Max(at ir.At, a, b *ir.Node) *ir.Node { return at.Apply(higher, a.Type, a, b) }

func extreme(end ir.Style, ofSeveral *ir.Native) func(call) *ir.Node {
	return func(c call) *ir.Node {
		if c.n > 1 {
			args, t := c.Alike(c.hint)
			if !t.IsOrdered() {
				return c.wrong(args[0].As(t), "several numbers or words, or one list of them")
			}
			for len(args) > 2 && len(args) < 10 { // two at a time is quicker
				args = append([]*ir.Node{c.Apply(ofSeveral, t, args[:2]...)}, args[2:]...)
			}
			return c.Apply(ofSeveral, t, args...)
		}
		list, item := c.orderedList(c.hint)
		return c.Apply(firstItem("find the "+c.builtin.Name+" of"), item, Keep(c.At, end, list, c.Int(1)))
	}
}

// Clamp holds x between low and high.
func Clamp(at ir.At, t *value.Type, x, low, high *ir.Node) *ir.Node {
	return at.Apply(clamp, t, x, low, high)
}

var clamp = worded("$1, held between $2 and $3", &ir.Native{Rising: true, Run: func(c *ir.Context, args values) (value.Value, error) {
	x, low, high := args[0], args[1], args[2]
	switch {
	case value.Compare(low, high) > 0:
		return x, diag.Problem("the low limit, %s, is above the high one, %s", c.Heap.Print(c.Node.Type, low), c.Heap.Print(c.Node.Type, high)).
			Hintf("Put the lower one first.")
	case value.Compare(x, low) < 0:
		return low, nil
	case value.Compare(x, high) > 0:
		return high, nil
	}
	return x, nil
}})

var shiftWord = worded("$1, moved along by $2", safe(func(c *ir.Context, args values) value.Value {
	return value.Int(along(args[0].N, args[1].N, len(c.Node.Type.Words.Words)))
}))

// along moves some places among n, stopping at the ends.
func along(from, places int64, n int) int64 {
	return from + min(max(places, -from), int64(n-1)-from)
}
