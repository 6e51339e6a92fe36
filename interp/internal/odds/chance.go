package odds

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
)

// A chance is a probability, or a weight on the way to one. The zero chance is 0.
//
// It is exact unless it is rough, which only a loop over endless states makes it. An exact
// one is not kept in lowest terms, since finding them would take most of the time. Instead
// its denominator is kept as powers of the primes that dice have, so that two are brought
// to a common denominator without any division.
type chance struct {
	num   big.Int
	den   denominator
	f     float64 // its value if it is rough; otherwise that, or 0 until it is asked for
	rough bool
}

var primes = [...]int64{2, 3, 5, 7, 11, 13, 17, 19}

type denominator struct {
	powers [len(primes)]int32
	rest   *big.Int // the other factors, or nil for none; never changed
}

// restTimes returns the other factors of a product of denominators.
func (d *denominator) restTimes(other *denominator) *big.Int {
	if d.rest == nil || other.rest == nil {
		return cmp.Or(d.rest, other.rest)
	}
	return new(big.Int).Mul(d.rest, other.rest)
}

func (d *denominator) product() *big.Int {
	product := big.NewInt(1)
	for i, power := range d.powers {
		if power > 0 && i == 0 {
			product.Lsh(product, uint(power))
		} else if power > 0 {
			product.Mul(product, new(big.Int).Exp(big.NewInt(primes[i]), big.NewInt(int64(power)), nil))
		}
	}
	if d.rest != nil {
		product.Mul(product, d.rest)
	}
	return product
}

var one = big.NewInt(1)

// divideOut divides n by a prime as often as it can, up to most times, and returns how often.
func divideOut(n *big.Int, prime int64, most int32) (times int32) {
	if prime == 2 {
		times = min(most, int32(n.TrailingZeroBits()))
		n.Rsh(n, uint(times))
		return times
	}
	var quotient, remainder big.Int
	for divisor, step := big.NewInt(prime), int32(1); times < most; {
		switch quotient.QuoRem(n, divisor, &remainder); {
		case remainder.Sign() == 0 && step <= most-times:
			n.Set(&quotient)
			times, step = times+step, 2*step // where one factor is, many often are
			divisor.Mul(divisor, divisor)
		case step == 1:
			return times
		default:
			divisor, step = divisor.SetInt64(prime), 1
		}
	}
	return times
}

// ratio returns num/den, and takes over both.
func ratio(num, den *big.Int) *chance {
	c := &chance{}
	c.num.SetBits(num.Bits())
	if num.Sign() < 0 {
		c.num.Neg(&c.num)
	}
	for i := 0; i < len(primes) && den.Cmp(one) != 0; i++ {
		c.den.powers[i] = divideOut(den, primes[i], math.MaxInt32)
	}
	if den.Cmp(one) != 0 {
		c.den.rest = den
	}
	return c
}

func fraction(num, den int64) *chance { return ratio(big.NewInt(num), big.NewInt(den)) }

func roughly(f float64) *chance { return &chance{f: f, rough: true} }

// clear makes c 0, keeping its memory.
func (c *chance) clear() *chance {
	c.num.SetInt64(0)
	c.f, c.rough = 0, false
	return c
}

func (c *chance) isZero() bool { return c.num.Sign() == 0 && c.f == 0 }

// reduce puts c in its lowest terms.
func (c *chance) reduce() {
	if c.rough || c.num.Sign() == 0 {
		return
	}
	for i, power := range c.den.powers {
		c.den.powers[i] -= divideOut(&c.num, primes[i], power)
	}
	if c.den.rest != nil {
		common := new(big.Int).GCD(nil, nil, &c.num, c.den.rest)
		c.num.Quo(&c.num, common)
		if c.den.rest = common.Quo(c.den.rest, common); c.den.rest.Cmp(one) == 0 {
			c.den.rest = nil
		}
	}
}

// rat returns an exact chance in its lowest terms.
func (c *chance) rat() *big.Rat {
	r := new(big.Rat).SetInt64(0)
	if c.num.Sign() != 0 {
		c.reduce()
		r.Num().Set(&c.num) // these are references into r, so there is no second search for common factors
		r.Denom().Set(c.den.product())
	}
	return r
}

func (c *chance) float() float64 {
	if !c.rough && c.f == 0 && c.num.Sign() != 0 {
		c.f = quotient(&c.num, c.den.product())
	}
	return c.f
}

// quotient returns the float nearest to num/den.
func quotient(num, den *big.Int) float64 {
	if num.BitLen() <= 53 && den.BitLen() <= 53 {
		return float64(num.Int64()) / float64(den.Int64())
	}
	var x, y big.Float
	f, _ := x.SetPrec(128).Quo(x.SetInt(num), y.SetPrec(128).SetInt(den)).Float64()
	return f
}

var primeBits = func() (sizes [len(primes)]float64) {
	for i, prime := range primes {
		sizes[i] = math.Log2(float64(prime))
	}
	return sizes
}()

// surprise returns about -log2 of c, quickly.
func (c *chance) surprise() float64 {
	if c.rough {
		return -math.Log2(c.f)
	}
	words := c.num.Bits()
	top := math.Float64bits(float64(words[len(words)-1])) // read as a number, a float's bits are nearly its logarithm
	size := 1023 - float64(top)/(1<<52) - float64(bits.UintSize*(len(words)-1))
	for i := range c.den.powers {
		size += float64(c.den.powers[i]) * primeBits[i]
	}
	if c.den.rest != nil {
		size += float64(c.den.rest.BitLen())
	}
	return max(size, 0)
}

// A calculator does arithmetic on chances, and counts what it costs.
type calculator struct {
	work          int64
	product, wide big.Int
	powers        [len(primes)][]*big.Int
	block         []big.Word
	blocks        int
}

// wordsPerWork is how many multiplications of machine words take as long as one step of the search.
const wordsPerWork = 100

func (k *calculator) multiply(z, x, y *big.Int) {
	k.work += int64((len(x.Bits()) + 1) * (len(y.Bits()) + 4) / wordsPerWork)
	z.Mul(x, y)
}

func (k *calculator) power(prime int, n int32) *big.Int {
	const kept = 2000
	if n >= kept {
		return new(big.Int).Exp(big.NewInt(primes[prime]), big.NewInt(int64(n)), nil)
	}
	for known := &k.powers[prime]; len(*known) <= int(n); {
		next := big.NewInt(1)
		if len(*known) > 0 {
			next.Mul((*known)[len(*known)-1], big.NewInt(primes[prime]))
		}
		*known = append(*known, next)
	}
	return k.powers[prime][n]
}

func (k *calculator) scale(n, by *big.Int) {
	k.multiply(&k.wide, n, by)
	n.Set(&k.wide)
}

// raise multiplies n by a power of a prime.
func (k *calculator) raise(n *big.Int, prime int, power int32) {
	if prime == 0 {
		n.Lsh(n, uint(power))
	} else {
		k.scale(n, k.power(prime, power))
	}
}

// makeRoom gives n, which is 0, space for some words, from a larger block to spare the allocations.
func (k *calculator) makeRoom(n *big.Int, words int) {
	if cap(n.Bits()) >= words {
		return
	}
	if words += words / 4; words > len(k.block) {
		k.blocks++
		k.block = make([]big.Word, max(words, 64<<min(k.blocks, 5)))
	}
	n.SetBits(k.block[:0:words])
	k.block = k.block[words:]
}

// addProduct adds a × b to total.
func (k *calculator) addProduct(total, a, b *chance) {
	k.work++
	if total.rough || a.rough || b.rough {
		*total = chance{f: total.float() + a.float()*b.float(), rough: true}
		return
	}
	if a.num.Sign() == 0 || b.num.Sign() == 0 {
		return
	}
	if total.f = 0; total.num.Sign() == 0 {
		k.makeRoom(&total.num, len(a.num.Bits())+len(b.num.Bits())+1)
		k.multiply(&total.num, &a.num, &b.num)
		for i := range total.den.powers {
			total.den.powers[i] = a.den.powers[i] + b.den.powers[i]
		}
		total.den.rest = a.den.restTimes(&b.den)
		return
	}
	k.multiply(&k.product, &a.num, &b.num)
	k.align(total, &a.den, &b.den)
	total.num.Add(&total.num, &k.product)
}

// align brings total, and the product over a × b, to one denominator.
func (k *calculator) align(total *chance, a, b *denominator) {
	for i := range a.powers {
		power := a.powers[i] + b.powers[i]
		if more := power - total.den.powers[i]; more > 0 {
			k.raise(&total.num, i, more)
			total.den.powers[i] = power
		} else if more < 0 {
			k.raise(&k.product, i, -more)
		}
	}
	switch ours, theirs := total.den.rest, a.restTimes(b); {
	case ours == theirs:
	case theirs == nil:
		k.scale(&k.product, ours)
	case ours == nil:
		k.scale(&total.num, theirs)
		total.den.rest = theirs
	case ours.Cmp(theirs) != 0:
		k.work += gcdCost(ours, theirs)
		common := new(big.Int).GCD(nil, nil, ours, theirs)
		k.scale(&k.product, new(big.Int).Quo(ours, common))
		k.scale(&total.num, common.Quo(theirs, common))
		total.den.rest = common.Mul(common, ours)
	}
}

func gcdCost(a, b *big.Int) int64 {
	words := int64(max(len(a.Bits()), len(b.Bits())))
	return 2 + 2*words + words*words/20
}

// certain is 1. It is shared between goroutines, so its float is filled in from the start.
var certain = &chance{num: *big.NewInt(1), f: 1}

func (k *calculator) add(total, a *chance) {
	if !total.rough && !a.rough && total.num.Sign() != 0 && total.den == a.den {
		total.num.Add(&total.num, &a.num)
		total.f = 0
		return
	}
	k.addProduct(total, a, certain)
}

func (k *calculator) times(a, b *chance) *chance {
	product := &chance{}
	k.addProduct(product, a, b)
	return product
}

func (k *calculator) inverse(c *chance) *chance {
	if c.rough {
		return roughly(1 / c.f)
	}
	k.reduce(c)
	return ratio(c.den.product(), new(big.Int).Set(&c.num))
}

func (k *calculator) reduce(c *chance) {
	k.work += gcdCost(&c.num, one)
	c.reduce()
}

// raised returns a to a power.
func (k *calculator) raised(a *chance, n int) *chance {
	result := certain
	for ; n > 0; n >>= 1 {
		if n&1 == 1 {
			result = k.times(result, a)
		}
		if n > 1 {
			a = k.times(a, a)
		}
	}
	return result
}
