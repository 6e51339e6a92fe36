package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode"

	"github.com/peterh/liner"
	"golang.org/x/term"

	"rulesrun/internal/diag"
	"rulesrun/internal/render"
)

// A keyboard reads what is typed: with line editing on a terminal, and otherwise as plain lines.
type keyboard struct {
	*app
	// echo repeats each piped line after its prompt.
	echo bool
	// ended says that the input has run out.
	ended bool

	lines  *bufio.Scanner
	editor *liner.State // nil until it is needed
}

func (a *app) keyboard() *keyboard {
	lines := bufio.NewScanner(a.in)
	lines.Buffer(nil, longestLine)
	return &keyboard{app: a, lines: lines}
}

const longestLine = 1 << 20

// atTerminal reports whether a person is there to be asked.
func (a *app) atTerminal() bool {
	file, ok := a.in.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && a.messages.Width > 0
}

// onScreen reports whether all three streams are a terminal, so that lines can be edited and secrets cleared.
func (a *app) onScreen() bool { return a.atTerminal() && a.results.Width > 0 }

var errAbandoned = diag.GivenUp.Problem("the command was given up part way, so nothing has changed")

// read asks for a line. It fails with errAbandoned at Ctrl-C or the end of the input.
func (k *keyboard) read(prompt string, history []string, complete completer) (string, error) {
	if k.ended {
		return "", errAbandoned
	}
	if prompt = render.Clean(prompt); k.onScreen() {
		return k.edit(prompt, history, complete)
	}
	fmt.Fprint(k.messages.Out, prompt)
	k.ended = !k.lines.Scan()
	switch {
	case k.ended:
		k.messages.Line()
		return "", errAbandoned
	case k.atTerminal():
	case k.echo:
		k.messages.Line(render.Clean(k.lines.Text()))
	default:
		k.messages.Line()
	}
	return k.lines.Text(), nil
}

func (k *keyboard) edit(prompt string, history []string, complete completer) (string, error) {
	if k.editor == nil {
		k.editor = liner.NewLiner()
		k.editor.SetCtrlCAborts(true)
		k.editor.SetTabCompletionStyle(liner.TabPrints)
	}
	k.editor.ClearHistory()
	for _, line := range history {
		k.editor.AppendHistory(line)
	}
	k.editor.SetWordCompleter(complete.atCursor)
	k.buffer.Flush() // a failure stays in the buffer, and is reported at the end
	text, err := k.editor.Prompt(k.fit(prompt))
	if err == nil {
		return text, nil
	}
	if k.ended = !errors.Is(err, liner.ErrPromptAborted); k.ended {
		k.messages.Line()
	}
	return "", errAbandoned
}

// fit returns a prompt that the editor will take. One that leaves it no room, or that
// has an invisible character, is written on a line of its own.
func (k *keyboard) fit(prompt string) string {
	const room = 12
	width, _, _ := term.GetSize(int(os.Stdout.Fd()))
	if render.Width(prompt)+room <= width && !strings.ContainsFunc(prompt, func(r rune) bool { return unicode.Is(unicode.C, r) }) {
		return prompt
	}
	k.messages.Line(prompt)
	return "> "
}

// close puts the terminal back as it was, and forgets any text that was cut while editing.
func (k *keyboard) close() {
	if k.editor != nil {
		k.editor.Close()
		k.editor = nil
	}
}

// clearScreen wipes the screen and what has scrolled off it.
const clearScreen = "\x1b[H\x1b[2J\x1b[3J"

// wipe leaves nothing of what has been shown or typed.
func (k *keyboard) wipe() {
	k.close()
	fmt.Fprint(k.messages.Out, clearScreen)
}

// dismiss waits for Enter, and wipes the screen whether or not that comes.
func (k *keyboard) dismiss(prompt string) error {
	defer k.wipe()
	_, err := k.read(prompt, nil, oneOf(nil))
	return err
}

// handOver waits until one side is alone at an empty screen. Enter alone will not do:
// one press too many by the last player would show them the next one's secret.
func (k *keyboard) handOver(to string) error {
	defer k.wipe()
	for {
		reply, err := k.read("Hand over to "+to+". Type y when nobody else can see: ", nil, oneOf(nil))
		if err != nil || strings.HasPrefix(strings.ToLower(strings.TrimSpace(reply)), "y") {
			return err
		}
	}
}
