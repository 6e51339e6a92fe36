package service

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/loaded"
	"rulesrun/internal/render"
	"rulesrun/internal/source"
	"rulesrun/interp"
)

// Forms are what a front end needs in order to ask for the values of some rules.
type Forms struct {
	Forms []render.Form `json:"forms"`
	// Members lists each kind of record that a form names, as far as the view knows of them.
	Members map[string][]interp.Member `json:"members"`
}

// Forms lays out some of the view's rules or questions.
func (s *Session) Forms(entries []Entry) Forms {
	all := Forms{Forms: []render.Form{}, Members: map[string][]interp.Member{}}
	for _, e := range entries {
		all.Forms = append(all.Forms, render.LayOutForm(e))
		for _, p := range e.Params {
			if p.Input() == interp.RecordInput && all.Members[p.Kind()] == nil {
				all.Members[p.Kind()] = s.game.Members(s.view, p)
			}
		}
	}
	return all
}

// Sweepable returns the settings that odds can be swept over.
func (s *Session) Sweepable() []render.Field {
	fields := []render.Field{}
	for _, e := range s.entries(func(e Entry) bool { return e.Kind == "setting" }) {
		if f := render.LayOutSetting(e); f.Sweep != nil {
			fields = append(fields, f)
		}
	}
	return fields
}

// Opening returns the call that starts a game, or "" if the rules name none.
func (s *Session) Opening() string { return s.game.Opening() }

// Base names the ruleset that the rules extend, or is "" if they extend none.
func (s *Session) Base() string {
	p := loaded.Open(s.game.Rules()).Program
	own := slices.DeleteFunc(slices.Clone(p.Layers), func(file *source.File) bool { return file.Part != "" })
	if len(own) < 2 {
		return ""
	}
	base := own[len(own)-2]
	if base.Origin == source.Builtin {
		return strings.TrimSuffix(path.Base(base.Name), ".rules")
	}
	return filepath.ToSlash(base.Name)
}

// A TrialRequest runs one rule in a fresh game. Nothing waits between its prompts: the request is made
// again with one more reply, and the seed brings the same dice.
type TrialRequest struct {
	// First are calls to make beforehand, with the seed's dice and every default.
	First []string `json:"first"`
	What  string   `json:"what"`
	Args  []string `json:"args"`
	// Dice are real dice, all typed beforehand.
	Dice       string  `json:"dice"`
	AskDice    bool    `json:"ask_dice"`
	AskChoices bool    `json:"ask_choices"`
	Replies    []Reply `json:"replies"`
}

// A Reply answers a prompt. With no text, it leaves it to the seed or the default.
type Reply struct {
	// Prompt names the prompt, at a Table.
	Prompt string `json:"prompt"`
	Text   string `json:"text"`
	// Rest leaves all later throws, or all later choices, likewise.
	Rest bool `json:"rest"`
}

// A Trial is how far a TrialRequest got.
type Trial struct {
	// First is the working of what was done first.
	First  []render.Line `json:"first"`
	Lines  []render.Line `json:"lines"`
	Result string        `json:"result"`
	// Question is what it waits for, if it has not ended. Taken is how many of the replies were accepted.
	Question *render.Question `json:"question,omitempty"`
	Taken    int              `json:"taken"`
	// Problems are its warnings, and why it failed or a reply would not do.
	Problems []render.DiagnosticJSON `json:"problems"`
}

var errUnanswered = errors.New("a prompt has no reply")

// Try runs a trial, and is the umpire's. Whatever the rules run into is among its problems, so that the
// working is not lost.
func (s *Session) Try(ctx context.Context, r TrialRequest) (*Trial, error) {
	if err := s.MayWeigh(); err != nil {
		return nil, err
	}
	trial := &Trial{First: []render.Line{}, Lines: []render.Line{}}
	problems := trial.run(ctx, s, r)
	trial.Problems = append([]render.DiagnosticJSON{}, render.DiagnosticsJSON(s.service.advised(problems))...)
	return trial, ctx.Err()
}

func (t *Trial) run(ctx context.Context, s *Session, r TrialRequest) diag.List {
	for _, call := range r.First {
		first, err := s.Run(ctx, RunRequest{What: call, Defaults: true})
		t.First = append(t.First, render.Lines(render.Condense(first.Events))...)
		if err != nil {
			return diag.From(err)
		}
	}
	script, run := &replier{left: r.Replies}, RunRequest{What: r.What, Args: r.Args}
	if r.Dice != "" {
		run.Dice = []string{r.Dice}
	}
	if r.AskDice {
		run.AskDice = script.asker(render.ForDice)
	}
	if r.AskChoices {
		run.AskChoices = script.asker(render.ForChoice)
	}
	result, err := s.Run(ctx, run)
	t.Taken = len(r.Replies) - len(script.left)
	if script.waiting != nil {
		t.Lines = render.Lines(new(render.Condenser).Add(script.events, script.pause))
		t.Question = new(render.LayOutPrompt(*script.waiting))
		return diag.From(script.refused)
	}
	t.Lines = render.Lines(render.Condense(result.Events))
	t.Result = render.Clean(result.Summary)
	return append(result.Warnings, diag.From(err)...)
}

// A replier gives some replies to a command's prompts, and stops it at the first that they do not answer.
type replier struct {
	left    []Reply
	events  []Event
	waiting *Prompt
	pause   render.Pause
	refused error
}

func (r *replier) asker(pause render.Pause) func(Prompt) error {
	rest := false
	return func(p Prompt) error {
		r.events = append(r.events, p.Events...)
		if rest {
			return p.Reply("")
		}
		if len(r.left) > 0 {
			if r.refused = p.Reply(r.left[0].Text); r.refused == nil {
				rest = r.left[0].Rest
				r.left = r.left[1:]
				return nil
			}
		}
		r.waiting = &p
		r.pause = pause
		return errUnanswered
	}
}
