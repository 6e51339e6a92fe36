package render

import (
	"slices"

	"rulesrun/interp"
)

// Output returns what the rules said and showed, without the working.
func Output(events []interp.Event) []interp.Event {
	output := slices.DeleteFunc(slices.Clone(events), func(e interp.Event) bool { return !e.IsOutput() })
	for i := range output {
		output[i].Depth = 0
	}
	return output
}

// AudienceLabel says who may see an event.
func AudienceLabel(e *interp.Event) string {
	switch {
	case !e.Secret:
		return "for everyone"
	case e.Side == "":
		return "for the umpire only"
	}
	return "for " + e.Side + " only"
}
