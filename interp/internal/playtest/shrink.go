package playtest

import (
	"slices"

	"rulesrun/internal/value"
)

// shrinkWork is the most that is spent on making one failure shorter.
const shrinkWork = 8_000_000

// size measures a game, by what matters most first: commands, dice, answers, and then how plain they are.
func size(moves []move) []int64 {
	var dice, answers, values, faces int64
	for _, m := range moves {
		dice += int64(len(m.dice))
		for _, face := range m.dice {
			faces += int64(face)
		}
		for _, option := range m.answers {
			answers += int64(min(option, 1))
		}
		for _, arg := range m.args {
			if arg.given {
				values += 1 + weight(arg.value)
			}
		}
	}
	return []int64{int64(len(moves)), dice, answers, values, faces}
}

// weight is least for short lists, and for numbers near 1.
func weight(v value.Value) int64 {
	switch {
	case v.IsList():
		return 1000 * int64(len(v.Items()))
	case v.Plain():
		return min(max(v.N-1, 1-v.N), 1000)
	}
	return 0
}

func simpler(a, b []move) bool { return slices.Compare(size(a), size(b)) < 0 }

// A shrinker makes a failing game as short as it can.
type shrinker struct {
	*tester
	fault fault
	best  []move
	spent int64
}

func (t *tester) shrink(f *finding) []move {
	s := &shrinker{tester: t, fault: f.fault, best: f.moves}
	for {
		before := s.best
		s.dropMoves()
		s.shortCut()
		for i := 0; i < len(s.best); i++ {
			s.simplifyValues(i)
			s.simplifyLuck(i)
		}
		if !simpler(s.best, before) {
			return s.best
		}
	}
}

func (s *shrinker) weary() bool { return s.spent > shrinkWork || s.ctx.Err() != nil }

// again plays some moves with fair dice for any that they lack.
func (g *game) again(moves []move, wanted fault) {
	g.fair = true
	g.replay(moves)
	if wanted.kind == Stuck && g.fault.kind == "" {
		g.fair = false
		g.tryAll()
	}
}

// offer keeps a game if it fails in the same way, and is simpler.
func (s *shrinker) offer(moves []move) bool {
	if s.weary() {
		return false
	}
	g := s.newGame(s.ctx, 0)
	g.again(moves, s.fault)
	s.spent += g.work
	if g.fault != s.fault || !simpler(g.moves, s.best) {
		return false
	}
	s.best = g.moves
	return true
}

// change offers the game with one move changed.
func (s *shrinker) change(i int, edit func(*move)) bool {
	if i >= len(s.best) || s.weary() {
		return false
	}
	moves := slices.Clone(s.best)
	m := &moves[i]
	m.args, m.dice, m.answers = slices.Clone(m.args), slices.Clone(m.dice), slices.Clone(m.answers)
	edit(m)
	return s.offer(moves)
}

// move returns one of the moves, or an empty one if the game has become too short to have it.
func (s *shrinker) move(i int) move {
	if i >= len(s.best) {
		return move{}
	}
	return s.best[i]
}

// cut tries taking runs out of something, from the longest to single items.
func (s *shrinker) cut(length func() int, without func(from, to int) bool) {
	for run := length(); run > 0; run = min(run-1, max(run/2, 3)) {
		for from := 0; from+run <= length() && !s.weary(); {
			if !without(from, from+run) {
				from += max(run/2, 1)
			}
		}
	}
}

func (s *shrinker) dropMoves() {
	s.cut(func() int { return len(s.best) }, func(from, to int) bool {
		return s.offer(slices.Delete(slices.Clone(s.best), from, to))
	})
}

// shortCut tries other commands in place of the last few, with the last few dice. A fault that was met deep in
// the start can often be met by one small command.
func (s *shrinker) shortCut() {
	const tries = 400
	if s.fault.kind != Error || len(s.commands) == 0 {
		return
	}
	g := s.newGame(s.ctx, 1)
	for range tries {
		last := s.best[len(s.best)-1]
		m := move{command: oneOf(&g.luck, s.commands)}
		m.dice = last.dice[max(len(last.dice)-g.below(5), 0):]
		m.answers = last.answers[max(len(last.answers)-g.below(3), 0):]
		g.moves = s.best
		if args, ok := g.arguments(m.command); ok {
			m.args = args
			s.offer(append(slices.Clone(s.best[:g.below(len(s.best))]), m))
		}
	}
}

func (s *shrinker) simplifyValues(i int) {
	for j := 0; j < len(s.move(i).args); j++ {
		p, arg := s.best[i].command.rule.Params[j], s.best[i].args[j]
		if !arg.given || p.Default != nil && s.change(i, func(m *move) { m.args[j] = argument{} }) {
			continue
		}
		for _, v := range plainer(p.Type, arg.value) {
			if s.change(i, func(m *move) { m.args[j].value = v }) {
				break
			}
		}
	}
}

// plainer returns some legal values to try in place of one.
func plainer(t *value.Type, v value.Value) (values []value.Value) {
	if t.Kind == value.ListKind {
		for i := range v.Items() {
			values = append(values, value.ListOf(slices.Delete(slices.Clone(v.Items()), i, i+1)))
		}
	}
	if t.Kind == value.NumberKind {
		for _, n := range []int64{1, 0, v.N / 2, v.N - 1} {
			if t.Range == nil || t.Range.Holds(value.Int(n)) {
				values = append(values, value.Int(n))
			}
		}
	}
	return values
}

func (s *shrinker) simplifyLuck(i int) {
	s.change(i, func(m *move) { m.answers = nil })
	s.cut(func() int { return len(s.move(i).dice) }, func(from, to int) bool {
		return s.change(i, func(m *move) { m.dice = slices.Delete(m.dice, from, to) })
	})
	s.cut(func() int { return len(s.move(i).answers) }, func(from, to int) bool {
		return s.change(i, func(m *move) { m.answers = slices.Delete(m.answers, from, to) })
	})
	for j := 0; j < len(s.move(i).answers); j++ {
		if s.best[i].answers[j] > 0 {
			s.change(i, func(m *move) { m.answers[j] = 0 })
		}
	}
	for j := 0; j < len(s.move(i).dice) && !s.weary(); j++ {
		// Another face may spare the die after it, or a whole command.
		for _, face := range []int{1, highestFace} {
			if j < len(s.move(i).dice) && !s.change(i, func(m *move) { m.dice[j] = face }) && j+1 < len(s.move(i).dice) {
				s.change(i, func(m *move) { m.dice = slices.Replace(m.dice, j, j+2, face) })
			}
		}
	}
}

// highestFace counts as the top of any die.
const highestFace = 1 << 30
