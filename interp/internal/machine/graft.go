package machine

// This file lets a driver follow the innermost rule apart from those that wait for it.

// Depth returns how many rules are under way.
func (m *Machine) Depth() int { return len(m.frames) }

// Fence has Run stop with Done where the innermost rule is about to return. Copies are not fenced.
func (m *Machine) Fence() { m.fenced = len(m.frames) - 1 }

// Unfence lets that rule return, when the machine next runs.
func (m *Machine) Unfence() { m.fenced = 0 }

// Graft gives m the innermost rule and the world of another machine of Searched code, in place of its own.
func (m *Machine) Graft(other *Machine) {
	to, from := m.top(), other.top()
	to.proc, to.pc = from.proc, from.pc
	m.reserve(int(to.base) + from.proc.registers)
	for _, register := range from.proc.live[from.pc] {
		m.stack[to.base+int32(register)] = other.stack[from.base+int32(register)]
	}
	m.Adopt(other.World())
}
