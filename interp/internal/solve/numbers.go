package solve

import "math/big"

// A figure is a chance or a gain, as its place among a graph's figures. Few of them differ.
type figure int32

const (
	zero figure = iota
	one
)

type figures struct {
	exact  []fraction
	rough  []float
	places map[string]figure
	sums   map[[2]figure]figure
}

func newFigures() *figures {
	f := &figures{places: map[string]figure{}, sums: map[[2]figure]figure{}}
	f.of(new(big.Rat))
	f.of(big.NewRat(1, 1))
	return f
}

func (f *figures) of(r *big.Rat) figure {
	key := r.RatString()
	place, known := f.places[key]
	if !known {
		rough, _ := r.Float64()
		place = figure(len(f.exact))
		f.places[key], f.exact, f.rough = place, append(f.exact, fraction{r}), append(f.rough, float(rough))
	}
	return place
}

func (f *figures) sum(a, b figure) figure {
	total, known := f.sums[[2]figure{a, b}]
	if !known {
		total = f.of(f.exact[a].plus(f.exact[b]).Rat)
		f.sums[[2]figure{a, b}] = total
	}
	return total
}

// A number is what a game is solved in.
type number[T any] interface {
	plus(T) T
	times(T) T
	plusTimes(a, b T) T
	over(T) T
	isZero() bool
	// cost is the work of a sum with it, in the budget's units.
	cost() int
}

type float float64

func (a float) plus(b float) float  { return a + b }
func (a float) times(b float) float { return a * b }
func (a float) over(b float) float  { return a / b }
func (a float) isZero() bool        { return a == 0 }
func (a float) cost() int           { return 1 }

// plusTimes rounds the product by itself, so that no processor fuses the two steps and gets other digits.
func (a float) plusTimes(b, c float) float { return a + float(b*c) }

// A fraction is never changed.
type fraction struct{ *big.Rat }

func (a fraction) plus(b fraction) fraction {
	switch {
	case a.isZero():
		return b
	case b.isZero():
		return a
	}
	return fraction{new(big.Rat).Add(a.Rat, b.Rat)}
}

func (a fraction) times(b fraction) fraction {
	switch {
	case a.isOne() || b.isZero():
		return b
	case b.isOne() || a.isZero():
		return a
	}
	return fraction{product(a.Rat, b.Rat)}
}

func (a fraction) plusTimes(b, c fraction) fraction { return a.plus(b.times(c)) }

func (a fraction) over(b fraction) fraction { return fraction{new(big.Rat).Quo(a.Rat, b.Rat)} }
func (a fraction) isZero() bool             { return a.Sign() == 0 }
func (a fraction) isOne() bool              { return a.IsInt() && a.Sign() > 0 && a.Num().BitLen() == 1 }

// cost grows as the square of the length, as the finding of common factors does.
func (a fraction) cost() int {
	words := len(a.Denom().Bits())
	return 30 + 40*words + words*words
}

func (a fraction) float() float {
	rough, _ := a.Float64()
	return float(rough)
}
