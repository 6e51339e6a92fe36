package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"

	"rulesrun/internal/diag"
	"rulesrun/internal/limit"
	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/internal/render/terminal"
	"rulesrun/interp"
)

// An ownWord is a command of the prompt itself, and not of the rules.
type ownWord struct {
	name, takes, does string
	do                func(s *sitting, ctx context.Context, rest string) error
}

func ownWords() []ownWord {
	return []ownWord{
		{"run", "[WHAT]", "Run the rules' start, or a rule that has one of these names", (*sitting).run},
		{"odds", "[WHAT]", "Give the chance of each outcome from here", (*sitting).odds},
		{"undo", "", "Take back the last command", (*sitting).undo},
		{"log", "[N]", "Show the game so far, or its last N commands", (*sitting).log},
		{"as", "SIDE", "See the game as one side, as umpire or as everyone", (*sitting).as},
		{"help", "[NAME]", "Show this list, or explain one rule", (*sitting).help},
		{"quit", "", "Leave", (*sitting).quit},
	}
}

func ownWordCalled(name string) (ownWord, bool) {
	words := ownWords()
	if i := slices.IndexFunc(words, func(w ownWord) bool { return strings.EqualFold(w.name, name) }); i >= 0 {
		return words[i], true
	}
	return ownWord{}, false
}

// obey does what one line says.
func (s *sitting) obey(ctx context.Context, line string) error {
	if line == "" || line[0] == '#' {
		return nil
	}
	if s.onScreen() {
		var stop func()
		ctx, stop = signal.NotifyContext(ctx, os.Interrupt)
		defer stop()
	}
	s.remember(line)
	first, rest := firstWord(line)
	word, own := ownWordCalled(first)
	switch {
	case slices.ContainsFunc(typedWords.FindAllString(line, -1), flagPattern.MatchString):
		s.hideTyping(line)
		return diag.Usagef("flags go on the line that starts play, and not here").Hintf("Type help for what can be typed.")
	case !own:
		return s.run(ctx, line)
	case word.takes == "" && rest != "":
		return diag.Usagef("%s takes nothing after it", word.name).Hintf("For a rule of that name, type: run %s", line)
	}
	return word.do(s, ctx, rest)
}

// remember adds a line to the history. A shared history is given no values, which may be secret.
func (s *sitting) remember(line string) {
	if s.view == interp.Shared() {
		line = withoutValues(line)
	}
	s.history[s.view] = append(s.history[s.view], line)
}

// hideTyping clears a line that has values off a shared screen.
func (s *sitting) hideTyping(line string) {
	if s.view == interp.Shared() && withoutValues(line) != line {
		s.keys.wipe()
	}
}

// withoutValues returns a line as far as the name of what it runs.
func withoutValues(line string) string {
	first, rest := firstWord(line)
	if _, own := ownWordCalled(first); own {
		return strings.TrimSpace(first + " " + leadingName(rest))
	}
	return leadingName(line)
}

func (s *sitting) quit(context.Context, string) error {
	s.over = true
	return nil
}

func (s *sitting) undo(ctx context.Context, _ string) error {
	return s.change(ctx, func() error { return s.takeBack(s.game, s.openView(), s.file) })
}

// openView returns the view of what may be left on the screen.
func (s *sitting) openView() interp.View {
	if s.view == interp.Shared() {
		return interp.Public()
	}
	return s.view
}

func (s *sitting) log(_ context.Context, rest string) error {
	last, err := strconv.Atoi(cmp.Or(rest, "0"))
	if err != nil || last < 0 {
		return diag.Usagef("log takes a number of commands, not %s", names.Quote(rest)).Hintf("For instance: log 3")
	}
	if err := s.refresh(); err != nil {
		return err
	}
	entries, err := s.game.Log(s.openView(), last)
	if err != nil {
		return err
	}
	drawLog(s.results, entries)
	if s.openView() == interp.Public() {
		s.note(publicOnly)
	}
	return nil
}

const publicOnly = "This shows only what is public. For a side's secrets, type `as SIDE` first."

func (s *sitting) odds(ctx context.Context, rest string) error {
	if !s.view.IsUmpire() {
		s.hideTyping("odds " + rest)
		return refuse("only the umpire may have the odds, since they could give secrets away. To be the umpire, type `as umpire`.")
	}
	if err := s.refresh(); err != nil {
		return err
	}
	c := s.parse(rest)
	if err := s.askMissing(&c); err != nil {
		return err
	}
	query := interp.Query{What: c.what, Args: c.args, Seed: s.game.Seed(), MaxStates: limit.States, Progress: s.progress}
	answers, failure := s.game.Odds(ctx, query)
	if len(answers) == 0 {
		return stopped(failure)
	}
	if err := drawAnswers(s.results, textFormat, render.OddsReport{Questions: answers}); err != nil {
		return err
	}
	if errors.Is(failure, context.Canceled) {
		s.note("Stopped early: these are the figures so far.")
		return nil
	}
	return failure
}

const everyoneWord = "everyone"

// as changes the view. On a screen it clears what the last one saw, and waits for the next to be alone.
func (s *sitting) as(_ context.Context, side string) (err error) {
	view := s.everyone()
	if side == "" {
		return diag.Usagef("as needs a side").Hintf("Give a side as the rules print it, or umpire, or everyone.")
	}
	if !strings.EqualFold(side, everyoneWord) {
		if view, err = s.game.View(unquote(side)); err != nil {
			return err
		}
	}
	if view != s.view && s.onScreen() && s.game.HasSecrets() {
		s.keys.wipe()
		s.view, s.borrowed = s.everyone(), false
		if view != s.view {
			if err := s.keys.handOver(view.String()); err != nil {
				return err
			}
			s.borrowed = true
			s.note("When you have finished, type `as everyone` to clear the screen.")
		}
	}
	s.view = view
	return s.standing()
}

// standing says where the game stands.
func (s *sitting) standing() error {
	if err := s.refresh(); err != nil {
		return err
	}
	log, err := s.game.Log(s.openView(), recentCommands)
	if err == nil {
		drawStanding(s.results, s.game, s.openView(), log)
	}
	return err
}

func (s *sitting) welcome() error {
	if err := s.standing(); err != nil {
		return err
	}
	s.results.Line()
	s.listRules()
	s.results.Line()
	s.note("Type one of these, or help, or quit. Tab completes a name.")
	switch s.view {
	case interp.Shared():
		s.note("You share this screen, and will be told when to hand it over.")
	case interp.Public():
		s.note(publicOnly)
	}
	if s.file == "" {
		s.note("This game is not being saved. To keep one, start with --game FILE.")
	}
	return nil
}

// listRules lists the procedures that are meant for the table or, if there are none, every rule that the view can run.
func (s *sitting) listRules() {
	var rows [][]string
	for _, e := range runnable(s.game, s.view) {
		rows = append(rows, []string{s.results.Paint(terminal.Accent, typedName(e)+neededArguments(e)), render.Clean(cmp.Or(e.Title, e.Kind))})
	}
	s.results.Columns("  ", rows)
}

// typedName returns what runs a rule at the prompt.
func typedName(e interp.Entry) string {
	if _, taken := ownWordCalled(e.Name); taken {
		return "run " + e.Name
	}
	return e.Name
}

func (s *sitting) help(_ context.Context, name string) error {
	out := s.results
	if rule, ok := s.rule(name); ok {
		s.explain(rule)
		return nil
	}
	if _, own := ownWordCalled(name); name != "" && !own {
		return diag.Usagef("there is nothing to run called %s", names.Short(name)).
			Advise(names.Suggest(name, names.Of(s.runnable(), func(e interp.Entry) string { return e.Name })), "Type help for what can be run.")
	}
	out.Line(out.Paint(terminal.Strong, "From the rules"))
	s.listRules()
	out.Line()
	out.Line(out.Paint(terminal.Strong, "At any time"))
	var rows [][]string
	for _, w := range ownWords() {
		rows = append(rows, []string{out.Paint(terminal.Accent, strings.TrimSpace(w.name+" "+w.takes)), w.does})
	}
	out.Columns("  ", rows)
	out.Line()
	out.Wrap("", "A value that you leave out is asked for. Tab completes a name, the up arrow brings back a line, and Ctrl-C gives a command up.")
	if s.view.IsUmpire() {
		out.Wrap("", "Any rule or expression can be typed too, such as 2d6 + 1, and so can a `set` statement.")
	}
	return nil
}

func (s *sitting) explain(rule interp.Entry) {
	out := s.results
	out.Line(out.Paint(terminal.Accent, typedName(rule)), "  ", out.Paint(terminal.Strong, cmp.Or(rule.Title, rule.Kind)))
	if rule.Help != "" {
		out.Wrap("  ", rule.Help)
	}
	var rows [][]string
	for _, p := range rule.Params {
		text := describeValue(p)
		if p.Optional {
			text += "; " + cmp.Or(p.Default, "nothing") + " if left out"
		}
		rows = append(rows, []string{render.Clean(p.Name + "="), render.Clean(text)})
	}
	out.Columns("  ", rows)
}
