package web

import (
	"rulesrun/internal/diag"
	"rulesrun/internal/render"
	"rulesrun/internal/service"
	"rulesrun/internal/worksheet"
)

type shownSheet struct {
	Parts    []render.WorksheetPart  `json:"parts"`
	Warnings []render.DiagnosticJSON `json:"warnings"`
	Digest   string                  `json:"digest"`
}

func shown(sheet *service.Worksheet) shownSheet {
	return shownSheet{sheet.Parts, render.DiagnosticsJSON(sheet.Warnings), sheet.Digest}
}

func showSheet(c *call, d service.Draft) (shownSheet, error) {
	sheet, err := c.service.Worksheet(c, d)
	if err != nil {
		return shownSheet{}, err
	}
	return shown(sheet), nil
}

type sheetEdit struct {
	service.Draft
	Edit worksheet.Edit `json:"edit"`
}

// An editedSheet has a file's text before and after an edit. It is the page that saves it.
type editedSheet struct {
	File  string     `json:"file"`
	Old   string     `json:"old"`
	Text  string     `json:"text"`
	Sheet shownSheet `json:"sheet"`
}

func editSheet(c *call, r sheetEdit) (editedSheet, error) {
	edited, err := c.service.EditSheet(c, r.Draft, r.Edit)
	if err != nil {
		return editedSheet{}, err
	}
	return editedSheet{edited.File, edited.Old, edited.Text, shown(edited.Sheet)}, nil
}

type sheetAnswer struct {
	Question string                  `json:"question"`
	Chart    *render.Chart           `json:"chart,omitempty"`
	Problems []render.DiagnosticJSON `json:"problems,omitempty"`
}

func weighSheet(c *call, r service.Weighing) ([]string, error) {
	return c.service.WeighSheet(c, r, func(w service.Weighed) {
		answer := sheetAnswer{Question: w.Question, Chart: w.Chart}
		if w.Err != nil {
			answer.Problems = render.DiagnosticsJSON(advise(diag.From(w.Err)))
		}
		report(c, answer)
	})
}
