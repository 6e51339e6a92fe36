package value

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
)

// smallDens lets the common fractions share their denominators.
var smallDens = func() *[257]ref {
	var dens [257]ref
	for d := range dens {
		dens[d].den = int64(d)
	}
	return &dens
}()

// Fraction returns n/d in its lowest terms; d must be positive.
func Fraction(n, d int64) Value {
	g := gcd(n, d)
	n, d = n/g, d/g
	switch {
	case d == 1:
		return Int(n)
	case d < int64(len(smallDens)):
		return Value{n, &smallDens[d]}
	}
	return Value{n, &ref{den: d}}
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// FromRat returns r, which it takes over, as a number.
func FromRat(r *big.Rat) (Value, error) {
	if r.Num().IsInt64() && r.Denom().IsInt64() {
		return Fraction(r.Num().Int64(), r.Denom().Int64()), nil
	}
	if new(big.Int).Quo(r.Num(), r.Denom()).BitLen() > 62 {
		return Value{}, Overflow("this number is too large").Hintf("Numbers go up to about 9,000,000,000,000,000,000.")
	}
	if r.Denom().BitLen() > limit.Fineness {
		return Value{}, Overflow("this fraction is too fine to hold exactly").
			Hintf("Round it as you go, as in round(x, 0.01).")
	}
	return Value{0, &ref{big: r}}, nil
}

// Overflow makes an error that says that a limit was passed.
func Overflow(format string, args ...any) *diag.Diagnostic {
	d := diag.OverLimit.Problem(format, args...)
	d.Limit = true
	return d
}

// ParseNumber reads digits with an optional sign and decimal point.
func ParseNumber(s string) (Value, error) {
	if n, err := strconv.ParseInt(s, 10, 64); err == nil {
		return Int(n), nil
	}
	if len(s) > 100 {
		return Value{}, diag.OverLimit.Problem("this number has too many digits").Hintf("The limit is 100.")
	}
	whole, decimals, _ := strings.Cut(s, ".")
	digits, ok := new(big.Int).SetString(whole+decimals, 10)
	if !ok || strings.ContainsAny(decimals, "+-") {
		return Value{}, diag.NotANumber.Problem("%s is not a number", s)
	}
	scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(len(decimals))), nil)
	return FromRat(new(big.Rat).SetFrac(digits, scale))
}

// Rat returns a number as a fraction, which must not be changed.
func (v Value) Rat() *big.Rat {
	switch {
	case v.ref == nil:
		return new(big.Rat).SetInt64(v.N)
	case v.ref.big != nil:
		return v.ref.big
	}
	return big.NewRat(v.N, v.ref.den)
}

// Float returns the float nearest to a number.
func (v Value) Float() float64 {
	if n, d, ok := v.small(); ok {
		return float64(n) / float64(d)
	}
	f, _ := v.Rat().Float64()
	return f
}

// Sign returns -1, 0 or 1.
func (v Value) Sign() int {
	if v.ref != nil && v.ref.big != nil {
		return v.ref.big.Sign()
	}
	return cmp.Compare(v.N, 0)
}

// small returns a number's terms if they can be cross-multiplied without overflow.
func (v Value) small() (n, d int64, ok bool) {
	d = 1
	if v.ref != nil {
		d = v.ref.den
	}
	return v.N, d, d > 0 && d < math.MaxInt32 && v.N < math.MaxInt32 && v.N > -math.MaxInt32
}

func compareNumbers(a, b Value) int {
	an, ad, aok := a.small()
	bn, bd, bok := b.small()
	if aok && bok {
		return cmp.Compare(an*bd, bn*ad)
	}
	return a.Rat().Cmp(b.Rat())
}

// Add returns a + b.
func Add(a, b Value) (Value, error) {
	if sum := a.N + b.N; a.ref == nil && b.ref == nil && (sum > a.N) == (b.N > 0) {
		return Int(sum), nil
	}
	an, ad, aok := a.small()
	bn, bd, bok := b.small()
	if aok && bok {
		return Fraction(an*bd+bn*ad, ad*bd), nil
	}
	return FromRat(new(big.Rat).Add(a.Rat(), b.Rat()))
}

// Sub returns a - b.
func Sub(a, b Value) (Value, error) {
	an, ad, aok := a.small()
	bn, bd, bok := b.small()
	if aok && bok {
		return Fraction(an*bd-bn*ad, ad*bd), nil
	}
	return FromRat(new(big.Rat).Sub(a.Rat(), b.Rat()))
}

// Mul returns a * b.
func Mul(a, b Value) (Value, error) {
	if a.ref == nil && b.ref == nil && bits.Len64(uint64(max(a.N, -a.N)))+bits.Len64(uint64(max(b.N, -b.N))) < 63 {
		return Int(a.N * b.N), nil
	}
	an, ad, aok := a.small()
	bn, bd, bok := b.small()
	if aok && bok {
		return Fraction(an*bn, ad*bd), nil
	}
	return FromRat(new(big.Rat).Mul(a.Rat(), b.Rat()))
}

// Div returns a / b.
func Div(a, b Value) (Value, error) {
	if b.Sign() == 0 {
		return Value{}, diag.DivisionByZero.Problem("cannot divide %s by 0", Decimal(a)).
			Hintf("Test for 0 first, as in: if n is 0 then 0 else total / n")
	}
	an, ad, aok := a.small()
	bn, bd, bok := b.small()
	if aok && bok {
		sign := int64(b.Sign())
		return Fraction(sign*an*bd, sign*ad*bn), nil
	}
	return FromRat(new(big.Rat).Quo(a.Rat(), b.Rat()))
}

// Floor returns the highest whole number that is not above v.
func Floor(v Value) Value {
	switch {
	case v.ref == nil:
		return v
	case v.ref.big != nil:
		return Int(new(big.Int).Div(v.ref.big.Num(), v.ref.big.Denom()).Int64())
	case v.N < 0:
		return Int(v.N/v.ref.den - 1)
	}
	return Int(v.N / v.ref.den)
}

// Ceil returns the lowest whole number that is not below v.
func Ceil(v Value) Value {
	if v.ref == nil {
		return v
	}
	return Int(Floor(v).N + 1)
}

// Round returns the nearest whole number, taking halves away from zero.
func Round(v Value) Value {
	below := Floor(v)
	rest, _ := Sub(v, below) // less than 1, and no finer than v
	if side := Compare(rest, Fraction(1, 2)); side > 0 || side == 0 && v.Sign() > 0 {
		return Ceil(v)
	}
	return below
}

// Decimal prints a number to at most two decimal places.
func Decimal(v Value) string {
	if v.ref == nil {
		return strconv.FormatInt(v.N, 10)
	}
	s := strings.TrimSuffix(strings.TrimRight(v.Rat().FloatString(2), "0"), ".")
	if s == "-0" {
		return "0"
	}
	return s
}

// ParseAmount reads a number, a percent such as 50%, or a ratio such as 3:2.
func ParseAmount(s string) (*Type, Value, error) {
	if digits, ok := strings.CutSuffix(s, "%"); ok {
		v, err := ParseNumber(digits)
		return Percent, v, err
	}
	first, second, ok := strings.Cut(s, ":")
	a, err := ParseNumber(first)
	if !ok || err != nil {
		return Number, a, err
	}
	b, err := ParseNumber(second)
	if err != nil {
		return Ratio, a, err
	}
	if b.Sign() == 0 {
		return Ratio, a, diag.NotANumber.Problem("%s is not a ratio: its second number cannot be 0", s).
			Hintf("Write odds such as 6:1.")
	}
	a, err = Div(a, b)
	return Ratio, a, err
}
