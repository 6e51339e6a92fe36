// Rulesrun runs wargames house rules, and works out their odds.
//
// This package is the command line: its flags, the terminal and the exit statuses. All that the
// commands do, and who may do it, is in internal/service.
package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"charm.land/lipgloss/v2"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"rulesrun/internal/diag"
	"rulesrun/internal/render/terminal"
	"rulesrun/internal/service"
)

func main() {
	deferCollection()
	colour := os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	a := &app{in: os.Stdin, out: os.Stdout, err: os.Stderr, colour: colour}
	if startedByExplorer() {
		os.Exit(a.fromExplorer(context.Background(), os.Args[1:], documentsFolder))
	}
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

	service   service.Service
	voice     voice
	playing   bool   // commands are being typed at play's prompt
	reloading bool   // the rule files are about to be read again
	saved     string // the game that a command has been saved in, if one has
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
	a.results = a.screen(a.out, a.buffer)
	a.messages = a.screen(a.err, afterResults{a})
	a.voice = commandLineVoice
	a.service.Notify = a.tell
	a.service.Advise = func(list diag.List) diag.List { return a.voice.advise(list) }

	root := a.root(args...)
	root.SetArgs(args)
	root.SetErr(a.messages.Out)
	command, err := root.ExecuteContextC(ctx)
	if flushed := a.buffer.Flush(); flushed != nil && (err == nil || errors.Is(err, flushed)) {
		err = a.lostResults(flushed)
	}
	return a.report(command, err)
}

// noteSaved records that a game's file has been changed, which must be said even if nothing else can be.
func (a *app) noteSaved(session *service.Session) {
	if a.saved = session.File(); a.saved != "" {
		signal.Ignore(syscall.SIGPIPE) // or a closed pipe would end the program in silence
	}
}

func (a *app) lostResults(cause error) error {
	problem := diag.Unwritable.Problem("cannot write the results: %s", cause)
	if a.saved != "" {
		problem.Hintf("The command was saved in %s all the same, so do not give it again. `rulesrun log` shows it.", a.saved)
	}
	return problem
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

func (a *app) note(text string) { a.messages.Line(a.messages.Paint(terminal.Faint, text)) }

func (a *app) report(command *cobra.Command, err error) int {
	if status, ok := errors.AsType[exit](err); ok || err == nil {
		return int(status)
	}
	_, listed := errors.AsType[diag.List](err)
	_, single := errors.AsType[*diag.Diagnostic](err)
	switch {
	case errors.Is(err, context.Canceled):
		err = errAbandoned
	case !listed && !single:
		err = reword(command, err)
	}
	a.complain(err)
	return int(statusOf(diag.From(err)))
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

// commands makes each command, by its name.
func (a *app) commands() map[string]func() *cobra.Command {
	return map[string]func() *cobra.Command{
		"open": a.openCommand, "list": a.listCommand, "describe": a.describeCommand, "run": a.runCommand,
		"play": a.playCommand, "check": a.checkCommand, "test": a.testCommand, "odds": a.oddsCommand,
		"solve": a.solveCommand, "playtest": a.playtestCommand, "compare": a.compareCommand, "log": a.logCommand,
		"undo": a.undoCommand, "reload": a.reloadCommand, "new": a.newCommand, "sheet": a.sheetCommand,
		"export": a.exportCommand, "fmt": a.fmtCommand, "lsp": a.lspCommand,
	}
}

// root makes the command that a command line names, or else all of them. Their flags are a twentieth of a short run.
func (a *app) root(args ...string) *cobra.Command {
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
	root.SetOut(a.buffer) // before cobra makes its completion command, which keeps the stream
	commands := a.commands()
	if len(args) > 0 && commands[args[0]] != nil {
		root.AddCommand(readingDecimals(commands[args[0]]()))
		return root
	}
	for _, command := range commands {
		root.AddCommand(readingDecimals(command()))
	}
	addCompletion(root)
	return root
}
