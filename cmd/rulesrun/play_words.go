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
	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/internal/render/terminal"
	"rulesrun/internal/service"
)

// An ownWord is a command of the prompt itself, and not of the rules.
type ownWord struct {
	name, takes, does string
	do                func(s *repl, ctx context.Context, rest string) error
}

func ownWords() []ownWord {
	return []ownWord{
		{"run", "[WHAT]", "Run the rules' start, or a rule that has one of these names", (*repl).run},
		{"odds", "[WHAT]", "Give the chance of each outcome from here", (*repl).odds},
		{"solve", "WHAT", "Find the best way to make the choices from here", (*repl).solve},
		{"undo", "", "Take back the last command", (*repl).undo},
		{"reload", "[CHANGES]", "Read the rule files again; name=value changes a setting, and a file adds a variant", (*repl).reload},
		{"export", "FILE", "Write the armies out for the next game, as .xlsx, .csv or .yaml", (*repl).export},
		{"log", "[N]", "Show the game so far, or its last N commands", (*repl).log},
		{"as", "SIDE", "See the game as one side, as umpire or as everyone", (*repl).as},
		{"help", "[NAME]", "Show this list, or explain one rule", (*repl).help},
		{"quit", "", "Leave", (*repl).quit},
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
func (s *repl) obey(ctx context.Context, line string) error {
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
	if word.name == "export" || word.name == "solve" {
		rule, taken := s.rule(word.name)
		own = !taken || rule.Part != "" // it gives way to a rule of that name
	}
	takesFlags := own && slices.Contains([]string{"reload", "export", "odds", "solve"}, word.name)
	switch {
	case !takesFlags && slices.ContainsFunc(typedWords.FindAllString(line, -1), flagPattern.MatchString):
		s.hideTyping(line)
		return diag.BadRequest.Usagef("flags go on the line that starts play, and not here").Hintf("Type help for what can be typed.")
	case !own:
		return s.run(ctx, line)
	case word.takes == "" && rest != "":
		return diag.BadRequest.Usagef("%s takes nothing after it", word.name).Hintf("For a rule of that name, type: run %s", line)
	}
	return word.do(s, ctx, rest)
}

// remember adds a line to the history. A shared history is given no values, which may be secret.
func (s *repl) remember(line string) {
	if s.shared() {
		line = withoutValues(line)
	}
	view := s.session.Viewpoint()
	s.history[view] = append(s.history[view], line)
}

// hideTyping clears a line that has values off a shared screen.
func (s *repl) hideTyping(line string) {
	if s.shared() && withoutValues(line) != line {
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

func (s *repl) quit(context.Context, string) error {
	s.over = true
	return nil
}

func (s *repl) undo(ctx context.Context, _ string) error { return s.app.undo(ctx, s.session) }

// reload takes settings as name=value and variants by name, with or without the flags of the command line.
func (s *repl) reload(ctx context.Context, rest string) error {
	var r service.ReloadRequest
	for _, word := range typedWords.FindAllString(rest, -1) {
		switch name, value, isSetting := strings.Cut(word, "="); {
		case word == "--set" || word == "--with":
		case isSetting:
			r.Set = append(r.Set, name+"="+unquote(value))
		default:
			r.With = append(r.With, unquote(word))
		}
	}
	return s.app.reload(ctx, s.session, r, &s.options.output)
}

func (s *repl) log(ctx context.Context, rest string) error {
	last, err := strconv.Atoi(cmp.Or(rest, "0"))
	if err != nil || last < 0 {
		return diag.BadRequest.Usagef("log takes a number of commands, not %s", names.Quote(rest)).Hintf("For instance: log 3")
	}
	log, err := s.session.Log(ctx, last)
	if err != nil {
		return err
	}
	drawLog(s.results, s.options.detail, log.Commands)
	if s.session.Viewpoint().PublicOnly {
		s.note(publicOnly)
	}
	return nil
}

const publicOnly = "This shows only what is public. For a side's secrets, type `as SIDE` first."

func (s *repl) odds(ctx context.Context, rest string) error {
	if err := s.session.MayWeigh(); err != nil {
		s.hideTyping("odds " + rest)
		return err
	}
	query := service.Query{Seed: *s.session.Seed()}
	rest, err := takeOddsFlags(rest, &query)
	if err != nil {
		return err
	}
	c, err := s.readQuestion(rest)
	if err != nil {
		return err
	}
	query.What, query.Args = c.what, c.args
	w := s.await(&query, true, true)
	report, failure := s.session.WatchOdds(ctx, query, w.reach)
	w.stop()
	if report == nil {
		return stopped(failure)
	}
	w.finish(*report)
	s.remark(*report, query)
	if errors.Is(failure, context.Canceled) {
		s.note(stoppedEarly)
		return nil
	}
	return failure
}

const everyoneWord = "everyone"

// as changes the view. On a screen it clears what the last one saw, and waits for the next to be alone.
func (s *repl) as(ctx context.Context, side string) (err error) {
	if side == "" {
		return diag.BadRequest.Usagef("as needs a side").Hintf("Give a side as the rules print it, or umpire, or everyone.")
	}
	table := s.session.TableSeat(s.onScreen())
	seat := table
	if !strings.EqualFold(side, everyoneWord) {
		if seat, err = s.session.SeatOf(unquote(side)); err != nil {
			return err
		}
	}
	if seat.Viewpoint != s.session.Viewpoint() && seat.Differs && s.onScreen() {
		s.keys.wipe()
		s.session.Sit(table) // which stands if the hand-over is given up
		s.borrowed = false
		if seat != table {
			if err := s.keys.handOver(seat.Name); err != nil {
				return err
			}
			s.borrowed = true
			s.note("When you have finished, type `as everyone` to clear the screen.")
		}
	}
	s.session.Sit(seat)
	return s.showStatus(ctx)
}

// showStatus says where the game stands.
func (s *repl) showStatus(ctx context.Context) error {
	status, err := s.session.Status(ctx)
	if err == nil {
		drawStatus(s.results, status)
	}
	return err
}

func (s *repl) welcome(ctx context.Context) error {
	if err := s.showStatus(ctx); err != nil {
		return err
	}
	s.results.Line()
	s.listRules()
	s.results.Line()
	s.note("Type one of these, or help, or quit. Tab completes a name.")
	switch view := s.session.Viewpoint(); {
	case view.Shared:
		s.note("You share this screen, and will be told when to hand it over.")
	case view.PublicOnly:
		s.note(publicOnly)
	}
	if s.session.File() == "" {
		s.note("This game is not being saved. To keep one, start with --game FILE.")
	}
	return nil
}

// listRules lists the procedures that are meant for the table or, if there are none, every rule that the view can run.
func (s *repl) listRules() {
	for _, group := range s.session.ByPart(s.session.Commands()) {
		s.listGroup(group)
	}
}

func (s *repl) listGroup(group service.Group) {
	headGroup(s.results, group)
	var rows [][]string
	for _, e := range group.Entries {
		usage := s.results.Paint(terminal.Accent, typedName(e)+neededArguments(e))
		rows = append(rows, []string{usage, render.Clean(cmp.Or(e.Title, e.Kind))})
	}
	s.results.Columns("  ", rows)
}

// typedName returns what runs a rule at the prompt.
func typedName(e service.Entry) string {
	if _, taken := ownWordCalled(e.Name); taken {
		return "run " + e.Name
	}
	return e.Name
}

func (s *repl) help(_ context.Context, name string) error {
	out := s.results
	for _, group := range s.session.ByPart(s.session.Commands()) {
		if group.Name != "" && names.Loose(group.Name) == names.Loose(name) {
			s.listGroup(group)
			return nil
		}
	}
	if rules, err := service.Called(s.session.Runnable(), name); err != nil {
		return err
	} else if len(rules) > 0 {
		s.explain(rules[0])
		return nil
	}
	if _, own := ownWordCalled(name); name != "" && !own {
		return diag.BadRequest.Usagef("there is nothing to run called %s", names.Short(name)).
			Advise(names.Suggest(name, names.Of(s.session.Runnable(), func(e service.Entry) string { return e.Name })), "Type help for what can be run.")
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
	if len(s.session.Parts()) > 0 {
		out.Wrap("", "A part's name can be left off where only one part has the command. `help PART` lists one part's.")
	}
	if s.session.Viewpoint().Expressions {
		out.Wrap("", "Any rule or expression can be typed too, such as 2d6 + 1, and so can a `set` statement.")
	}
	return nil
}

func (s *repl) explain(rule service.Entry) {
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
