package web

import (
	"bytes"
	"errors"

	"rulesrun/internal/render"
	"rulesrun/internal/render/document"
	"rulesrun/internal/service"
)

type choosersRequest struct {
	rulesRequest
	// Rule is a rule's name or a question's. Without it, every rule is looked at.
	Rule string `json:"rule"`
}

func listChoosers(c *call, r choosersRequest) (service.Choosers, error) {
	session, err := c.open(r.rulesRequest)
	if err != nil {
		return service.Choosers{}, err
	}
	return session.Choosers(r.Rule)
}

// A solveRequest asks for best play. Its fields are as in a service.Goal, and First are the calls to make beforehand.
type solveRequest struct {
	rulesRequest
	What            string   `json:"what"`
	Args            []string `json:"args"`
	First           []string `json:"first"`
	Side            string   `json:"side"`
	Min             bool     `json:"min"`
	AgainstDefaults bool     `json:"against_defaults"`
	Open            bool     `json:"open"`
}

// solved is best play, laid out.
type solved struct {
	Summary  panel                   `json:"summary"`
	Tactics  []panel                 `json:"tactics"`
	Warnings []render.DiagnosticJSON `json:"warnings"`
	CSV      string                  `json:"csv"`
	Page     string                  `json:"page"`
}

// A panel is a figure that has only words.
type panel struct {
	Title    string     `json:"title"`
	Aside    string     `json:"aside"`
	Headings []string   `json:"headings,omitempty"`
	Rows     [][]string `json:"rows,omitempty"`
	Notes    []string   `json:"notes,omitempty"`
}

func solve(c *call, r solveRequest) (solved, error) {
	session, err := c.open(r.rulesRequest)
	if err != nil {
		return solved{}, err
	}
	best, err := session.Solve(c, service.Goal{
		What: r.What, Args: r.Args, Then: r.First,
		Player: r.Side, Min: r.Min, AgainstDefaults: r.AgainstDefaults, Open: r.Open,
	})
	if err != nil {
		return solved{}, err
	}
	var panels []panel
	for _, f := range best.Figures() {
		panels = append(panels, panel{f.Title, f.Method, f.Headings, f.Cells(), f.Notes})
	}
	var csv, page bytes.Buffer
	err = errors.Join(document.Report(&csv, "csv", best), document.Report(&page, "html", best))
	return solved{
		Summary: panels[0], Tactics: panels[1:], Warnings: render.DiagnosticsJSON(advise(best.Warnings)),
		CSV: string(document.ForSpreadsheet(csv.Bytes())), Page: page.String(),
	}, err
}
