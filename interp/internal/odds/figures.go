package odds

import (
	"math"
	"math/big"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

// z95 is how many standard errors hold a figure 19 times in 20.
const z95 = 1.959964

// Margin returns how far a chance that was seen in some runs may be out, 19 times in 20; with no runs, 0.
// It is the longer arm of Wilson's interval, which unlike the usual formula stays honest near 0 and 1.
func Margin(p float64, runs int64) float64 {
	if runs <= 0 {
		return 0
	}
	p = min(max(p, 0), 1) // a sum of chances may be out by a rounding
	n := float64(runs)
	z2 := z95 * float64(z95)
	centre := (p + z2/(2*n)) / (1 + z2/n)
	return math.Abs(centre-p) + z95*math.Sqrt(p*(1-p)/n+z2/(4*n*n))/(1+z2/n)
}

// An Average is the mean of the outcomes that are numbers.
type Average struct {
	Mean float64
	// Margin is how far Mean may be out, 19 times in 20, if it was simulated.
	Margin float64
	// Settled says that the mean can be trusted. In an endless loop it cannot if outcomes
	// almost as unlikely as the remainder still move it, as when a stake keeps doubling.
	Settled bool
}

// Average returns the mean, and reports whether any outcome is a number.
func (a *Answer) Average() (Average, bool) {
	weight := a.sum(func(_, p float64) float64 { return p })
	if weight == 0 {
		return Average{}, false
	}
	// Dividing each chance first gives a lone outcome a share of just 1, so a constant is its own mean.
	mean := a.sum(func(x, p float64) float64 { return x * (p / weight) })
	average := Average{Mean: mean, Settled: a.settles(mean)}
	if a.Mean != nil {
		average.Mean, _ = a.Mean.Float64()
	}
	if a.Runs > 0 {
		// A sum of squares, which no rounding can take below 0.
		variance := a.sum(func(x, p float64) float64 { return (x - mean) * (x - mean) * (p / weight) })
		average.Margin = z95 * math.Sqrt(variance/(weight*float64(a.Runs)))
	}
	return average, true
}

// sum adds up a term for each outcome that is a number, x, with its chance, p.
func (a *Answer) sum(term func(x, p float64) float64) float64 {
	total := 0.0
	for _, outcome := range a.Outcomes {
		if v, _, ok := value.Amount(outcome.Value); ok {
			total += term(v.Float(), outcome.P)
		}
	}
	return total
}

func (a *Answer) settles(mean float64) bool {
	tail := a.sum(func(x, p float64) float64 {
		if p >= Remainder {
			return 0
		}
		return math.Abs(x) * p
	})
	return a.Remainder == 0 || tail < 1e-6*max(1, math.Abs(mean))
}

// scalar returns the value of an outcome that is not a list or a record.
func (o Outcome) scalar() value.Value {
	v, _, _ := value.Amount(o.Value)
	return v
}

// Yes returns the chance of yes, for a question whose answer is yes or no.
func (a *Answer) Yes() Share {
	for _, outcome := range a.Outcomes {
		if outcome.scalar() == value.Yes {
			return outcome.Share
		}
	}
	return Share{}
}

// OrderTexts puts outcomes that are text in the order that f gives them, such as that of a table's rows.
func (a *Answer) OrderTexts(f *ir.Func) {
	t := f.Result
	if t.Kind == value.RowKind {
		t = t.Record.Fields[0].Type
	}
	if t.Kind != value.TextKind {
		return
	}
	// Ranks are below 0, so that a text that is not written anywhere comes last.
	written := constants(f)
	rank := map[string]int{}
	for i, v := range slices.Backward(written) {
		if v.IsText() {
			rank[v.Text()] = i - len(written)
		}
	}
	slices.SortStableFunc(a.Outcomes, func(a, b Outcome) int {
		return rank[a.scalar().Text()] - rank[b.scalar().Text()]
	})
}

// constants returns the values that are written in f and in all that it calls, with lists taken apart.
func constants(f *ir.Func) []value.Value {
	var found []value.Value
	f.Reach(func(n *ir.Node) {
		switch {
		case n.Op != ir.Const:
		case n.Value.IsList():
			found = append(found, n.Value.Items()...)
		default:
			found = append(found, n.Value)
		}
	})
	return found
}

// SimplestNear returns the first fraction, of the continued fraction of x, that is as near
// to it as an endless loop is followed. So the mean of an exploding d6 is 21/5.
func SimplestNear(x float64) *big.Rat {
	exact := new(big.Rat).SetFloat64(x)
	num, den := new(big.Int).Set(exact.Num()), new(big.Int).Set(exact.Denom())
	p, q := big.NewInt(1), big.NewInt(0)
	oldP, oldQ := big.NewInt(0), big.NewInt(1)
	for {
		// Euclid's algorithm gives the terms, and each fraction is the term times the last plus the one before.
		whole, rest := new(big.Int).DivMod(num, den, new(big.Int))
		oldP.Add(oldP, new(big.Int).Mul(whole, p))
		oldQ.Add(oldQ, new(big.Int).Mul(whole, q))
		p, oldP = oldP, p
		q, oldQ = oldQ, q
		near := new(big.Rat).SetFrac(p, q)
		f, _ := near.Float64()
		if rest.Sign() == 0 || math.Abs(f-x) <= Remainder*max(1, math.Abs(x)) {
			return near
		}
		num, den = den, rest
	}
}
