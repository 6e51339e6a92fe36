package web

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/internal/render/document"
	"rulesrun/internal/service"
	"rulesrun/internal/source"
	"rulesrun/interp"
)

// A paper is something that can be printed: "sheet", "armies", a saved game's "standing",
// or a "handout" that some command shows.
type paper struct {
	Kind    string `json:"kind"`
	Command string `json:"command"`
	Title   string `json:"title"`
	// Part heads those of one part of the game.
	Part string       `json:"part"`
	Asks []paperBlank `json:"asks"`
}

// A paperBlank is an argument that a hand-out needs.
type paperBlank struct {
	Name    string   `json:"name"`
	Label   string   `json:"label"`
	Options []string `json:"options,omitempty"`
	Sample  string   `json:"sample"`
}

func listPapers(c *call, r rulesRequest) ([]paper, error) {
	session, err := c.open(r)
	if err != nil {
		return nil, err
	}
	papers := []paper{{Kind: "sheet", Title: "Quick-reference sheet", Asks: []paperBlank{}}}
	if source.Game.Fits(r.Rules) {
		papers = slices.Insert(papers, 0, paper{Kind: "standing", Title: "Where the game stands", Asks: []paperBlank{}})
	} else if list, err := session.ArmyList(); err == nil && len(list.Events) > 0 {
		papers = append(papers, paper{Kind: "armies", Title: "List of the armies", Asks: []paperBlank{}})
	}
	handouts, err := session.Handouts(c)
	for _, e := range handouts {
		p := paper{Kind: "handout", Command: e.Name, Title: e.Title, Part: names.Label(e.Part), Asks: []paperBlank{}}
		for _, param := range e.Params {
			label := cmp.Or(param.Title, names.Label(param.Name))
			p.Asks = append(p.Asks, paperBlank{param.Name, label, param.Options, param.Sample})
		}
		papers = append(papers, p)
	}
	return papers, err
}

// servePaper gives a page to print, which the workbench shows in a frame. If it cannot be made, the page says why.
func (s *Server) servePaper(w http.ResponseWriter, r *http.Request) {
	select {
	case s.long <- struct{}{}:
		defer func() { <-s.long }()
	case <-r.Context().Done():
		return
	}
	c := &call{Context: r.Context(), Server: s, service: &service.Service{Files: s.folder, Advise: advise}}
	var html bytes.Buffer
	status := http.StatusOK
	if err := writePaper(c, &html, r.URL.Query()); err != nil {
		status = http.StatusUnprocessableEntity
		excuse := render.Handout{Title: "This cannot be printed"}
		for _, d := range advise(diag.From(err)) {
			excuse.Events = append(excuse.Events, interp.Event{Kind: interp.SayEvent, Text: d.Message + "\n" + d.Hint})
		}
		html.Reset()
		_ = document.Handout(&html, "html", excuse) // a buffer takes anything
	}
	w.Header().Set("Content-Security-Policy", paperPolicy(html.String()))
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = html.WriteTo(w) // if it fails, the page has gone
}

// openPaper gives the game that a page is of. That of a saved game has only what its reader's seat may see.
func openPaper(c *call, query url.Values) (*service.Session, error) {
	rules := query.Get("rules")
	if source.Game.Fits(rules) {
		return c.aside(rules, query.Get("seat"))
	}
	return c.open(rulesRequest{Rules: rules, Scenario: query.Get("scenario")})
}

func writePaper(c *call, out io.Writer, query url.Values) error {
	session, err := openPaper(c, query)
	if err != nil {
		return err
	}
	var handout render.Handout
	switch query.Get("kind") {
	case "sheet":
		return document.Sheet(out, "html", session.Sheet())
	case "standing":
		handout, err = session.StandingPage(c)
	case "armies":
		handout, err = session.ArmyList()
	default:
		handout, err = session.Handout(c, query.Get("command"), query["arg"])
	}
	if err != nil {
		return err
	}
	return document.Handout(out, "html", handout)
}

// paperPolicy allows a page its own styles and nothing else. Users' text is escaped, so it can add no style.
// The sandbox lets the workbench, which alone may frame it, measure it and open the Print window.
func paperPolicy(html string) string {
	policy := "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'; " +
		"sandbox allow-same-origin allow-modals; style-src"
	for _, block := range strings.Split(html, "<style>")[1:] {
		style, _, _ := strings.Cut(block, "</style>")
		sum := sha256.Sum256([]byte(style))
		policy += " 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return policy
}
