package machine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// ErrBroken says that the rules ran into a mistake that checking has already reported.
var ErrBroken = errors.New("the rules have a mistake")

// Cancelled reports whether an error is a context's, and so no fault of the rules.
func Cancelled(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// Fault returns why the machine failed, with its place and the calls that led there.
// If the run was cancelled, it returns the context's own error.
func (m *Machine) Fault() error {
	if errors.Is(m.fault, ErrBroken) || Cancelled(m.fault) {
		return m.fault
	}
	return m.Blame(m.fault)
}

// Refused reports whether the machine failed on a `require`.
func (m *Machine) Refused() bool {
	return m.top().instruction().op == opRefuse && m.Steps >= 0 && !Cancelled(m.fault)
}

// Blame places an error where the machine stands.
func (m *Machine) Blame(err error) *diag.Diagnostic {
	d := *diag.At(m.place(), err)
	if d.Usage = false; d.Severity != diag.Refusal {
		d.Notes = slices.Concat(d.Notes, m.calls())
	}
	return &d
}

// place returns where the machine stands. When the steps have run out, it is the nearest loop
// that might never end, or failing that the nearest loop of any kind.
func (m *Machine) place() source.Span {
	if m.Steps < 0 {
		if loop := cmp.Or(m.nearestLoop(mayNeverEnd), m.nearestLoop(func(*ir.Node) bool { return true })); loop != nil {
			return loop.Span
		}
	}
	if n := m.Node(); n != nil {
		return n.Span
	}
	return m.top().proc.Func.Span
}

// nearestLoop returns the innermost of the running loops that passes a test, or nil.
func (m *Machine) nearestLoop(test func(*ir.Node) bool) *ir.Node {
	for _, f := range slices.Backward(m.frames) {
		for _, in := range f.proc.code[f.pc:] {
			if in.op == opLoop && in.to <= f.pc && test(in.node) {
				return in.node
			}
		}
	}
	return nil
}

// mayNeverEnd reports whether a loop goes on until some condition, and not through a list or a count.
func mayNeverEnd(loop *ir.Node) bool {
	return loop.Op == ir.Loop || loop.Op == ir.Again && loop.Style != ir.Once
}

// calls describes the rules that are running, from the innermost out.
func (m *Machine) calls() []string {
	const most = 6
	var notes []string
	hidden := 0
	for i, f := range slices.Backward(m.frames) {
		if f.proc.Func.Kind == ir.Fragment {
			continue
		}
		if len(notes) == most {
			hidden++
			continue
		}
		note := "In " + m.describeCall(&f)
		if i > 0 {
			if from := m.frames[i-1].instruction().node.Span; from.File != nil && from.File.Origin != source.Typed {
				note += fmt.Sprintf(", called at %s:%d", from.File.Name, from.Line())
			}
		}
		if note += "."; len(notes) > 0 && note == notes[len(notes)-1] {
			hidden++
		} else {
			notes = append(notes, note)
		}
	}
	if hidden > 0 {
		notes = append(notes, "And "+names.Count(hidden, "more call")+".")
	}
	return notes
}

func (m *Machine) describeCall(f *frame) string {
	args := make([]string, len(f.proc.Func.Params))
	for i, p := range f.proc.Func.Params {
		if args[i] = p.Name; f.proc.live == nil && p.Type != value.Nothing {
			args[i] += ": " + names.Short(m.Watcher.print(m.world.Heap, p.Type, m.read(f, operand(i))))
		}
	}
	return f.proc.Func.Name + "(" + strings.Join(args, ", ") + ")"
}

func refusal(message string) error {
	return diag.Required.Refusef("%s", message)
}

func (m *Machine) tooManySteps() error {
	hint := "They have too much to do in one go, as when each item of a long list is set against every other."
	if m.nearestLoop(mayNeverEnd) != nil {
		hint = "Either they have too much to do in one go, or nothing makes this loop stop."
	}
	return value.Overflow("the rules have gone past the limit of %s steps", names.Thousands(m.limit)).
		Hintf("%s", hint).Offer(diag.RaiseSteps, "")
}

func tooManyCalls(f *ir.Func) error {
	return value.Overflow("calls of %s have gone past the limit of %s inside one another",
		f.Label(), names.Thousands(limit.Calls)).
		Hintf("A rule that calls itself needs some result for which it does not.")
}

func noOptions(choice *ir.Node) error {
	return diag.NoOptions.Errorf(choice.Args[0].Span, "there is nothing to choose %s from", choice.Choice.Name).
		Hintf("Put the choice inside `if count(list) > 0`.")
}

// chosen checks a default that has been taken.
func (m *Machine) chosen(in *instruction, v value.Value) error {
	n, options := in.node, m.Args()[0]
	m.Steps -= options.Size() / instructionsPerStep
	if len(options.Items()) == 0 {
		return noOptions(n)
	}
	if !slices.ContainsFunc(options.Items(), func(option value.Value) bool { return value.Equal(option, v) }) {
		heap := m.world.Heap
		return diag.DefaultNotOpen.Errorf(n.Args[3].Span, "the default for %s is %s, which is not one of the options",
			n.Choice.Name, names.Short(heap.Print(n.Type, v))).
			Hintf("They are %s.", names.Some(heap.DistinctNames(n.Type, options.Items()), "and"))
	}
	if m.Watcher != nil {
		m.watcher().chose(m.world.Heap, m.Choice(), v, true)
	}
	return nil
}

func (m *Machine) append(list, item value.Value) (value.Value, error) {
	list, copied := list.Append(item)
	if m.Steps -= int64(copied / instructionsPerStep); len(list.Items()) > limit.Items || list.Size() > limit.Steps {
		return list, value.Overflow("this list is over the limit of %s items", names.Thousands(limit.Items)).
			Hintf("Keep a count in place of a list.")
	}
	return list, nil
}

// Origin returns where the outermost rule stands.
func (m *Machine) Origin() source.Span {
	if len(m.frames) < 2 {
		return source.Span{}
	}
	return m.frames[0].instruction().node.Span
}
