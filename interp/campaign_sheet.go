package interp

import (
	"cmp"
	"context"
	"path/filepath"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/interp/internal/campaign"
	"rulesrun/interp/internal/history"
	"rulesrun/interp/internal/scenario"
	"rulesrun/lang"
)

// NextSheet returns the armies of NextScenario as a spreadsheet, in the form that a name ends in: .csv, .tsv or
// .xlsx. If they came from one, it is that sheet brought up to date. The warnings say what it could not hold.
func (g *Game) NextSheet(ctx context.Context, name string) ([]byte, lang.Diagnostics, error) {
	out := &sheetExport{ctx: ctx, program: g.program, armies: g.survivors(), name: name}
	err := out.write(g.muster(ctx))
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, nil, failure(err)
	}
	return out.data, out.warnings, nil
}

type sheetExport struct {
	ctx     context.Context
	program *ir.Program
	armies  *campaign.Armies
	name    string

	data     []byte
	warnings diag.List
}

func (e *sheetExport) write(m *history.Muster) (err error) {
	if m != nil {
		files := &source.Archive{Kept: m.Files, Reading: m.Reading}
		var diags diag.List
		read := scenario.Build(e.program, musterSources(e.ctx, m, files), &diags)
		if sheet := campaign.ChooseSheet(read.Sheets, e.name); sheet != nil && !diags.Failed() {
			if e.data, err = e.armies.IntoSheet(sheet, read.World.Heap, e.name); err != nil {
				return e.unwritable(err)
			}
			return e.readBack(musterSources(e.ctx, m, files), sheet.Grid.File)
		}
		const misfit = "the club's own sheet does not fit these rules, so this one is laid out afresh"
		e.warnings.Add(diag.NotExported.Warnf(source.Span{}, misfit))
	}
	switch e.data, err = e.armies.NewSheet(e.name); {
	case err != nil:
		return e.unwritable(err)
	case e.data == nil:
		return diag.NotExported.Problem("this game has no list of records to put in a sheet").
			Hintf("End the name in .yaml, for the whole scenario.")
	}
	alone := &history.Muster{Scenario: filepath.Base(e.name)}
	return e.readBack(musterSources(e.ctx, alone, new(source.Archive).With(alone.Scenario, "")), nil)
}

func (e *sheetExport) unwritable(cause error) error {
	return diag.Unwritable.Problem("cannot write %s: %s", e.name, cause)
}

// readBack reads a scenario with what has been written in place of the club's sheet, and warns of any difference.
// With no such sheet, what has been written is the whole scenario.
func (e *sheetExport) readBack(sources scenario.Sources, club *source.File) error {
	written, err := source.FromBytes(filepath.Base(e.name), e.data)
	if err != nil {
		return e.unwritable(err)
	}
	whole := club == nil
	if !whole {
		written.ID = club.ID
	}
	sources.Files = standIn{sources.Files, written}
	var diags diag.List
	back := scenario.Build(e.program, sources, &diags)
	const useYAML = "A .yaml file holds everything, and so does the saved game itself, as the next one's scenario."
	for _, d := range diags {
		if d.Severity == diag.Error {
			const unread = "%s will not be read as it stands: %s"
			e.warnings.Add(diag.NotExported.Warnf(source.Span{}, unread, e.name, d.Message).Advise(useYAML))
			return nil
		}
	}
	if lost := e.armies.Lost(back, whole); len(lost) > 0 {
		d := diag.NotExported.Warnf(source.Span{}, "%s does not hold all of %s", e.name, names.Some(lost, "and"))
		if d.Advise(useYAML); len(e.program.Parts) > 0 && !whole {
			d.Hintf("Where parts share a column and have come to differ, it has the first one's values. %s", useYAML)
		}
		e.warnings.Add(d)
	}
	return nil
}

// A standIn opens one file in place of any other that has its ID or, if it has none, of every other.
type standIn struct {
	source.Opener
	file *source.File
}

func (s standIn) Open(from *source.File, name string, kind source.Kind) (*source.File, error) {
	file, err := s.Opener.Open(from, name, kind)
	if err == nil && (file.ID == s.file.ID || s.file.ID == "") {
		return s.file, nil
	}
	return file, err
}
