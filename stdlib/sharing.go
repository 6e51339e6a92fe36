package stdlib

import (
	"fmt"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/ops"
	"rulesrun/internal/value"
)

func shareOut(c call) *ir.Node {
	score := c.Need(0, value.Number)
	die := c.Check(1, nil)
	list, item := c.listAt(2, c.hint)
	if !die.Is(ir.Apply, ir.Range) {
		if !die.Type.IsUnknown() {
			c.Report(diag.WrongType.Errorf(die.Span, "share_out needs the lowest and highest scores here, not %s",
				names.Short(die.Span.Text())).Hintf("Write them with two dots between, as in %s.", c.builtin.Usage))
		}
		return c.Broken()
	}
	s := c.Steps()
	score = s.Hold(score)
	low := s.Hold(die.Args[0])
	high := s.Hold(die.Args[1])
	args := []*ir.Node{s.Hold(list), score, low, high}
	chosen := s.Hold(c.Apply(shareHolder, item, args...))
	s.Add(c.Tell(ir.Remark, c.Apply(shareWorking, value.Text, args...),
		c.Apply(shareOutcome, value.Text, args...), score))
	return s.Give(chosen)
}

// A sharing is the scores of a die, shared among the items of a list.
// Where they do not divide evenly, the later items have the odd ones.
type sharing struct {
	items      values
	low, sides int64
}

// share takes the list, the score, and the die's lowest and highest scores.
// It returns the sharing, and the index of the item that holds the score.
func share(args values) (sharing, int, error) {
	score, low, high := args[1], args[2].N, args[3].N
	s := sharing{items: args[0].Items(), low: low, sides: high - low + 1}
	switch {
	case len(s.items) == 0:
		return s, 0, emptyList("share a die out among")
	case low > high:
		return s, 0, diag.WrongWayRound.Problem("the lowest score, %d, is above the highest, %d", low, high).
			Hintf("Put the lower one first, as in 1..100.")
	case uint64(high-low) >= limit.Sides:
		return s, 0, value.Overflow("%d..%d is over the limit of %s sides on a die",
			low, high, names.Thousands(limit.Sides)).Hintf("Use a smaller die.")
	case value.Compare(score, args[2]) < 0:
		score = args[2]
	case value.Compare(score, args[3]) > 0:
		score = args[3]
	}
	// The score may be a fraction, so this is done exactly: ceil((score - low + 1) * items / sides).
	place, err := value.Sub(score, args[2])
	if err == nil {
		place, err = value.Add(place, value.Int(1))
	}
	if err == nil {
		place, err = value.Mul(place, value.Fraction(int64(len(s.items)), s.sides))
	}
	if err != nil {
		return s, 0, err
	}
	return s, int(value.Ceil(place).N - 1), nil
}

// band words the whole scores that an item holds. With more items than scores, some hold none.
func (s sharing) band(i int) string {
	n := int64(len(s.items))
	from := s.low + int64(i)*s.sides/n
	to := s.low + int64(i+1)*s.sides/n - 1
	switch {
	case from > to:
		return ""
	case from == to:
		return fmt.Sprint(from)
	case from < 0:
		return fmt.Sprintf("%d to %d", from, to)
	}
	return fmt.Sprintf("%d-%d", from, to)
}

var shareHolder = ops.Worded("the one of $1 whose even share of $3 to $4 holds $2", &ir.Native{
	Picks: true,
	Run: func(_ *ir.Context, args values) (value.Value, error) {
		s, i, err := share(args)
		if err != nil {
			return value.Value{}, err
		}
		return s.items[i], nil
	},
})

// shareOutcome words the item that holds the score, and its band, for the short working.
var shareOutcome = &ir.Native{Prints: true, Run: func(c *ir.Context, args values) (value.Value, error) {
	s, chosen, err := share(args)
	if err != nil {
		return value.Value{}, err
	}
	outcome := names.Short(c.Heap.Print(c.Node.Args[0].Type.Item, s.items[chosen]))
	if band := s.band(chosen); band != "" {
		outcome += " (" + band + ")"
	}
	return value.TextOf(outcome), nil
}}

// mostBands is how many bands are listed in the working. Of more, only the one that was hit is given.
const mostBands = 12

var shareWorking = &ir.Native{Prints: true, Run: func(c *ir.Context, args values) (value.Value, error) {
	s, chosen, err := share(args)
	if err != nil {
		return value.Value{}, err
	}
	name := func(i int) string { return names.Short(c.Heap.Print(c.Node.Args[0].Type.Item, s.items[i])) }
	var bands []string
	if len(s.items) > mostBands {
		bands = append(bands, strings.TrimPrefix(fmt.Sprintf("%s, one of %d shares", s.band(chosen), len(s.items)), ", "))
	} else {
		for i := range s.items {
			if band := s.band(i); band != "" {
				bands = append(bands, band+" "+name(i))
			}
		}
	}
	return value.TextOf(fmt.Sprintf("%s (%s): %s", value.Decimal(args[1]), strings.Join(bands, ", "), name(chosen))), nil
}}
