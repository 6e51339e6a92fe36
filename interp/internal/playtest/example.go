package playtest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// mostWorking is how many lines of an endless command's working are kept.
const mostWorking = 40

// describe shrinks a finding, and plays it once more on the rules as they are, to write it down.
func (t *tester) describe(f *finding) Failure {
	moves, problem := t.shrink(f), f.problem
	if f.kind == Endless && !t.neverEnds(moves) { // what looked like the loop only took a long time
		moves = f.first
	}
	g := t.encore()
	s := &scribe{tester: t, held: map[value.Value]string{}}
	g.scribe = s
	for i, m := range moves {
		steps, looping := t.MaxSteps, f.kind == Endless && i == len(moves)-1
		if looping {
			steps = t.suspectSteps()
		}
		done, stop := g.run(m, steps)
		s.end(m, looping, len(done.dice) > len(m.dice))
		g.world = g.machine.World()
		if stop == machine.Failed && !looping {
			problem = problemOf(&g.machine)
		}
	}
	if f.kind == Stuck {
		m := g.plainestMoves()[0]
		s.remark = "# Every command is refused from here. For instance:"
		g.run(m, t.MaxSteps)
		s.end(m, false, false)
		problem = problemOf(&g.machine)
	}
	title := map[Kind]string{Error: problem.Message, Endless: "a loop never ends", Stuck: "no command is legal"}[f.kind]
	return Failure{Kind: f.kind, Problem: problem, Games: f.games, Example: s.example(title), Events: s.events}
}

// encore returns a game in which to play moves again. It cannot be stopped, since what has been found is still
// to be shown when the playtest is.
func (t *tester) encore() *game {
	g := t.newGame(context.WithoutCancel(t.ctx), 0)
	g.fair = true
	return g
}

func (t *tester) neverEnds(moves []move) bool {
	g, last := t.encore(), len(moves)-1
	g.replay(moves[:last])
	g.run(moves[last], t.MaxSteps)
	return g.machine.Steps < 0
}

// A scribe writes a game down as an example. A nil scribe ignores everything.
type scribe struct {
	*tester
	events []machine.Event
	worlds []machine.World // before each move
	steps  [][]string      // the lines of each move
	held   map[value.Value]string

	// Of the move in hand.
	watcher *machine.Watcher
	remark  string
	dice    []string
	answers []answer
}

type answer struct {
	choice, text string
	byDefault    bool
}

func (s *scribe) begin(world machine.World) *machine.Watcher {
	s.worlds = append(s.worlds, world)
	s.watcher = &machine.Watcher{Rules: s.Program}
	s.dice, s.answers = nil, nil
	return s.watcher
}

func (s *scribe) threw(m *machine.Machine, faces []int) {
	if s == nil {
		return
	}
	for _, face := range m.Shown(faces) {
		if _, err := strconv.Atoi(face); err != nil {
			face = value.QuoteText(face)
		}
		s.dice = append(s.dice, face)
	}
}

func (s *scribe) chose(m *machine.Machine, c machine.Choice, option int) {
	if s == nil {
		return
	}
	a := answer{choice: c.Name, byDefault: option == 0}
	if a.byDefault {
		v, known := m.Default()
		option = 1 + slices.IndexFunc(c.Options, func(o value.Value) bool { return known && value.Equal(o, v) })
	}
	if heap := m.World().Heap; option > 0 {
		text, ok := value.Literal(heap.Export(c.Type, c.Options[option-1]))
		if !ok {
			text = value.QuoteText(heap.DistinctNames(c.Type, c.Options)[option-1])
		}
		a.text = text
	}
	s.answers = append(s.answers, a)
}

// end writes the move that has been played. One that is looping may have thrown more dice than can be listed.
func (s *scribe) end(m move, looping, throwsOn bool) {
	events, lines := s.watcher.Events, []string{}
	if s.remark != "" {
		lines = append(lines, s.remark)
	}
	if looping && throwsOn {
		s.dice = s.dice[:max(len(m.dice), min(len(s.dice), 3))]
		lines = append(lines, "# This goes on throwing for ever, so any list of dice runs out.")
	}
	if looping {
		s.answers = s.answers[:min(len(s.answers), len(m.answers))]
		events = events[:min(len(events), mostWorking)]
	}
	s.events = append(s.events, events...)
	for dice := range slices.Chunk(s.dice, 20) {
		lines = append(lines, "dice "+strings.Join(dice, ", "))
	}
	lines = append(lines, s.answerLines()...)
	if m.command == s.start {
		lines = append(lines, s.opening(m.command.rule)...)
	} else {
		lines = append(lines, s.call(m))
	}
	s.steps = append(s.steps, lines)
}

// answerLines lists each choice's answers as far as the last that is not its default.
func (s *scribe) answerLines() (lines []string) {
	var order []string
	texts, needed := map[string][]string{}, map[string]int{}
	for _, a := range s.answers {
		if texts[a.choice] == nil {
			order = append(order, a.choice)
		}
		texts[a.choice] = append(texts[a.choice], a.text)
		if !a.byDefault {
			needed[a.choice] = len(texts[a.choice])
		}
	}
	for _, choice := range order {
		if needed[choice] > 0 {
			lines = append(lines, "answer "+choice+" = "+strings.Join(texts[choice][:needed[choice]], ", "))
		}
	}
	return lines
}

func (s *scribe) call(m move) string {
	rule := m.command.rule
	var args []string
	for i, arg := range m.args {
		if p := rule.Params[i]; arg.given {
			args = append(args, p.Name+": "+s.literal(p.Type, arg.value))
		}
	}
	return s.statement(rule, rule.Name+"("+strings.Join(args, ", ")+")")
}

// opening writes a start. A game of parts with none of its own has each part's in turn.
func (s *scribe) opening(start *ir.Func) (lines []string) {
	for _, part := range s.Program.Parts {
		if part.Start != nil && start.Body.Contains(func(n *ir.Node) bool { return n == part.Start.Body }) {
			lines = append(lines, s.startLine(part.Start))
		}
	}
	if lines == nil {
		return []string{s.startLine(start)}
	}
	return lines
}

func (s *scribe) startLine(start *ir.Func) string {
	rule := start
	if start.Body.Op == ir.Call {
		rule = start.Body.Func
	}
	return s.statement(rule, names.Full(start.Span.File.Part, start.Span.Text()))
}

// statement makes a line of a call. Only a procedure's value may go unused.
func (s *scribe) statement(rule *ir.Func, call string) string {
	if rule.Kind == ir.ProcedureKind || rule.Result.Kind == value.NothingKind {
		return call
	}
	return fmt.Sprintf("let %s = %s", s.freshName("result", len(s.steps)+1), call)
}

func (s *scribe) freshName(stem string, number int) string {
	name := stem + "_" + strconv.Itoa(number)
	for s.Program.Global(name) != nil || s.Program.Rule(name) != nil {
		name += "a"
	}
	return name
}

func (s *scribe) literal(t *value.Type, v value.Value) string {
	switch t.Kind {
	case value.ListKind:
		return "[" + strings.Join(names.Of(v.Items(), func(v value.Value) string { return s.literal(t.Item, v) }), ", ") + "]"
	case value.RecordKind:
		return s.record(v)
	case value.DiceKind:
		return value.Heap(nil).Print(t, v)
	}
	text, _ := value.Literal(value.Heap(nil).Export(t, v))
	return text
}

// record returns an expression for a record. One that has left its list is given a name while it is still there.
func (s *scribe) record(v value.Value) string {
	for i, world := range slices.Backward(s.worlds) {
		way := ""
		eachRecord(s.Program, world, s.Known, func(h *holding) {
			if h.v == v {
				way = h.written(world.Heap)
			}
		})
		switch {
		case way == "":
			continue
		case i == len(s.worlds)-1:
			return way
		case s.held[v] == "":
			s.held[v] = s.freshName("kept", len(s.held)+1)
			s.steps[i] = slices.Insert(s.steps[i], 0, "let "+s.held[v]+" = "+way)
		}
		break
	}
	return s.held[v]
}

func (h *holding) written(heap value.Heap) string {
	switch {
	case h.in == nil:
		return h.name
	case h.place == 0:
		return h.in.written(heap) + "." + h.name
	}
	key := strconv.Itoa(h.place)
	if h.t.Kind == value.RecordKind && h.t.Record.NameField() != nil {
		name := value.TextOf(heap.Print(h.t, h.v))
		quoted, ok := value.Literal(heap.Export(value.Text, name))
		if ok && len(heap.Called(h.t, h.in.v.Items(), name.Text())) == 1 {
			key = quoted
		}
	}
	return h.in.written(heap) + "[" + key + "]"
}

// fewestRepeats is how often a move must come in a row to be written as a loop.
const fewestRepeats = 4

func (s *scribe) example(title string) string {
	title = strings.Join(strings.Fields(strings.NewReplacer(`"`, "'", `\`, "", "{", "", "}", "").Replace(title)), " ")
	lines := slices.Clone(s.Givens)
	for steps := s.steps; len(steps) > 0; {
		times := 1
		for times < len(steps) && slices.Equal(steps[times], steps[0]) {
			times++
		}
		if times < fewestRepeats {
			times = 1
			lines = append(lines, steps[0]...)
		} else {
			indented := names.Of(steps[0], func(line string) string { return "  " + line })
			lines = slices.Concat(lines, []string{fmt.Sprintf("repeat %d times", times)}, indented, []string{"end"})
		}
		steps = steps[times:]
	}
	return "example \"Playtest: " + cmp.Or(title, "a fault") + "\"\n  " + strings.Join(lines, "\n  ") + "\nend\n"
}
