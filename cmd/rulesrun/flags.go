package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/pattern"
	"rulesrun/internal/service"
	"rulesrun/internal/source"
)

// A decimal is a number flag in which zeros at the front count for nothing. Go would read 010 as eight.
type decimal struct{ pflag.Value }

var leadingZeros = pattern.New(`^([+-]?)0+(\d)`)

func (d decimal) Set(text string) error {
	return d.Value.Set(leadingZeros.ReplaceAllString(text, "$1$2"))
}

// readingDecimals makes a decimal of each of a command's number flags.
func readingDecimals(command *cobra.Command) *cobra.Command {
	command.Flags().VisitAll(func(f *pflag.Flag) {
		switch f.Value.Type() {
		case "int", "int64", "uint64":
			f.Value = decimal{f.Value}
		}
	})
	return command
}

// reword puts cobra's complaints about a command line in our words.
func reword(command *cobra.Command, err error) *diag.Diagnostic {
	help := "`" + command.CommandPath() + " --help` shows how it is used."
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var known []string
		command.Flags().VisitAll(func(f *pflag.Flag) { known = append(known, "--"+f.Name) })
		name := "--" + unknown.GetSpecifiedName()
		if unknown.GetSpecifiedShortnames() != "" {
			name = name[1:]
		}
		return diag.BadRequest.Usagef("%s has no flag %s", command.Name(), name).Advise(names.Suggest(name, known), help)
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		flag, needs := invalid.GetFlag(), "a whole number, 0 or more"
		if flag.Value.Type() == "bool" {
			needs = "no value"
		}
		return diag.BadRequest.Usagef("--%s takes %s, not %s", flag.Name, needs, names.Quote(invalid.GetValue())).Advise(help)
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return diag.BadRequest.Usagef("--%s needs a value after it", bare.GetFlag().Name).Advise(help)
	}
	return diag.BadRequest.Usagef("%s", err).Advise(help)
}

// unknownCommand is for words that come before any command.
func unknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	d := diag.BadRequest.Usagef("there is no command called %s", args[0])
	if source.Rules.Fits(args[0]) || service.IsBuiltin(args[0]) {
		return d.Hintf("To run it, write: rulesrun run %s", names.Shell(args[0]))
	}
	return d.Advise(names.SuggestOrList(args[0], names.Of(root.Commands(), (*cobra.Command).Name), "The commands are"))
}

// needs checks the number of arguments, naming what is missing. A most of 0 is any number.
func needs(least, most int, what string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		var problem *diag.Diagnostic
		switch {
		case len(args) < least:
			problem = diag.BadRequest.Usagef("%s needs %s", command.Name(), what)
		case most > 0 && len(args) > most:
			problem = diag.BadRequest.Usagef("%s does not know what to do with %s", command.Name(), args[most])
		default:
			return nil
		}
		example, _, _ := strings.Cut(strings.TrimSpace(command.Example), "\n")
		return problem.Hintf("For instance: %s", example)
	}
}

// clash is the error for two flags that cannot both be given.
func clash(first, second string) error {
	return diag.BadRequest.Usagef("%s and %s ask for different things", first, second).Hintf("Use one or the other.")
}

func addAfterFlag(command *cobra.Command, calls *[]string) {
	command.Flags().StringArrayVar(calls, "after", nil, "make this `CALL` first")
}

// bothHold joins two conditions, either of which may be blank.
func bothHold(first, second string) string {
	if strings.TrimSpace(first) == "" || strings.TrimSpace(second) == "" {
		return first + second
	}
	return "(" + first + ") and (" + second + ")"
}
