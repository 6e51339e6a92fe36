package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"strings"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/service"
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
			s, err := a.newPlay(command, &o, args[0])
			if err != nil {
				return err
			}
			return s.loop(command.Context())
		},
	}
	o.loading.addFlags(command)
	o.addSeedFlag(command)
	flags := command.Flags()
	flags.StringVar(&o.SaveAs, "game", "", "save the game in `FILE` after every command")
	flags.StringVar(&o.dice, "dice", "", "use real dice: with `ask`, each throw is asked for")
	flags.BoolVar(&o.defaults, "defaults", false, "take the default of each choice, without asking")
	o.detail.addFlags(command)
	return command
}

// A repl is a game being played at the prompt.
type repl struct {
	*app
	options *runOptions
	keys    *keyboard
	session *service.Session
	// history is kept for each view, so that nobody calls up what another side typed.
	history map[service.Viewpoint][]string
	// borrowed says that the screen has been handed over with `as`, and must be cleared on leaving.
	borrowed bool
	over     bool
}

func (a *app) newPlay(command *cobra.Command, o *runOptions, rules string) (*repl, error) {
	if command.Flags().Changed("dice") && !o.asksDice() {
		return nil, diag.BadRequest.Usagef("play takes no list of dice").
			Hintf("Write --dice ask, and type each throw when it is asked for.")
	}
	if err := o.checkGameFlags(command, rules); err != nil {
		return nil, err
	}
	ctx := command.Context()
	a.playing = true
	session, err := a.open(ctx, &o.loading, rules)
	if err != nil {
		return nil, err
	}
	if err := session.Save(ctx); err != nil {
		return nil, err
	}
	if o.As == "" {
		session.Sit(session.TableSeat(a.onScreen()))
	}
	a.voice = promptVoice()
	s := &repl{app: a, options: o, keys: a.keyboard(), session: session, history: map[service.Viewpoint][]string{}}
	s.keys.echo = true
	if err := s.welcome(ctx); err != nil {
		return nil, err
	}
	if session.File() == "" && o.dice == "" && !command.Flags().Changed("seed") {
		s.noteSeed(session)
	}
	return s, nil
}

// shared reports whether the players take turns at this screen, so that what they type must be cleared off it.
func (s *repl) shared() bool { return s.session.Viewpoint().Shared }

// loop obeys each line until the players leave. Piped input fails in the end if any line did.
func (s *repl) loop(ctx context.Context) (status error) {
	if s.onScreen() { // Ctrl-C between two prompts must not end the game
		_, stop := signal.NotifyContext(ctx, os.Interrupt)
		defer stop()
	}
	defer s.leave()
	for !s.over && !s.keys.ended {
		s.messages.Line()
		line, err := s.keys.read(s.prompt(), s.history[s.session.Viewpoint()], s.complete)
		if err != nil {
			s.interrupted()
		} else if err := s.obey(ctx, strings.TrimSpace(line)); err != nil {
			s.explainFailure(err)
			if !s.atTerminal() {
				status = exit(exitFault)
			}
		}
	}
	if err := s.keys.lines.Err(); err != nil {
		return diag.Unreadable.Problem("cannot read the commands: a line is too long, or the input failed")
	}
	return status
}

func (s *repl) prompt() string {
	view := s.session.Viewpoint()
	if view.Expressions && !view.Differs {
		return "> "
	}
	return view.Name + "> "
}

// interrupted drops a half-typed line.
func (s *repl) interrupted() {
	if s.keys.ended {
		return
	}
	if s.shared() {
		s.keys.wipe()
	}
	s.note("To leave, type quit.")
}

func (s *repl) leave() {
	if s.borrowed {
		s.keys.wipe()
	}
	s.keys.close()
	if file := s.session.File(); file != "" {
		s.note("The game is saved. To go on: rulesrun play " + names.Shell(file))
	}
}

// givenUp reports whether the players themselves stopped a command.
func givenUp(err error) bool {
	return errors.Is(err, context.Canceled) || diag.From(err)[0] == errAbandoned
}

func (s *repl) explainFailure(err error) {
	if givenUp(err) {
		s.messages.Say("Given up. Nothing has changed.")
	} else {
		s.complain(err)
	}
}

// run plays one of the rules' commands, asking first for any value that it lacks.
func (s *repl) run(ctx context.Context, text string) error {
	c := s.parse(text)
	err := s.askMissing(&c)
	if err == nil {
		err = s.spellOut(&c)
	}
	private := s.shared() && c.hasValues()
	if private {
		s.keys.wipe()
		s.messages.Say("%s%s …", s.prompt(), c.rule.Name)
	}
	if err != nil {
		return err
	}
	err = s.play(ctx, c, private)
	if private && err != nil && quotesTyping(c, err) {
		s.complain(err)
		_ = s.keys.dismiss("Press Enter to clear the screen. ") // an interruption clears it too
		return diag.GivenUp.Refusef("nothing has changed.")
	}
	return err
}

// quotesTyping reports whether an error may repeat the values that a command was given.
// A refusal is in the rules' own words, unless it is of an expression.
func quotesTyping(c call, err error) bool {
	return !givenUp(err) && (diag.From(err)[0].Severity != diag.Refusal || len(c.args) == 0)
}

// play does a command, and leaves the game as it was unless all goes well.
func (s *repl) play(ctx context.Context, c call, private bool) error {
	t := s.newTurn(s.options, s.session, s.keys)
	t.What, t.Args = c.what, c.args
	t.Attended = true
	t.askFor(!s.options.defaults, s.options.asksDice())
	if private {
		t.curtain.Heading = c.rule.Title
	}
	if s.shared() { // each side sees its secrets before the command is kept, so giving up half way changes nothing
		t.Confirm = func(result *service.RunResult) error {
			t.working.Write(t.curtain.Finished(result))
			return t.reveal()
		}
	}
	result, err := t.play(ctx)
	if err == nil {
		s.warn(result.Warnings)
	}
	return err
}
