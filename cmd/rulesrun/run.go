package main

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"rulesrun/cmd/rulesrun/internal/render"
	"rulesrun/internal/diag"
	"rulesrun/internal/source"
	"rulesrun/interp"
)

type runOptions struct {
	loading
	output
	dice     string
	answers  []string
	defaults bool
	quiet    bool
}

type runJSON struct {
	Seed     uint64                  `json:"seed"`
	Result   interp.Value            `json:"result"`
	Events   []interp.Event          `json:"events"`
	State    map[string]interp.Value `json:"state"`
	Settings map[string]interp.Value `json:"settings"`
}

func (a *app) runCommand() *cobra.Command {
	var o runOptions
	command := &cobra.Command{
		Use:   "run RULES [WHAT] [name=value...]",
		Short: "Run the rules, and show the working",
		Long: `Run the rules, and show the working.

WHAT is a rule's name or any expression. Without it, the rules' start is run.`,
		Example: `  rulesrun run marchon
  rulesrun run marchon deploy army=French --seed 7
  rulesrun run marchon "entry_turn(centre)" --dice 70,95,61,40`,
		Args: needs(1, 0, "a ruleset or a rule file"),
		RunE: func(command *cobra.Command, args []string) error { return a.run(command, &o, args) },
	}
	o.loading.addFlags(command)
	o.addRunFlags(command)
	o.addSeedFlag(command)
	o.output.addFlags(command, jsonFormat)
	flags := command.Flags()
	flags.StringVar(&o.dice, "dice", "", "use real dice: a `LIST` of faces such as 62,5,00")
	flags.StringArrayVar(&o.answers, "answer", nil, "give the next answers to a choice, as `name=first,second`")
	flags.BoolVar(&o.defaults, "defaults", false, "take the default of every choice that is not answered")
	flags.BoolVarP(&o.quiet, "quiet", "q", false, "show the results without the working")
	return command
}

// parseDice reads faces with commas or spaces between them.
func parseDice(list string) ([]int64, error) {
	faces := []int64{}
	for _, word := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ';' || source.IsSpace(r) }) {
		face, err := strconv.ParseInt(word, 10, 64)
		if err != nil {
			return nil, diag.Usagef("%s is not the face of a die", word).Hintf("Give one number for each die, as in 62,5,00.")
		}
		if word == "00" {
			face = 100
		}
		faces = append(faces, face)
	}
	return faces, nil
}

func (a *app) run(command *cobra.Command, o *runOptions, args []string) (err error) {
	c := interp.Command{Answers: o.answers}
	c.What, c.Args = splitWhat(args[1:])
	if command.Flags().Changed("dice") {
		if c.Dice, err = parseDice(o.dice); err != nil {
			return err
		}
	}
	game, err := a.game(&o.loading, args[0])
	if err != nil {
		return err
	}
	report, err := game.Run(c)
	if err != nil {
		a.drawFailure(o, report, err)
		return err
	}
	if err := a.write(&o.output, func(s render.Screen) error { return drawReport(s, o, game, report) }); err != nil {
		return err
	}
	a.warn(report.Warnings)
	if len(report.Dice) > 0 && c.Dice == nil && !command.Flags().Changed("seed") && o.format != jsonFormat {
		a.note("For the same dice again, add --seed " + strconv.FormatUint(o.setup.Seed, 10))
	}
	return nil
}

// drawFailure shows the last of the working that led to an error.
func (a *app) drawFailure(o *runOptions, report *interp.Report, err error) {
	const most = 40
	if len(report.Events) > 0 && !o.quiet && o.format == textFormat && o.file == "" && diag.From(err)[0].Severity != diag.Refusal {
		(&render.Working{Screen: a.results}).Write(report.Events[max(len(report.Events)-most, 0):])
		a.results.Line()
	}
}

func drawReport(s render.Screen, o *runOptions, game *interp.Game, report *interp.Report) error {
	events := report.Events
	if o.quiet {
		events = render.Output(events)
	}
	if o.format == jsonFormat {
		return render.JSON(s.Out, runJSON{o.setup.Seed, report.Result, append([]interp.Event{}, events...), game.State(), game.Settings()})
	}
	working := render.Working{Screen: s, MarkSecrets: true}
	working.Write(events)
	working.Result(report.Summary)
	return nil
}
