package service

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/loaded"
	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/internal/source"
	"rulesrun/internal/starter"
	"rulesrun/interp"
	"rulesrun/lang"
)

// A Summary says what some rules are, even if they have mistakes.
type Summary struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// About is the first paragraph of their help.
	About string `json:"about"`
	// Extends is the ruleset that they are a variant of, and Uses those that are their parts.
	Extends  string   `json:"extends"`
	Uses     []string `json:"uses"`
	Mistakes int      `json:"mistakes"`
	// Reads are the files that they and their sample are made of.
	Reads []string `json:"reads"`
}

// Summarise says what some rules are. Only with checked does it read their sample, and count every mistake.
func (s *Service) Summarise(ctx context.Context, name string, checked bool) (Summary, error) {
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	summary := Summary{Name: name, Title: names.Label(stem), Uses: []string{}, Reads: []string{}}
	files := s.archive()
	rules, problems := lang.LoadContext(ctx, name, lang.Options{Files: files})
	if rules != nil {
		summary.describe(loaded.Open(rules).Program)
	}
	if rules != nil && checked {
		problems, _ = interp.CheckContext(ctx, rules, interp.Setup{}) // its error is the context's
	}
	for _, d := range problems {
		if d.Severity == diag.Error {
			summary.Mistakes++
		}
	}
	for _, file := range files.Kept {
		summary.Reads = append(summary.Reads, filepath.ToSlash(file.Name))
	}
	return summary, ctx.Err()
}

func (s *Summary) describe(p *ir.Program) {
	s.Title = cmp.Or(p.Title, s.Title)
	s.About, _, _ = strings.Cut(p.Help, "\n")
	for _, file := range p.Layers {
		if file != p.Main && !slices.ContainsFunc(p.Parts, func(part *ir.Part) bool { return part.Owns(file) }) {
			s.Extends = nameOf(file) // the nearest base is the last
		}
	}
	for _, part := range p.Parts {
		if outer, _ := names.Split(part.Name); outer == "" && len(part.Layers) > 0 {
			s.Uses = append(s.Uses, nameOf(part.Layers[len(part.Layers)-1]))
		}
	}
}

// nameOf returns the name by which a rule file is asked for.
func nameOf(file *source.File) string {
	if file.Origin == source.Builtin {
		return strings.TrimSuffix(path.Base(file.Name), ".rules")
	}
	return filepath.ToSlash(file.Name)
}

// A RulesRequest asks for a new rule file, which is named after its title. With nothing else, it is blank.
type RulesRequest struct {
	Title string `json:"title"`
	// From is one ruleset to make a variant of, or several to combine.
	From []string `json:"from"`
	// Army is a spreadsheet for a variant to read.
	Army string `json:"army"`
	// Table is a pasted table, and On one of the Ways of its TableReading. Without it, that is guessed.
	Table string `json:"table"`
	On    string `json:"on"`
}

// StartRules writes a short rule file, and returns its name. It never writes over a file.
func (s *Service) StartRules(ctx context.Context, r RulesRequest) (string, error) {
	plain, err := starter.NewPlain(r.Title, s.library())
	if err != nil {
		return "", err
	}
	files, err := s.plainFiles(ctx, plain, r)
	if err != nil {
		return "", err
	}
	for _, file := range files {
		if s.store().Has(file.Path) {
			return "", diag.FileExists.Problem("you already have %s", file.Path).Hintf("Choose another name.")
		}
	}
	return plain.Name(), s.createAll(files)
}

func (s *Service) plainFiles(ctx context.Context, plain *starter.Plain, r RulesRequest) ([]starter.File, error) {
	var bases []*lang.Rules
	for _, name := range r.From {
		base, err := load(ctx, s.archive(), Source{Name: name})
		if err != nil {
			return nil, err
		}
		if problems := loaded.Open(base).Diagnostics; problems.Failed() {
			return nil, problems
		}
		bases = append(bases, base)
	}
	switch {
	case r.Table != "":
		reading, err := plain.Table(ctx, r.Table, r.On)
		if err != nil {
			return nil, err
		}
		return reading.Files, nil
	case len(bases) == 0:
		return plain.Blank(), nil
	case len(bases) == 1:
		return plain.Variant(bases[0], r.Army)
	}
	return plain.Combined(bases), nil
}

// A TableReading shows how a pasted table would be read.
type TableReading struct {
	// On is how a row is picked: dice, or "lot", "number" or "word". Ways are all that it could be.
	On   string   `json:"on"`
	Ways []string `json:"ways"`
	// Headings and Rows are the table as its sheet would print it, unless it has mistakes.
	Headings []string   `json:"headings"`
	Rows     [][]string `json:"rows"`
	// Problems have no place, since there is no file yet, but quote their row.
	Problems []render.DiagnosticJSON `json:"problems"`
}

// ReadTable shows what StartRules would make of a pasted table.
func (s *Service) ReadTable(ctx context.Context, table, on string) (*TableReading, error) {
	plain, err := starter.NewPlain("your table", s.library())
	if err != nil {
		return nil, err
	}
	reading, err := plain.Table(ctx, table, on)
	if err != nil {
		return nil, err
	}
	shown := &TableReading{On: reading.On, Ways: reading.Ways, Headings: []string{}, Rows: [][]string{}}
	for _, d := range reading.Problems {
		if d.Span.File != nil {
			if row := strings.TrimSpace(d.Span.File.Line(d.Span.Line()).Text()); strings.Contains(table, row) {
				d.Hint = "See the row " + names.Quote(strings.Join(strings.Fields(row), " ")) + ". " + d.Hint
			}
		}
		d.Span = source.Span{}
	}
	shown.Problems = render.DiagnosticsJSON(s.advised(reading.Problems))
	if game, err := interp.NewGameContext(ctx, reading.Rules, interp.Setup{}); err == nil {
		for _, panel := range render.LayOutSheet(game.Sheet()).Panels {
			shown.Headings = append([]string{}, panel.Headings...)
			shown.Rows = panel.Cells()
		}
	}
	return shown, ctx.Err()
}
