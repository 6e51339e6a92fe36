package history

import "rulesrun/internal/source"

// A Muster is the scenario that a campaign began with, and its files. A game that follows from another is
// not played from it: it is kept so that the club's own sheets can be given back, however many weeks on.
type Muster struct {
	Scenario string         `json:"scenario"`
	Set      []string       `json:"set,omitempty"`
	Reading  source.Reading `json:"reading"`
	Files    []source.Kept  `json:"files"`
}
