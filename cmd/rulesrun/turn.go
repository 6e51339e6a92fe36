package main

import (
	"context"

	"rulesrun/internal/diag"
	"rulesrun/internal/render"
	"rulesrun/internal/render/document"
	"rulesrun/internal/render/terminal"
	"rulesrun/internal/service"
)

// A turn is one command, ready to be played at a console. Run and play both give theirs in this way.
type turn struct {
	service.RunRequest
	*console
	options *runOptions
	session *service.Session
}

func (a *app) newTurn(o *runOptions, session *service.Session, keys *keyboard) *turn {
	t := &turn{options: o, session: session}
	t.Answers = o.answers
	t.Defaults = o.defaults
	t.WithFacts = o.format == jsonFormat
	screen := a.messages // the working is still needed, to answer by
	if t.direct() {
		screen = a.results
	}
	curtain := session.Curtain()
	curtain.Quiet = o.quiet
	t.console = a.console(screen, keys, curtain, o.detail)
	return t
}

// askFor says what is to be asked at the console.
func (t *turn) askFor(choices, dice bool) {
	if choices {
		t.AskChoices = t.ask
	}
	if dice {
		t.AskDice = t.ask
	}
}

// direct reports whether the results are the working itself, so that it can be written as it comes.
func (t *turn) direct() bool { return t.options.format == textFormat && t.options.file == "" }

// play runs the command and saves the game, and only then shows the rest of what happened.
func (t *turn) play(ctx context.Context) (*service.RunResult, error) {
	defer t.finish()
	toFile := t.options.file != ""
	if toFile { // first, so that a file that cannot be written leaves the game as it was
		t.Confirm = t.writeResult
	}
	result, err := t.session.Run(ctx, t.RunRequest)
	if err != nil {
		return nil, t.failed(result, err)
	}
	if result.Number > 0 {
		t.noteSaved(t.session)
	}
	switch {
	case t.direct():
		t.working.Write(t.curtain.Finished(result))
		t.working.Result(result.Summary)
	case !toFile:
		err = t.writeResult(result)
	}
	return result, err
}

func (t *turn) writeResult(result *service.RunResult) error {
	t.finish()
	return t.write(&t.options.output, func(s terminal.Screen) error { return drawResult(s, t.options, *result) })
}

// failed shows the last of the working that led to an error, or hands the screen to the side that it is for.
func (t *turn) failed(result *service.RunResult, err error) error {
	trail, side := t.curtain.Failed(result, err)
	if side != "" {
		if t.handOver(side) == nil {
			t.complain(err)
		}
		return diag.GivenUp.Refusef("the reason is for %s only. Nothing has changed.", side)
	}
	if len(trail) > 0 && t.direct() {
		t.working.WriteInFull(trail) // any step may be the one that went wrong
		t.results.Line()
	}
	return err
}

func drawResult(s terminal.Screen, o *runOptions, result service.RunResult) error {
	if o.quiet {
		result.Events = render.Output(result.Events)
	}
	switch o.format {
	case jsonFormat:
		return document.JSON(s.Out, result)
	case markdownFormat, htmlFormat:
		handout := result.Handout()
		handout.Verbose = o.verbose
		return document.Handout(s.Out, o.format, handout)
	}
	working := o.working(s)
	working.Write(result.Events)
	working.Result(result.Summary)
	return nil
}
