package service

import (
	"context"

	"rulesrun/internal/diag"
	"rulesrun/internal/render"
	"rulesrun/interp"
)

// Checked is the mistakes in some files.
type Checked struct {
	Diagnostics []render.DiagnosticJSON `json:"diagnostics"`
}

// Check returns every mistake and warning in some rules and their scenario. Of a saved game it says
// only whether it opens, which gives no secret away. Its error is the context's, or a refusal.
func (s *Service) Check(ctx context.Context, src Source, as string) (diag.List, error) {
	found, err := s.mistakes(ctx, src, as)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && diag.From(err)[0].Code == diag.UmpiresCommand: // no mistake of the rules
		return nil, err
	case err != nil:
		found = diag.From(err)
	}
	return s.advised(found), nil
}

func (s *Service) mistakes(ctx context.Context, src Source, as string) (diag.List, error) {
	if s.IsSavedGame(src.Name) {
		_, err := s.Open(ctx, OpenRequest{Source: src})
		return nil, err
	}
	files := s.archive()
	defer func() { s.read.add(files.Paths()...) }()
	rules, err := load(ctx, files, src)
	if err != nil {
		return nil, err
	}
	setup, err := s.setup(ctx, src, rules, as)
	if err != nil {
		return nil, err
	}
	return interp.CheckContext(ctx, rules, setup)
}

// Tested is how some examples fared.
type Tested struct {
	Examples []Verdict `json:"examples"`
}

// A Verdict is how one example fared.
type Verdict struct {
	Rules       string                  `json:"rules"`
	Title       string                  `json:"title"`
	Passed      bool                    `json:"passed"`
	Diagnostics []render.DiagnosticJSON `json:"diagnostics"`
	// Mistakes are the diagnostics with their source, and Events the working that led to a failure.
	Mistakes diag.List `json:"-"`
	Events   []Event   `json:"-"`
}

// Test runs each of the rules' examples from a fresh start. It is the umpire's, since a failure shows what it found.
func (s *Session) Test(ctx context.Context) ([]Verdict, error) {
	game, err := s.asUmpire()
	if err != nil {
		return nil, err
	}
	outcomes, err := game.TestContext(ctx)
	s.service.read.add(game.Paths()...)
	if err != nil {
		return nil, err
	}
	if len(outcomes) == 0 {
		return nil, diag.NoExamples.Problem("%s has no examples to test", s.source.Name).
			Hintf("Add one: a line `example \"Title\"`, then lines such as `dice 3` and `expect weather() is rain`, then `end`.")
	}
	verdicts := make([]Verdict, len(outcomes))
	for i, v := range outcomes {
		mistakes := s.service.advised(v.Diagnostics)
		verdicts[i] = Verdict{
			Rules: s.source.Name, Title: v.Title, Passed: !mistakes.Failed(),
			Diagnostics: render.DiagnosticsJSON(mistakes), Mistakes: mistakes, Events: v.Events,
		}
	}
	return verdicts, nil
}
