package service

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/internal/starter"
)

// A VariantRequest asks for a new variant, whose files are called Name.rules and Name.yaml.
type VariantRequest struct {
	Name, From string
	// Army is a spreadsheet for its scenario to read. With none, it has a copy of the base's sample.
	Army string
}

// A NewVariant is a variant that has been written.
type NewVariant struct {
	// Files are its rules, and then its scenario and any spreadsheets.
	Files []string
	// Change finishes "the variant …".
	Change   string
	Warnings diag.List
}

// StartVariant writes a variant for its author to go on from. It never writes over a file.
func (s *Service) StartVariant(ctx context.Context, r VariantRequest) (*NewVariant, error) {
	stem, err := s.variantStem(r.Name)
	if err != nil {
		return nil, err
	}
	base, err := load(ctx, s.archive(), Source{Name: r.From})
	if err != nil {
		return nil, err
	}
	variant, err := starter.ForArmy(stem, base, r.Army)
	if err != nil {
		return nil, err
	}
	if err := s.createAll(variant.Files); err != nil {
		return nil, err
	}
	paths := names.Of(variant.Files, func(f starter.File) string { return filepath.ToSlash(f.Path) })
	return &NewVariant{Files: paths, Change: variant.Change, Warnings: s.advised(variant.Warnings)}, nil
}

// variantStem returns the path of a new variant's files, without their endings.
func (s *Service) variantStem(name string) (string, error) {
	if source.Rules.Fits(name) {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	_, last := filepath.Split(name)
	odd := func(r rune) bool { return !names.IsLetter(r) && r != '-' && r != ' ' }
	switch {
	case strings.IndexFunc(last, names.IsLetter) != 0 || strings.ContainsFunc(last, odd):
		return "", diag.WrongFile.Usagef("%s cannot be the name of a variant", names.Quote(last)).
			Hintf("Use letters, digits and _, as in crimea_1854.")
	case IsBuiltin(strings.ToLower(last)):
		return "", diag.WrongFile.Usagef("%s is the name of a built-in ruleset", last).
			Hintf("Choose another, such as club_%s.", last)
	}
	if !s.store().HasFolder(filepath.Dir(name)) {
		return "", diag.Unwritable.Problem("there is no folder called %s", filepath.Dir(name)).
			Hintf("Make it first, or give just a name.")
	}
	return filepath.Clean(name), nil
}

// createAll writes all the files or none, and never over anything.
func (s *Service) createAll(files []starter.File) error {
	for i, file := range files {
		err := s.store().Create(file.Path, []byte(file.Text))
		if err == nil {
			continue
		}
		for _, made := range files[:i] {
			_ = s.store().Remove(made.Path) // the first failure is the one to report
		}
		if errors.Is(err, fs.ErrExist) {
			return diag.FileExists.Problem("%s already exists, so nothing was written", file.Path).
				Hintf("Choose another name, or move that file away.")
		}
		return unwritable(file.Path, err)
	}
	return nil
}
