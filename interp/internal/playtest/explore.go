package playtest

import (
	"fmt"
	"math"
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/value"
)

const (
	longestGame = 250
	// triesEach is how many sets of values a command is given before another is picked.
	triesEach = 4
	// patience is how many commands in a row may be refused before every one is tried.
	patience = 12
	// triesWhenStuck is how many sets of values each command is then given.
	triesWhenStuck = 300
)

// explore plays a game: from the start, or on from a lead.
func (g *game) explore() {
	t := g.tester
	g.changeMood()
	if len(t.leads) > 0 && g.oneIn(2) {
		g.follow(g.rareLead())
	} else if t.start != nil && !g.oneIn(6) { // some orders can only be given before the start
		g.play(move{command: t.start})
	}
	length := min(len(g.moves)+oneOf(&g.luck, []int{2, 5, 10, 20, 20, 60}), longestGame)
	hand := g.hand()
	for misses := 0; len(hand) > 0 && len(g.moves) < length && g.fault.kind == ""; {
		g.changeMood()
		switch {
		case g.machine.Context.Err() != nil:
			return
		case g.try(oneOf(&g.luck, hand), triesEach):
			misses = 0
		case misses < patience:
			misses++
		case !g.tryAll():
			return
		default:
			misses = 0
			hand = t.commands
		}
	}
}

// follow plays a lead. Sometimes it then plays the last few moves of that lead or another, dice and all:
// what was rare once may be fatal twice.
func (g *game) follow(l lead) {
	g.replay(l.moves)
	for g.fault.kind == "" && len(g.moves) < longestGame && g.oneIn(3) {
		if g.oneIn(2) {
			l = g.rareLead()
		}
		last := l.moves[max(len(l.moves)-g.random.Face(6), 0):]
		if last[0].command != g.tester.start {
			g.replay(last)
		}
	}
}

// rareLead picks a lead, favouring those that few games have come to.
func (g *game) rareLead() lead {
	t := g.tester
	best := oneOf(&g.luck, t.leads)
	for range g.below(12) {
		if other := oneOf(&g.luck, t.leads); t.games[other.cell] < t.games[best.cell] {
			best = other
		}
	}
	return best
}

// hand picks the commands for one game. Many games keep to a few, since some faults need one to be given again
// and again, and another not at all. A command that may lead to something unseen is twice as likely as the rest.
func (g *game) hand() (hand []*command) {
	t := g.tester
	share := oneOf(&g.luck, []int{1, 2, 4})
	for _, c := range t.commands {
		if !g.oneIn(share) {
			continue
		}
		hand = append(hand, c)
		if slices.ContainsFunc(c.cells, func(cell int) bool { return t.games[cell] == 0 }) {
			hand = append(hand, c)
		}
	}
	if len(hand) == 0 {
		return t.commands
	}
	return hand
}

// try gives a command with one set of values after another, and reports whether any was accepted.
func (g *game) try(c *command, tries int) bool {
	for range tries {
		args, ok := g.arguments(c)
		if !ok {
			return false
		}
		if g.play(move{command: c, args: args}) != refused {
			return true
		}
	}
	return false
}

// tryAll looks hard for a legal command, and gives it. If there is none, that is the game's fault.
func (g *game) tryAll() bool {
	commands := g.tester.commands
	first := g.below(len(commands))
	for i := range commands {
		c := commands[(first+i)%len(commands)]
		if g.try(c, g.triesFor(c)) {
			return true
		}
	}
	refusals := ""
	for _, m := range g.plainestMoves() {
		if g.play(m) != refused {
			return true
		}
		place := problemOf(&g.machine).Span
		refusals += fmt.Sprint(place.Start, " ")
	}
	begun := g.tester.start == nil || len(g.moves) > 0 && g.moves[0].command == g.tester.start
	if begun && refusals != "" && commands[0].rule.IsCommand() {
		g.fault = fault{kind: Stuck, refusals: refusals}
	}
	return false
}

func (g *game) triesFor(c *command) int {
	tries := 1
	if c.rule.Effects&(ir.Throws|ir.Chooses) != 0 {
		tries = 20
	}
	for _, p := range c.rule.Params {
		if p.Type.Kind == value.RecordKind {
			tries *= 8 * len(g.records().records[p.Type.Record])
		} else {
			tries *= triesWhenStuck
		}
		tries = min(tries, max(triesWhenStuck, 20*len(g.records().kinds)))
	}
	return tries
}

// plainestMoves returns each command that can be given, with values that depend only on the position.
func (g *game) plainestMoves() (moves []move) {
	defer func(was luck, past []move) { g.luck, g.moves = was, past }(g.luck, g.moves)
	g.moves = nil
	for _, c := range g.tester.commands {
		g.random.Seed(0, 0)
		if args, ok := g.arguments(c); ok {
			moves = append(moves, move{command: c, args: args})
		}
	}
	return moves
}

// arguments makes up legal values for a command. It fails if one must be a record, and there is none.
func (g *game) arguments(c *command) ([]argument, bool) {
	args := make([]argument, len(c.rule.Params))
	for i, p := range c.rule.Params {
		if p.Default != nil && g.oneIn(2) {
			continue
		}
		args[i].value, args[i].given = g.value(c, i, p.Type)
		if !args[i].given && p.Default == nil {
			return nil, false
		}
	}
	return args, true
}

var someDice = []string{"d6", "2d6", "d10", "d20"}

func (g *game) value(c *command, param int, t *value.Type) (v value.Value, ok bool) {
	switch t.Kind {
	case value.BoolKind:
		return value.Bool(g.oneIn(2)), true
	case value.WordKind:
		return value.Int(int64(g.below(len(t.Words.Words)))), true
	case value.NumberKind, value.PercentKind:
		return value.Int(g.number(c, t)), true
	case value.RatioKind:
		return value.Fraction(int64(g.random.Face(6)), int64(g.random.Face(4))), true
	case value.TextKind:
		if texts := c.texts[param]; len(texts) > 0 {
			return oneOf(&g.luck, texts), true
		}
	case value.DiceKind:
		v, err := value.ParseDice(oneOf(&g.luck, someDice), "")
		return v, err == nil
	case value.RecordKind:
		return g.record(t)
	case value.ListKind:
		return g.list(c, param, t)
	}
	return v, false
}

func (g *game) number(c *command, t *value.Type) int64 {
	r := value.Range{Low: math.MinInt64, High: math.MaxInt64}
	if t.Range != nil {
		r = *t.Range
	}
	closed := r.Low > math.MinInt64 && r.High < math.MaxInt64
	n := int64(g.below(13))
	switch way := g.below(10); {
	case way < 3 && len(c.numbers) > 0:
		n = g.near(c.numbers)
	case way < 5 && closed:
		n = oneOf(&g.luck, []int64{r.Low, r.High})
	case closed:
		n = r.Low + int64(g.random.Face(int(min(uint64(r.High-r.Low), math.MaxInt32-1))+1)) - 1
	case way == 5:
		n = oneOf(&g.luck, []int64{-1, 0, 1, 20, 50, 100})
	case t.Kind == value.PercentKind:
		n = int64(g.below(101))
	}
	return min(max(n, r.Low), r.High)
}

// record picks a record. It often goes back to one that a recent command named, so that things build up on it.
func (g *game) record(t *value.Type) (v value.Value, ok bool) {
	all := g.records().records[t.Record]
	if len(all) == 0 {
		return v, false
	}
	if len(g.moves) > 0 && g.oneIn(2) {
		recent := oneOf(&g.luck, g.moves[max(len(g.moves)-4, 0):])
		if len(recent.args) > 0 {
			v = oneOf(&g.luck, recent.args).value
		}
		if v.IsList() && len(v.Items()) > 0 {
			v = v.Items()[0]
		}
		if g.roll.has(t, v) {
			return v, true
		}
	}
	return oneOf(&g.luck, all), true
}

func (g *game) list(c *command, param int, t *value.Type) (value.Value, bool) {
	var items []value.Value
	for range oneOf(&g.luck, []int{0, 1, 1, 1, 1, 2, 2, 3, 6}) {
		if t.Item == nil {
			break
		}
		item, ok := g.value(c, param, t.Item)
		if ok && !(item.IsRecord() && slices.Contains(items, item)) {
			items = append(items, item)
		}
	}
	return value.ListOf(items), true
}
