package service

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/loaded"
	"rulesrun/internal/render"
	"rulesrun/internal/source"
	"rulesrun/internal/worksheet"
	"rulesrun/interp"
	"rulesrun/rulesets"
)

// A Draft is a ruleset that is being changed on its sheet. Nothing is written: an edit gives back a file's new text.
type Draft struct {
	Rules    string `json:"rules"`
	Scenario string `json:"scenario"`
	// Texts stand in for the files of those names.
	Texts map[string]string `json:"texts"`
	// Opened has files as they were before the first edit. What they declare themselves is compared with that.
	Opened map[string]string `json:"opened"`
}

// A Worksheet is a sheet whose cells can be changed, with those that have been marked.
type Worksheet struct {
	Parts    []render.WorksheetPart
	Warnings diag.List
	// Digest changes whenever any file does that the rules or their scenario are made from.
	Digest string
}

// An Edited is what an edit comes to.
type Edited struct {
	// File is the rule file or, for a setting that its own scenario gives, that scenario. Old was its text.
	File, Old, Text string
	Sheet           *Worksheet
}

// A version is one state of a draft, loaded.
type version struct {
	game  *interp.Game
	cells *worksheet.Sheet
	loaded.Parts
	scenario string
	opened   []opening
}

func (s *Service) version(ctx context.Context, d Draft, over ...map[string]string) (*version, error) {
	if IsSavedGame(d.Rules) || source.Game.Fits(d.Scenario) {
		return nil, diag.WrongFile.Usagef("a saved game is not changed on the sheet").Hintf("Open its rules alone.")
	}
	library := source.Library{Builtin: rulesets.Files, FS: s.Files}
	files := &standIns{library: library, texts: append([]map[string]string{d.Texts}, over...)}
	v := s.Sheets.take(d, files)
	if v == nil {
		rules, err := load(ctx, &source.Archive{Fallback: files}, Source{Name: d.Rules})
		if err != nil {
			return nil, err
		}
		game, err := interp.NewGameContext(ctx, rules, interp.Setup{Scenario: d.Scenario})
		if err != nil {
			return nil, err
		}
		v = &version{game: game, Parts: loaded.Open(rules), scenario: d.Scenario, opened: files.opened}
	}
	v.cells = v.game.Worksheet() // afresh, since the last have been marked
	v.Writer.Fill(v.cells)
	return v, nil
}

// versions loads a draft, and what it is compared with: its bases, under its own declarations as they were
// opened. That is nil for built-in rules.
func (s *Service) versions(ctx context.Context, d Draft) (now, before *version, err error) {
	if now, err = s.version(ctx, d); err != nil || now.Program.Main.Origin == source.Builtin {
		return now, nil, err
	}
	name := filepath.ToSlash(now.Program.Main.Name)
	opened, found := d.Opened[name]
	if !found {
		opened = now.Program.Main.Text
	}
	texts := now.Writer.Baselines(opened)
	for _, text := range texts {
		if before, err = s.version(ctx, d, d.Opened, map[string]string{name: text}); err == nil {
			return now, before, nil
		}
	}
	d.Scenario = "" // it may need the variant's own words or fields
	before, _ = s.version(ctx, d, map[string]string{name: texts[len(texts)-1]})
	return now, before, ctx.Err()
}

func (v *version) mark(before *version) {
	if before != nil {
		v.cells.Mark(before.cells)
	}
}

func (s *Service) layOut(v *version) *Worksheet {
	parts := render.LayOutWorksheet(v.game.Sheet(), v.game.Charts(), v.cells)
	return &Worksheet{parts, s.advised(v.game.Warnings()), v.digest()}
}

func (v *version) digest() string {
	digest := sha256.New()
	for _, file := range v.Files.Kept {
		fmt.Fprintf(digest, "%q %d %s", file.Name, len(file.Text), file.Text)
	}
	return hex.EncodeToString(digest.Sum(nil))
}

// Worksheet lays a ruleset out to be changed.
func (s *Service) Worksheet(ctx context.Context, d Draft) (*Worksheet, error) {
	now, before, err := s.versions(ctx, d)
	if err != nil {
		return nil, err
	}
	defer s.Sheets.keep(now, before)
	now.mark(before)
	return s.layOut(now), nil
}

// EditSheet finds the smallest change to the text that makes an edit. It fails if the rules would have a mistake.
func (s *Service) EditSheet(ctx context.Context, d Draft, edit worksheet.Edit) (*Edited, error) {
	now, before, err := s.versions(ctx, d)
	if err != nil {
		return nil, err
	}
	defer s.Sheets.keep(now, before)
	if now.Program.Main.Origin == source.Builtin {
		return nil, diag.WrongFile.Usagef("%s is built in, and never changes", d.Rules).Hintf("Make a variant of it.")
	}
	now.mark(before)
	attempts, err := now.Writer.Attempts(now.cells, edit)
	if err != nil {
		return nil, err
	}
	var mistakes error
	for _, attempt := range attempts {
		name := filepath.ToSlash(attempt.File.Name)
		next, err := s.version(ctx, d, map[string]string{name: attempt.Text})
		if err == nil && attempt.Holds(next.cells) {
			defer s.Sheets.keep(next)
			next.mark(before)
			return &Edited{name, attempt.File.Text, attempt.Text, s.layOut(next)}, nil
		}
		if err == nil || mistakes != nil {
			continue
		}
		found := slices.DeleteFunc(diag.From(err), func(d *diag.Diagnostic) bool { return d.Severity == diag.Warning })
		if found[0].Code == diag.WrongType || found[0].Code == diag.UnknownWord {
			return nil, found // a replacement would load, but only by turning the whole column into text
		}
		mistakes = found
	}
	if mistakes == nil {
		mistakes = diag.WrongChange.Problem("this change cannot be made on the sheet").
			Hintf("Make it in the rules' text.")
	}
	return nil, mistakes
}
