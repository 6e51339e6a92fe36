package render

import (
	"fmt"
	"slices"

	"rulesrun/interp"
)

// causeNotes say, once for each, which lines made some answers too large to be exact.
func causeNotes(all []interp.Odds) (notes []string) {
	for _, o := range all {
		if o.Cause == nil {
			continue
		}
		where := "in the question itself."
		if o.Cause.File != "" {
			where = fmt.Sprintf("at line %d of %s: %s", o.Cause.Line, o.Cause.File, o.Cause.Text)
		}
		if note := "There are too many positions to count. They multiply most " + where; !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	if notes != nil {
		notes = append(notes, "The guide to odds, in the manual, lists some wordings that are easier to count.")
	}
	return notes
}
