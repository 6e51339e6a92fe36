package main

import (
	"context"

	"rulesrun/internal/diag"
	"rulesrun/internal/service"
)

// solve finds best play from the position reached.
func (s *repl) solve(ctx context.Context, rest string) error {
	if err := s.session.MayWeigh(); err != nil {
		s.hideTyping("solve " + rest)
		return err
	}
	goal := service.Goal{Searching: s.searching()}
	rest, err := takeSolveFlags(rest, &goal)
	if err != nil {
		return err
	}
	c, err := s.readQuestion(rest)
	if err != nil {
		return err
	}
	goal.What, goal.Args = c.what, c.args
	best, err := s.session.Solve(ctx, goal)
	if err != nil {
		return stopped(err)
	}
	s.warn(best.Warnings)
	s.results.Report(best)
	return nil
}

// takeSolveFlags puts the flags that end a line into a goal, and returns what comes before them.
func takeSolveFlags(line string, goal *service.Goal) (string, error) {
	return takeFlags(line, func(flag, text, typed string) error {
		switch {
		case flag == "--for" && text != "":
			goal.Player = text
		case flag == "--against" && text != "":
			return setAgainst(goal, text)
		case flag == "--min" && text == "":
			goal.Min = true
		case flag == "--open" && text == "":
			goal.Open = true
		default:
			return diag.BadRequest.Usagef("solve cannot take %s here", typed).
				Hintf("After the question, it takes --for SIDE, --min, --against defaults and --open.")
		}
		return nil
	})
}
