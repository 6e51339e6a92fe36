package value

import (
	"math"
	"math/big"
	"testing"
)

// The quick paths must agree with math/big, above all at the edges where they give way to it.
func TestArithmeticAgreesWithBig(t *testing.T) {
	var numbers []*big.Rat
	edges := []int64{1, 2, 3, 256, 257, math.MaxInt32 - 1, math.MaxInt32, 1 << 32, 1 << 62, math.MaxInt64}
	for _, n := range append(edges, 0) {
		for _, d := range edges {
			numbers = append(numbers, big.NewRat(n, d), big.NewRat(-n, d))
		}
	}
	numbers = append(numbers, big.NewRat(math.MinInt64, 1), big.NewRat(math.MinInt64, 3))
	operations := map[string]struct {
		ours   func(a, b Value) (Value, error)
		theirs func(z, a, b *big.Rat) *big.Rat
	}{"+": {Add, (*big.Rat).Add}, "-": {Sub, (*big.Rat).Sub}, "*": {Mul, (*big.Rat).Mul}, "/": {Div, (*big.Rat).Quo}}
	for _, x := range numbers {
		for _, y := range numbers {
			a, _ := FromRat(x)
			b, _ := FromRat(y)
			if Compare(a, b) != x.Cmp(y) {
				t.Fatalf("%v and %v compare wrongly", x, y)
			}
			for name, op := range operations {
				got, err := op.ours(a, b)
				if name == "/" && y.Sign() == 0 {
					if err == nil {
						t.Fatalf("%v / 0 gave no error", x)
					}
					continue
				}
				want := op.theirs(new(big.Rat), x, y)
				if size, _ := want.Float64(); err != nil && math.Abs(size) < 4e18 || err == nil && got.Rat().Cmp(want) != 0 {
					t.Fatalf("%v %s %v gave %v, %v; want %v", x, name, y, got.Rat(), err, want)
				}
			}
		}
	}
}

func TestAppendLeavesEarlierListsAlone(t *testing.T) {
	base, _ := ListOf(make([]Value, 0, 8)).Append(Int(1))
	first, _ := base.Append(Int(2))
	second, _ := base.Append(Int(3))
	for want, list := range map[string]Value{"1": base, "1 and 2": first, "1 and 3": second} {
		if got := Heap(nil).Print(List(Number), list); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
