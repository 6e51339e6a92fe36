// Rulesrun runs wargames house rules, and works out their odds.
package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"rulesrun/internal/diag"
	"rulesrun/internal/names"
	"rulesrun/internal/render/terminal"
	"rulesrun/internal/source"
	"rulesrun/lang"
)

func main() {
	a := &app{in: os.Stdin, out: os.Stdout, err: os.Stderr, colour: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
	os.Exit(a.main(context.Background(), os.Args[1:]))
}

// An app is one run of the program, with its streams.
type app struct {
	in       io.Reader
	out, err io.Writer
	colour   bool // colour may be used on a terminal

	results  terminal.Screen // standard output
	messages terminal.Screen // standard error
	buffer   *bufio.Writer
}

// The exit statuses.
const (
	exitDone  = 0
	exitFault = 1
	exitUsage = 2
)

// An exit ends a command that has already said all that there is to say.
type exit int

func (exit) Error() string { return "the command failed" }

func (a *app) main(ctx context.Context, args []string) int {
	a.buffer = bufio.NewWriter(a.out)
	a.results, a.messages = a.screen(a.out, a.buffer), a.screen(a.err, afterResults{a})
	root := a.root()
	root.SetArgs(args)
	root.SetErr(a.messages.Out)
	command, err := root.ExecuteContextC(ctx)
	if flushed := a.buffer.Flush(); err == nil && flushed != nil {
		err = diag.Problem("cannot write the results: %s", flushed)
	}
	return a.report(command, err)
}

// afterResults writes to standard error, keeping the two streams in order on a terminal.
type afterResults struct{ *app }

func (w afterResults) Write(p []byte) (int, error) {
	w.buffer.Flush() // a failure stays in the buffer, and is reported at the end
	return w.err.Write(p)
}

// screen returns a screen that suits a stream, and writes to it by way of out.
func (a *app) screen(stream, out io.Writer) terminal.Screen {
	file, ok := stream.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return terminal.Screen{Out: out}
	}
	lipgloss.EnableLegacyWindowsANSI(file)
	width, _, _ := term.GetSize(int(file.Fd())) // 0 if it cannot be learnt
	return terminal.Screen{Out: out, Colour: a.colour, Width: width}
}

func (a *app) report(command *cobra.Command, err error) int {
	if status, ok := errors.AsType[exit](err); ok || err == nil {
		return int(status)
	}
	_, listed := errors.AsType[diag.List](err)
	if _, single := errors.AsType[*diag.Diagnostic](err); !listed && !single {
		err = reword(command, err)
	}
	a.messages.Diagnostics(diag.From(err))
	return int(statusOf(diag.From(err)))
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
		return diag.Usagef("%s has no flag %s", command.Name(), name).Advise(names.Suggest(name, known), help)
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		needs := "a whole number, 0 or more"
		if invalid.GetFlag().Value.Type() == "bool" {
			needs = "no value"
		}
		return diag.Usagef("--%s takes %s, not %s", invalid.GetFlag().Name, needs, names.Quote(invalid.GetValue())).Advise(help)
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return diag.Usagef("--%s needs a value after it", bare.GetFlag().Name).Advise(help)
	}
	return diag.Usagef("%s", err).Advise(help)
}

// unknownCommand is for words that come before any command.
func unknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	d := diag.Usagef("there is no command called %s", args[0])
	if source.Rules.Fits(args[0]) || slices.Contains(lang.Builtin(), args[0]) {
		return d.Hintf("To run it, write: rulesrun run %s", args[0])
	}
	return d.Advise(names.SuggestOrList(args[0], names.Of(root.Commands(), (*cobra.Command).Name), "The commands are"))
}

func statusOf(diags diag.List) exit {
	switch {
	case slices.ContainsFunc(diags, func(d *diag.Diagnostic) bool { return d.Usage && d.Severity == diag.Error }):
		return exitUsage
	case diags.Failed():
		return exitFault
	}
	return exitDone
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "rulesrun",
		Short: "Run a wargames club's house rules, and learn their odds",
		Long: `Rulesrun runs wargames house rules: roll tables, modifiers, odds ladders and arrivals.

RULES is the name of a built-in ruleset, the path of a .rules file, or a saved game.`,
		Example: `  rulesrun list
  rulesrun run marchon
  rulesrun describe marchon`,
		Version:       programVersion(),
		Args:          unknownCommand,
		RunE:          func(root *cobra.Command, _ []string) error { return root.Help() },
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		a.listCommand(), a.describeCommand(), a.runCommand(), a.playCommand(), a.checkCommand(), a.testCommand(),
		a.oddsCommand(), a.compareCommand(), a.logCommand(), a.undoCommand(), a.newCommand(), a.sheetCommand(),
		a.fmtCommand(),
	)
	root.SetOut(a.buffer) // before cobra makes its completion command, which keeps the stream
	addCompletion(root)
	return root
}

// needs checks the number of arguments, naming what is missing. A most of 0 is any number.
func needs(least, most int, what string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		example, _, _ := strings.Cut(strings.TrimSpace(command.Example), "\n")
		switch {
		case len(args) < least:
			return diag.Usagef("%s needs %s", command.Name(), what).Hintf("For instance: %s", example)
		case most > 0 && len(args) > most:
			return diag.Usagef("%s does not know what to do with %s", command.Name(), args[most]).Hintf("For instance: %s", example)
		}
		return nil
	}
}
