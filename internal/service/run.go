package service

import (
	"context"

	"rulesrun/internal/diag"
	"rulesrun/internal/render"
	"rulesrun/interp"
)

// A RunRequest is a command.
type RunRequest struct {
	// What is a rule's name or an expression. If it is empty, the rules' start is run.
	What string
	// Args are the rule's arguments, each "name=value".
	Args []string
	// Dice are real dice as they are typed, to use in place of the seed's.
	Dice []string
	// Answers are the next answers to choices, each "name=first,second".
	Answers []string
	// Defaults takes the default of each choice that has no answer.
	Defaults bool
	// Attended says that players are there, so that no decision is taken unasked. A saved game always is.
	Attended bool
	// AskDice and AskChoices, if they are not nil, ask for each throw, and for each choice that has no answer.
	AskDice, AskChoices func(Prompt) error
	// WithFacts asks for the state and the settings, which only the umpire is given.
	WithFacts bool
	// Confirm, if it is not nil, has a last chance to give the command up before it is saved.
	Confirm func(*RunResult) error
}

// A RunResult is what a command did, less whatever the view may not see.
type RunResult struct {
	Seed   *uint64 `json:"seed,omitempty"`
	Result *Value  `json:"result,omitempty"`
	View   string  `json:"view"`
	// Events are those that may stay on the screen. On a shared one, a Curtain has the rest.
	Events []Event `json:"events"`
	Facts

	// Summary is the result in words.
	Summary string `json:"-"`
	// Threw says that the umpire's command threw dice.
	Threw bool `json:"-"`
	// Number is the command's place in the log, or 0 if it only looked, and so was not recorded.
	Number   int       `json:"-"`
	Warnings diag.List `json:"-"`

	rules, scenario, side string
	working               []Event // all that the view is given, with a shared screen's secrets
	trailShown            bool    // the rules failed, and the working that led there may be shown
}

// Handout lays the result out as a page to print.
func (r *RunResult) Handout() render.Handout {
	return render.Handout{Title: r.rules, Scenario: r.scenario, Side: r.side, Events: r.Events, Result: r.Summary}
}

// Run does a command, and saves the game if it has a file. If it fails, the game is as it was,
// and the result is still there for Curtain.Failed.
func (s *Session) Run(ctx context.Context, r RunRequest) (*RunResult, error) {
	result := s.result(&interp.Report{}, false)
	err := s.change(ctx, func() error {
		report, err := s.game.RunContext(ctx, s.command(r))
		s.service.read.add(s.game.Paths()...) // an argument may have named a spreadsheet
		result = s.result(report, r.WithFacts && err == nil)
		if err != nil {
			result.trailShown = s.showsTrail()
			return err
		}
		return s.keep(ctx, r, result)
	})
	return result, err
}

// SpellOut returns a rule's arguments with each part of a name given in full, as far as the view may know.
func (s *Session) SpellOut(what string, args []string) ([]string, error) {
	return s.game.SpellOut(interp.Command{What: what, Args: args, View: s.view})
}

func (s *Session) command(r RunRequest) interp.Command {
	return interp.Command{
		What: r.What, Args: r.Args, Faces: r.Dice, Answers: r.Answers, View: s.view,
		AskDice: r.AskDice, AskChoices: r.AskChoices, Attended: r.Attended || s.file != "", Defaults: r.Defaults,
	}
}

// keep has a command confirmed and saved, or else takes it back.
func (s *Session) keep(ctx context.Context, r RunRequest, result *RunResult) error {
	err := ctx.Err()
	if err == nil && r.Confirm != nil {
		err = r.Confirm(result)
	}
	recorded := result.Number > 0
	if err == nil && (recorded || s.unsaved) {
		err = s.save()
	}
	if err == nil || !recorded {
		return err
	}
	if _, undoing := s.game.Undo(interp.View{}); undoing != nil {
		s.contents = nil // the file has the last word
	}
	return err
}

func (s *Session) result(report *interp.Report, withFacts bool) *RunResult {
	r := &RunResult{
		Seed: s.Seed(), View: s.view.String(), Events: s.lasting(report.Events),
		Summary: report.Summary, Threw: len(report.Dice) > 0, Warnings: s.service.advised(report.Warnings),
		side: s.view.Side(), working: report.Events,
	}
	r.rules, r.scenario = s.game.Title()
	if r.Seed != nil { // the engine gives no other view a result
		r.Result = &report.Result
	}
	if report.Recorded {
		r.Number = s.game.Commands()
	}
	if withFacts {
		r.Facts = s.umpireFacts()
	}
	return r
}
