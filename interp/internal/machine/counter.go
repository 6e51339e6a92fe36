package machine

import "rulesrun/internal/value"

// A Counter is where a local or a global lies, in a machine and its copies.
type Counter struct {
	place  int
	global bool
}

// Counter returns the one that is named by the ir.StartCount at which the machine has stopped.
func (m *Machine) Counter() Counter {
	f := m.top()
	if g := m.Node().Global; g != nil {
		return Counter{g.Index, true}
	}
	return Counter{int(f.base) + int(f.instruction().args[0]), false}
}

// Count returns what a counter holds.
func (m *Machine) Count(c Counter) value.Value {
	if c.global {
		return m.world.Globals[c.place]
	}
	return m.stack[c.place]
}

// SetCount changes what a counter holds.
func (m *Machine) SetCount(c Counter, v value.Value) {
	if c.global {
		m.globals()[c.place] = v
	} else {
		m.stack[c.place] = v
	}
}

// AtTail reports whether the machine has stopped at a call whose value is at once returned.
func (m *Machine) AtTail() bool { return m.top().instruction().tail }
