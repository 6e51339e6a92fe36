package render

import (
	"slices"
	"strings"

	"rulesrun/interp"
)

// refusedText stands in place of a figure that the rules never allow there to be.
const refusedText = "refused"

func alwaysRefused(o interp.Odds) bool { return o.Refusal != "" }

// refusalNotes give the rules' own reasons, if some answers are always refused.
func refusalNotes(answers []interp.Odds) []string {
	const most = 4
	var reasons []string
	kinds, all := map[string]bool{}, map[string]bool{}
	for _, o := range answers {
		if !alwaysRefused(o) {
			continue
		}
		if !kinds[gist(o)] && !all[o.Refusal] && len(reasons) < most {
			reasons = append(reasons, `"`+o.Refusal+`"`)
		}
		kinds[gist(o)] = true
		all[o.Refusal] = true
	}
	if len(reasons) == 0 {
		return nil
	}
	lead := "It is always refused"
	if slices.ContainsFunc(answers, func(o interp.Odds) bool { return !alwaysRefused(o) }) {
		lead = "Some of these are always refused"
	}
	if len(all) > len(reasons) {
		lead += ", for such reasons as"
	}
	return []string{lead + ": " + strings.Join(reasons, "; ")}
}

// gist returns a refusal without the values that are swept, so that one reason is not given for each unit in turn.
func gist(o interp.Odds) string {
	text := o.Refusal
	for _, s := range o.Swept {
		text = strings.ReplaceAll(text, s.Value, "")
	}
	return text
}

// unmeasured stands in place of the change in a figure that one side lacks, or both.
func (q Compared) unmeasured() string {
	switch first, second := alwaysRefused(*q.First), alwaysRefused(*q.Second); {
	case first && second:
		return refusedText
	case first:
		return "was " + refusedText
	case second:
		return "now " + refusedText
	}
	return "-"
}
