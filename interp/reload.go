package interp

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/ir"
	"rulesrun/internal/loaded"
	"rulesrun/internal/source"
	"rulesrun/interp/internal/history"
	"rulesrun/interp/internal/prove"
	"rulesrun/lang"
)

// A Reload says what to change besides the text of the rules. Earlier settings and variants stay.
type Reload struct {
	// Set gives settings, each as "name=value".
	Set []string
	// With names further variants to lay on top.
	With []string
}

// Reloaded is what a reload changed.
type Reloaded struct {
	// Differences has the old rules first, and the new second.
	Differences []Difference `json:"differences"`
	// Files are those whose text had changed.
	Files []string `json:"files"`
	// Added and Dropped are the state, inputs and fields that came and went, as "turn" or "unit.fatigue".
	Added    []string         `json:"added"`
	Dropped  []string         `json:"dropped"`
	Warnings lang.Diagnostics `json:"-"`
	// Recorded says that something differed, so that the reload is part of the game.
	Recorded bool `json:"recorded"`
}

// Reload reads the rule files again, and plays by them from here on. What has happened stands, and the
// position carries over by name. It is the umpire's. If it fails, the game is as it was.
func (g *Game) Reload(ctx context.Context, view View, r Reload) (*Reloaded, error) {
	switch {
	case view.limited:
		return nil, failure(umpiresOnly("only the umpire may reload the rules."))
	case g.rules.Tactics:
		return nil, failure(tacticsInGame())
	}
	originals := g.originals(g.chapter)
	next, err := g.nextEdition(ctx, originals, r)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, failure(err)
	}
	start := next.chapter.Start.World
	done := &Reloaded{
		Differences: differencesAt(next.chapter),
		Files:       append([]string{}, originals.Changed...),
		Added:       append([]string{}, history.Lacking(next.program, g.program)...),
		Dropped:     append([]string{}, history.Lacking(g.program, next.program)...),
		Warnings:    slices.Concat(notFound(originals.Missing), next.warnings),
	}
	if len(done.Added)+len(done.Dropped) == 0 { // otherwise records differ anyway
		done.Warnings = append(done.Warnings, g.ignoredInputs(next)...)
	}
	done.Recorded = len(done.Files)+len(done.Differences) > 0 || !slices.Equal(next.rules.With, g.rules.With) ||
		cmp.Or(g.rules.Files.Reading, source.LatestReading) != source.LatestReading ||
		next.chapter.Digest(start) != g.chapter.Digest(g.world)
	if done.Recorded {
		g.records = g.records.Add(history.Entry{Chapter: next.chapter, Reload: true}, g.world)
		g.moveTo(next.chapter, start)
	}
	return done, nil
}

func (g *Game) originals(chapter *history.Chapter) *history.Originals {
	return chapter.Originals(g.rules.Files.Fallback, g.file)
}

// notFound warns of each file for which the game's copy has had to stand in.
func notFound(files []string) (warnings diag.List) {
	for _, name := range files {
		warnings.Add(diag.CopyKept.Warnf(source.Span{}, "%s was not found, so the game keeps its own copy", name)).
			Hintf("If you have moved or renamed it, put it back and reload. If not, you can play on without it.")
	}
	return warnings
}

// nextEdition loads and proves the rules as they now are, and carries the position into them.
func (g *Game) nextEdition(ctx context.Context, originals source.Opener, r Reload) (*edition, error) {
	with := slices.Clone(g.rules.With)
	for _, variant := range r.With {
		if !slices.Contains(with, variant) {
			with = append(with, variant)
		}
	}
	files := &source.Archive{Fallback: originals, Reading: source.LatestReading}
	rules, diags := lang.LoadContext(ctx, g.rules.Name, lang.Options{With: with, Files: files})
	if diags.Failed() {
		return nil, diags
	}
	next := newEdition(loaded.Open(rules), g.setup)
	if err := g.passSettings(next, r.Set); err != nil {
		return nil, err
	}
	warnings, err := next.follow(ctx, g.chapter, g.world)
	if err != nil {
		return nil, err
	}
	diags = slices.Concat(diags, warnings)
	prove.ProgramContext(ctx, next.program, next.start.World, next.start.Known, &diags)
	next.warnings = diags.Sorted()
	next.buildExamples(ctx, new(diag.List))
	files.Fallback = g.rules.Files.Fallback
	return next, diags.Err()
}

// passSettings gives the next edition the values that were set before, where they still apply, and then some more.
func (g *Game) passSettings(next *edition, more []string) error {
	target := func(setting string) *ir.Global {
		name, _, _ := strings.Cut(setting, "=")
		name, _ = next.program.FullName(name, next.program.GlobalNames(ir.Setting, ir.Input))
		return next.program.Global(name)
	}
	for _, setting := range more {
		if global := target(setting); global != nil && g.chapter.Start.Played(global) != nil {
			return diag.PlayedInput.Usagef("%s is in play, and keeps its value through a reload", global.Name).
				Hintf("A reload changes only settings. To change %s, give a `set` command as the umpire.", global.Name)
		}
	}
	kept := slices.DeleteFunc(slices.Clone(g.setup.Set), func(setting string) bool {
		global := target(setting)
		return global == nil || global.Kind == ir.State ||
			slices.ContainsFunc(more, func(other string) bool { return target(other) == global })
	})
	next.setup.Set = append(kept, more...)
	return nil
}

// ignoredInputs warns of each input that would start otherwise in the next edition, as when a roster has been edited.
func (g *Game) ignoredInputs(next *edition) (warnings diag.List) {
	starting := func(e *edition, input *ir.Global) string {
		alone := e.position(e.start)
		alone.Known = make([]bool, len(alone.Known))
		alone.Known[input.Index] = true
		return alone.Digest()
	}
	for _, input := range next.program.Globals {
		old := g.chapter.Start.Played(input)
		if old == nil || input.Kind != ir.Input || next.carriedStart || g.carriedStart {
			continue
		}
		if starting(&g.edition, old) != starting(next, input) {
			const ignored = "the input %s would start differently, but keeps the values that it has in play"
			warnings.Add(diag.PlayedInput.Warnf(source.Span{}, ignored, input.Name).
				Hintf("To change them, give a `set` command as the umpire."))
		}
	}
	return warnings
}

// differencesAt lists how a chapter's rules differ from those of the one before.
func differencesAt(chapter *history.Chapter) []Difference {
	before := editionOf(chapter.Previous).at(chapter.Previous.Start.World)
	return Differences(before, editionOf(chapter).at(chapter.Start.World))
}

// reloadEvents is what the log shows of a reload. The umpire is told what it changed.
func reloadEvents(chapter *history.Chapter, view View) []Event {
	events := []Event{{Kind: NoteEvent, Text: "The rules were reloaded."}}
	if view.limited {
		return events
	}
	for _, d := range differencesAt(chapter) {
		events = append(events, Event{Kind: NoteEvent, Text: changeInWords(d)})
	}
	return events
}

// changeInWords says what a reload did to one declaration, or to one part of it.
func changeInWords(d Difference) string {
	what := d.Kind + " " + d.Name
	if d.Part != "" {
		what = d.Part + " in " + what
	}
	with := func(text string) string {
		if text == d.Kind {
			return what
		}
		return what + ": " + text
	}
	switch {
	case d.First == d.Second:
		return "Rewrote " + what
	case d.First == "":
		return "Added " + with(d.Second)
	case d.Second == "":
		return "Removed " + with(d.First)
	}
	return "Changed " + what + " from " + d.First + " to " + d.Second
}

// ChangedFiles returns the rule files whose text, on disk or built in, is not that of the game's copy.
// One that cannot be found does not count.
func (g *Game) ChangedFiles() []string {
	originals := g.originals(g.chapter)
	originals.All(source.Rules)
	return originals.Changed
}

// Paths returns every path on disk that the game was read from or keeps a copy of, in order.
func (g *Game) Paths() []string {
	paths := []string{g.file}
	for _, chapter := range g.chapter.Story() {
		paths = append(paths, chapter.Files.Paths()...)
		if g.file == "" { // its copies were all made just now, from those paths
			continue
		}
		for _, file := range g.originals(chapter).All(source.Rules, source.Scenario, source.Roster) {
			paths = append(paths, file.Path)
		}
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return path == "" })
}
