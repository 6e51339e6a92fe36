package machine

import "slices"

// A Place is where a machine has paused: each rule under way, and how far it has got.
type Place []frame

// Place returns where the machine is.
func (m *Machine) Place() Place { return slices.Clone(m.frames) }

// IsPast reports whether the machine is further on in the rule that it was in at a place, or in one called from there.
func (m *Machine) IsPast(p Place) bool {
	last := len(p) - 1
	if len(m.frames) <= last || !slices.Equal(m.frames[:last], p[:last]) {
		return false
	}
	return m.frames[last].proc == p[last].proc && m.frames[last].pc > p[last].pc
}
