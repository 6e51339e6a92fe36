package ide

import (
	"cmp"
	"slices"
	"unicode/utf16"
	"unicode/utf8"
)

// Positions converts between a text's bytes and the UTF-16 units that browsers and editors count.
// Whatever is out of range, or inside a character, is moved back to the nearest place that exists.
type Positions struct {
	size  int
	lines []int  // where each starts
	wide  []wide // the characters that take more than one byte
}

// A wide is where a character starts, and how long it is, in bytes and in units.
type wide struct{ offset, bytes, unit, units int }

// NewPositions indexes a text, so that each conversion is quick.
func NewPositions(text string) *Positions {
	p := &Positions{size: len(text), lines: []int{0}}
	for offset, unit := 0, 0; offset < len(text); {
		r, bytes := utf8.DecodeRuneInString(text[offset:])
		units := utf16.RuneLen(r)
		if r == '\n' {
			p.lines = append(p.lines, offset+1)
		} else if bytes > 1 {
			p.wide = append(p.wide, wide{offset, bytes, unit, units})
		}
		offset += bytes
		unit += units
	}
	return p
}

// ToUTF16 returns how many units come before an offset.
func (p *Positions) ToUTF16(offset int) int {
	offset = min(max(offset, 0), p.size)
	i, _ := slices.BinarySearchFunc(p.wide, offset, func(w wide, at int) int { return cmp.Compare(w.offset, at) })
	if i == 0 {
		return offset
	}
	last := p.wide[i-1]
	if past := offset - last.offset - last.bytes; past >= 0 {
		return last.unit + last.units + past
	}
	return last.unit
}

// FromUTF16 returns the offset that comes after some units.
func (p *Positions) FromUTF16(unit int) int {
	i, _ := slices.BinarySearchFunc(p.wide, unit, func(w wide, unit int) int { return cmp.Compare(w.unit, unit) })
	if i == 0 {
		return min(max(unit, 0), p.size)
	}
	last := p.wide[i-1]
	if past := unit - last.unit - last.units; past >= 0 {
		return last.offset + last.bytes + min(past, p.size-last.offset-last.bytes)
	}
	return last.offset
}

// LineColumn returns an offset's line, and its column in units, both counted from 0.
func (p *Positions) LineColumn(offset int) (line, column int) {
	line, starts := slices.BinarySearch(p.lines, max(offset, 0))
	if !starts {
		line--
	}
	return line, p.ToUTF16(offset) - p.ToUTF16(p.lines[line])
}

// Offset undoes LineColumn. A column past the end of its line stands for that end.
func (p *Positions) Offset(line, column int) int {
	switch {
	case line < 0:
		return 0
	case line >= len(p.lines):
		return p.size
	}
	end := p.size
	if line+1 < len(p.lines) {
		end = p.lines[line+1] - 1
	}
	return min(p.FromUTF16(p.ToUTF16(p.lines[line])+min(max(column, 0), p.size)), end)
}
