package interp

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
	"rulesrun/interp/internal/history"
	"rulesrun/interp/internal/machine"
	"rulesrun/interp/internal/scenario"
)

// A driver runs a machine to its end, giving it dice and answers.
type driver struct {
	random *machine.Random // nil if the dice are listed
	listed realDice
	replay func(machine.Throw) ([]int, error) // if it is not nil, gives the dice in place of both
	source string                             // what lists them, for messages

	answers map[string][]answer
	// throw, decide and mayAnswer may be nil. An error from any of them stops the run where it stands.
	throw     func(m *machine.Machine) error                   // is told before each throw
	decide    func(m *machine.Machine) (option int, err error) // -1 for the default
	mayAnswer func() error
	script    func(m *machine.Machine) error

	thrown  []int
	shown   []string // the dice so far, as a player would give them
	decided []history.Decision
}

// An answer is a value from an example, or text to be read once the choice's type is known.
type answer struct {
	t     *value.Type
	value value.Value
	at    source.Span
}

func (d *driver) run(m *machine.Machine) error {
	for {
		var err error
		switch m.Run() {
		case machine.Done:
			return nil
		case machine.Failed:
			return m.Fault()
		case machine.AtThrow:
			err = d.dice(m)
		case machine.AtChoice:
			err = d.choice(m)
		default:
			err = d.script(m)
		}
		if err != nil {
			return err
		}
	}
}

func (d *driver) dice(m *machine.Machine) error {
	if m.Throw().Certain() {
		d.drawLast(m)
		return nil
	}
	if d.throw != nil {
		if err := d.throw(m); err != nil {
			return err
		}
	}
	return d.fall(m, nil)
}

// drawLast takes the last item out of a bag. Real dice may name it, but need not.
func (d *driver) drawLast(m *machine.Machine) {
	if len(d.listed) > 0 {
		_, _ = d.listed.takeOwn(m.Die()) // anything else is for the next throw
	}
	d.shown = append(d.shown, m.Die().Face(1))
	m.Fall([]int{1})
}

// fall settles the throw at hand with some faces, or with none by the driver's own dice.
func (d *driver) fall(m *machine.Machine, faces []int) (err error) {
	if faces == nil {
		if faces, err = d.ownDice(m); err != nil {
			return err
		}
	}
	d.shown = append(d.shown, m.Shown(faces)...)
	d.thrown = append(d.thrown, faces...)
	m.Fall(faces)
	return nil
}

func (d *driver) ownDice(m *machine.Machine) ([]int, error) {
	if d.replay != nil {
		return d.replay(m.Throw())
	}
	t := m.Throw()
	faces := make([]int, t.Count)
	for i := range faces {
		if d.random != nil {
			faces[i] = d.random.Face(t.Sides)
			continue
		}
		if len(d.listed) == 0 {
			problem := diag.WrongDice.Problem("%s has too few dice: %s comes next", d.source, throwName(m)).
				Hintf("%s been used. Give one face for each die.", diceUsed(len(d.thrown)+i))
			return nil, d.wrongDice(m, problem)
		}
		face, err := d.listed.take(m)
		if err != nil {
			problem := diag.At(source.Span{}, err)
			problem.Message += fmt.Sprintf(" (die %d of %s)", len(d.thrown)+i+1, d.source)
			return nil, d.wrongDice(m, problem)
		}
		faces[i] = face
	}
	return faces, nil
}

func diceUsed(n int) string {
	if n == 1 {
		return "1 has"
	}
	return strconv.Itoa(n) + " have"
}

// wrongDice places a fault in the list of dice, which is the command line's unless an example gave it.
func (d *driver) wrongDice(m *machine.Machine, problem *diag.Diagnostic) error {
	if d.script != nil {
		return m.Blame(problem)
	}
	problem.Usage = true
	return problem
}

// throwName names the throw at hand, as in "d100 for Time delay: III Corps".
func throwName(m *machine.Machine) string {
	name := m.Throw().String()
	if die := m.Die(); die != nil {
		name = die.Name
	}
	if heading := m.Watcher.Heading(); heading != "" {
		return name + " for " + heading
	}
	return name
}

// spareDice reports listed dice that were not used.
func (d *driver) spareDice() *diag.Diagnostic {
	if len(d.listed) == 0 {
		return nil
	}
	spare := d.listed.texts()
	return diag.WrongDice.
		Problem("%s has %s too many: %s", d.source, names.Count(len(spare), "die"), names.Some(spare, "and")).
		Hintf("The rules threw %s.", names.Count(len(d.thrown), "die"))
}

func (d *driver) choice(m *machine.Machine) (err error) {
	c, option := m.Choice(), -1
	if queue := d.answers[names.Loose(c.Name)]; len(queue) > 0 {
		d.answers[names.Loose(c.Name)] = queue[1:]
		if d.mayAnswer != nil {
			err = d.mayAnswer()
		}
		if err == nil {
			option, err = queue[0].among(c, m.World().Heap)
		}
	} else if d.decide != nil {
		option, err = d.decide(m)
	}
	if err == nil {
		d.settle(m, option)
	}
	return err
}

// settle takes one option of the choice at hand, counted from 0, or with -1 its default.
func (d *driver) settle(m *machine.Machine, option int) {
	c := m.Choice()
	if option < 0 {
		d.decided = append(d.decided, history.Decision{Choice: c.Name})
		m.Pass()
		return
	}
	text := names.Short(m.World().Heap.Print(c.Type, c.Options[option]))
	d.decided = append(d.decided, history.Decision{Choice: c.Name, Option: option + 1, Text: text})
	m.Answer(c.Options[option])
}

// among returns which of a choice's options an answer is.
func (a answer) among(c machine.Choice, heap value.Heap) (int, error) {
	text := a.at.Text()
	if a.t != nil {
		text = heap.Print(a.t, a.value)
	}
	v, read := a.value, a.t != nil && value.Common(a.t, c.Type) != nil
	if !read {
		v, read = readOption(c, heap, text)
	}
	isIt := func(option value.Value) bool { return read && value.Equal(option, v) }
	if i := slices.IndexFunc(c.Options, isIt); i >= 0 {
		return i, nil
	}
	return 0, diag.NotAnOption.Errorf(a.at, "%s is not an option for %s", names.Quote(text), names.Quote(c.Prompt)).
		Hintf("The options are %s.", names.Some(heap.DistinctNames(c.Type, c.Options), "and"))
}

// readOption reads text as a scenario would, or failing that as an option prints.
func readOption(c machine.Choice, heap value.Heap, text string) (value.Value, bool) {
	if c.Type.Kind == value.RecordKind {
		v, err := heap.Named(c.Type, c.Options, text)
		return v, err == nil
	}
	for _, option := range c.Options {
		if names.Fold(heap.Print(c.Type, option)) == names.Fold(text) {
			return option, true
		}
	}
	v, err := scenario.Scalar(text, c.Type, c.Name)
	return v, err == nil
}

// spareAnswers warns of answers that were not used.
func (d *driver) spareAnswers() diag.List {
	var diags diag.List
	for name, queue := range d.answers {
		if len(queue) > 0 {
			unused := names.Count(len(queue), "answer")
			diags.Add(diag.UnusedAnswer.Warnf(queue[0].at, "%s for %s went unused", unused, name)).
				Hintf("That choice did not come up so often.")
		}
	}
	slices.SortFunc(diags, func(a, b *diag.Diagnostic) int { return strings.Compare(a.Message, b.Message) })
	return diags
}
