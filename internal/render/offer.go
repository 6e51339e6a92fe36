package render

import (
	"cmp"
	"slices"

	"rulesrun/interp"
)

// LayOutOffer makes the form of a command in a game. A value that a player must give starts blank, unless there is
// only one, so that no sample is played by mistake.
func LayOutOffer(offer interp.Offer) Form {
	form := LayOutForm(offer.Entry)
	for i, p := range offer.Params {
		f := &form.Fields[i]
		f.Sweep = nil
		if f.Input == interp.TextInput && !p.List {
			f.Words = p.Options
		}
		switch members := offer.Members[i]; {
		case p.List:
		case p.Optional:
			if len(f.Words) > 0 && !slices.Contains(f.Words, f.Value) {
				f.Value, f.Optional = f.Words[0], false
			}
		case f.Input == interp.YesNoInput:
			f.Value = "no"
		case len(f.Words) > 0:
			f.Value = f.Words[0]
		case len(members) == 1:
			f.Value = members[0].Name
		default:
			f.Value = ""
		}
	}
	return form
}

// A RosterGrid is some of a game's present values, in cells that can be corrected.
type RosterGrid struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Part  string `json:"part"`
	// State says that it is no list of records, but one row of a part's other values.
	State   bool               `json:"state"`
	Columns []Field            `json:"columns"`
	Rows    []interp.RosterRow `json:"rows"`
}

// LayOutRoster makes a grid of a roster.
func LayOutRoster(r interp.Roster) RosterGrid {
	_, short := splitPart(r.Name)
	grid := RosterGrid{
		Name: cmp.Or(r.Name, r.Part+"."), Title: cmp.Or(r.Title, labelOf(short), "The game"), Part: r.Part,
		State: r.Name == "", Columns: []Field{}, Rows: r.Rows,
	}
	for _, p := range r.Columns {
		// A field's title is often a sentence, too long to head a column.
		title := p.Title
		p.Title = ""
		f := layOutField(p)
		f.Value, f.Sweep, f.Hint = "", nil, cmp.Or(title, f.Hint)
		grid.Columns = append(grid.Columns, f)
	}
	return grid
}
