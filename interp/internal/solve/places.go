package solve

import (
	"rulesrun/internal/value"
	"rulesrun/interp/internal/machine"
)

// places numbers some values. Small whole numbers, which most are, need no key.
type places struct {
	small []int32 // each is one more than the number, or 0
	other map[string]int32
}

const mostSmall = 1 << 10

// number returns a value's number. If it has none, that is from now on fresh.
func (p *places) number(v value.Value, keyer *machine.Keyer, fresh int) (number int32, known bool) {
	if v.Plain() && uint64(v.N) < mostSmall {
		for int64(len(p.small)) <= v.N {
			p.small = append(p.small, 0)
		}
		if known = p.small[v.N] != 0; !known {
			p.small[v.N] = int32(fresh) + 1
		}
		return p.small[v.N] - 1, known
	}
	key := keyer.Value(v)
	if number, known = p.other[string(key)]; known {
		return number, true
	}
	if p.other == nil {
		p.other = map[string]int32{}
	}
	p.other[string(key)] = int32(fresh)
	return int32(fresh), false
}
