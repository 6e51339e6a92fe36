package service

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
)

// readFiles is the paths of the users' files that have been read, which no results may replace.
type readFiles struct {
	lock  sync.Mutex
	paths map[string]bool
}

func (r *readFiles) add(paths ...string) {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.paths == nil {
		r.paths = map[string]bool{}
	}
	for _, path := range paths {
		r.paths[path] = true
	}
}

// holds reports whether a file is one of them, by whatever name or link it is reached.
func (r *readFiles) holds(name string) bool {
	target, err := os.Stat(name)
	if err != nil {
		return false
	}
	r.lock.Lock()
	defer r.lock.Unlock()
	for path := range r.paths {
		if read, err := os.Stat(path); err == nil && os.SameFile(read, target) {
			return true
		}
	}
	return false
}

// mayHaveRead reports whether a file may be one that has been read. Off the disk, any that is there may be.
func (s *Service) mayHaveRead(name string) bool {
	if s.Files != nil {
		return s.store().Has(name)
	}
	return s.read.holds(name)
}

const chooseAnotherName = "Choose a name such as results.txt."

// CheckOutputName returns an error if a name is that of a kind of file that results are never written to.
func CheckOutputName(name string) error { return new(Service).checkOutputName(name) }

func (s *Service) checkOutputName(name string) error {
	ending := strings.ToLower(filepath.Ext(name))
	if slices.Contains([]string{".rules", ".yaml", ".yml"}, ending) || s.IsSavedGame(name) {
		return diag.WrongFile.Usagef("results cannot go in %s, in place of rules, a scenario or a game", name).
			Advise(chooseAnotherName)
	}
	return nil
}

// CheckOutput is CheckOutputName, and also protects every file that has been read so far.
func (s *Service) CheckOutput(name string) error {
	if err := s.checkOutputName(name); err != nil || !s.mayHaveRead(name) {
		return err
	}
	return diag.WrongFile.Usagef("results cannot go in %s, in place of a file that was read for them", name).
		Advise(chooseAnotherName)
}

// WriteOutput writes results to a file, in one step. It refuses to replace any file that has been read.
func (s *Service) WriteOutput(name string, data []byte) error {
	if err := s.CheckOutput(name); err != nil {
		return err
	}
	if err := s.store().Write(name, data); err != nil {
		return unwritable(name, err)
	}
	return nil
}

func unwritable(name string, err error) error {
	return diag.Unwritable.Problem("cannot write %s: %s", name, source.Plain(err))
}
