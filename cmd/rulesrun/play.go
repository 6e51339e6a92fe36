package main

import (
	"bytes"
	"context"
	"os"
	"os/signal"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/source"
	"rulesrun/interp"
)

func (a *app) playCommand() *cobra.Command {
	o := runOptions{output: output{format: textFormat}}
	command := &cobra.Command{
		Use:   "play RULES",
		Short: "Play at a prompt, one command after another",
		Long: `Play at a prompt, one command after another. Type help there for what can be typed.

If the rules have secrets and there is no --as, the players share the screen: it says whom to
hand over to, and is cleared around each secret.`,
		Example: `  rulesrun play marchon
  rulesrun play marchon --game friday.game --dice ask
  rulesrun play friday.game --as umpire`,
		Args: needs(1, 1, "a ruleset, a rule file or a saved game"),
		RunE: func(command *cobra.Command, args []string) error {
			s, err := a.newSitting(command, &o, args[0])
			if err != nil {
				return err
			}
			return s.loop(command.Context())
		},
	}
	o.loading.addFlags(command)
	o.addSeedFlag(command)
	flags := command.Flags()
	flags.StringVar(&o.game, "game", "", "save the game in `FILE` after every command")
	flags.StringVar(&o.dice, "dice", "", "use real dice: with `ask`, each throw is asked for")
	flags.BoolVar(&o.defaults, "defaults", false, "take the default of each choice, without asking")
	flags.BoolVarP(&o.quiet, "quiet", "q", false, "show the results without the working")
	return command
}

// A sitting is a game being played at the prompt.
type sitting struct {
	*app
	options *runOptions
	keys    *keyboard
	game    *interp.Game
	view    interp.View
	file    string // where the game is saved, if it is
	saved   []byte // the file as it was when it last matched the game
	// history is kept for each view, so that nobody calls up what another side typed.
	history map[interp.View][]string
	// borrowed says that the screen has been handed over with `as`, and must be cleared on leaving.
	borrowed bool
	over     bool
}

func (a *app) newSitting(command *cobra.Command, o *runOptions, rules string) (s *sitting, err error) {
	if command.Flags().Changed("dice") && !strings.EqualFold(o.dice, "ask") {
		return nil, diag.Usagef("play takes no list of dice").Hintf("Write --dice ask, and type each throw when it is asked for.")
	}
	s = &sitting{app: a, options: o, keys: a.keyboard(), history: map[interp.View][]string{}}
	s.keys.echo = true
	if s.file, err = o.savedIn(command, rules); err != nil {
		return nil, err
	}
	if err := s.open(command.Context(), rules); err != nil {
		return nil, err
	}
	if o.as == "" {
		s.view = s.everyone()
	}
	if err := s.welcome(); err != nil {
		return nil, err
	}
	if s.file == "" && s.view.IsUmpire() && o.dice == "" && !command.Flags().Changed("seed") {
		s.note("For the same dice again, add --seed " + strconv.FormatUint(s.game.Seed(), 10))
	}
	return s, nil
}

// open loads the game, and starts its file if --game asks for one.
func (s *sitting) open(ctx context.Context, rules string) (err error) {
	o := s.options
	if o.game == "" {
		s.saved = s.onDisk()
		s.game, s.view, err = s.viewed(&o.loading, rules)
		return err
	}
	release, err := s.hold(ctx, s.file)
	if err != nil {
		return err
	}
	defer release()
	if err := unused(s.file); err != nil {
		return err
	}
	if s.game, s.view, err = s.viewed(&o.loading, rules); err != nil {
		return err
	}
	err = save(s.file, s.game)
	s.saved, o.game = s.onDisk(), ""
	return err
}

// everyone returns the view of the whole table. Secrets are shared only on a screen that can be cleared.
func (s *sitting) everyone() interp.View {
	switch {
	case !s.game.HasSecrets():
		return interp.View{}
	case s.onScreen():
		return interp.Shared()
	}
	return interp.Public()
}

// loop obeys each line until the players leave. Piped input fails in the end if any line did.
func (s *sitting) loop(ctx context.Context) (status error) {
	if s.onScreen() { // Ctrl-C between two prompts must not end the game
		_, stop := signal.NotifyContext(ctx, os.Interrupt)
		defer stop()
	}
	defer s.leave()
	for !s.over && !s.keys.ended {
		s.messages.Line()
		line, err := s.keys.read(s.prompt(), s.history[s.view], s.complete)
		if err != nil {
			s.interrupted()
		} else if err := s.obey(ctx, strings.TrimSpace(line)); err != nil {
			if s.complain(err); !s.atTerminal() {
				status = exit(exitFault)
			}
		}
	}
	if err := s.keys.lines.Err(); err != nil {
		return diag.Problem("cannot read the commands: a line is too long, or the input failed")
	}
	return status
}

func (s *sitting) prompt() string {
	if s.view.IsUmpire() && !s.game.HasSecrets() {
		return "> "
	}
	return s.view.String() + "> "
}

// interrupted drops a half-typed line.
func (s *sitting) interrupted() {
	if s.keys.ended {
		return
	}
	if s.view == interp.Shared() {
		s.keys.wipe()
	}
	s.note("To leave, type quit.")
}

func (s *sitting) leave() {
	if s.borrowed {
		s.keys.wipe()
	}
	s.keys.close()
	if s.file != "" {
		s.note("The game is saved. To go on: rulesrun play " + names.Shell(s.file))
	}
}

// atPrompt turns advice about the command line into advice about the prompt.
var atPrompt = strings.NewReplacer(
	"add --as umpire.", "type `as umpire`.",
	"with --as umpire.", "after typing `as umpire`.",
	"Add --as SIDE to see it and decide, or --defaults.", "Type `as SIDE` first.",
	"`rulesrun describe` lists what they have.", "Type help for what can be run.",
)

func (s *sitting) complain(err error) {
	for _, d := range diag.From(err) {
		if d == errAbandoned {
			s.messages.Say("Given up. Nothing has changed.")
			continue
		}
		reworded := *d
		reworded.Message, reworded.Hint = atPrompt.Replace(d.Message), atPrompt.Replace(d.Hint)
		s.messages.Diagnostics(diag.List{&reworded})
	}
}

// onDisk returns what the game's file holds, or nil if it cannot be read.
func (s *sitting) onDisk() []byte {
	if s.file == "" {
		return nil
	}
	data, _ := source.ReadRegular(s.file, source.Game) // opening the game reports the reason
	return data
}

// refresh opens the saved game again if another command has changed it.
func (s *sitting) refresh() error {
	data := s.onDisk()
	if s.file == "" || data != nil && bytes.Equal(data, s.saved) {
		return nil
	}
	game, err := new(loading).restore(s.file)
	if err != nil {
		return err
	}
	if s.saved != nil {
		s.note(s.file + " was changed from elsewhere, and has " + names.Count(game.Commands(), "command") + ". Type log to catch up.")
	}
	s.game, s.saved = game, data
	return nil
}

// change calls do with the latest game, and keeps other commands off its file meanwhile.
func (s *sitting) change(ctx context.Context, do func() error) error {
	if s.file == "" {
		return do()
	}
	release, err := s.hold(ctx, s.file)
	if err != nil {
		if ctx.Err() != nil {
			return errAbandoned
		}
		return err
	}
	defer release()
	if err := s.refresh(); err != nil {
		return err
	}
	if err := do(); err != nil {
		s.saved = nil // the file has the last word
		return err
	}
	s.saved = s.onDisk()
	return nil
}

// run plays one of the rules' commands, asking first for any value that it lacks.
func (s *sitting) run(ctx context.Context, text string) error {
	c := s.parse(text)
	err := s.askMissing(&c)
	private := s.view == interp.Shared() && c.hasValues()
	if private {
		s.keys.wipe()
		s.messages.Say("%s%s …", s.prompt(), c.rule.Name)
	}
	if err != nil {
		return err
	}
	err = s.change(ctx, func() error { return s.play(ctx, c, private) })
	if private && err != nil && quotesTyping(c, err) {
		s.complain(err)
		_ = s.keys.dismiss("Press Enter to clear the screen. ") // an interruption clears it too
		return refuse("nothing has changed.")
	}
	return err
}

// quotesTyping reports whether an error may repeat the values that a command was given.
// A refusal is in the rules' own words, unless it is of an expression.
func quotesTyping(c call, err error) bool {
	d := diag.From(err)[0]
	return d != errAbandoned && (d.Severity != diag.Refusal || len(c.args) == 0)
}

// play does a command, and leaves the game as it was unless all goes well.
func (s *sitting) play(ctx context.Context, c call, private bool) error {
	o, before := s.options, s.game.Commands()
	t := &turn{options: o, game: s.game, file: s.file, Command: interp.Command{What: c.what, Args: c.args, View: s.view, Attended: true, Defaults: o.defaults}}
	t.attend(s.console(s.results, s.keys, s.view, o.quiet), !o.defaults, o.dice != "")
	if private {
		t.heading = c.rule.Title
	}
	t.confirm = func(report *interp.Report) error {
		if ctx.Err() != nil {
			return errAbandoned
		}
		if s.view != interp.Shared() {
			return nil
		}
		t.show(report.Events[t.shown:])
		return t.reveal()
	}
	report, err := t.play()
	if err == nil {
		s.warn(report.Warnings)
	} else if s.game.Commands() > before {
		if _, err := s.game.Undo(s.view); err != nil {
			return err
		}
	}
	return err
}
