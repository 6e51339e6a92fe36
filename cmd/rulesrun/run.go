package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/service"
)

type runOptions struct {
	loading
	output
	detail
	dice     string
	answers  []string
	ask      bool
	defaults bool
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
	flags.StringVar(&o.SaveAs, "game", "", "start a saved game in `FILE`")
	flags.StringVar(&o.dice, "dice", "", "use real dice: a `LIST` of faces such as 62,5,00, or ask")
	flags.StringArrayVar(&o.answers, "answer", nil, "give the next answers to a choice, as `name=first,second`")
	flags.BoolVar(&o.ask, "ask", false, "ask for each choice that is not answered")
	flags.BoolVar(&o.defaults, "defaults", false, "take the default of each choice that is not answered")
	o.detail.addFlags(command)
	return command
}

// checkGameFlags refuses the flags that do not go together, or with a saved game.
func (o *runOptions) checkGameFlags(command *cobra.Command, rules string) error {
	resumed := service.IsSavedGame(rules)
	switch {
	case o.ask && o.defaults:
		return clash("--ask", "--defaults")
	case resumed && (o.SaveAs != "" || command.Flags().Changed("seed")):
		return diag.BadRequest.Usagef("%s is a game already, with its own seed", rules).Hintf("Leave out --game and --seed.")
	case (resumed || o.SaveAs != "") && len(o.choose) > 0:
		return diag.BadRequest.Usagef("--choose cannot be used to play a saved game").Offer(diag.DecideInPlay, "")
	case o.SaveAs != "" && samePlace(o.SaveAs, o.file):
		return diag.BadRequest.Usagef("--game and -o name the same file")
	}
	return o.detail.check()
}

// samePlace reports whether two names, which need not exist, are of one file.
func samePlace(a, b string) bool {
	folderA, errA := os.Stat(filepath.Dir(a))
	folderB, errB := os.Stat(filepath.Dir(b))
	sameName := strings.EqualFold(filepath.Base(a), filepath.Base(b))
	return sameName && errA == nil && errB == nil && os.SameFile(folderA, folderB)
}

func (o *runOptions) asksDice() bool { return strings.EqualFold(o.dice, "ask") }

// listedDice returns the faces that --dice gives, or nil if it gives none.
func (o *runOptions) listedDice(command *cobra.Command) []string {
	if !command.Flags().Changed("dice") || o.asksDice() {
		return nil
	}
	return []string{o.dice}
}

func (a *app) run(command *cobra.Command, o *runOptions, args []string) error {
	if err := o.checkGameFlags(command, args[0]); err != nil {
		return err
	}
	ctx := command.Context()
	session, err := a.open(ctx, &o.loading, args[0])
	if err != nil {
		return err
	}
	saved := session.File() != ""
	if saved && o.SaveAs == "" && len(args) == 1 {
		return a.status(ctx, o, session)
	}

	askChoices := o.ask || saved && !o.defaults && a.atTerminal()
	if (askChoices || o.asksDice()) && a.onScreen() {
		session.ShareScreen()
	}
	t := a.newTurn(o, session, a.keyboard())
	defer t.keys.close()
	t.What, t.Args = splitWhat(args[1:])
	t.Dice = o.listedDice(command)
	t.askFor(askChoices, o.asksDice())
	result, err := t.play(ctx)
	if err != nil {
		return err
	}
	a.warn(result.Warnings)
	a.afterRun(command, o, session, result)
	return nil
}

// afterRun says what the working alone does not.
func (a *app) afterRun(command *cobra.Command, o *runOptions, session *service.Session, result *service.RunResult) {
	saved := session.File() != ""
	switch {
	case o.SaveAs != "":
		a.noteSaved(session)
		a.publicNote(session)
		a.note("The game is saved. To go on: rulesrun run " + names.Shell(o.SaveAs))
	case saved && result.Number > 0 && len(result.Events) == 0 && !session.Viewpoint().PublicOnly:
		a.note("Done, and saved as command " + strconv.Itoa(result.Number) + ".")
	case saved, session.Viewpoint().PublicOnly:
		a.publicNote(session)
	case result.Threw && o.dice == "" && !command.Flags().Changed("seed") && o.format != jsonFormat:
		a.noteSeed(session)
	}
}

func (a *app) noteSeed(session *service.Session) {
	if seed := session.Seed(); seed != nil {
		a.note("For the same dice again, add --seed " + strconv.FormatUint(*seed, 10))
	}
}
