package render

import (
	"slices"

	"rulesrun/internal/ir"
	"rulesrun/internal/worksheet"
	"rulesrun/interp"
)

// A WorksheetPart is the sheet of a game, or of one of its parts, laid out to be changed.
type WorksheetPart struct {
	Title    string               `json:"title"`
	About    []string             `json:"about,omitempty"`
	Charts   []WorksheetPanel     `json:"charts,omitempty"`
	Settings []*worksheet.Setting `json:"settings,omitempty"`
	// Notes are the rest of the printed sheet, which has no cells to change.
	Notes []WorksheetNote `json:"notes,omitempty"`
}

// A WorksheetPanel is a chart's cells, with the words that its printed panel has about them.
type WorksheetPanel struct {
	*worksheet.Chart
	Title string   `json:"title"`
	Lead  string   `json:"lead,omitempty"`
	Help  []string `json:"help,omitempty"`
	// Turns has the headings and rows that an arrival's lines come to.
	Turns [][]string `json:"turns,omitempty"`
}

// A WorksheetNote is a rule or a command, in words.
type WorksheetNote struct {
	Title string   `json:"title"`
	Text  []string `json:"text"`
}

// LayOutWorksheet arranges all that can be changed as the printed sheet does. Charts has those that it leaves off too.
func LayOutWorksheet(sheet interp.Sheet, charts []interp.Chart, cells *worksheet.Sheet) []WorksheetPart {
	parts := []WorksheetPart{}
	for i, printed := range append([]interp.Sheet{sheet}, sheet.Parts...) {
		part := WorksheetPart{Title: printed.Title, About: paragraphs(printed.About)}
		for _, c := range printed.Charts {
			if cells.Chart(c.Name) == nil {
				part.Notes = append(part.Notes, WorksheetNote{c.Title, paragraphs(c.Note + "\n" + c.Help)})
			}
		}
		for _, command := range printed.Commands {
			part.Notes = append(part.Notes, WorksheetNote{command.Cells[0], command.Cells[1:]})
		}
		// A part that prints nothing has no heading, so its settings go with the game's own.
		belongs := func(name string) bool {
			headed := func(s interp.Sheet) bool { return s.Part == name }
			return name == printed.Part || i == 0 && !slices.ContainsFunc(sheet.Parts, headed)
		}
		for _, c := range charts {
			if belongs(c.Part) {
				part.Charts = append(part.Charts, worksheetPanel(c, printed, cells.Chart(c.Name)))
			}
		}
		for _, setting := range cells.Settings {
			if belongs(setting.Part) {
				part.Settings = append(part.Settings, setting)
			}
		}
		parts = append(parts, part)
	}
	return parts
}

func worksheetPanel(c interp.Chart, sheet interp.Sheet, cells *worksheet.Chart) WorksheetPanel {
	p := WorksheetPanel{Chart: cells, Title: c.Title, Lead: lead(c), Help: paragraphs(c.Help)}
	if i := slices.IndexFunc(sheet.Charts, func(printed interp.Chart) bool { return printed.Name == c.Name }); i >= 0 {
		p.Lead = lead(sheet.Charts[i]) // which leaves out what goes without saying
	}
	switch {
	case cells.Axis != nil:
		shown := c.Rows
		for _, row := range cells.Rows {
			if !row.Idle && !row.Removed {
				row.Chance = shortPercent(shown[0].Chance)
				shown = shown[1:]
			}
		}
	case cells.Kind == ir.ArrivalKind && c.Headings[0] != "":
		c.Rows = each(c.Rows, func(row interp.Row) interp.Row {
			return interp.Row{Cells: row.Cells, Chance: row.Chance} // with no mark
		})
		turns := chartPanel(c)
		p.Turns = append([][]string{turns.Headings}, turns.Cells()...)
	}
	return p
}
