package check

import (
	"strings"

	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/source"
	"rulesrun/internal/value"
)

// Single letters and figures are left out, since N/A and 1/2 are each one thing.
var slashedPattern = pattern.New(`^\pL[^/"“”]*\pL\s*(/\s*\pL[^/"“”]*\pL\s*)+$`)

// partSlashes lets a text key such as Ocean/Lake stand for each of its parts, as well as for the whole.
// A part that another key of its layer also has is left to that key, or to neither.
func partSlashes(a *ir.Axis) {
	if a.Type.Kind != value.TextKind {
		return
	}
	type claim struct {
		layer int
		text  string
	}
	claims, parts := map[claim]int{}, map[*ir.Key][]string{}
	for _, key := range a.Keys {
		for text := range strings.SplitSeq(key.Span.Text(), ",") {
			named := []string{text}
			if slashedPattern.MatchString(strings.TrimSpace(text)) && key.Span.File.ReadAs(source.PrintedReading) {
				named = names.Of(strings.Split(text, "/"), strings.TrimSpace)
				parts[key] = append(parts[key], named...)
			}
			for _, name := range named {
				claims[claim{key.Layer, names.Fold(strings.Trim(name, ` "“”`))}]++
			}
		}
	}
	for _, key := range a.Keys {
		for _, part := range parts[key] {
			if claims[claim{key.Layer, names.Fold(part)}] == 1 {
				only := &ir.Bound{Value: value.TextOf(part)}
				key.Bands = append(key.Bands, ir.Band{Low: only, High: only})
			}
		}
	}
}
