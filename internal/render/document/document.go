// Package document writes reports, sheets and hand-outs as HTML, Markdown, CSV and JSON.
// Whatever the format, users' text stays text.
package document

import (
	"io"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/internal/render/terminal"
	"rulesrun/interp"
)

// Report writes a report in a format: json, csv, html or markdown.
func Report(out io.Writer, format string, r render.Printable) error {
	switch format {
	case "json":
		return JSON(out, r)
	case "csv":
		return writeCSV(out, r.Records())
	case "html":
		return page(out, "figures.html", figuresPage{r.Heading(), warnings(r), r.Figures()})
	}
	return writeMarkdown(out, (*markdown).report, r)
}

type figuresPage struct {
	Title    string
	Warnings []string
	Figures  []render.Figure
}

// warnings go in the document too, since its readers will not have seen them on the screen.
func warnings(r render.Printable) []string {
	return names.Of(render.Warnings(r), func(d *diag.Diagnostic) string { return "Warning: " + d.Message + "." })
}

// Sheet writes a quick-reference sheet in a format: html or markdown.
func Sheet(out io.Writer, format string, sheet interp.Sheet) error {
	p := render.LayOutSheet(sheet)
	if format == "html" {
		return page(out, "sheet.html", p)
	}
	return writeMarkdown(out, (*markdown).sheet, p)
}

// Handout writes a hand-out in a format: html or markdown.
func Handout(out io.Writer, format string, h render.Handout) error {
	p := handoutPage{HandoutPage: h.LayOut()}
	p.SmallPrint = terminal.PlainWorking(p.Working, p.MarkSecrets)
	if format == "html" {
		return page(out, "handout.html", p)
	}
	return writeMarkdown(out, (*markdown).handout, p)
}

type handoutPage struct {
	render.HandoutPage
	// SmallPrint quotes the working just as a terminal shows it, in a font of fixed width.
	SmallPrint []string
}
