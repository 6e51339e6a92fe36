package odds

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
	"rulesrun/interp/internal/reshape"
)

// Surveys are those of a question, and what has been found of them.
type surveys struct {
	drafts   map[*ir.Func]*reshape.Survey
	compiler *machine.Compiler
	found    map[string]*spread
	unpacked map[[2]int64]value.Value // lists of sums, by their length and as they are packed
}

func newSurveys(drafts map[*ir.Func]*reshape.Survey, compiler *machine.Compiler) *surveys {
	return &surveys{drafts, compiler, map[string]*spread{}, map[[2]int64]value.Value{}}
}

// errUnsurveyed says that a survey cannot be weighed, for some reason other than its size. Its pools must be listed.
var errUnsurveyed = fmt.Errorf("%w, as a survey", ErrTooLarge)

// A surveyor weighs the answers to a survey, from one position.
type surveyor struct {
	*engine
	*reshape.Survey
	args  []value.Value
	world machine.World
	dice  [][]kindOfDie // for each source
}

// A kindOfDie is some like dice.
type kindOfDie struct {
	*spread
	count int
}

// surveyed returns the spread of the survey at which a machine has stopped, or nil if it must go the long way.
func (e *engine) surveyed(m *machine.Machine) (*spread, error) {
	world := m.World()
	key := e.keyer.Call(m.Callee(), m.Args(), &world, e.cellsOf(m.Callee()))
	e.work += int64(len(key) / bytesPerWork)
	if found, known := e.surveys.found[string(key)]; known {
		return found, nil
	}
	id := string(key)
	s := &surveyor{engine: e, Survey: e.surveys.drafts[m.Node().Func], args: slices.Clone(m.Args()), world: world}
	if s.Chain && s.args[0].N < fewestChained {
		return nil, nil
	}
	found, err := s.weigh()
	if _, failed := errors.AsType[*Fault](err); s.Chain && (failed || errors.Is(err, ErrTooLarge)) {
		found, err = nil, e.afford(0)
	}
	if err == nil {
		e.surveys.found[id] = found
	}
	return found, err
}

// fewestChained is the size from which a chain is quicker die by die, counting the die for what it does once.
const fewestChained = 3

func (s *surveyor) weigh() (*spread, error) {
	found, err := s.throwDice()
	switch {
	case err != nil:
		return nil, err
	case s.Additive:
		found.branches, err = s.addUp()
	case len(s.Pools) == 1 && len(s.dice[0]) == 1 && len(s.Looks) == 1 && isEnd(&s.Looks[0]):
		found.branches, err = s.oneEnd(s.dice[0][0], &s.Looks[0])
	default:
		if found.branches, err = s.sweep(true); errors.Is(err, errUnpackable) {
			found.branches, err = s.sweep(false)
		}
	}
	if err != nil {
		return nil, err
	}
	return found, nil
}

func isEnd(look *reshape.Look) bool {
	return look.Code.Func == nil && (look.Kind == reshape.Highest || look.Kind == reshape.Lowest)
}

// oneEnd weighs a survey that asks only for the best or the worst of some like dice.
func (s *surveyor) oneEnd(dice kindOfDie, look *reshape.Look) ([]branch, error) {
	k, order := poolKey{dice.spread, ir.Lowest, dice.count, s.most(look)}, value.Compare
	if look.Kind == reshape.Highest {
		k.style, order = ir.Highest, falling
	}
	found, err := s.pool(k, order)
	return found.branches, err
}

func falling(a, b value.Value) int { return value.Compare(b, a) }

// most returns how many items a pool or a look keeps. If that is no such number, the rules fail before they look.
func (s *surveyor) most(p *reshape.Pool) int {
	if to := s.args[p.To]; to.Plain() {
		return int(min(max(to.N, 0), 1<<30))
	}
	return 0
}

// throwDice finds the spread of each kind of die. It returns a spread that has only their remainder.
func (s *surveyor) throwDice() (*spread, error) {
	followed := 0.0 // the logarithm of the chance that every die is
	s.dice = make([][]kindOfDie, len(s.Sources))
	for i, source := range s.Sources {
		for _, dice := range source.Dice {
			items, count := []value.Value{{}}, int(s.args[dice.Many].N)
			if dice.ForEach {
				items, count = s.args[dice.Many].Items(), 1
			}
			for j := 0; j < len(items) && count > 0; j++ {
				args := s.argsFor(dice.Die, items[j:j+len(dice.Die.Func.Params)-len(dice.Die.Args)])
				die, err := s.call(s.surveys.compiler.Compile(dice.Die.Func), args, s.world)
				if err != nil {
					return nil, err
				}
				if die == nil || die.refused != nil || die.endless != nil {
					return nil, errUnsurveyed
				}
				if die.remainder != nil {
					followed += float64(count) * math.Log1p(-die.remainder.float())
				}
				if k := slices.IndexFunc(s.dice[i], func(k kindOfDie) bool { return k.spread == die }); k >= 0 {
					s.dice[i][k].count += count
				} else {
					s.dice[i] = append(s.dice[i], kindOfDie{die, count})
				}
			}
		}
	}
	if followed < 0 {
		return &spread{remainder: roughly(-math.Expm1(followed))}, nil
	}
	return &spread{}, nil
}

func (s *surveyor) argsFor(code reshape.Code, own []value.Value) []value.Value {
	args := slices.Clip(own)
	for _, arg := range code.Args {
		args = append(args, s.args[arg])
	}
	return args
}

// eval runs code that throws nothing. Unless it was moved in hope, only a limit can stop it, which the rules may never
// have reached.
func (s *surveyor) eval(f *ir.Func, args []value.Value) (value.Value, error) {
	m := s.machine()
	defer func() { s.spare = append(s.spare, m) }()
	m.Start(s.surveys.compiler.Compile(f), s.world, s.MaxSteps, args...)
	stop := m.Run()
	for ; stop == machine.AtLoop; stop = m.Run() {
		m.Pass()
	}
	s.work += 2 + (s.MaxSteps-m.Steps)/4
	if err := s.afford(0); err != nil || stop == machine.Done {
		return m.Result(), err
	}
	if s.mode == reshape.Hopeful {
		return value.Value{}, &Fault{Err: m.Fault()}
	}
	return value.Value{}, errUnsurveyed
}

// Lanes hold several whole sums in one number, each in bits of its own, so that one addition adds to them all.
type lanes struct {
	reach []int64 // how far from 0 each may have come
}

var errUnpackable = errors.New("the sums do not fit in one number")

func (l lanes) width() int { return 62 / len(l.reach) }

// fits reports whether a lane can hold v.
func (l lanes) fits(v value.Value) bool {
	return v.Plain() && v.N < 1<<(l.width()-1) && -v.N < 1<<(l.width()-1) && v.N != math.MinInt64
}

// stretch lets a lane go further, some times over, and reports whether it still fits.
func (l lanes) stretch(lane int, by int64, times int) bool {
	further, err := value.Mul(value.Int(by), value.Int(int64(times)))
	if err != nil || !l.fits(further) {
		return false
	}
	l.reach[lane] += further.N
	return l.fits(value.Int(l.reach[lane]))
}

func (l lanes) unpack(packed int64) []value.Value {
	sums, spare := make([]value.Value, len(l.reach)), 64-l.width()
	for i := range sums {
		sums[i].N = packed << spare >> spare
		packed = (packed - sums[i].N) >> l.width()
	}
	return sums
}

// pack returns some dice whose faces are lists of sums, with each list as one number, or nil if they do not fit.
func (l lanes) pack(dice []kindOfDie) []kindOfDie {
	packed := make([]kindOfDie, len(dice))
	for i, die := range dice {
		packed[i] = kindOfDie{&spread{branches: slices.Clone(die.branches)}, die.count}
		furthest := make([]int64, len(l.reach))
		for j, b := range die.branches {
			all := int64(0)
			for lane, v := range b.value.Items() {
				if !l.fits(v) {
					return nil
				}
				all, furthest[lane] = all+v.N<<(lane*l.width()), max(furthest[lane], v.N, -v.N)
			}
			packed[i].branches[j].value = value.Int(all)
		}
		for lane, by := range furthest {
			if !l.stretch(lane, by, die.count) {
				return nil
			}
		}
	}
	return packed
}

// addUp weighs a survey in which each die gives what it adds to the looks.
func (s *surveyor) addUp() ([]branch, error) {
	dice, l := slices.Concat(s.dice...), lanes{make([]int64, len(s.Looks))}
	if len(s.Looks) == 1 {
		return s.sumOf(dice)
	}
	if packed := l.pack(dice); packed != nil && l.width() > 1 {
		sums, err := s.sumOf(packed)
		for i, b := range sums {
			key := [2]int64{int64(len(s.Looks)), b.value.N}
			if s.surveys.unpacked[key].Plain() {
				s.surveys.unpacked[key] = value.ListOf(l.unpack(b.value.N))
			}
			sums[i].value = s.surveys.unpacked[key]
		}
		return sums, err
	}
	sums := []branch{{value: value.ListOf(make([]value.Value, len(s.Looks))), p: certain}}
	for _, die := range dice {
		for range die.count {
			var err error
			if sums, err = s.convolve(sums, die.branches, addItems); err != nil {
				return nil, err
			}
		}
	}
	return sums, nil
}

func addItems(a, b value.Value) (sum value.Value, err error) {
	sums := slices.Clone(a.Items())
	for i := 0; i < len(sums) && err == nil; i++ {
		sums[i], err = value.Add(sums[i], b.Items()[i])
	}
	return value.ListOf(sums), err
}

// sumOf returns the spread of the sum of some dice, in branches of its own.
func (s *surveyor) sumOf(dice []kindOfDie) (sums []branch, err error) {
	sums = []branch{{p: certain}}
	for i, die := range dice {
		var part []branch
		exact := !slices.ContainsFunc(die.branches, func(b branch) bool { return b.p.rough || !b.value.Plain() })
		switch {
		case exact && len(die.branches) == 2:
			part, err = s.binomial(die.branches[0], die.branches[1], die.count)
		case exact && len(die.branches) == 3 && len(s.Looks) > 1:
			part, err = s.trinomial(die.branches, die.count)
		default:
			part, err = s.dieByDie(die.branches, die.count)
		}
		if i > 0 && err == nil {
			part, err = s.convolve(sums, part, value.Add)
		}
		if sums = part; err != nil {
			return nil, s.overLimit()
		}
	}
	return sums, nil
}

// overLimit is the error for a sum that passes a limit. It is no Fault, since the rules may never have asked for it.
func (s *surveyor) overLimit() error {
	if err := s.afford(0); err != nil {
		return err
	}
	return errUnsurveyed
}

// convolve returns the spread of the sum of two values.
func (s *surveyor) convolve(a, b []branch, add func(a, b value.Value) (value.Value, error)) ([]branch, error) {
	var sums tally
	for _, x := range a {
		for _, y := range b {
			sum, err := add(x.value, y.value)
			if err != nil {
				return nil, s.overLimit()
			}
			s.addProduct(sums.of(&s.keyer, sum), x.p, y.p)
		}
		if err := s.afford(len(sums.branches)); err != nil {
			return nil, err
		}
	}
	return sums.branches, nil
}

// trinomial returns the spread of a sum of packed items with three values, each term from the one before.
// A sum may be in several of its branches.
func (e *engine) trinomial(faces []branch, count int) ([]branch, error) {
	terms := (count + 1) * (count + 2) / 2
	if err := e.afford(terms); err != nil {
		return nil, err
	}
	var common big.Int
	common.SetInt64(1)
	var rats [3]*big.Rat
	for i, face := range faces {
		rats[i] = face.p.rat()
		common.Mul(&common, new(big.Int).Quo(rats[i].Denom(), new(big.Int).GCD(nil, nil, &common, rats[i].Denom())))
	}
	var weights [3]big.Int
	for i, r := range rats {
		weights[i].Mul(r.Num(), new(big.Int).Quo(&common, r.Denom()))
	}
	den := e.raised(ratio(big.NewInt(1), &common), count).den
	branches, chances := make([]branch, 0, terms), make([]chance, terms)
	var factor, small big.Int
	// next adds the term in which one of those that showed the first face shows another, which so many then do.
	next := func(from branch, first, face, showing int) branch {
		p := &chances[len(branches)]
		e.multiply(&e.product, &from.p.num, factor.Mul(&weights[face], small.SetInt64(int64(first))))
		e.makeRoom(&p.num, len(e.product.Bits()))
		p.num.QuoRem(&e.product, factor.Mul(&weights[0], small.SetInt64(int64(showing))), &e.wide)
		p.den = den
		sum := from.value.N - faces[0].value.N + faces[face].value.N
		branches = append(branches, branch{value: value.Int(sum), p: p})
		e.work++
		return branches[len(branches)-1]
	}
	chances[0].den = den
	chances[0].num.Exp(&weights[0], small.SetInt64(int64(count)), nil)
	branches = append(branches, branch{value: value.Int(faces[0].value.N * int64(count)), p: &chances[0]})
	for second, row := 0, branches[0]; second <= count; second++ {
		if second > 0 {
			row = next(row, count-second+1, 1, second)
		}
		for third, term := 1, row; third <= count-second; third++ {
			term = next(term, count-second-third+1, 2, third)
		}
		if err := e.afford(0); err != nil {
			return nil, err
		}
	}
	return branches, nil
}
