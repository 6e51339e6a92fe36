// Package service holds every operation that a front end offers, and decides who may do each.
//
// A front end turns flags or a form into a request, and draws the result. It never holds a game:
// it holds a Session, which is a game seen through one view, and whose results have already lost
// whatever that view may not see. So a new front end cannot give a secret away by forgetting a
// check. The checks are in access.go. Requests and results are typed, and a result's JSON is the
// one that the manual describes. Messages name no flags: they carry diag.Advice for the front end.
package service

import (
	"context"
	"io/fs"
	"slices"

	"rulesrun/internal/diag"
	"rulesrun/internal/source"
	"rulesrun/interp"
	"rulesrun/lang"
)

// The parts of results that come from the engine as they are.
type (
	Entry    = interp.Entry
	Event    = interp.Event
	LogEntry = interp.LogEntry
	Param    = interp.Param
	Prompt   = interp.Prompt
	Query    = interp.Query
	Value    = interp.Value
)

// A Service does the work of one front end. The zero Service uses the disk, and tells nobody anything.
type Service struct {
	// Files, if it is not nil, holds all the users' files, in place of the disk. Only a Store can be written.
	Files fs.FS
	// Advise, if it is not nil, puts the advice in a result's diagnostics into the front end's words.
	Advise func(diag.List) diag.List
	// Notify, if it is not nil, is told of things that are no part of any result.
	Notify func(Notice)
	// Sheets, if it is not nil, saves work between edits on a sheet.
	Sheets *SheetMemory

	read readFiles
}

// A Notice is something that happened by the way.
type Notice struct {
	Kind NoticeKind
	// Game is the saved game that it is about.
	Game     string
	Commands int       // for GameChanged, how many it now has
	Files    []string  // for RulesChanged
	Warnings diag.List // for Warned
}

// A NoticeKind says what a Notice is of.
type NoticeKind uint8

// The kinds of notice.
const (
	Warned       NoticeKind = iota + 1 // the rules or the scenario have something doubtful in them
	Waiting                            // another command holds the saved game
	GameChanged                        // the saved game was changed from elsewhere
	RulesChanged                       // rule files differ from the game's copies
)

func (s *Service) notify(n Notice) {
	if s.Notify != nil {
		s.Notify(n)
	}
}

func (s *Service) warn(warnings diag.List) {
	if len(warnings) > 0 {
		s.notify(Notice{Kind: Warned, Warnings: s.advised(warnings)})
	}
}

func (s *Service) advised(list diag.List) diag.List {
	if s.Advise == nil {
		return list
	}
	return s.Advise(list)
}

// A Source says which rules are wanted, and how a game of them starts.
type Source struct {
	// Name is that of a built-in ruleset, a rule file or a saved game.
	Name string
	// With names further variants to lay on top.
	With []string
	// Scenario is a file to use in place of the sample, or a saved game to follow on from.
	Scenario string
	// Set gives settings and inputs, each as "name=value".
	Set []string
	// Choose maps a choice to an expression that stands in for its default.
	Choose map[string]string
	// Seed fixes the dice of a new game. NewSeed makes a fresh one.
	Seed uint64
	// MaxSteps bounds each command. With 0 it is the usual limit.
	MaxSteps int64
}

// setup says how a game of some rules starts, for whoever asks.
func (s *Service) setup(ctx context.Context, src Source, rules *lang.Rules, as string) (interp.Setup, error) {
	setup := interp.Setup{Scenario: src.Scenario, Set: src.Set, Seed: src.Seed, MaxSteps: src.MaxSteps}
	last, err := s.lastGame(ctx, src)
	if last == nil {
		return setup, err
	}
	setup.Scenario = ""
	setup.After = last
	return setup, mayFollow(last, src, rules, as)
}

// NewSeed returns a seed that is short enough to type again.
func NewSeed() uint64 { return interp.NewSeed() }

// Builtin lists the names of the built-in rulesets, and then of their variants.
func Builtin() []string { return lang.Builtin() }

// IsBuiltin reports whether a name is that of a built-in ruleset or variant.
func IsBuiltin(name string) bool { return slices.Contains(lang.Builtin(), name) }

// archive returns what opens the files of one ruleset, and keeps a note of them.
func (s *Service) archive() *source.Archive {
	return &source.Archive{Fallback: s.library()}
}

// load loads a ruleset through an archive. The rules may have mistakes, but every file could be read.
func load(ctx context.Context, files *source.Archive, src Source) (*lang.Rules, error) {
	rules, diags := lang.LoadContext(ctx, src.Name, lang.Options{With: src.With, Choose: src.Choose, Files: files})
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case rules == nil:
		return nil, diags
	}
	return rules, nil
}
