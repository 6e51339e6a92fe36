package interp

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/loaded"
	"rulesrun/internal/source"
	"rulesrun/interp/internal/campaign"
	"rulesrun/interp/internal/history"
	"rulesrun/interp/internal/scenario"
	"rulesrun/lang"
)

// survivors returns the armies as the next game would start with them.
func (g *Game) survivors() *campaign.Armies {
	start := *g.start
	if g.carriedStart {
		// That start is part way through the game, so the true one is brought under these rules.
		if first, err := history.Carry(g.chapter.Story()[0].Start, g.position(g.start)); err == nil {
			start.World = first.World
		}
	}
	return campaign.Survivors(g.program, &start, g.world, g.chapter.Previous == nil)
}

// Carried lists the inputs and fields that outlast a game, as "depots" or "unit.men".
func (g *Game) Carried() []string { return g.program.Carried() }

// NextScenario returns, as YAML, the scenario that the next game starts from: this one's, with whatever the
// rules carry as it stands. It holds every secret.
func (g *Game) NextScenario(ctx context.Context) ([]byte, error) {
	data, err := g.survivors().YAML()
	if err != nil {
		return nil, failure(err)
	}
	// It is read back, so that armies which a scenario cannot give are found now and not on the night.
	const name = "the next scenario.yaml"
	files := new(source.Archive).With(name, string(data))
	var diags diag.List
	sources := scenario.Sources{Context: ctx, Files: files, Scenario: &ir.Reference{Name: name}, Partial: true}
	scenario.Build(g.program, sources, &diags)
	return data, failure(cmp.Or(ctx.Err(), diags.Err()))
}

// takeOver gives an edition the scenario that follows from another game, as a file of its own. So the new
// game stands alone, and keeps nothing of the games before that one but the club's sheets.
func (e *edition) takeOver(ctx context.Context, last *Game, diags *diag.List) {
	e.setup.After = nil
	data, err := last.survivors().YAML()
	if err != nil {
		diags.Add(diag.At(source.Span{}, err))
		return
	}
	e.setup.Scenario = history.CarriedFrom + filepath.Base(cmp.Or(last.file, "the last game")) + ".yaml"
	e.setup.muster = last.muster(ctx)
	e.rules.Files = e.rules.Files.With(e.setup.Scenario, string(data))
}

// muster returns the scenario that the campaign began with, if any of it came from a sheet.
func (g *Game) muster(ctx context.Context) *history.Muster {
	// After a reload the sheet may no longer be read, so the latest chapter that did read it is asked.
	for chapter := g.chapter; chapter != nil; chapter = chapter.Previous {
		if e := editionOf(chapter); !e.carriedStart {
			return cmp.Or(e.ownMuster(ctx), e.setup.muster)
		}
	}
	return nil
}

// ownMuster reads the edition's scenario again, to learn which of its files that takes.
func (e *edition) ownMuster(ctx context.Context) *history.Muster {
	m := &history.Muster{Scenario: e.setup.Scenario, Set: e.setup.Set}
	m.Reading = cmp.Or(e.rules.Files.Reading, source.LatestReading)
	var opener source.Opener = e.rules.Files
	if sample := e.program.Sample; m.Scenario == "" && sample != nil {
		m.Scenario = sample.Name
		opener = sampleOpener{opener, sample}
	}
	files := &source.Archive{Fallback: opener, Reading: m.Reading}
	scenario.Build(e.program, musterSources(ctx, m, files), new(diag.List))
	if !slices.ContainsFunc(files.Kept, func(k source.Kept) bool { return source.Roster.Fits(k.Name) }) {
		return nil
	}
	m.Files = files.Kept
	return m
}

func musterSources(ctx context.Context, m *history.Muster, files source.Opener) scenario.Sources {
	sources := scenario.Sources{Context: ctx, Files: files, Set: m.Set, Partial: true}
	if m.Scenario != "" {
		sources.Scenario = &ir.Reference{Name: m.Scenario}
	}
	return sources
}

// A sampleOpener lets the rules' sample be opened as if the command line had named it.
type sampleOpener struct {
	source.Opener
	sample *ir.Reference
}

func (o sampleOpener) Open(from *source.File, name string, kind source.Kind) (*source.File, error) {
	if from == nil && name == o.sample.Name {
		from = o.sample.Span.File
	}
	return o.Opener.Open(from, name, kind)
}

// PlayedBy reports whether some rules are, to the letter, those that the game is played by.
func (g *Game) PlayedBy(rules *lang.Rules) bool {
	return slices.EqualFunc(g.program.Layers, loaded.Open(rules).Program.Layers, func(a, b *source.File) bool {
		return a.Text == b.Text && a.Part == b.Part
	})
}
