package sheet

import (
	"cmp"
	"slices"
	"strings"

	"rulesrun/internal/names"
	"rulesrun/internal/pairs"
)

// A Difference is one way in which two rulesets differ. A side that lacks it is empty,
// and the two are alike if it is rewritten in a way that is too long to give.
type Difference struct {
	// Kind and Name are those of the declaration.
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Part is a row's key, a modifier's label or a field's name, and is empty for the whole.
	Part   string `json:"part,omitempty"`
	First  string `json:"first"`
	Second string `json:"second"`
}

// Differences lists the settings, words, fields, rows, modifier lines and other rules in which two
// rulesets differ. What is written alike in both is left out, even if it shows a setting that differs.
func Differences(first, second Rules) []Difference {
	differences := []Difference{}
	key := func(d declaration) string { return d.key }
	for _, pair := range pairs.Match(first.declarations(), second.declarations(), key) {
		a, b := pair[0], pair[1]
		if a.kind == b.kind && a.code == b.code {
			continue
		}
		d := Difference{Kind: cmp.Or(b.kind, a.kind), Name: cmp.Or(b.name, a.name), First: a.summary, Second: b.summary}
		if parts := d.inParts(a.parts, b.parts); a.kind == b.kind && len(parts) > 0 {
			differences = append(differences, parts...)
		} else {
			differences = append(differences, d)
		}
	}
	return differences
}

func (d Difference) inParts(first, second []part) (differences []Difference) {
	key := func(p part) string { return names.Fold(p.label) }
	for _, pair := range pairs.Match(notIn(first, second), notIn(second, first), key) {
		if a, b := pair[0], pair[1]; a.text != b.text || a.code != b.code {
			differences = append(differences, d.between(a, b))
		}
	}
	return differences
}

// notIn returns the parts that are not written just so among the others.
func notIn(parts, others []part) []part {
	written := map[string]bool{}
	for _, p := range others {
		written[p.written] = p.written != ""
	}
	return slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return written[p.written] })
}

func (d Difference) between(a, b part) Difference {
	d.Part = cmp.Or(b.label, a.label)
	d.First = a.text
	d.Second = b.text
	if a.text != "" && b.text != "" && a.code != b.code {
		d.First = strings.TrimSpace(a.text + " " + a.code)
		d.Second = strings.TrimSpace(b.text + " " + b.code)
	}
	return d
}
