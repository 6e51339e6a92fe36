package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/render"
	"rulesrun/internal/render/document"
	"rulesrun/internal/render/terminal"
	"rulesrun/interp"
)

type runOptions struct {
	loading
	output
	game     string
	dice     string
	answers  []string
	ask      bool
	defaults bool
	quiet    bool
}

// runJSON leaves out what a view may not see.
type runJSON struct {
	Seed     *uint64                 `json:"seed,omitempty"`
	Result   *interp.Value           `json:"result,omitempty"`
	View     string                  `json:"view"`
	Events   []interp.Event          `json:"events"`
	State    map[string]interp.Value `json:"state,omitzero"`
	Settings map[string]interp.Value `json:"settings,omitzero"`
}

func (a *app) runCommand() *cobra.Command {
	var o runOptions
	command := &cobra.Command{
		Use:   "run RULES [WHAT] [name=value...]",
		Short: "Run the rules, and show the working",
		Long: `Run the rules, and show the working.

WHAT is a rule's name or any expression. Without it, the rules' start is run, or a saved game
says where it stands.`,
		Example: `  rulesrun run marchon
  rulesrun run marchon deploy army=French --seed 7
  rulesrun run marchon "entry_turn(centre)" --dice 70,95,61,40
  rulesrun run marchon --game friday.game --defaults
  rulesrun run friday.game next_turn --as French --dice ask
  rulesrun run friday.game --as French -o french.html`,
		Args: needs(1, 0, "a ruleset, a rule file or a saved game"),
		RunE: func(command *cobra.Command, args []string) error { return a.run(command, &o, args) },
	}
	o.loading.addFlags(command)
	o.addRunFlags(command)
	o.addSeedFlag(command)
	o.output.addFlags(command, jsonFormat, markdownFormat, htmlFormat)
	flags := command.Flags()
	flags.StringVar(&o.game, "game", "", "start a saved game in `FILE`")
	flags.StringVar(&o.dice, "dice", "", "use real dice: a `LIST` of faces such as 62,5,00, or ask")
	flags.StringArrayVar(&o.answers, "answer", nil, "give the next answers to a choice, as `name=first,second`")
	flags.BoolVar(&o.ask, "ask", false, "ask for each choice that is not answered")
	flags.BoolVar(&o.defaults, "defaults", false, "take the default of each choice that is not answered")
	flags.BoolVarP(&o.quiet, "quiet", "q", false, "show the results without the working")
	return command
}

// savedIn returns the file that holds the game, or "" if it is not saved.
func (o *runOptions) savedIn(command *cobra.Command, rules string) (string, error) {
	resumed := isSavedGame(rules)
	switch {
	case o.ask && o.defaults:
		return "", diag.Usagef("--ask and --defaults ask for different things").Hintf("Use one or the other.")
	case resumed && (o.game != "" || command.Flags().Changed("seed")):
		return "", diag.Usagef("%s is a game already, with its own seed", rules).Hintf("Leave out --game and --seed.")
	case (resumed || o.game != "") && len(o.choose) > 0:
		return "", diag.Usagef("--choose cannot be used to play a saved game").Hintf("Give the decisions with --answer.")
	case o.game != "" && sameFile(o.game, o.file):
		return "", diag.Usagef("--game and -o name the same file")
	case resumed:
		return rules, nil
	}
	return o.game, nil
}

func (a *app) run(command *cobra.Command, o *runOptions, args []string) error {
	file, err := o.savedIn(command, args[0])
	if err != nil {
		return err
	}
	if file != "" && o.game == "" && len(args) == 1 {
		return a.standing(o, file)
	}
	if file != "" {
		release, err := a.hold(command.Context(), file)
		if err != nil {
			return err
		}
		defer release()
	}
	t, err := a.newTurn(o, args, file, command.Flags().Changed("dice"))
	if err != nil {
		return err
	}
	defer t.keys.close()
	report, err := t.play()
	if err != nil {
		return err
	}
	a.warn(report.Warnings)
	switch {
	case o.game != "":
		a.publicNote(t.View)
		a.note("The game is saved. To go on: rulesrun run " + names.Shell(o.game))
	case file != "" && report.Recorded && len(report.Events) == 0 && t.View.IsUmpire():
		a.note("Done, and saved as command " + strconv.Itoa(t.game.Commands()) + ".")
	case file != "":
		a.publicNote(t.View)
	case len(report.Dice) > 0 && o.dice == "" && !command.Flags().Changed("seed") && o.format != jsonFormat:
		a.note("For the same dice again, add --seed " + strconv.FormatUint(o.setup.Seed, 10))
	}
	return nil
}

// A turn is one command, ready to be played.
type turn struct {
	interp.Command
	*console
	options *runOptions
	game    *interp.Game
	file    string
	// confirm, if it is not nil, has a last chance to give the command up before it is saved.
	confirm func(*interp.Report) error
}

func (a *app) newTurn(o *runOptions, args []string, file string, realDice bool) (t *turn, err error) {
	t = &turn{options: o, file: file, Command: interp.Command{Answers: o.answers, Defaults: o.defaults, Attended: file != ""}}
	t.What, t.Args = splitWhat(args[1:])
	askDice := strings.EqualFold(o.dice, "ask")
	if realDice && !askDice {
		t.Dice, err = interp.ParseDice(o.dice)
	}
	if err == nil && o.game != "" {
		err = unused(o.game)
	}
	if err == nil {
		t.game, err = a.load(&o.loading, args[0], isSavedGame(args[0]))
	}
	if err == nil {
		t.View, err = o.view(t.game, file != "")
	}
	if err != nil {
		return nil, err
	}
	askChoices := o.ask || t.Attended && !o.defaults && a.atTerminal()
	if (askChoices || askDice) && t.View == interp.Public() && a.atTerminal() && a.results.Width > 0 {
		t.View = interp.Shared()
	}
	screen := a.messages // the working is still needed, to answer by
	if t.direct() {
		screen = a.results
	}
	t.attend(a.console(screen, a.keyboard(), t.View, o.quiet), askChoices, askDice)
	return t, nil
}

// attend gives a turn its console, and says what is to be asked there.
func (t *turn) attend(c *console, choices, dice bool) {
	t.console = c
	if choices {
		t.AskChoices = c.ask
	}
	if dice {
		t.AskDice = c.ask
	}
}

// direct reports whether the results are the working itself, so that it can be written as it comes.
func (t *turn) direct() bool { return t.options.format == textFormat && t.options.file == "" }

// play runs the command and saves the game, and only then shows the rest of what happened.
func (t *turn) play() (*interp.Report, error) {
	defer t.finish()
	report, err := t.game.Run(t.Command)
	if err != nil {
		return nil, t.failed(report, err)
	}
	if t.confirm != nil {
		if err := t.confirm(report); err != nil {
			return nil, err
		}
	}
	write := func() error {
		t.finish()
		return t.write(&t.options.output, func(s terminal.Screen) error { return drawReport(s, t.options, t.game, t.View, report) })
	}
	if t.options.file != "" { // first, so that a file that cannot be written leaves the game as it was
		if err := write(); err != nil {
			return nil, err
		}
		return report, t.keep(report)
	}
	if err := t.keep(report); err != nil {
		return nil, err
	}
	if !t.direct() {
		return report, write()
	}
	t.show(report.Events[t.shown:])
	t.working.Result(report.Summary)
	return report, nil
}

// failed shows the last of the working that led to an error.
func (t *turn) failed(report *interp.Report, err error) error {
	const most = 40
	problem := diag.From(err)[0]
	if problem.For != "" && t.View == interp.Shared() {
		if t.handOver(problem.For) == nil {
			t.messages.Diagnostics(diag.From(err))
		}
		return refuse("the reason is for " + problem.For + " only. Nothing has changed.")
	}
	if rest := report.Events[t.shown:]; len(rest) > 0 && t.direct() && !t.quiet && t.View.IsUmpire() && problem.Severity != diag.Refusal {
		t.working.Write(rest[max(len(rest)-most, 0):])
		t.results.Line()
	}
	return err
}

func drawReport(s terminal.Screen, o *runOptions, game *interp.Game, view interp.View, report *interp.Report) error {
	events := slices.DeleteFunc(append([]interp.Event{}, report.Events...), func(e interp.Event) bool { return e.Secret && view == interp.Shared() })
	if o.quiet {
		events = render.Output(events)
	}
	switch o.format {
	case jsonFormat:
		return document.JSON(s.Out, reportJSON(game, view, events, report.Result))
	case markdownFormat, htmlFormat:
		rules, scenario := game.Title()
		handout := render.Handout{Title: rules, Scenario: scenario, Side: view.Side(), Events: events, Result: report.Summary}
		return document.Handout(s.Out, o.format, handout)
	}
	working := terminal.Working{Screen: s, MarkSecrets: true}
	working.Write(events)
	working.Result(report.Summary)
	return nil
}

func reportJSON(game *interp.Game, view interp.View, events []interp.Event, result interp.Value) runJSON {
	data := runJSON{View: view.String(), Events: events}
	if view.IsUmpire() {
		data.Seed, data.Result, data.State, data.Settings = new(game.Seed()), &result, game.State(), game.Settings()
	}
	return data
}
